"""Ascents, descents and entries through air. benchmarks/README.md has their errors against flights."""

import math
from functools import lru_cache

from server.astro.aerocapture import RESERVE_SHARE, ceiling, excess, part_powered
from server.astro.air import KILOPASCALS_PER_ATMOSPHERE, air_of
from server.astro.bodies import Body
from server.astro.kepler import apsis_speed
from server.itinerary.costs import usual
from server.itinerary.costs.burns import finite_burn
from server.itinerary.costs.climb import climb
from server.itinerary.costs.cost import Cost
from server.itinerary.costs.fall import Fall, Moment
from server.itinerary.costs.ground import FINAL_DESCENT, ground_altitude, impulsive_delta_v, low_ground
from server.itinerary.costs.point_mass import KILOGRAMS_PER_TONNE, Engines
from server.itinerary.legs import Aerocapture, Aim, Ascent, Descent, Entry
from server.itinerary.vehicle import Vehicle

# The share by which a real climb costs more than a point's: it steers, and pauses between its stages.
STEERING_LOSS = 0.01

# A climb loses about this times g · (depth of the air) / (terminal speed) to drag, and to rising more steeply for it.
DRAG_LOSS = 0.138

# Pa that orbital speed would meet at the periapsis which a deorbit burn aims for.
DEORBIT_PRESSURE = 14_000.0

# The share of the orbital speed that it takes to aim at a place: to the side, and to burn off the overshoot.
AIMING: dict[Aim, float] = {"anywhere": 0.0, "area": 0.025, "spot": 0.045}

# Seconds of its weight that a lander spends to touch softly under parachutes, and to fly to its spot or to safe ground.
SOFTENING = 4.0
DIVERTING: dict[Aim, float] = {"anywhere": 15.0, "area": 0.0, "spot": 35.0}

# One that falls on its engines steers with them, and needs only this share of that for a spot.
STEERED = 0.3

# m/s under canopies that a capsule survives.
CAPSULE_TOUCHDOWN = 12.0

# A price takes some milliseconds, and a mission asks for the same one several times.
REMEMBERED_PRICES = 256


def terminal_speed(body: Body, density: float, mass: float, drag_area: float) -> float:
    weight = KILOGRAMS_PER_TONNE * mass * body.surface_gravity
    return math.sqrt(2 * weight / (density * drag_area)) if density and drag_area else math.inf


def atmospheres(body: Body) -> float:
    return body.air_pressure / KILOPASCALS_PER_ATMOSPHERE


def drag_loss(body: Body, mass: float, drag_area: float) -> float:
    """A rule of thumb, for comparing launchers before they can be priced. The mass is that at lift-off."""
    return DRAG_LOSS * body.surface_gravity * body.air_depth / terminal_speed(body, body.air_density, mass, drag_area)


def usual_drag_loss(body: Body) -> float:
    """That of the vehicle that stands in for one that is not known."""
    launcher = usual.usual_launcher(body, usual.LAUNCH_TWR)
    return drag_loss(body, launcher.mass, usual.drag_of(launcher).nose_first)


@lru_cache(maxsize=REMEMBERED_PRICES)
def ascent(leg: Ascent, vehicle: Vehicle | None) -> Cost:
    impulsive_delta_v(leg.body, leg.radius)  # It refuses what cannot be flown.
    cost = climb(leg, vehicle or _usual_launcher(leg))
    return Cost(cost.delta_v * (1 + STEERING_LOSS), cost.pressure_loss)


