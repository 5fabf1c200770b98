"""Departures and captures, for engines that may be too weak to fly them in one burn."""

import math
from collections.abc import Callable
from dataclasses import replace

from server.astro import shaping
from server.astro.aiming import Arrival, arrival_patch
from server.astro.conics import State, advance, first_patch
from server.astro.cruise import correct_course
from server.astro.kepler import apsis_speed
from server.astro.long_burns import (
    MOST_KICKS,
    SHORT_ARC,
    LongBurn,
    Split,
    arc_of,
    count_kicks,
    energy_of,
    split_capture,
)
from server.astro.plan import LEAD, Node, Plan
from server.astro.split_departure import SplitDeparture
from server.mission.pilot import Pilot
from server.planning.maneuver import TURNING, in_time
from server.planning.readings import Vessel

# Gives the nodes of a leg, from an orbit and the earliest time for the first.
Planner = Callable[[State, float], Plan]

# m/s under which a turn of the plane is left to the corrections, and over which a burn's shortfall is not.
SMALL_TURN = 0.5
LARGE_SHORTFALL = 10.0

# Laps of the parking orbit that are allowed for besides the kicks' own.
SPARE_LAPS = 2

# A long capture ends higher than its aim by this share of the radius, and of all that it sinks, as thrust is inexact.
RADIUS_MARGIN = 0.01
SINKING_MARGIN = 0.03

# Seconds from a braking outside the sphere to its edge, besides the length of the burn.
BEFORE_THE_EDGE = 600.0

# A periapsis that is off by this share of its altitude is mended before the kicks.
PERIAPSIS_SHARE = 0.02


def depart(pilot: Pilot, plan_from: Planner) -> None:
    vessel = pilot.vessel()
    state = vessel.state
    plan = in_time(vessel, lambda earliest: plan_from(state, earliest))
    departure = SplitDeparture.of(plan, vessel.acceleration_after)
    if departure and departure.due < (ready_ut := _ready_ut(state, departure.split)):
        plan = plan_from(state, ready_ut).within(vessel.delta_v)
        departure = SplitDeparture.of(plan, vessel.acceleration_after)
    if departure is None:
        pilot.burn(plan.nodes[0])
    else:
        _fly_split(pilot, departure, plan_from)


def _fly_split(pilot: Pilot, departure: SplitDeparture, plan_from: Planner) -> None:
    split = departure.split
    for left in range(split.kicks, 0, -1):
        vessel = pilot.vessel()
        kick_time = vessel.burn_time(max(0.0, split.top_speed - _periapsis_speed(vessel.state)) / left)
        pilot.burn(departure.kick(vessel.state, left, vessel.state.ut + TURNING + kick_time / 2).nodes[0])
    vessel = pilot.vessel()
    if not departure.escapes or split.burn is None:
        state = vessel.state
        earliest = max(state.ut + LEAD, departure.due - state.orbit.period / 2)
        pilot.burn(plan_from(state, earliest).within(vessel.delta_v).nodes[0])
        return
    turn = departure.turn(vessel.state, vessel.acceleration_after, vessel.state.ut + LEAD)
    if turn and turn.delta_v > SMALL_TURN:
        pilot.burn(turn.nodes[0])
        vessel = pilot.vessel()
    burn, energy = departure.last_burn(vessel.state, vessel.acceleration_after, vessel.state.ut + LEAD)
    pilot.burn_along_path(Node(burn.start.body, burn.start.ut, burn.delta_v, 0, 0), energy)
    if burn.unmade > LARGE_SHORTFALL:
        vessel = pilot.vessel()
        middle = vessel.state.ut + LEAD + vessel.burn_time(2 * burn.unmade) / 2
        if plan := departure.make_good(advance(vessel.state, middle)):
            pilot.burn(plan.within(vessel.delta_v).nodes[0])


def _ready_ut(state: State, split: Split) -> float:
    """A departure from an ellipse, with no kicks left, needs no time."""
    needs_laps = split.kicks or state.orbit.apoapsis < 2 * state.orbit.periapsis
    return state.ut + split.duration + SPARE_LAPS * state.orbit.period if needs_laps else state.ut


def _periapsis_speed(state: State) -> float:
    return math.sqrt(state.body.mu * state.orbit.semi_latus) / state.orbit.periapsis


