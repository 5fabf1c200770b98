"""Taking a circular orbit over a longitude, and holding a period."""

import math

from server.astro.conics import State
from server.astro.plan import LEAD
from server.astro.refusal import RefusalError
from server.astro.shaping import set_period
from server.astro.stations import angle_to_go, drift_laps, drift_period, next_pass
from server.mission.interruptions import GO_ON
from server.mission.pilot import Pilot
from server.planning.maneuver import in_time

# Seconds by which a period may be off, and the burns allowed for getting there.
PERIOD_TOLERANCE = 0.1
MOST_TRIMS = 5

# m/s that the finest burn may leave. On a very long orbit this moves the period by more than the tolerance.
FINEST_BURN = 0.001

# How near its longitude a stationary vessel ends, and the drifts allowed for that.
ON_STATION = math.radians(0.2)
MOST_DRIFTS = 3


def take_station(pilot: Pilot, longitude: float) -> None:
    """From about the stationary circle."""
    body = pilot.vessel().state.body
    trim_period(pilot, body.rotation_period)
    for drifts in range(MOST_DRIFTS + 1):
        state = pilot.vessel().state
        angle = angle_to_go(state.on_conic(state.ut + LEAD), longitude)
        if abs(angle) <= ON_STATION:
            return
        if drifts < MOST_DRIFTS:
            _drift(pilot, state, angle)
    raise RefusalError("off_course", f"It is still {math.degrees(angle):+.1f}° from that longitude.", GO_ON)


def wait_to_pass_over(pilot: Pilot, longitude: float) -> None:
    state = pilot.vessel().state
    pilot.wait_until(next_pass(state, longitude, state.ut + LEAD))


def trim_period(pilot: Pilot, period: float) -> None:
    for trims in range(MOST_TRIMS + 1):
        vessel = pilot.vessel()
        state = vessel.state
        error = state.orbit.period - period
        if abs(error) <= max(PERIOD_TOLERANCE, FINEST_BURN * _period_sensitivity(state)):
            return
        if trims < MOST_TRIMS:
            _burn_to_period(pilot, period)
    raise RefusalError("off_course", f"The period is still {error:+.2f} s off after {MOST_TRIMS} trims.", GO_ON)


def _drift(pilot: Pilot, state: State, angle: float) -> None:
    body = state.body
    began = _burn_to_period(pilot, drift_period(body, angle))
    drifting = pilot.vessel().state
    # Whole laps bring it back to the place of the first burn, where the second leaves it round again.
    end = began + drift_laps(body, angle) * drifting.orbit.period
    pilot.burn(set_period(drifting, body.rotation_period, "now", end).nodes[0])
    trim_period(pilot, body.rotation_period)


def _burn_to_period(pilot: Pilot, period: float) -> float:
    """At once. Gives the time of the burn."""
    vessel = pilot.vessel()
    node = in_time(vessel, lambda earliest: set_period(vessel.state, period, "now", earliest)).nodes[0]
    pilot.burn(node)
    return node.ut


def _period_sensitivity(state: State) -> float:
    """Seconds of period for each m/s along the path: 3 P a v / μ, from vis-viva and Kepler's third law."""
    orbit = state.orbit
    return 3 * orbit.period * (orbit.apoapsis + orbit.periapsis) / 2 * state.velocity.length / orbit.mu
