"""The step `orbit`, from the ground or from another orbit."""

import math
from dataclasses import replace

from server.astro.ends import declination
from server.astro.exact_orbits import ExactOrbit, burns_to
from server.astro.kepler import Orbit, apsis_speed
from server.astro.refusal import RefusalError, impossible
from server.astro.stations import DRIFT_DELTA_V, drift_laps, is_stationary
from server.astro.vector import NORTH
from server.itinerary import legs, steps
from server.itinerary.location import EQUATORIAL, TRUE_FRAME, Location
from server.itinerary.lookahead import departure_to_climb_for, meeting_to_climb_for, take_off_ut, wait_for_spin
from server.itinerary.rules.spaceplanes import climb_on_wings, climbs_on_wings
from server.itinerary.targets import apsis_altitudes, exact_orbit, stationed
from server.itinerary.worksheet import Worksheet, apply_rule

# m/s to drift to any longitude and stop there, with the trims.
STATION_KEEPING = 2 * DRIFT_DELTA_V + 2

# Radians by which a climb may miss the plane that it has waited for, and m/s for the trims of an exact orbit.
MISSED_PLANE = math.radians(1.5)
EXACT_TRIMS = 20.0


@apply_rule.register
def _orbit(step: steps.Orbit, sheet: Worksheet) -> None:
    start = sheet.location
    body = start.body
    step = stationed(step, body)
    low, high = (body.require_target_orbit(body.radius + altitude) for altitude in apsis_altitudes(step, body))
    if low > high:
        raise impossible("The periapsis is above the apoapsis.", "Swap them.")
    exact = exact_orbit(step, body)
    wanted = None if step.inclination is None else math.radians(abs(step.inclination))
    inclination = start.inclination if wanted is None else wanted
    is_in_targets_plane = start.is_in_targets_plane and wanted is None
    keeps_plane, plane = wanted is None and not start.is_landed, start.plane
    if start.is_landed:
        ahead = [step, *sheet.later]
        # The flight waits on the ground for a window, and from there it may see a later and far cheaper one.
        thrust = sheet.ship.vehicle.acceleration_after if sheet.ship else None
        sheet.ut = take_off_ut(body, sheet.ut, ahead, sheet.system, thrust) or sheet.ut
        if outbound := departure_to_climb_for(body, sheet.ut, ahead, sheet.system):
            # With no wait for the time of day, the plane through the site may be any.
            least = abs(declination(outbound.leaving, NORTH)) if wait_for_spin(body) else math.pi / 2
            inclination = max(least, start.inclination or 0)
            keeps_plane, plane = True, None
        meeting = meeting_to_climb_for(sheet.later) if wanted is None else None
        if meeting is not None:
            inclination = _inclination_of_target(meeting, sheet)
            is_in_targets_plane = True
        _ascend(sheet, low, high, (start.inclination or 0) if inclination is None else inclination)
        if exact:
            _turn_and_trim(sheet, body.low_orbit, MISSED_PLANE)
    elif climbs_on_wings(sheet):
        inclination = _latitude(start) if wanted is None else wanted
        keeps_plane = False
        _ascend(sheet, low, high, inclination)
        if exact:
            sheet.doubt()  # In the air it cannot wait for the plane.
    elif exact:
        _change_to_exact(sheet, exact)
    else:
        _change_orbit(sheet, low, high, wanted)
    if step.longitude is not None and is_stationary(body, low):
        sheet.fly(legs.Maneuver(body, low, STATION_KEEPING))
        sheet.ut += drift_laps(body, math.pi) * body.rotation_period
    reached = Location.in_orbit(body, low, high, inclination, sheet.ut)
    sheet.arrive(
        replace(reached, is_in_targets_plane=is_in_targets_plane, plane=plane if keeps_plane else reached.plane)
    )


def _inclination_of_target(meeting: steps.Meeting, sheet: Worksheet) -> float | None:
    try:
        target = sheet.fleet.find(meeting.target)
    except RefusalError:
        return None  # The meeting is refused for it, under its own number.
    return target.location.inclination if target else None


