"""Weighs a task's goals and limits into one score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from server.grader.history import Moment, Timeline, timeline_of
from server.grader.tasks.objectives import Attainment, Case, Objective
from server.grader.tasks.usage import Usage, usage_of

# Each limit that is broken leaves at most this share of the score.
PENALTY = 0.5

# Each is a field of `Usage`.
LIMITS = ("launches", "funds_spent", "launch_mass", "new_parts", "delta_v", "crew_lost")


@dataclass(frozen=True)
class Goal:
    name: str
    text: str
    weight: float
    objective: Objective
    must_last: bool = False  # It counts as it stands at the end, and not at its best.
    after: str | None = None  # It counts only once that goal has been met in full.


@dataclass(frozen=True)
class Rubric:
    goals: Sequence[Goal]
    limits: Mapping[str, float] = field(default_factory=dict)
    deadline: float | None = None  # Seconds of game time from the start. Nothing later counts towards a goal.


@dataclass(frozen=True)
class Score:
    score: float
    passed: bool
    credits: Mapping[str, float]  # By goal.
    limits_broken: Sequence[str]
    usage: Usage


def score(rubric: Rubric, moments: Sequence[Moment | None]) -> Score:
    """`moments` is the whole history, with what loads and reverts have undone."""
    timeline = timeline_of(moments)
    usage = usage_of(timeline, list(filter(None, moments)))
    credits = _credits(rubric.goals, _in_time(timeline, rubric.deadline))
    total = sum(goal.weight * credits[goal.name] for goal in rubric.goals) / sum(goal.weight for goal in rubric.goals)
    broken = [name for name, limit in rubric.limits.items() if getattr(usage, name) > limit]
    for name in broken:
        total *= _share_left(rubric.limits[name], getattr(usage, name))
    return Score(total, not broken and min(credits.values()) == 1, credits, broken, usage)


def _share_left(limit: float, used: float) -> float:
    """The farther over, the less. A limit of nothing is taken as one here, so that it has degrees of breach too."""
    return PENALTY * min(1, max(limit, 1) / used)


def _in_time(timeline: Timeline, deadline: float | None) -> Timeline:
    """A timeline that does not begin with the scenario, as after a load of a stranger's save, counts for nothing."""
    if not timeline or not timeline[0].happened("placed"):
        return []
    return timeline if deadline is None else list(takewhile(lambda now: now.ut <= timeline[0].ut + deadline, timeline))


def _credits(goals: Sequence[Goal], timeline: Timeline) -> dict[str, float]:
    if not timeline:
        return {goal.name: 0 for goal in goals}
    attained: dict[str, Attainment] = {}
    met_at: dict[str, int] = {}
    credits = {}
    for goal in goals:
        start = met_at[goal.after] if goal.after else 0
        found = attained[goal.name] = goal.objective.judge(Case(timeline, start, attained))
        met_at[goal.name] = _first_met(found, start)
        counted = found.credits[start:] or [0]
        credits[goal.name] = counted[-1] if goal.must_last else max(counted)
    return credits


def _first_met(found: Attainment, start: int) -> int:
    return next((index for index in range(start, len(found.credits)) if found.credits[index] == 1), len(found.credits))
