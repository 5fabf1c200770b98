"""A climb through air, flown coarsely as guidance flies it: the cheapest gravity turn, and a burn at its top."""

import math
from dataclasses import dataclass

from server.astro.air import THICK_AIR, air_of
from server.astro.kepler import apsis_speed
from server.itinerary.costs.cost import Cost
from server.itinerary.costs.ground import ground_altitude
from server.itinerary.costs.point_mass import Engines, apoapsis_of
from server.itinerary.legs import Ascent
from server.itinerary.vehicle import Vehicle

# m/s at which its path has been tipped over; and the least radians by which, and the most that leave it time to turn.
KICK_SPEED = 80.0
LEAST_KICK = math.radians(0.3)
MOST_KICK = math.radians(25)

# Rounds of a golden-section search over the logarithm of that kick.
ROUNDS = 7
GOLDEN = (math.sqrt(5) - 1) / 2

# In thick air it rises straight to where the air has so many kg/m³, and keeps under so many Pa of dynamic pressure.
KICK_DENSITY = 1.0
MOST_PRESSURE = 60_000.0

# There the air lets it turn only slowly, which comes to a kick of at most this.
MOST_KICK_IN_THICK_AIR = math.radians(6)

# Times its weight past which drag is not worth pushing against, by Goddard's best climb.
MOST_DRAG = 1.2

# √density · speed³ in SI units that guidance takes for safe, and the m/s that it pays to keep from as much again.
SAFE_HEATING = 3.5e8
HEAT_PENALTY = 500.0

# m/s gained in a step: while it is slow, as a share of its speed, and at the most. And the most seconds in one.
LEAST_GAIN = 25.0
GAIN_SHARE = 0.2
MOST_GAIN = 110.0
LONGEST_STEP = 12.0
MOST_STEPS = 250

# The sine of the pitch to which the nose is raised, if that is needed to keep the path from sinking.
STEEPEST_HOLD = 0.8

# The least TWR that a climb is priced at. One that is weaker burns fuel on the ground, if it rises at all.
LEAST_TWR = 1.05


@dataclass(frozen=True)
class _Flown:
    cost: Cost
    demerit: float


def climb(leg: Ascent, vehicle: Vehicle) -> Cost:
    engines = Engines(vehicle, is_nose_first=True)
    low, high = math.log(LEAST_KICK), math.log(MOST_KICK_IN_THICK_AIR if _is_air_thick(leg) else MOST_KICK)
    steep, shallow = high - GOLDEN * (high - low), low + GOLDEN * (high - low)
    of_steep, of_shallow = (_fly(leg, engines, math.exp(kick)) for kick in (steep, shallow))
    for _ in range(ROUNDS):
        if of_steep.demerit <= of_shallow.demerit:
            high, shallow, of_shallow = shallow, steep, of_steep
            steep = high - GOLDEN * (high - low)
            of_steep = _fly(leg, engines, math.exp(steep))
        else:
            low, steep, of_steep = steep, shallow, of_shallow
            shallow = low + GOLDEN * (high - low)
            of_shallow = _fly(leg, engines, math.exp(shallow))
    return min(of_steep, of_shallow, key=lambda flown: flown.demerit).cost


def _is_air_thick(leg: Ascent) -> bool:
    return air_of(leg.body).at(ground_altitude(leg.body, leg.altitude)).density > THICK_AIR


