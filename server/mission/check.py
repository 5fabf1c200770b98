"""The check of a mission's steps: one reading of the game, an itinerary made from it, and the verdict on that."""

from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.itinerary.check import Verdict, judge
from server.itinerary.itinerary import Planner
from server.itinerary.steps import Step
from server.mission.briefing import take_reading
from server.mission.coverage import Coverage
from server.mission.drives import with_drive
from server.mission.heat import with_heat
from server.mission.pilot import Pilot
from server.wire.limits import STANDING_HOLD
from server.wire.record import Record


class CheckSummary(Record):
    delta_v_needed: int
    delta_v_margin: int | None
    warnings: Sequence[str]


def check_ahead(pilot: Pilot, steps: Sequence[Step], done: int = 0) -> Verdict:
    """Changes nothing. Raises RefusalError, naming the step, for a list that cannot be flown."""
    flight = pilot.look().flight
    if flight and flight.guidance.state == "running" and flight.guidance.phase != STANDING_HOLD:
        raise RefusalError("guidance_running", "Guidance is flying.", "Let it end, or call ksp_flight_guidance_stop.")
    planner = Planner(take_reading(pilot, steps, done), done)
    return _judge(pilot, planner, steps)


def check_after(pilot: Pilot, in_hand: Step | None, unspent: float, steps: Sequence[Step], done: int) -> Verdict:
    """Checks the steps from where the one in hand should end, once it has spent `unspent` more. `done` counts it."""
    ahead = steps if in_hand is None else [in_hand, *steps]
    before = done - (len(ahead) - len(steps))
    with pilot.changing():
        planner = Planner(take_reading(pilot, ahead, before), before)
    if in_hand is not None:
        planner.finish(in_hand, unspent, steps)
    return _judge(pilot, planner, steps)


def _judge(pilot: Pilot, planner: Planner, steps: Sequence[Step]) -> Verdict:
    foreseen = (with_drive(pilot.call, with_heat(pilot, step)) for step in planner.follow(steps))
    return judge(map(Coverage(pilot).with_signal, foreseen), is_forced=pilot.is_forced)


def summary_of(verdict: Verdict) -> CheckSummary:
    margin = None if verdict.delta_v_margin is None else round(verdict.delta_v_margin)
    return CheckSummary(delta_v_needed=round(verdict.delta_v_needed), delta_v_margin=margin, warnings=verdict.warnings)
