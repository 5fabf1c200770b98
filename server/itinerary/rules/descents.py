"""The step `land`, and the way from an orbit to a place that it shares with `return`."""

import math
from dataclasses import replace

from server.astro.bodies import Body
from server.astro.kepler import apsis_speed
from server.astro.refusal import RefusalError, impossible
from server.astro.windows import mean_radius
from server.itinerary import legs, steps
from server.itinerary.costs.air import aiming, deorbit, lands_as_capsule
from server.itinerary.costs.burns import orbit_change
from server.itinerary.costs.ground import low_ground
from server.itinerary.entering import HEAT_UNTOLD, landing, orbit_to_aim_from
from server.itinerary.location import Location
from server.itinerary.places import DescendingT, at_site, needs_area, require_place, seeks_height, seeks_ore
from server.itinerary.reading import Area, Ground
from server.itinerary.rules import flights
from server.itinerary.ships.ship import Ship
from server.itinerary.wings import lands_on_wings
from server.itinerary.worksheet import Worksheet, apply_rule
from server.wire.limits import (
    CARRIER_SHARE,
    HIGHEST_GLIDE_ORBIT,
    LANDING_LAP_COST,
    LEAST_CARRIER_TWR,
    MOST_TURN_LAPS,
    STEEP_SLOPE,
)

# The share of the way up to the highest peak at which high ground is taken to lie, where it has not been looked for.
HIGH_GROUND = 0.5

# Radians aside by which a place may still lie on the best pass of an inclined orbit.
LEFT_ASIDE = math.radians(1.5)

# Radians aside of its track that no entry on wings reaches.
GLIDE_ASIDE = math.radians(5)

GLIDE_UNTOLD = "The heat of an entry on wings is not forecast. Try it with ksp_mission_rehearse."


@apply_rule.register
def _land(step: steps.Land, sheet: Worksheet) -> None:
    body = sheet.location.body
    require_place(step, body, sheet.system)
    step, ground = placed(step, body, sheet)
    if lands_on_wings(step, sheet.ship, sheet.location.is_flying):
        if ground and body.has_ocean and ground.altitude < 0:
            raise impossible("That place is in the sea, and an aircraft lands on its wheels.", "Choose land.")
        land_on_wings(step, sheet)
        return
    altitude = _judge_site(step, ground, body, sheet)
    _require_thrust(body, sheet)
    start = sheet.require_flight()
    place = step.place
    aim: legs.Aim = "anywhere" if place is None else "spot"
    ore = sheet.reading.prospects.ore.get((body, *place)) if place else None
    if _is_bound_for_ore(step, sheet):
        # One that is yet to be surveyed will be somewhere on the equator.
        deposit = sheet.reading.prospects.deposits.get(body)
        aim, place = "spot", (0, 0)
        altitude, ore = (deposit.altitude, deposit.ore) if deposit else (None, None)
    elif needs_area(step, body, sheet.later, sheet.system):
        area = _area_on(body, sheet)
        aim, place, altitude = "area", (area.latitude, area.longitude), area.altitude
    elif body.air_depth and place is None:
        altitude = low_ground(body)
    latitude = None if place is None else math.radians(place[0])
    if body.air_depth:
        _enter(start, latitude is not None, sheet)
    if start.circle is None:
        sheet.doubt()
    if start.orbit is not None:
        radius = mean_radius(start.orbit)
        if latitude is not None:
            radius = line_up(sheet, radius, latitude, can_trim_low=_lands_on_its_engines(body, sheet))
        _descend(sheet, legs.Descent(body, radius, altitude, aim))
    if body.air_depth:
        _warn_of_air(step, body, aim, sheet)
        sheet.refit(sheet.ship and sheet.ship.under_parachutes())
    reached = Location.on_ground(body, latitude, altitude).at(step.place)
    is_at_sea = body.has_ocean and step.allow_splashdown and (ground.altitude < 0 if ground else None)
    sheet.arrive(replace(reached, ore=ore, is_at_sea=is_at_sea))


