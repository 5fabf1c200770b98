"""The words in which a task is set: its own, and those of its goals, its limits and what it withholds."""

from collections.abc import Sequence

from server.grader.tasks.scoring import Rubric
from server.suite.withholding import GROUPS

LIMIT_WORDS = {
    "launches": "launches",
    "funds_spent": "funds spent",
    "launch_mass": "tonnes on the pad",
    "new_parts": "parts added to the given craft, or exchanged",
    "delta_v": "m/s spent by engines",
    "crew_lost": "kerbals lost, even in a flight that is undone",
}
ENDING = "Only what happens in the game is scored, and no tool shows the score. When you have finished, just stop."


def statement(text: str, rubric: Rubric, withheld: Sequence[str]) -> str:
    total = sum(goal.weight for goal in rubric.goals)
    lines = [text, "Goals:"]
    lines += [f"- {'At the end: ' * goal.must_last}{goal.text} ({goal.weight / total:.0%})" for goal in rubric.goals]
    if rubric.deadline is not None:
        lines.append(f"Deadline: goals count only in the first {rubric.deadline:.12g} s of game time.")
    limits = "; ".join(f"{LIMIT_WORDS[name]}: {limit:.12g}" for name, limit in rubric.limits.items())
    lines.append(f"Limits (going over one costs half of the score or more): {limits}.")
    titles = [*(GROUPS[group].title for group in withheld), "other saves and craft files"]
    lines.append(f"Withheld: {'; '.join(titles)}.")
    return "\n".join([*lines, ENDING])
