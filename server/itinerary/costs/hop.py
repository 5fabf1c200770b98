"""A hop, flown as a point along a straight path: one burn at full thrust, and a coast."""

import math
from dataclasses import dataclass
from functools import lru_cache

from server.astro.air import Air, air_of
from server.itinerary.costs import usual
from server.itinerary.costs.cost import Cost
from server.itinerary.costs.ground import ground_altitude
from server.itinerary.costs.point_mass import Engines
from server.itinerary.legs import Hop
from server.itinerary.vehicle import Vehicle

VACUUM = Air(0, 0, 1)

# Seconds in a step of the burn and of the coast, and the most steps.
BURN_STEP, COAST_STEP = 1.0, 2.0
MOST_STEPS = 2000

# Rounds of a bisection over the length of the burn, and the longest burn in m/s.
ROUNDS = 12
LONGEST_BURN = 8000.0

# Times its weight that the stand-in for an unknown vehicle has in hand, over what the hop needs.
USUAL_TWR = 1.9

# The share that it spends on steering, and on its engine's spooling up.
STEERING_LOSS = 0.02

REMEMBERED_PRICES = 64


@dataclass(frozen=True)
class Arc:
    cost: Cost
    speed: float | None  # At the hop's radius. None if it never gets there.
    top: float  # A radius.


def least_acceleration(leg: Hop) -> float:
    """m/s² besides its weight, which bring it to its speed within its climb."""
    climb = leg.radius - leg.body.radius - ground_altitude(leg.body, leg.altitude)
    return leg.speed**2 * math.sin(leg.pitch) / (2 * max(1.0, climb))


@lru_cache(maxsize=REMEMBERED_PRICES)
def cheapest(leg: Hop, vehicle: Vehicle | None) -> Arc:
    """With the shortest burn that will do. If none will, with the longest."""
    vehicle = vehicle or usual.usual_vehicle(USUAL_TWR * leg.body.surface_gravity + least_acceleration(leg), mass=4)
    short, long = 0.0, LONGEST_BURN
    for _ in range(ROUNDS):
        middle = (short + long) / 2
        speed = flown(leg, vehicle, middle).speed
        short, long = (short, middle) if speed is not None and speed >= leg.speed else (middle, long)
    return flown(leg, vehicle, long, stops_at_radius=True)


def flown(leg: Hop, vehicle: Vehicle, burn: float, stops_at_radius: bool = False) -> Arc:
    """With a burn of so many m/s in vacuum."""
    body, sine = leg.body, math.sin(leg.pitch)
    engines = Engines(vehicle, is_nose_first=True)
    radius = body.radius + ground_altitude(body, leg.altitude)
    speed = burnt = spent = 0.0
    passing = None
    for _ in range(MOST_STEPS):
        air = air_of(body).at(radius - body.radius) if body.air_depth else VACUUM
        in_vacuum, share, drag = engines.at(burnt, air, speed)
        weight = body.mu / radius**2
        is_burning = burnt < burn and in_vacuum > 0 and not (stops_at_radius and passing is not None)
        if is_burning:
            step = min(BURN_STEP, (burn - burnt) / in_vacuum + 1e-9)
            gained = (in_vacuum * share - drag - weight * sine) * step
            burnt, spent = burnt + in_vacuum * step, spent + in_vacuum * share * step
        elif speed <= 0:
            break
        else:
            # Gravity bends the path of a coast, so all of it acts on the climb.
            step = min(COAST_STEP, speed / (drag + weight / sine) + 1e-9)
            gained = -(drag + weight / sine) * step
        gained = max(gained, -speed)
        rise = (speed + gained / 2) * sine * step
        if passing is None and radius + rise >= leg.radius > radius:
            passing = speed + gained * (leg.radius - radius) / rise
        radius, speed = radius + rise, speed + gained
    return Arc(Cost(spent * (1 + STEERING_LOSS), burnt - spent), passing, radius)
