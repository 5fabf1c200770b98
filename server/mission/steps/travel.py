"""Steps that take the vessel somewhere: `orbit`, `transfer`, `flyby`, `land` and `return`."""

import math
from collections.abc import Sequence
from dataclasses import replace

from server.astro.aiming import Arrival
from server.astro.conics import State
from server.astro.ends import Parking
from server.astro.kepler import period_of
from server.astro.plane_capture import plane_to_arrive_in
from server.astro.stations import is_stationary
from server.astro.vector import Vec, northmost
from server.itinerary.lookahead import (
    flyby_of,
    is_voyage_next,
    orbit_to_arrive_for,
    plane_for_departure,
    step_to_arrive_for,
)
from server.itinerary.steps import Flyby, Land, Meeting, Orbit, Return, Step, Transfer
from server.itinerary.targets import apsis_altitudes, destination, exact_orbit, stationed
from server.mission.evidence import FlybySeen, InOrbit, Landed, figure, in_exact_orbit, in_orbit
from server.mission.exact_orbits import reach_exactly
from server.mission.flybys import fly_assists, fly_flyby
from server.mission.homecoming import fly_to_the_air
from server.mission.landing import come_down, in_biome, way_to_land, with_place
from server.mission.pilot import Pilot
from server.mission.stations import take_station, wait_to_pass_over
from server.mission.steps.procedure import fly_step
from server.mission.take_off import require_fuel_for, wait_for_plane, wait_for_window
from server.mission.transfers import fly_journey
from server.mission.wings import is_on_wings, land_on_wings
from server.wire.guidance import FlyOrbit


@fly_step.register
def _orbit(step: Orbit, pilot: Pilot, later: Sequence[Step]) -> InOrbit:
    vessel = pilot.vessel()
    body = vessel.state.body
    step = stationed(step, body)
    waited = wait_for_window(pilot, [step, *later]) if vessel.is_grounded else None
    inclination = step.inclination
    if vessel.is_grounded and inclination is None:
        inclination = wait_for_plane(pilot, later)
    if vessel.is_grounded:
        require_fuel_for(step, pilot)
    periapsis, apoapsis = apsis_altitudes(step, body)
    goal = FlyOrbit(
        target_apoapsis=apoapsis,
        target_periapsis=periapsis,
        inclination=inclination,
        max_q=step.max_q,
        max_angle_of_attack=step.max_angle_of_attack,
    )
    if exact := exact_orbit(step, body):
        reach_exactly(pilot, exact, goal)
        return in_exact_orbit(pilot.state()).replace(waited=waited)
    pilot.guide(goal)
    if step.longitude is None:
        return in_orbit(pilot.state()).replace(waited=waited)
    arrive = take_station if is_stationary(body, body.radius + apoapsis) else wait_to_pass_over
    arrive(pilot, math.radians(step.longitude))
    state = pilot.state()
    return in_orbit(state).replace(waited=waited, longitude=figure(state.longitude, 3))


@fly_step.register
def _transfer(step: Transfer, pilot: Pilot, later: Sequence[Step]) -> InOrbit:
    arrival = destination(step, pilot.system)
    if arrival.assists:
        fly_assists(pilot, arrival)
        arrival = replace(arrival, assists=False)
    if step.inclination is None:
        _arrive_for(later, pilot, arrival)
    else:
        fly_journey(pilot, arrival)
    return in_orbit(pilot.state())


@fly_step.register
def _flyby(step: Flyby, pilot: Pilot, later: Sequence[Step]) -> InOrbit:
    inside = fly_flyby(pilot, flyby_of(step, later, pilot.system))
    body, orbit = inside.body, inside.orbit
    seen = FlybySeen(
        body=body.name, altitude=figure(orbit.periapsis - body.radius, 0), ut=figure(orbit.periapsis_ut, 1)
    )
    return in_orbit(pilot.state()).replace(flyby=seen)


def _arrive_for(later: Sequence[Step], pilot: Pilot, arrival: Arrival) -> None:
    """Flies into the plane that serves those steps."""
    step = step_to_arrive_for(later)
    if isinstance(step, Land):
        step = with_place(pilot, step, arrival.body)
    if plane := _plane_given(later, pilot, arrival):
        fly_journey(pilot, arrival, lambda entry: plane_to_arrive_in(entry, arrival, plane), plane)
    elif isinstance(step, Land) and step.place is not None:
        latitude, longitude = map(math.radians, step.place)
        fly_journey(pilot, arrival, lambda entry: _plane_over(entry, arrival, latitude, longitude))
    elif is_voyage_next(arrival.body, later, pilot.system):
        fly_journey(pilot, arrival, lambda entry: _plane_to_leave_from(entry, arrival, later, pilot))
    else:
        fly_journey(pilot, arrival)


def _plane_given(later: Sequence[Step], pilot: Pilot, arrival: Arrival) -> Vec | None:
    """That of the exact orbit which comes next, or of the vessel that is to be met."""
    if (orbit := orbit_to_arrive_for(later)) and (exact := exact_orbit(orbit, arrival.body)):
        return exact.normal
    step = step_to_arrive_for(later)
    if isinstance(step, Meeting) and (target := pilot.course_of(step.target)).body is arrival.body:
        return target.orbit.normal
    return None


def _plane_to_leave_from(entry: State, arrival: Arrival, later: Sequence[Step], pilot: Pilot) -> Vec | None:
    heading = entry.velocity.unit
    orbit = Parking(arrival.body, arrival.periapsis, northmost(heading))
    return plane_for_departure(orbit, heading, entry.orbit.next_periapsis(entry.ut), later, pilot.system)


def _plane_over(entry: State, arrival: Arrival, latitude: float, longitude: float) -> Vec:
    """The prograde plane that holds the site one revolution after the capture."""
    body = arrival.body
    landing_ut = entry.orbit.next_periapsis(entry.ut) + period_of(body.mu, arrival.periapsis)
    normal = entry.velocity.cross(body.up_at(latitude, longitude, landing_ut)).unit
    return normal * math.copysign(1, normal.z)


@fly_step.register
def _land(step: Land, pilot: Pilot, later: Sequence[Step]) -> Landed:
    placed = with_place(pilot, step, pilot.vessel().state.body) if step.biome else step
    is_winged = is_on_wings(pilot, placed)
    seen = land_on_wings(pilot, placed) if is_winged else come_down(pilot, way_to_land(pilot, placed, later))
    seen = in_biome(seen, step)
    # Nobody asked for the place that was chosen for its ore.
    return seen if step.is_placed else seen.replace(touchdown=seen.touchdown.replace(miss_distance=None))


@fly_step.register
def _return(step: Return, pilot: Pilot, later: Sequence[Step]) -> Landed:
    placed = with_place(pilot, step, pilot.system.home)
    is_winged = is_on_wings(pilot, placed)
    seen = land_on_wings(pilot, placed) if is_winged else come_down(pilot, fly_to_the_air(pilot, placed))
    return in_biome(seen, step).replace(crew=pilot.state().crew)
