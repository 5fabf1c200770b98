"""Asks Core what an aerocapture would take of the very ship that flies it, for an itinerary to be priced by."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from server.astro.kepler import apsis_speed
from server.astro.refusal import RefusalError
from server.itinerary.entering import USUAL_INCLINATION
from server.itinerary.itinerary import Planner
from server.itinerary.legs import Aerocapture
from server.itinerary.reading import Reading
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Return, Step, Transfer
from server.planning.entry import ask_about
from server.wire.command import Ask
from server.wire.entry import AerocaptureReply, ForecastAerocapture

# m/s² for a ship that has no fuel left by then, so that what it lacks can still be told.
SOME_ACCELERATION = 5.0

# The share of the way to the edge of the sphere at which guidance is taken to begin.
FIRST_CHANCE = 0.9


def with_aerocaptures(ask: Ask, steps: Sequence[Step], reading: Reading, done: int = 0) -> Reading:
    """With a forecast for each of the steps' aerocaptures. Each depends on the fuel that those before it leave."""
    for _ in filter(_may_brake_in_air, steps):
        unforeseen = _first_unforeseen(steps, reading, done)
        if unforeseen is None:
            break
        number, leg, ship = unforeseen
        reading = replace(reading, aerocaptures={**reading.aerocaptures, number: forecast(ask, leg, ship)})
    return reading


def forecast(ask: Ask, leg: Aerocapture, ship: Ship) -> AerocaptureReply | None:
    """None for a ship whose shape Core cannot be told."""
    # A course that is no faster than a circle is at its apoapsis, as on the way up to a high orbit.
    speed = max(leg.speed, apsis_speed(leg.body.mu, leg.periapsis, leg.periapsis))
    return ask_about(
        ask,
        ship,
        leg.body,
        ForecastAerocapture,
        periapsis=leg.periapsis,
        periapsis_speed=speed,
        inclination=math.degrees(USUAL_INCLINATION if leg.inclination is None else leg.inclination),
        radius=FIRST_CHANCE * leg.body.sphere,
        target=leg.radius,
        acceleration=ship.vehicle.acceleration_after(0) or SOME_ACCELERATION,
    )


def _may_brake_in_air(step: Step) -> bool:
    return (isinstance(step, Transfer) and step.aerocapture) or (isinstance(step, Return) and step.is_placed)


def _first_unforeseen(steps: Sequence[Step], reading: Reading, done: int) -> tuple[int, Aerocapture, Ship] | None:
    with suppress(RefusalError):  # The check will say so.
        for step in Planner(reading, done).follow(steps):
            for each in step.legs:
                if isinstance(each.leg, Aerocapture) and each.ship and step.number not in reading.aerocaptures:
                    return step.number, each.leg, each.ship
    return None
