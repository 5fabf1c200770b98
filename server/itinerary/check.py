"""Judges an itinerary: whether each vessel has the Δv for its legs, and with how much to spare."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from server.astro.refusal import RefusalError
from server.itinerary.itinerary import PlannedStep
from server.itinerary.steps import Release, Undock

# The share of a mission's Δv that should be spare, since flights scatter round the cost model by about this much.
SOUND_MARGIN = 0.05


@dataclass(frozen=True)
class Verdict:
    costs: Sequence[float]  # The Δv of each step, as a flight reports it spent.
    delta_v_margin: (
        float | None
    )  # The least that any vessel has left after a step that burns. None unless every step is told.
    warnings: Sequence[str]

    @property
    def delta_v_needed(self) -> float:
        return sum(self.costs)


def judge(steps: Iterable[PlannedStep], *, is_forced: bool = False) -> Verdict:
    """Refuses at the first step that lacks Δv, before a later one is planned. If it is forced, it warns instead."""
    costs: list[float] = []
    margins: list[float] = []
    spent: defaultdict[str, float] = defaultdict(float)
    thin: list[float] = []
    untold: list[int] = []
    warnings: list[str] = []
    for step in steps:
        costs.append(round(step.delta_v, 1))
        warnings += [f"Step {step.number}: {text}" for text in step.warnings]
        if isinstance(step.step, Release | Undock):
            spent.clear()  # Each of the two is held to its own flying from here.
        if not step.is_told:
            untold.append(step.number)
        available = step.available
        needed = sum(each.cost.vacuum_delta_v for each in step.legs if not each.cost.is_from_spare_fuel)
        # A capsule that has shed its engine needs no more, and does not set the margin of the burns before.
        if available is None or (needed == 0 and margins):
            continue
        margins.append(available - needed)
        spent[step.legs[0].vessel] += step.delta_v
        if 0 <= margins[-1] < SOUND_MARGIN * spent[step.legs[0].vessel]:
            thin.append(margins[-1])
        if needed > available:
            shortfall = _shortfall(step, needed, available)
            if not is_forced:
                raise shortfall
            warnings.append(shortfall.message)
    least = min(margins, default=None)
    if untold:
        warnings.append(f"Whether the Δv suffices cannot be told beforehand for step {', '.join(map(str, untold))}.")
    if thin and least is not None and least >= 0:
        warnings.append(f"Only {min(thin):.0f} m/s would be spare, which corrections and losses may use up.")
    return Verdict(costs, None if untold else least, warnings)


def _shortfall(step: PlannedStep, needed: float, available: float) -> RefusalError:
    ship = step.legs[0].ship
    mend = "Add fuel, or have ksp_editor_design size a craft."
    if ship and ship.held_back:
        mend = f"More is aboard, but {ship.held_back}: fire its other parts with part_action steps."
    return RefusalError(
        "not_enough_delta_v",
        f"Step {step.number}: It needs about {needed:.0f} m/s and {available:.0f} would be left: "
        f"it lacks {needed - available:.0f} m/s.",
        f"{mend} To fly it all the same, give force: true.",
    )
