"""Ascents and descents with no air: level burns, during which the engines also hold the vessel up."""

import math
from collections.abc import Iterable

from server.astro.bodies import Body
from server.itinerary.costs import usual
from server.itinerary.costs.ground import FINAL_DESCENT, ground_altitude, impulsive_delta_v
from server.itinerary.legs import Ascent, Descent
from server.itinerary.vehicle import Vehicle
from server.wire.limits import CARRIER_SHARE

# Seconds of its weight that a take-off spends on rising clear of the ground ahead.
CLEARING_THE_GROUND = 17.0

# The share of its speed that a lander spends on steering onto the site, and on stopping above it.
STEERING = 0.03

# The share of its thrust that a landing is planned on. The rest is kept for errors.
BRAKING_THROTTLE = 0.93

# The least share of the thrust that goes into speed. An engine that cannot hold the vessel up lets it sink meanwhile.
LEAST_LEVEL_SHARE = 0.5

# Equal steps of speed in which a burn is summed.
SLICES = 16


def ascent(leg: Ascent, vehicle: Vehicle | None) -> float:
    body = leg.body
    vehicle = vehicle or usual.usual_vehicle(usual.AIRLESS_LAUNCH_TWR * body.surface_gravity)
    impulse = impulsive_delta_v(body, leg.radius, leg.inclination, leg.altitude)
    gravity = _gravity_at(body, leg.altitude)
    burn = _level_burn(vehicle, impulse, gravity, (index + 0.5 for index in range(SLICES)))
    return burn + CLEARING_THE_GROUND * gravity


def descent(leg: Descent, vehicle: Vehicle | None) -> float:
    body = leg.body
    vehicle = vehicle or usual.usual_lander(body)
    impulse = impulsive_delta_v(body, leg.radius, altitude=leg.altitude)
    gravity = _gravity_at(body, leg.altitude)
    falling = [SLICES - index - 0.5 for index in range(SLICES)]
    carried = 0.0
    if lander := vehicle.lander:
        # The stages under its legs are dropped once they have done their share, whatever they still hold.
        slices = round(SLICES * min(CARRIER_SHARE, max(0.0, vehicle.delta_v - lander.delta_v) / impulse))
        carried = _level_burn(vehicle, impulse, gravity / BRAKING_THROTTLE, falling[:slices])
        vehicle, falling = lander, falling[slices:]
    burn = _level_burn(vehicle, impulse, gravity / BRAKING_THROTTLE, falling)
    return carried + burn + FINAL_DESCENT * gravity + STEERING * impulse


def _gravity_at(body: Body, altitude: float | None) -> float:
    return body.mu / (body.radius + ground_altitude(body, altitude)) ** 2


def _level_burn(vehicle: Vehicle, impulse: float, gravity: float, slices: Iterable[float]) -> float:
    """At a constant altitude, through those slices of the speed between rest and an orbit's.

    At a share u of that speed the thrust is tilted up by the sine (1 - u²) / TWR, and only its cosine does any good.
    A vehicle whose fuel ends sooner has no TWR there, and is priced as a usual one.
    """
    spent = 0.0
    for middle in slices:
        acceleration = vehicle.acceleration_after(spent + impulse / SLICES / 2) or usual.LANDER_TWR * gravity
        sine = (1 - (middle / SLICES) ** 2) * gravity / acceleration
        spent += impulse / SLICES / math.sqrt(max(LEAST_LEVEL_SHARE**2, 1 - sine**2))
    return spent
