"""The end of a journey that the air is to capture."""

from dataclasses import replace

from server.astro.aerocapture import by_air_alone, ceiling, excess
from server.astro.aiming import Arrival
from server.astro.conics import State
from server.astro.entry import periapsis_speed
from server.astro.kepler import period_of
from server.itinerary.legs import Aerocapture, Leg, Maneuver
from server.itinerary.worksheet import QUOTED, Worksheet

# m/s more than the air alone would leave, past which the check says that the capture is in part powered.
POWERED = 50.0

# Laps of the widest ellipse that the passes are taken to last, until they have been forecast.
USUAL_LAPS = 3.0

# The share of its heat limit from which it is a part that sets how deep a pass may go.
AT_ITS_LIMIT = 0.9


def from_course(course: State, arrival: Arrival) -> Aerocapture:
    """For one that is in the sphere of the arrival's body."""
    orbit = course.orbit
    return Aerocapture(arrival.body, orbit.periapsis, periapsis_speed(course), arrival.periapsis, orbit.inclination)


def fly_legs(sheet: Worksheet, *legs: Leg) -> None:
    for leg in legs:
        if isinstance(leg, Aerocapture):
            _brake(replace(leg, forecast=sheet.reading.aerocaptures.get(sheet.number)), sheet)
        else:
            sheet.fly(leg)


def _brake(leg: Aerocapture, sheet: Worksheet) -> None:
    body, forecast = leg.body, leg.forecast
    if forecast is None and sheet.number in sheet.reading.aerocaptures:
        sheet.warn(f"What it can bear of the air of {body} cannot be told, so its capture is priced as on engines.")
        sheet.fly(Maneuver(body, leg.radius, excess(body, leg.periapsis, leg.speed, leg.radius)))
    else:
        sheet.fly(leg)
    if forecast is None:
        sheet.ut += USUAL_LAPS * period_of(body.mu, ceiling(body, leg.radius) / 2)
        return
    sheet.ut += forecast.duration
    if forecast.delta_v < by_air_alone(body, leg.periapsis, leg.speed, leg.radius) + POWERED:
        return
    part = (forecast.part_id or "")[:QUOTED]
    limit = f"overheat the part {part}" if forecast.heat >= AT_ITS_LIMIT else "turn the vessel round"
    sheet.warn(
        f"The air of {body} takes off only {forecast.air_delta_v:.0f} m/s, and leaves {forecast.delta_v:.0f} to the "
        f"engines. A deeper pass would {limit}."
    )