def _is_bound_for_ore(step: steps.Land, sheet: Worksheet) -> bool:
    body = sheet.location.body
    is_surveyed = body in sheet.fleet.surveyed
    if step.rich and step.is_placed:
        raise RefusalError("invalid_argument", "It has both rich and a place.", "Give one of them.")
    if step.rich and not (is_surveyed or sheet.reading.is_for_design):
        raise RefusalError("not_surveyed", f"{body} has not been surveyed for ore.", "Put a scan step before it.")
    return (is_surveyed or step.rich) and seeks_ore(step, body, sheet.later, sheet.system)


def land_on_wings(step: steps.Descending, sheet: Worksheet) -> None:
    """From level flight, or as a glider from an orbit."""
    start = sheet.require_flight()
    flights.require_wheels(sheet)
    if start.is_flying:
        flights.land_from_flight(step, sheet)
        return
    place = step.place or steps.SPACE_CENTER
    if start.orbit is None:
        sheet.warn("It is on its way down by then, and may not be able to glide to that place.")
    else:
        if start.circle is None:
            sheet.doubt()
        _require_pass_over(place, start)
        body, radius = start.body, mean_radius(start.orbit)
        if start.orbit.apoapsis > body.radius + HIGHEST_GLIDE_ORBIT * body.air_depth:
            sheet.fly(legs.OrbitChange(body, radius, body.low_orbit, body.low_orbit))
            radius = body.low_orbit
        sheet.fly(legs.Entry(body, radius, aim="spot"))
        sheet.warn(GLIDE_UNTOLD)
    sheet.lose_track_of_fuel()  # It drops its tanks.
    flights.stand_at(place, sheet)


def _require_pass_over(place: tuple[float, float], start: Location) -> None:
    latitude = math.radians(place[0])
    if start.inclination is not None and legs.turn_to_reach(latitude, start.inclination) > GLIDE_ASIDE:
        text = f"Its orbit never comes near enough to latitude {place[0]:.0f}° to glide there."
        raise impossible(text, "Put an orbit step first, with an inclination of at least that latitude.")


def line_up(sheet: Worksheet, radius: float, latitude: float, can_trim_low: bool) -> float:
    """Flies what must come before a descent to that latitude. Gives the radius of the circle that it is then in."""
    body, inclination = sheet.location.body, sheet.location.inclination
    aimed_from = orbit_to_aim_from(body, radius, can_trim_low)
    if aimed_from < radius:
        sheet.fly(legs.OrbitChange(body, radius, aimed_from, aimed_from))
    turn = 0.0 if inclination is None else legs.turn_to_reach(latitude, inclination)
    if body.air_depth:
        # An airless descent hides this in its braking. Through air it may be as much as all the rest.
        turn = max(turn, LEFT_ASIDE if inclination is None else min(LEFT_ASIDE, inclination))
    _turn_plane(sheet, aimed_from, turn)
    return aimed_from


def _area_on(body: Body, sheet: Worksheet) -> Area:
    is_high = seeks_height(body, sheet.later)
    return sheet.reading.areas.get((body, is_high)) or Area(0, 0, HIGH_GROUND * body.highest_terrain * is_high)


def _lands_on_its_engines(body: Body, sheet: Worksheet) -> bool:
    """They can burn all the way down, since they are neither dropped nor behind a shield."""
    ship = sheet.ship
    return ship is None or not (ship.airframe.has_covers or lands_as_capsule(body, ship.vehicle))


def _enter(start: Location, is_placed: bool, sheet: Worksheet) -> None:
    if sheet.ship is None:
        return
    if start.course is None or start.course.body is not start.body:
        sheet.warn(HEAT_UNTOLD)
    else:
        sheet.entering = landing(start.course, sheet.ship, is_placed, sheet.later)