def long_capture(vessel: Vessel, stop: Arrival, inbound: State, spent: float = 0) -> LongBurn | None:
    """With time reversed, for a course in the stop's sphere, once that much is spent. None where one node will do."""
    if stop.is_entry or stop.is_flyby:
        return None

    def down_to(radius: float) -> LongBurn | None:
        aim = replace(stop, periapsis=radius)
        fastest = aim.periapsis_speed(inbound.velocity.length, inbound.position.length)
        speeds = fastest, apsis_speed(stop.body.mu, radius, stop.apoapsis or radius)
        split = split_capture(stop.body, radius, speeds, lambda more: vessel.acceleration_after(spent + more))
        return split.burn if split else None

    exact = down_to(stop.periapsis)
    if exact is None:
        return None
    margin = RADIUS_MARGIN * stop.periapsis + SINKING_MARGIN * (exact.end.orbit.periapsis - stop.periapsis)
    return down_to(stop.periapsis + margin) or exact


def must_brake_outside(burn: LongBurn) -> bool:
    return burn.unmade > LARGE_SHORTFALL


def braking_time(vessel: Vessel, burn: LongBurn) -> float:
    """Seconds before the sphere from which a braking outside it needs the vessel."""
    return 2 * (vessel.burn_time(burn.unmade) + BEFORE_THE_EDGE)


def brake_outside(pilot: Pilot, stop: Arrival) -> None:
    """By what there is no room to brake inside the sphere."""
    vessel = pilot.vessel()
    state = vessel.state
    near_ut = None if state.body is stop.body else _entry_ut(state, stop)
    if near_ut is None:
        return
    inbound = advance(state, near_ut - 1)
    inbound = inbound.seen_from(stop.body) if inbound.body is stop.body.parent else inbound
    at_edge = replace(inbound, position=inbound.position.unit * stop.body.sphere)
    burn = long_capture(vessel, stop, at_edge) if inbound.body is stop.body else None
    if burn and must_brake_outside(burn):
        soonest = state.ut + LEAD + vessel.burn_time(burn.unmade) / 2
        before = advance(state, max(soonest, near_ut - braking_time(vessel, burn) / 2))
        pilot.burn(Plan.burn(before, inbound.velocity.unit * -burn.unmade).within(vessel.delta_v).nodes[0])


def _entry_ut(state: State, stop: Arrival) -> float | None:
    """A small sphere may still be missed by a little."""
    patch = arrival_patch(state, stop.body) or arrival_patch(correct_course(state, stop).after, stop.body)
    return patch.start.ut if patch else None


def fly_long_capture(pilot: Pilot, burn: LongBurn) -> None:
    """Into an ellipse."""
    state = pilot.vessel().state
    lead = burn.end.ut - burn.end.orbit.periapsis_ut
    ignition = max(state.ut + TURNING, state.orbit.periapsis_ut - lead)
    pilot.burn_along_path(Node(state.body, ignition, -burn.delta_v, 0, 0), energy_of(burn.start))


def lower_by_kicks(pilot: Pilot, stop: Arrival) -> None:
    """From an ellipse towards the stop's circle, until what is left is one short burn."""
    for _ in range(MOST_KICKS):
        vessel = pilot.vessel()
        state, body = vessel.state, stop.body
        surplus = _periapsis_speed(state) - apsis_speed(body.mu, state.orbit.periapsis, stop.periapsis)
        is_short = arc_of(body, state.orbit.periapsis, max(0.0, surplus), vessel.acceleration_after) < SHORT_ARC
        if is_short or first_patch(state).ending is not None:
            return
        if abs(state.orbit.periapsis - stop.periapsis) > PERIAPSIS_SHARE * (stop.periapsis - body.radius) + 1000:
            pilot.burn(shaping.set_periapsis(state, stop.periapsis, "apoapsis").nodes[0])
            state = pilot.vessel().state
        kick = surplus / count_kicks(body, state.orbit.periapsis, surplus, vessel.acceleration_after)
        ut = state.orbit.next_periapsis(state.ut + TURNING + vessel.burn_time(kick) / 2)
        pilot.burn(Node(body, ut, -kick, 0, 0))
