"""Waiting for the batteries, and for a probe to have control again."""

from collections.abc import Callable

from server.astro.daylight import solar_day
from server.itinerary.plant import CHARGE
from server.mission.pilot import Pilot
from server.wire.flight import GROUNDED, FlightStateReply

# Looks in one day on the ground, or in one orbit; and the days or orbits for which it waits.
LOOKS = 8
MOST_ROUNDS = 3


def charge_of(state: FlightStateReply) -> tuple[float, float]:
    """What the batteries hold, and what they could."""
    batteries = state.resources.get(CHARGE)
    return (batteries.amount, batteries.capacity) if batteries else (0.0, 0.0)


def wait_for(pilot: Pilot, is_ready: Callable[[FlightStateReply], bool]) -> bool:
    """For something that comes round with the Sun or the orbit. False if it never does."""
    for _ in range(LOOKS * MOST_ROUNDS):
        state = pilot.state()
        if state.commandable and is_ready(state):
            return True
        orbit = None if state.situation in GROUNDED else state.orbit.period
        pilot.wait_until(state.ut + (orbit or solar_day(pilot.system.named(state.body))) / LOOKS)
    return False
