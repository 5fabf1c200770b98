"""What an attempt has used up, which a task may limit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from server.grader.history import Moment, Timeline

# Physics steps in a minute of play.
STEPS_PER_MINUTE = 50 * 60


@dataclass(frozen=True)
class Usage:
    launches: int
    funds_spent: float
    launch_mass: float  # Of the heaviest launch.
    new_parts: int  # The most that a launch had, beyond those of the craft that the scenario put in the editor.
    delta_v: float
    crew_lost: int
    game_minutes: float


def usage_of(timeline: Timeline, everything: Sequence[Moment]) -> Usage:
    """A load or a revert gives back what was spent, as in the game. It gives back no life and no minute of play."""
    launches = [event for moment in timeline for event in moment.happened("launched")]
    given = Counter({name: n for now in timeline[:1] for each in now.events for name, n in each.inventory.items()})
    return Usage(
        launches=len(launches),
        funds_spent=sum(each.cost for each in launches) if _is_free(timeline) else _outgoings(timeline),
        launch_mass=max((each.mass for each in launches), default=0),
        new_parts=max(((Counter(each.inventory) - given).total() for each in launches), default=0),
        delta_v=sum(moment.delta_v for moment in timeline),
        crew_lost=sum(len(event.crew) for moment in everything for event in moment.happened("destroyed")),
        game_minutes=sum(moment.steps for moment in everything) / STEPS_PER_MINUTE,
    )


def _is_free(timeline: Timeline) -> bool:
    return not timeline or timeline[0].career.funds is None


def _outgoings(timeline: Timeline) -> float:
    balances = (moment.career.funds or 0 for moment in timeline)
    return sum(max(0, before - after) for before, after in pairwise(balances))
