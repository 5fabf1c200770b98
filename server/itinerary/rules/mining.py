"""The steps `scan` and `mine`."""

import math

from server.astro.bodies import Body
from server.astro.daylight import solar_day, sunlight
from server.astro.refusal import RefusalError, impossible
from server.itinerary.location import Location
from server.itinerary.plant import CHARGE, DAYLIGHT, ORE, USUAL_ORE, Job, Plant, best_engineer
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Mine, Scan
from server.itinerary.worksheet import Worksheet, apply_rule
from server.wire import limits

# Days at home past which mining is worth a warning, and past which it is refused.
LONG_DAYS, MOST_DAYS = 100, 1500

# The share of the power that it could use, under which a plant is said to be held back.
WEAK_POWER = 0.5


@apply_rule.register
def _scan(step: Scan, sheet: Worksheet) -> None:
    place = sheet.location
    if not place.body.has_surface:
        raise impossible(f"{place.body} has no ground to hold ore.", "Scan a body that has.")
    kind, name = ("surface", "SurfaceScanner") if place.is_landed else ("survey", "SurveyScanner")
    hint = f"Add a {name}, or give ksp_editor_design these steps."
    sheet.require_equipment(lambda part: part.plant and part.plant.scanner == kind, f"{kind} scanner", hint)
    if not place.is_landed:
        _require_survey_orbit(place, sheet)
        _judge_sending(sheet)
        sheet.fleet.surveyed.add(place.body)


def survey_altitudes(body: Body) -> tuple[float, float]:
    return (
        max(limits.LOWEST_SURVEY, limits.LOWEST_SURVEY_RADII * body.radius),
        min(limits.HIGHEST_SURVEY, limits.HIGHEST_SURVEY_RADII * body.radius),
    )


def _require_survey_orbit(place: Location, sheet: Worksheet) -> None:
    body, orbit = place.body, place.orbit
    lowest, highest = survey_altitudes(body)
    needs = f"A survey needs an orbit within {limits.SURVEY_TILT}° of polar, between {lowest:.0f} and {highest:.0f} m."
    is_tilted = place.inclination is not None and abs(math.degrees(place.inclination) - 90) < limits.SURVEY_TILT
    if orbit is None:
        sheet.warn(needs)
    elif not (is_tilted and lowest < orbit.periapsis - body.radius and orbit.apoapsis - body.radius < highest):
        raise RefusalError("cannot_scan", needs, "Give the step before it inclination: 90 and such an altitude.")


def _judge_sending(sheet: Worksheet) -> None:
    hint = "Add one: a pod's or a core's own will not do."
    sheet.require_equipment(lambda part: part.power.for_survey, "antenna that can send a survey", hint)
    if ship := sheet.ship:
        needed = min(part.power.for_survey or math.inf for part in ship.parts.values())
        if needed > ship.capacity(CHARGE):
            held = ship.capacity(CHARGE)
            sheet.warn(f"A survey takes about {needed:.0f} units of charge, and the batteries hold {held:.0f}.")


@apply_rule.register
def _mine(step: Mine, sheet: Worksheet) -> None:
    place, ship = sheet.require_dry_ground(), sheet.ship
    if ship is None:
        sheet.ut += solar_day(place.body)  # It must live through a night, at the least.
        return
    engineer = best_engineer(ship, sheet.reading.prospects.engineers)
    plant = Plant(ship, engineer, USUAL_ORE if place.ore is None else place.ore, sunlight(place.body, sheet.system))
    wanted = plant.wanted(step.resource)
    job = plant.job(wanted)
    if job.lacking:
        job.require_power()
        _judge_time(job, sheet)
        _warn_of_plant(job, sheet)
        sheet.ut += job.seconds
    tanks = [tank for name in wanted for tank in ship.open_tanks(name)]
    sheet.refit(ship.filled(ship.open_tanks(ORE), 0).filled(tanks))


def _judge_time(job: Job, sheet: Worksheet) -> None:
    days = job.seconds / sheet.system.home.rotation_period
    if days <= LONG_DAYS:
        return
    mends = ["a larger converter", "richer ground"]
    if job.day_power < WEAK_POWER * job.power_needed or not job.works_at_night:
        mends.insert(0, "more power")
    if job.plant.engineer is None:
        mends.insert(0, "an engineer (name one in the launch's crew)")
    text, hint = f"Mining would take about {days:.0f} days.", f"It is quicker with {', or '.join(mends)}."
    if days > MOST_DAYS:
        raise RefusalError("too_slow", text, hint)
    sheet.warn(f"{text} {hint}")


def _warn_of_plant(job: Job, sheet: Worksheet) -> None:
    plant, body = job.plant, sheet.location.body
    least = min(row.least_ore for _, row in plant.recipes if row.drills)
    if least and sheet.location.ore is None and body not in sheet.fleet.surveyed:
        sheet.warn(f"Its drills get nothing from ground with under {least:.1%} of ore. A scan step finds richer.")
    if short := [part.id for part in plant.ship.parts.values() if part.drills_short]:
        sheet.warn(f"The drill {short[0]} may not reach the ground.")
    night = (1 - DAYLIGHT) * solar_day(body)
    if not (plant.is_crewed or job.works_at_night) and _endurance(plant.ship) < night:
        sheet.warn(f"Its batteries will not last the night of {night / 3600:.1f} hours: it has no control until dawn.")


def _endurance(ship: Ship) -> float:
    """Seconds at rest in the dark."""
    drain = -sum(part.power.steady for part in ship.parts.values())
    return ship.capacity(CHARGE) / drain if drain > 0 else math.inf