@lru_cache(maxsize=REMEMBERED_PRICES)
def descent(leg: Descent, vehicle: Vehicle | None) -> Cost:
    body = leg.body
    impulse = impulsive_delta_v(body, leg.radius)
    vehicle = vehicle or usual.usual_lander(body)
    if lands_as_capsule(body, vehicle):
        return Cost(entry(Entry(body, leg.radius, aim=leg.aim)))
    lander = vehicle.lander or vehicle
    ground = low_ground(body) if leg.altitude is None else ground_altitude(body, leg.altitude)
    leaving = deorbit(body, leg.radius) + aiming(body, leg.aim)
    if lander.delta_v <= 0:
        is_held = canopy_sink(body, lander.mass, usual.parachute_area_of(lander)) < CAPSULE_TOUCHDOWN
        return Cost(leaving) if is_held else descent(leg, None)

    braking, is_hanging = Fall(body, ground, vehicle).braking(_entry_from(body, leg.radius), leg.aim == "spot")
    in_vacuum, share, _ = Engines(lander, is_nose_first=False).at(braking.vacuum_delta_v, air_of(body).at(ground), 0)
    seconds = SOFTENING if is_hanging else FINAL_DESCENT
    if in_vacuum * share > usual.DIVERTING_TWR * body.surface_gravity:
        seconds += DIVERTING[leg.aim] * (STEERED if leg.aim == "spot" and not is_hanging else 1)
    last = seconds * body.surface_gravity * min(1.0, in_vacuum * share / body.surface_gravity)
    return Cost(leaving + min(braking.delta_v, 2 * impulse) + last, braking.pressure_loss + last * (1 / share - 1))


def entry(leg: Entry) -> float:
    """A capsule corrects its aim only once, at the top of the air."""
    if leg.radius is None:
        return 0.0
    return deorbit(leg.body, leg.radius) + aiming(leg.body, "anywhere" if leg.aim == "anywhere" else "area")


def aerocapture(leg: Aerocapture, vehicle: Vehicle | None) -> float:
    """With its reserve. Until Core has forecast it, the craft is taken to bear no pass that would capture it."""
    if leg.forecast:
        return leg.forecast.delta_v + RESERVE_SHARE * leg.forecast.air_delta_v
    burn = excess(leg.body, leg.periapsis, leg.speed, ceiling(leg.body, leg.radius))
    loss = finite_burn(leg.body, leg.body.low_orbit, burn, vehicle) - burn
    return part_powered(leg.body, leg.periapsis, leg.speed, leg.radius) + loss


def deorbit(body: Body, radius: float) -> float:
    return max(0.0, math.sqrt(body.mu / radius) - apsis_speed(body.mu, radius, deorbit_periapsis(body)))


def deorbit_periapsis(body: Body) -> float:
    return body.radius + air_of(body).highest_with(2 * DEORBIT_PRESSURE * body.radius / body.mu)


def aiming(body: Body, aim: Aim) -> float:
    return AIMING[aim] * math.sqrt(body.mu / body.low_orbit)


def lands_as_capsule(body: Body, vehicle: Vehicle) -> bool:
    """It has no legs, and its parachutes suffice."""
    capsule = vehicle.capsule if body.air_depth else None
    return capsule is not None and canopy_sink(body, capsule.mass, usual.parachute_area_of(capsule)) < CAPSULE_TOUCHDOWN


def canopy_sink(body: Body, mass: float, canopy_area: float) -> float:
    return terminal_speed(body, air_of(body).at(ground_altitude(body)).density, mass, canopy_area)


def _entry_from(body: Body, radius: float) -> Moment:
    """At the top of the air, eastward."""
    top = min(radius, body.radius + body.air_depth)
    at_apoapsis = apsis_speed(body.mu, radius, deorbit_periapsis(body))
    across = at_apoapsis * radius / top
    climb = -math.sqrt(max(1.0, at_apoapsis**2 + 2 * body.mu * (1 / top - 1 / radius) - across**2))
    return Moment(top - body.radius, climb, across - math.tau * top / body.rotation_period)


def _usual_launcher(leg: Ascent) -> Vehicle:
    """Its TWR is that on the ground, and not in vacuum."""
    air = air_of(leg.body).at(ground_altitude(leg.body, leg.altitude))
    _, share, _ = Engines(usual.usual_lander(leg.body), is_nose_first=True).at(0, air, 0)
    return usual.usual_launcher(leg.body, usual.LAUNCH_TWR / share)
