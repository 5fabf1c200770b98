"""What the check can tell beforehand of a coast that nothing steers."""

from collections.abc import Collection

from server.astro.conics import Patch, State
from server.astro.hazards import first_hazard, moon_in_reach, trusted_coast
from server.itinerary.location import TRUE_FRAME
from server.itinerary.steps import Flyby, Land, Maneuver, Orbit, Return, Transfer
from server.itinerary.worksheet import Worksheet

# Steps that take a falling vessel in hand.
STEERING = (Flyby, Land, Maneuver, Orbit, Return, Transfer)

# Game seconds for which a course that is no closed orbit is followed: longer than a fall through any planet's sphere.
OPEN_COAST = 1e7


def warn_of_coast(sheet: Worksheet, until: float) -> None:
    location = sheet.location
    course = location.course
    if course is None or until <= course.ut:
        return
    patches = _foreseen(sheet, course, until)
    if hazard := first_hazard(patches):
        sheet.warn(f"{hazard.seen_from(sheet.ut)}, before the wait is over. The mission will stop for a decision.")
        return
    is_told_to_its_end = location.frame is TRUE_FRAME and patches[-1].ending is None and patches[-1].end_ut >= until
    moon = moon_in_reach(course)
    if moon and location.orbit and not is_told_to_its_end and until - course.ut > course.orbit.period:
        sheet.warn(f"The orbit comes within reach of {moon}, which may throw the vessel off it, or into the ground.")


def warn_if_left_falling(sheet: Worksheet) -> None:
    course = sheet.location.course
    if course is None or not course.orbit.is_closed or any(isinstance(step, STEERING) for step in sheet.later):
        return
    hazard = first_hazard(_foreseen(sheet, course, course.ut + course.orbit.period)[:1])
    if hazard and course.orbit.periapsis < course.body.radius + course.body.highest_terrain:
        sheet.warn(f"{hazard.seen_from(course.ut)}, and no later step lands it.")


def warn_of_crews_left(sheet: Worksheet, left_before: Collection[str]) -> None:
    """Of each vessel with a crew that this step leaves on its way into air or ground."""
    for name in sorted(sheet.fleet.unflown.difference(left_before)):
        vessel = sheet.fleet.vessels[name]
        course = vessel.location.course
        if course is None or not vessel.crew:
            continue
        until = course.ut + course.orbit.period if course.orbit.is_closed else course.ut + OPEN_COAST
        if hazard := first_hazard(trusted_coast(course, until)[:1]):
            sheet.warn(f"A crew is left in a vessel that nobody flies, and may die. {hazard.seen_from(sheet.ut)}.")


def _foreseen(sheet: Worksheet, course: State, until: float) -> list[Patch]:
    """Where the moons will be is known only in the game's own frame."""
    patches = trusted_coast(course, until)
    return patches if sheet.location.frame is TRUE_FRAME else patches[:1]
