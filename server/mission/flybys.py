"""Flying past bodies: the step `flyby`, and the gravity assists of a transfer.

Each pass is held to its time and its plane. Those are kept in the mission's record, since a course does not show them.
"""

from server.astro.aiming import Arrival
from server.astro.conics import State
from server.astro.cruise import WORTH_A_BURN, correct_course
from server.astro.flybys import timed_pass
from server.astro.journey import needs_departure
from server.astro.passing import burn_for_laps, last_lap_ut, to_flyby
from server.astro.plan import LEAD, Plan
from server.astro.refusal import RefusalError, impossible
from server.astro.setting_out import parking_of
from server.astro.stops import next_stop
from server.astro.tours import Mark, next_tour
from server.astro.transfer import transfer_on
from server.mission.aim import Aim
from server.mission.interruptions import GO_ON
from server.mission.long_burns import depart
from server.mission.pilot import Pilot
from server.mission.shapes import is_at
from server.mission.transfers import SETTLING, fly_transfer, hold_course

# A vessel that is in a mark's sphere within this share of the body's period of its time is at that mark.
SAME_VISIT = 0.2


def fly_assists(pilot: Pilot, arrival: Arrival) -> None:
    """As far as the burn after the last flyby. It does nothing where assists save nothing, or come too late."""
    state = pilot.vessel().state
    marks = pilot.aim.tour(pilot.system) if pilot.aim else []
    if needs_departure(state, arrival) and not (marks and _has_left(state, marks[0])):
        tour = next_tour(parking_of(state), arrival, state.ut + LEAD)
        if tour is None:
            return
        marks = tour.marks
        pilot.keep_aim(Aim.of_tour(state, marks))
        depart(pilot, lambda start, earliest: transfer_on(tour.first, start, earliest))
    for mark in marks:
        if not _is_behind(pilot.vessel().state, mark):
            _fly_mark(pilot, mark)


def fly_flyby(pilot: Pilot, stop: Arrival) -> State:
    """Until it has left the sphere again. Gives the course that it had in there."""
    state = pilot.vessel().state
    kept = pilot.aim.course(pilot.system) if pilot.aim else None
    if kept and kept.body is stop.body and state.body is not stop.body and state.ut > kept.orbit.periapsis_ut:
        return kept
    marks = pilot.aim.tour(pilot.system) if pilot.aim else []
    if state.body is stop.body and state.escape_ut == float("inf"):
        raise impossible(f"The vessel is in orbit of {stop.body} already.", "Name another body.")
    if state.body is not stop.body and (not marks or needs_departure(state, stop) or _is_behind(state, marks[0])):
        marks = [_set_out(pilot, stop)]
    _hold_to(pilot, marks[0].arrival if marks else stop)
    inside = pilot.vessel().state
    altitude = inside.orbit.periapsis - stop.body.radius
    if inside.body is not stop.body or not is_at(altitude, stop.periapsis - stop.body.radius):
        raise RefusalError("off_course", f"The pass at {inside.body} is at {altitude:.0f} m, too late to mend.", GO_ON)
    pilot.keep_aim(Aim.of_tour(inside, marks or [Mark(timed_pass(inside, stop.body) or stop)]))
    _leave_sphere(pilot)
    return inside


def _set_out(pilot: Pilot, stop: Arrival) -> Mark:
    state = pilot.vessel().state
    while (first := next_stop(state, stop)).body is not stop.body:
        fly_transfer(pilot, first)
        state = pilot.vessel().state

    def keep(plan: Plan) -> Mark:
        mark = Mark(timed_pass(plan.after, stop.body) or stop)
        pilot.keep_aim(Aim.of_tour(state, [mark]))
        return mark

    if not needs_departure(state, stop):
        return keep(to_flyby(state, stop, state.ut + LEAD))
    marks = []

    def plan_from(start: State, earliest: float) -> Plan:
        plan = to_flyby(start, stop, earliest)
        marks.append(keep(plan))
        return plan

    depart(pilot, plan_from)
    return marks[-1]


def _has_left(state: State, first: Mark) -> bool:
    """Between two flybys a vessel is in a lasting orbit too."""
    return state.ut > (first.arrival.entry_ut or 0)


def _is_behind(state: State, mark: Mark) -> bool:
    body, entry_ut = mark.arrival.body, mark.arrival.entry_ut or 0
    is_at_it = state.body is body and abs(state.ut - entry_ut) < SAME_VISIT * body.orbit.period
    return state.ut > entry_ut and not is_at_it


def _fly_mark(pilot: Pilot, mark: Mark) -> None:
    state, arrival = pilot.vessel().state, mark.arrival
    if state.body is arrival.body.parent and state.ut < last_lap_ut(state, mark):
        vessel = pilot.vessel()
        plan = burn_for_laps(state, mark)
        if plan and plan.delta_v > WORTH_A_BURN:
            pilot.burn(plan.within(vessel.delta_v).nodes[0])
        pilot.wait_until(last_lap_ut(pilot.vessel().state, mark))
    if arrival.is_flyby:
        _hold_to(pilot, arrival)
        _leave_sphere(pilot)
    elif state.body is not arrival.body:
        # The rest is an ordinary arrival, with its own choice of plane and of capture.
        vessel = pilot.vessel()
        plan = correct_course(vessel.state, arrival)
        if plan.delta_v > WORTH_A_BURN:
            pilot.burn(plan.within(vessel.delta_v).nodes[0])


def _hold_to(pilot: Pilot, flyby: Arrival) -> None:
    state = pilot.vessel().state
    if state.body is not flyby.body or state.orbit.next_periapsis(state.ut) < state.escape_ut:
        hold_course(pilot, flyby, into_sphere=True)


def _leave_sphere(pilot: Pilot) -> None:
    state = pilot.vessel().state
    pilot.wait_until(state.escape_ut + SETTLING)
