"""Flies the burns of a way down through air that was chosen for its heat."""

from contextlib import suppress

from server.astro.aiming import Arrival
from server.astro.entry import ON_AIM, Way, aiming, braking
from server.astro.refusal import ShortOfDeltaVError
from server.mission.pilot import Pilot
from server.mission.transfers import fly_transfer, hold_course
from server.wire.guidance import EntryAim


def take_way(pilot: Pilot, way: Way) -> EntryAim:
    """Gives what guidance must be told of it."""
    if way.is_guided and way.periapsis:
        return EntryAim(entry_altitude=way.periapsis - way.course.body.radius)
    with suppress(ShortOfDeltaVError):  # The air will take it as it comes.
        _fly_burns(pilot, way)
    return EntryAim(as_aimed=not way.may_deorbit)


def _fly_burns(pilot: Pilot, way: Way) -> None:
    course = pilot.vessel().state
    body = course.body
    aim = Arrival(body, way.periapsis) if way.periapsis else None
    if aim:
        is_off = abs(course.orbit.periapsis - aim.periapsis) >= ON_AIM * body.air_depth
        if is_off and (plan := aiming(course, aim.periapsis)):
            pilot.burn(plan.nodes[0])
        if way.is_by_low_orbit:
            fly_transfer(pilot, aim)
        elif pilot.vessel().delta_v > 0:
            hold_course(pilot, aim, into_sphere=False)
    vessel = pilot.vessel()
    if way.speed and (plan := braking(vessel.state, way.speed, vessel.delta_v, vessel.burn_time)):
        pilot.burn(plan.nodes[0])
        if aim:
            hold_course(pilot, aim, into_sphere=False)
