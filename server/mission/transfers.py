"""Flying from one body to another: the departure, the corrections, and the capture."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from server.astro import shaping
from server.astro.aiming import Arrival, arrival_patch
from server.astro.bodies import Body
from server.astro.conics import State, first_patch
from server.astro.cruise import correct_course, next_correction
from server.astro.journey import apoapsis_of, needs_departure
from server.astro.plan import Plan
from server.astro.plane_capture import IN_PLANE, cheapest_turn, plane_beyond, plane_to_arrive_in, plane_to_turn_into
from server.astro.refusal import RefusalError
from server.astro.stops import MOST_STOPS, next_stop
from server.astro.transfer import transfer
from server.astro.vector import Vec
from server.mission.interruptions import GO_ON
from server.mission.long_burns import (
    brake_outside,
    braking_time,
    depart,
    fly_long_capture,
    long_capture,
    lower_by_kicks,
    must_brake_outside,
)
from server.mission.passes import brake_in_air, is_for_guidance
from server.mission.pilot import Pilot
from server.planning.maneuver import TURNING, in_time
from server.planning.readings import Vessel
from server.wire.guidance import FlyOrbit

# In any one sphere.
MOST_CORRECTIONS = 12

# Seconds inside a new sphere before the course is read again.
SETTLING = 5.0

# A capture that ends farther off than these is trimmed: a share of the altitude, and metres at least.
ROUND_SHARE = 0.02
ROUND_ENOUGH = 1000.0

# Metres by which an entry's periapsis may be off, for a vessel that has no fuel left to correct it.
ENTRY_SLACK = 5000.0

# An apoapsis of this many times the periapsis makes a turn of the plane cheaper.
ELLIPTIC = 1.2

# Given the entry to the destination's sphere, the normal of the plane that would serve best there, if any would.
PlaneWish = Callable[[State], Vec | None]


def fly_journey(pilot: Pilot, arrival: Arrival, wish: PlaneWish | None = None, plane: Vec | None = None) -> None:
    """By way of any dive or stopover, from anywhere along it. The planes are those of the last leg."""
    for _ in range(MOST_STOPS):
        stop = next_stop(pilot.vessel().state, arrival)
        if stop.body is arrival.body:
            fly_transfer(pilot, stop, wish, plane)
            return
        fly_transfer(pilot, stop)
    raise RefusalError("off_course", f"The vessel is not at {arrival.body} after {MOST_STOPS} legs.", GO_ON)


def fly_transfer(pilot: Pilot, stop: Arrival, wish: PlaneWish | None = None, plane: Vec | None = None) -> None:
    """Ends in orbit at the stop, or on the way into its air or past it. It takes up a transfer that is under way.

    Given the normal of a `plane`, the circle lies in that.
    """
    vessel = pilot.vessel()
    state = vessel.state
    is_there = state.body is stop.body and first_patch(state).ending is None
    if needs_departure(state, stop):
        depart(pilot, lambda start, earliest: transfer(start, stop, earliest))
    if stop.body is state.body.parent and stop.periapsis > state.body.orbit.periapsis - state.body.sphere:
        # Beyond the body that it leaves there is no periapsis to fall to, so the circle is made from outside.
        pilot.wait_until(first_patch(pilot.vessel().state).end_ut + SETTLING)
    elif stop.is_by_air:
        if not is_for_guidance(pilot.vessel().state, stop):
            _approach(pilot, stop, wish)
        brake_in_air(pilot, stop)
    elif stop.is_entry or stop.is_flyby or not is_there:
        if not _is_past(state, stop):
            _approach(pilot, stop, wish)
        if stop.is_entry or stop.is_flyby:
            return
        _capture(pilot, stop, plane)
    if stop.onward:
        return
    if plane := plane or plane_to_turn_into(pilot.vessel().state.orbit, stop.inclination):
        _turn_into(pilot, plane)
    lower_by_kicks(pilot, stop)
    _trim_orbit(pilot, stop)


def _approach(pilot: Pilot, stop: Arrival, wish: PlaneWish | None) -> None:
    """Into the stop's sphere, on the course that its capture needs."""
    vessel = pilot.vessel()
    inbound, spent = _foreseen(vessel, stop) if not (stop.is_entry or stop.is_flyby) or wish else (None, 0.0)
    if inbound and vessel.state.body is not stop.body and (normal := wish(inbound) if wish else _steep(inbound, stop)):
        stop = stop.in_plane(normal, inbound.velocity.unit)
    burn = long_capture(vessel, stop, inbound, spent) if inbound and not stop.is_by_air else None
    aim = replace(stop, periapsis=burn.end.orbit.periapsis) if burn else stop  # A long capture sinks as it slows.
    if burn and must_brake_outside(burn):
        # Only the corrections that come well before the braking are flown before it.
        hold_course(pilot, aim, into_sphere=False, spare=braking_time(vessel, burn))
        brake_outside(pilot, stop)
    hold_course(pilot, aim, into_sphere=True)


def _steep(inbound: State, stop: Arrival) -> Vec | None:
    """The plane to arrive in, where the approach allows none of the inclination that is asked for."""
    wanted = None if stop.is_by_air else plane_beyond(inbound.velocity, stop.inclination)
    return plane_to_arrive_in(inbound, stop, wanted) if wanted else None


