"""Coming to be over a longitude."""

import math

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.numeric import root_near
from server.astro.vector import NORTH

# A circle whose altitude is within this share of the stationary one's is taken to mean that.
STATIONARY_SHARE = 0.02

# m/s of each of the two burns of a drift.
DRIFT_DELTA_V = 5.0


def stationary_radius(body: Body) -> float:
    return math.pow(body.mu * (body.rotation_period / math.tau) ** 2, 1 / 3)


def is_stationary(body: Body, radius: float) -> bool:
    wanted = stationary_radius(body)
    return wanted < body.sphere and abs(radius - wanted) <= STATIONARY_SHARE * (wanted - body.radius)


def angle_to_go(state: State, longitude: float) -> float:
    """Eastward, from -π to π."""
    return state.position.angle_about(NORTH, state.body.up_at(0, longitude, state.ut))


def drift_laps(body: Body, angle: float) -> int:
    """A burn along the path changes the period by three times its share of the speed."""
    speed = math.sqrt(body.mu / stationary_radius(body))
    return max(1, math.ceil(speed * abs(angle) / (3 * math.tau * DRIFT_DELTA_V)))


def drift_period(body: Body, angle: float) -> float:
    """Of the orbit on which a stationary vessel gains that angle in its laps."""
    return body.rotation_period * (1 - angle / (math.tau * drift_laps(body, angle)))


def next_pass(state: State, longitude: float, earliest: float) -> float:
    """When a circle that is not stationary is next over that longitude."""
    orbit = state.orbit
    rate = math.copysign(math.tau / orbit.period, orbit.normal.z) - math.tau / state.body.rotation_period
    way, step = math.copysign(1, rate), min(orbit.period, math.tau / abs(rate)) / 36

    def beyond(ut: float) -> float:
        return -way * angle_to_go(state.on_conic(ut), longitude)

    ut = earliest
    for _ in range(math.ceil(2 * math.tau / abs(rate) / step)):
        if -math.pi < beyond(ut) <= 0 <= beyond(ut + step) < beyond(ut) + math.pi:
            break
        ut += step
    return root_near(beyond, ut, step / 2, 0.01) or ut
