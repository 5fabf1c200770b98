"""Adds to a planned step what Core foresees of its way down through air."""

from dataclasses import replace

from server.itinerary import legs
from server.itinerary.costs.cost import Cost
from server.itinerary.entering import HEAT_UNTOLD
from server.itinerary.itinerary import PlannedStep
from server.itinerary.worksheet import PricedLeg
from server.mission.pilot import Pilot
from server.planning.entry import choose_way

MEND_A_RETURN = "Give it a heat shield, or fuel to slow down with."
MEND_A_LANDING = "Put a heat shield under it on a decoupler, or give the stage under its legs fuel to slow down with."
MEND_A_DART = "Make what comes down lighter or blunter: put a heat shield and a decoupler under the cabin."


def with_heat(pilot: Pilot, step: PlannedStep) -> PlannedStep:
    """The warning of a way that is not safe, and the Δv that the chosen way takes from what is spare."""
    entering = step.entering
    if entering is None:
        return step
    foreseen = choose_way(pilot.call, entering)
    if foreseen is None:
        return replace(step, warnings=[*step.warnings, HEAT_UNTOLD])
    if not foreseen.is_safe:
        pilot.is_warned_of_heat = True
        mend = MEND_A_RETURN if entering.is_capsule else MEND_A_LANDING
        if foreseen.figures.is_too_fast:
            mend = MEND_A_DART
        step = replace(step, warnings=[f"{foreseen.danger} {mend}", *step.warnings])
    if not foreseen.way.delta_v or not step.legs:
        return step
    last = step.legs[-1]
    cost = Cost(max(0.0, foreseen.way.delta_v - last.cost.delta_v), is_from_spare_fuel=True)
    slowing = PricedLeg(last.vessel, legs.Entry(foreseen.way.course.body), cost, entering.approach.delta_v)
    return replace(step, legs=[*step.legs, slowing])