def _ascend(sheet: Worksheet, low: float, high: float, inclination: float) -> None:
    body = sheet.location.body
    insertion = min(low, body.low_orbit)
    climbed = _nearest_inclination(inclination, latitude=_latitude(sheet.location))
    if climbs_on_wings(sheet):
        climb_on_wings(sheet, climbed)
    else:
        sheet.fly(legs.Ascent(body, insertion, climbed, sheet.location.altitude))
    ship = sheet.ship
    # Guidance opens a fairing as soon as it is above the air.
    if ship and ship.airframe.next_stage and all(part.fairing_mass for part in ship.airframe.next_stage):
        sheet.refit(ship.staged())
    turn = abs(inclination - climbed)
    if high > insertion or turn > 0:
        sheet.fly(legs.OrbitChange(body, insertion, low, high, turn))


def _latitude(start: Location) -> float:
    """Radians from the equator, of a vessel on the ground or in the air."""
    return abs(math.radians(start.place[0])) if start.is_flying and start.place else start.inclination or 0


def _nearest_inclination(wanted: float, latitude: float) -> float:
    """That a climb can reach, since its plane passes through the site."""
    nearest = min(max(wanted, latitude), math.pi - latitude)
    return wanted if abs(nearest - wanted) < EQUATORIAL else nearest


def _change_orbit(sheet: Worksheet, low: float, high: float, inclination: float | None) -> None:
    start = sheet.location
    turn = 0.0
    if inclination is not None and start.inclination is not None:
        turn = abs(inclination - start.inclination)
    elif inclination is not None:
        sheet.doubt()
    if start.circle is not None:
        sheet.fly(legs.OrbitChange(start.body, start.circle, low, high, turn))
    elif start.orbit is not None:
        sheet.fly(legs.Maneuver(start.body, start.orbit.periapsis, _between_ellipses(start.orbit, low, high)))
        if turn > 0:
            sheet.doubt()  # The cost of the turn depends on where the nodes lie.
    else:
        sheet.doubt()


def _change_to_exact(sheet: Worksheet, wanted: ExactOrbit) -> None:
    start = sheet.location
    if start.course and start.orbit and start.frame is TRUE_FRAME:
        for plan in burns_to(start.course, wanted):
            sheet.fly(legs.Maneuver(start.body, plan.before.position.length, plan.delta_v))
        return
    _change_orbit(sheet, wanted.periapsis, wanted.apoapsis, None)
    if start.circle is None:
        sheet.doubt()  # The cost depends on which way the ellipse lies.
    else:
        _turn_and_trim(sheet, max(start.circle, wanted.semi_latus), _widest_turn(start, wanted))


def _widest_turn(start: Location, wanted: ExactOrbit) -> float:
    """Where the nodes will lie is not known, so it is the most that the turn could be."""
    inclination = wanted.normal.angle_to(NORTH)
    if start.is_in_targets_plane:
        # It has arrived as near to the plane as its approach allowed, which lay about in the body's own orbit.
        tilt = start.body.orbit.inclination if start.body.parent else 0
        return min(math.pi / 2, min(inclination, math.pi - inclination) + tilt + MISSED_PLANE)
    if start.inclination is None:
        return math.pi
    return min(start.inclination + inclination, math.tau - start.inclination - inclination)


def _turn_and_trim(sheet: Worksheet, radius: float, turn: float) -> None:
    body = sheet.location.body
    sheet.fly(legs.Maneuver(body, radius, 2 * math.sqrt(body.mu / radius) * math.sin(turn / 2) + EXACT_TRIMS))


def _between_ellipses(orbit: Orbit, low: float, high: float) -> float:
    """The cheapest pair of burns at apsides that gives the new ones: Hohmann's transfer between coaxial ellipses."""

    def cost(start: float, opposite: float, end: float, beyond: float) -> float:
        leaving = apsis_speed(orbit.mu, start, end) - apsis_speed(orbit.mu, start, opposite)
        arriving = apsis_speed(orbit.mu, end, beyond) - apsis_speed(orbit.mu, end, start)
        return abs(leaving) + abs(arriving)

    starts = (orbit.periapsis, orbit.apoapsis), (orbit.apoapsis, orbit.periapsis)
    return min(cost(*start, *end) for start in starts for end in ((low, high), (high, low)))