def _fly(leg: Ascent, engines: Engines, kick: float) -> _Flown:
    """By the midpoint rule, in the speed through the air and its tilt from the vertical."""
    body, column = leg.body, air_of(leg.body)
    altitude = ground_altitude(body, leg.altitude)
    is_thick = _is_air_thick(leg)
    kick_altitude = column.highest_with(KICK_DENSITY) if is_thick else 0.0
    most_pressure = MOST_PRESSURE if is_thick else math.inf
    spin = math.tau / body.rotation_period * math.cos(leg.inclination)
    speed = tilt = spent = burnt = heating = 0.0

    def rates(altitude: float, speed: float, tilt: float, burnt: float) -> tuple[float, float, float, float, float]:
        """Of those four, and of the Δv that is spent."""
        radius, air = body.radius + altitude, column.at(altitude)
        in_vacuum, share, drag = engines.at(burnt, air, speed)
        gravity = body.mu / radius**2
        sine, cosine = math.sin(tilt), math.cos(tilt)
        thrust = max(in_vacuum * share, LEAST_TWR * gravity * (sine == 0))
        excess = max(drag / (MOST_DRAG * gravity), air.density * speed**2 / (2 * most_pressure))
        if excess > 1:
            # The air thins by about a third in a minute's climb of this kind, so some thrust to spare is still needed.
            thrust = min(thrust, (drag + gravity * cosine) * (1 + 0.5 * max(0.0, 2 - excess) ** 8))
        weight = gravity - spin**2 * radius
        turning = (weight * sine - 2 * spin * speed) / speed - speed * sine / radius if sine else 0.0
        lift = min(max(0.0, turning * speed), STEEPEST_HOLD * thrust) if cosine < 0.05 else 0.0
        forward = math.sqrt(thrust**2 - lift**2) - drag - weight * cosine
        return speed * cosine, forward, turning - lift / max(speed, 1), thrust / share, thrust

    def apoapsis() -> float:
        radius = body.radius + altitude
        return apoapsis_of(body.mu, radius, speed * math.cos(tilt), speed * math.sin(tilt) + spin * radius)

    for _ in range(MOST_STEPS):
        if not tilt and speed >= KICK_SPEED - 1 and altitude >= kick_altitude:
            tilt = kick
        first = rates(altitude, speed, tilt, burnt)
        gain = min(MOST_GAIN, max(LEAST_GAIN, GAIN_SHARE * speed))
        if speed < KICK_SPEED - 1:
            gain = KICK_SPEED - speed
        step = min(LONGEST_STEP, gain / max(abs(first[1]), first[4] / 4 * bool(tilt), 1e-3))
        before = altitude, speed, tilt, burnt, spent
        middle = rates(*(value + rate * step / 2 for value, rate in zip(before[:4], first, strict=False)))
        reached = apoapsis()
        altitude, speed, tilt, burnt, spent = (value + rate * step for value, rate in zip(before, middle, strict=True))
        tilt = max(tilt, 0.0)
        heating = max(heating, math.sqrt(column.at(altitude).density) * speed**3)
        if speed <= 0 or math.cos(tilt) < -0.1:
            break
        if (beyond := apoapsis()) >= leg.radius:
            share = (1 / reached - 1 / leg.radius) / (1 / reached - 1 / beyond)
            altitude, speed, tilt, burnt, spent = (
                value + rate * step * share for value, rate in zip(before, middle, strict=True)
            )
            rest = _to_circle(leg, engines, altitude, speed, tilt, burnt, spin)
            demerit = burnt + rest + HEAT_PENALTY * max(0.0, heating / SAFE_HEATING - 1)
            return _Flown(Cost(spent + rest, burnt - spent), demerit)
    # It has fallen back. A steeper climb may not.
    circular = math.sqrt(body.mu / leg.radius)
    return _Flown(Cost(spent + circular, burnt - spent), 10 * circular * (1 + kick) + burnt)


def _to_circle(
    leg: Ascent, engines: Engines, altitude: float, speed: float, tilt: float, burnt: float, spin: float
) -> float:
    """What the air takes on the coast up, the impulse at the top, and the weight that a long burn there must bear."""
    body, column = leg.body, air_of(leg.body)
    radius = body.radius + altitude
    momentum = radius * (speed * math.sin(tilt) + spin * radius)
    energy = (momentum / leg.radius) ** 2 / 2 - body.mu / leg.radius
    drag = 0.0
    layers = 8
    depth = max(0.0, body.air_depth - altitude)
    for layer in range(layers):
        # Thinnest at the bottom, where the air is densest.
        low, high = (depth * (edge / layers) ** 2 for edge in (layer, layer + 1))
        here = radius + (low + high) / 2
        climb = math.sqrt(max(1.0, 2 * (energy + body.mu / here) - (momentum / here) ** 2))
        airspeed = math.hypot(climb, momentum / here - spin * here)
        drag += engines.at(burnt, column.at(here - body.radius), airspeed)[2] * (high - low) / climb

    circular = apsis_speed(body.mu, leg.radius, leg.radius)
    impulse = abs(circular - momentum / leg.radius)
    vacuum = column.at(body.air_depth)
    accelerations = [engines.at(burnt + impulse * share, vacuum, 0)[0] for share in (0.125, 0.375, 0.625, 0.875)]
    seconds = sum(impulse / len(accelerations) / max(each, 1e-3) for each in accelerations)
    weight = body.mu / leg.radius**2 * (1 - (1 - impulse / circular / 2) ** 2)
    # It begins while it still rises, which bears that weight for half of the burn.
    return drag + math.hypot(impulse, min(impulse, weight * seconds / 2))