def _foreseen(vessel: Vessel, stop: Arrival) -> tuple[State | None, float]:
    """The course in the stop's sphere once it has been corrected, and the Δv of that."""
    state = vessel.state
    # A course that meets a far moon by chance may do so from quite another side.
    is_near = stop.body in state.body.lineage or stop.body.parent is state.body
    if is_near and (patch := arrival_patch(state, stop.body)):
        return patch.start, 0
    plan = correct_course(state, stop)
    patch = arrival_patch(plan.after, stop.body)
    return (patch.start if patch else None), plan.delta_v


def hold_course(pilot: Pilot, stop: Arrival, into_sphere: bool, spare: float = 0) -> None:
    """With `into_sphere` it reads the course again in each sphere, since the game may not cross as planned.

    With `spare`, it stops short of any burn that is not that many seconds before the stop's sphere.
    """
    corrections: Counter[Body] = Counter()
    while True:
        vessel = pilot.vessel()
        if is_for_guidance(vessel.state, stop):
            return
        plan = next_correction(vessel.state, stop, _lead(vessel, stop))
        if plan is not None and spare and _is_within(plan, stop, spare):
            return
        if plan is not None and (plan.delta_v <= vessel.delta_v or not _enters_near_aim(vessel.state, stop)):
            corrections[plan.before.body] += 1
            if corrections[plan.before.body] > MOST_CORRECTIONS:
                text = f"The course to {stop.body} is still off after {MOST_CORRECTIONS} corrections."
                raise RefusalError("off_course", text, GO_ON)
            pilot.burn(plan.within(vessel.delta_v).nodes[0])
            continue
        if not into_sphere or vessel.state.body is stop.body:
            return
        patch = first_patch(vessel.state)
        if patch.next_body is None:
            return
        pilot.wait_until(patch.end_ut + SETTLING)


def _enters_near_aim(state: State, stop: Arrival) -> bool:
    patch = arrival_patch(state, stop.body) if stop.is_entry else None
    return patch is not None and abs(patch.start.orbit.periapsis - stop.periapsis) <= ENTRY_SLACK


def _is_within(plan: Plan, stop: Arrival, seconds: float) -> bool:
    patch = arrival_patch(plan.after, stop.body)
    return patch is not None and plan.before.ut > patch.start.ut - seconds


def _is_past(state: State, stop: Arrival) -> bool:
    """The periapsis has gone by, and it is on its way out again."""
    return state.body is stop.body and not stop.is_entry and state.escape_ut < state.orbit.next_periapsis(state.ut)


def _capture(pilot: Pilot, stop: Arrival, plane: Vec | None) -> None:
    """From a course that is on its aim, inside the stop's sphere."""
    vessel = pilot.vessel()
    state, apoapsis = vessel.state, apoapsis_of(stop, vessel.state)
    if state.body is stop.body and (burn := long_capture(vessel, replace(stop, apoapsis=apoapsis), state)):
        fly_long_capture(pilot, burn)
        return
    plan = shaping.capture(state, stop.body, apoapsis, state.ut).within(vessel.delta_v)
    normal, plane = plan.after.orbit.normal, plane or plane_to_turn_into(state.orbit, stop.inclination)
    if plane is not None and normal.angle_to(plane) > IN_PLANE:
        apoapsis = cheapest_turn(stop.body, plan.after.position, normal, plane).apoapsis
        plan = shaping.capture(state, stop.body, apoapsis, state.ut)
    pilot.burn(plan.nodes[0])


def _turn_into(pilot: Pilot, plane: Vec) -> None:
    vessel = pilot.vessel()
    if vessel.state.orbit.normal.angle_to(plane) <= IN_PLANE:
        return
    if vessel.state.orbit.apoapsis < ELLIPTIC * vessel.state.orbit.periapsis:
        return  # Here it is no cheaper than in the rendezvous, which can split a long burn.
    pilot.burn(in_time(vessel, lambda earliest: shaping.match_plane(vessel.state, plane, earliest)).nodes[0])


def _trim_orbit(pilot: Pilot, stop: Arrival) -> None:
    orbit = pilot.vessel().state.orbit
    altitude = stop.periapsis - stop.body.radius
    is_tilted = stop.inclination is not None and abs(orbit.inclination - stop.inclination) > IN_PLANE
    miss = max(abs(orbit.apoapsis - stop.periapsis), abs(orbit.periapsis - stop.periapsis))
    if is_tilted or miss > max(ROUND_ENOUGH, ROUND_SHARE * altitude):
        inclination = None if stop.inclination is None else math.degrees(stop.inclination)
        pilot.guide(FlyOrbit(target_apoapsis=altitude, inclination=inclination))


def _lead(vessel: Vessel, stop: Arrival) -> float:
    """Seconds that a correction must leave before the periapsis: two turns, and the first half of the capture."""
    patch = arrival_patch(vessel.state, stop.body)
    capture = stop.capture_delta_v(patch.start.velocity.length, patch.start.position.length) if patch else 0
    return 2 * TURNING + vessel.burn_time(capture) / 2
