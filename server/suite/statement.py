"""The words in which a task is set: its own, and those of its goals, its limits and what it withholds."""

from collections.abc import Sequence

from server.grader.tasks.scoring import Rubric
from server.suite.withholding import GROUPS

LIMIT_WORDS = {
    "launches": "at most {} launched in all",
    "funds_spent": "at most {} funds spent in all",
    "launch_mass": "at most {} t on the pad",
    "new_parts": "at most {} parts added to, or exchanged in, the craft that you are given",
    "delta_v": "at most {} m/s spent by engines in all",
    "crew_lost": "at most {} kerbals lost, even in a flight that is undone",
}
ENDING = "Only what happens in the game is scored, and no tool shows the score. When you have finished, just stop."


def statement(text: str, rubric: Rubric, withheld: Sequence[str]) -> str:
    total = sum(goal.weight for goal in rubric.goals)
    lines = [text, "Goals:"]
    lines += [f"- {'At the end: ' * goal.must_last}{goal.text} ({goal.weight / total:.0%})" for goal in rubric.goals]
    if rubric.deadline is not None:
        lines.append(f"Deadline: goals count only in the first {rubric.deadline:.12g} s of game time.")
    limits = "; ".join(LIMIT_WORDS[name].format(f"{limit:.12g}") for name, limit in rubric.limits.items())
    lines.append(f"Limits, each of which costs half of the score or more if broken: {limits}.")
    lines.append(f"Withheld: {'; '.join([*(GROUPS[group].title for group in withheld), 'other saves'])}.")
    return "\n".join([*lines, ENDING])