def _turn_plane(sheet: Worksheet, radius: float, turn: float) -> None:
    """As guidance does: a wide turn is made at the top of an ellipse that lasts a whole number of laps."""
    body = sheet.location.body
    room = min([body.sphere, *(moon.orbit.periapsis - moon.sphere for moon in body.satellites)])

    def top_after(laps: int) -> float:
        return radius * (2 * math.pow(laps, 2 / 3) - 1)

    def lowering(top: float) -> float:
        return apsis_speed(body.mu, radius, top) - apsis_speed(body.mu, radius, radius)

    def cost(laps: int) -> float:
        top = top_after(laps)
        return orbit_change(body, radius, radius, top, turn) + lowering(top) + LANDING_LAP_COST * laps

    if turn > 0:
        top = top_after(min((1, *(laps for laps in range(2, MOST_TURN_LAPS + 1) if top_after(laps) < room)), key=cost))
        sheet.fly(legs.OrbitChange(body, radius, radius, top, turn))
        if top > radius:
            sheet.fly(legs.Maneuver(body, radius, lowering(top)))


def _descend(sheet: Worksheet, leg: legs.Descent) -> None:
    """The stages under the legs fly the first part of the descent, and are dropped with any fuel that is left."""
    body = leg.body
    if sheet.ship and not body.air_depth and not sheet.is_paid_for:
        sheet.refit(_without_weak_carrier(sheet.ship, body))
    before = sheet.ship
    sheet.fly(leg)
    if before is None or not before.airframe.has_carrier or sheet.is_paid_for:
        return
    cost = sheet.legs[-1].cost.vacuum_delta_v
    carried = CARRIER_SHARE * cost
    if body.air_depth:
        carried = deorbit(body, leg.radius) + (aiming(body, leg.aim) if before.airframe.has_covers else 0)
    loaded = before.after(carried)
    lander = loaded.without_carrier()
    sheet.discarded = loaded.delta_v - lander.delta_v
    sheet.refit(lander.after(cost - carried))


def _without_weak_carrier(ship: Ship, body: Body) -> Ship:
    least = LEAST_CARRIER_TWR * body.surface_gravity
    while ship.airframe.has_carrier and ship.airframe.may_stage and ship.vehicle.acceleration_after(0) < least:
        ship = ship.staged()
    return ship


def placed(step: DescendingT, body: Body, sheet: Worksheet) -> tuple[DescendingT, Ground | None]:
    """With a place in its biome, if it names one; and the ground at its place, if that has been read."""
    if step.biome is None:
        return step, sheet.reading.ground.get((body, *step.place)) if step.place else None
    site = sheet.reading.biome_sites.get((body, step.biome))
    if isinstance(site, RefusalError):
        raise site
    if site is None:
        sheet.doubt()
        return step.replace(biome=None, latitude=0, longitude=0), None
    if not site.is_well_inside:
        sheet.warn(f"The best place in {site.biome} is only {site.clearance:.0f} m from its edge, so it may miss it.")
    return at_site(step, site), site.ground


def _judge_site(step: steps.Land, ground: Ground | None, body: Body, sheet: Worksheet) -> float | None:
    """Gives the altitude of a place that was asked for."""
    if ground is None:
        return None
    if body.has_ocean and ground.altitude < 0:
        if not step.allow_splashdown:
            raise impossible("That place is in the sea.", "Choose land, or give allow_splashdown: true.")
    elif ground.slope > STEEP_SLOPE:
        sheet.warn(f"The ground slopes by {ground.slope:.0f}° there. Leave the place out to land on a flat one.")
    return ground.altitude


def _require_thrust(body: Body, sheet: Worksheet) -> None:
    ship = sheet.ship
    if ship is None or body.air_depth or not sheet.fleet.active.is_fuel_known:
        return
    # One that has an engine and has run dry is refused for the Δv that it lacks.
    if not ship.burns and any(part.engine for part in ship.parts.values()):
        return
    twr = ship.vehicle.best_acceleration / body.surface_gravity
    if twr <= 1:
        raise impossible(f"Its TWR on {body} would never pass {twr:.2f}.", "It needs more thrust.")


def _warn_of_air(step: steps.Land, body: Body, aim: legs.Aim, sheet: Worksheet) -> None:
    is_rough = not _lands_on_its_engines(body, sheet)
    if aim == "spot" and is_rough:
        sheet.warn(f"With no engine to use low in the air of {body}, it may miss the place by kilometres.")
    if body.has_ocean and not step.allow_splashdown and (aim == "anywhere" or (aim == "spot" and is_rough)):
        sheet.warn("It aims for land, and fails if it meets the sea, unless you give allow_splashdown: true.")
