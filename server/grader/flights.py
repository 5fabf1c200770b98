"""Whether an aircraft has taken off, passed a waypoint, and stopped on the runway."""

import math

from server.grader.history import Vessel
from server.grader.progress import Progress, Step

# Metres from a waypoint; and from its altitude, or this share of that. The history is straight between its moments.
MOST_MISS = 1000
MOST_HEIGHT_ERROR = 200
MOST_HEIGHT_SHARE = 0.05

# Degrees by which a heading may be off, and seconds by which a hold may fall short.
MOST_HEADING_ERROR = 10
HOLD_SLACK = 1

# Seconds for which a take-off has stayed off the ground.
AIRBORNE_TIME = 5

# The runway's middle line, from the west. It is this many metres to its edge, and to the end of its aprons.
RUNWAY = (-0.0486, -74.7264), (-0.0502, -74.4909)
RUNWAY_HALF_WIDTH = 35
RUNWAY_APRON = 60

Place = tuple[float, float]


def take_off(_: Step, began: Progress, now: Progress) -> Progress | None:
    """It has been flying for some seconds, with all its parts."""
    since = now.timeline[began.index : now.index + 1]
    vessels = [(moment.ut, moment.vessels.get(now.flown or "")) for moment in since]
    grounded = [ut for ut, vessel in vessels if vessel is None or vessel.situation != "flying"]
    is_damaged = any(moment.happened("destroyed", "broke", to=now.flown) for moment in since)
    return None if is_damaged or now.moment.ut - max(grounded, default=-math.inf) < AIRBORNE_TIME else now


def fly(step: Step, began: Progress, now: Progress) -> Progress | None:
    vessel, before = now.vessel, now.timeline[max(began.index, now.index - 1)].vessels.get(now.flown or "")
    if not (vessel and before and vessel.situation == "flying"):
        return None
    if "latitude" in step:
        place = step["latitude"], step["longitude"]
        along, _, length = _against(_place(before), _place(vessel), place, vessel)
        nearest = min(max(along, 0), length)
        is_there = miss_of_path(before, vessel, place) <= MOST_MISS
        altitude = _altitude(before) + (_altitude(vessel) - _altitude(before)) * (nearest / length if length else 1)
    else:
        is_there = now.moment.ut >= began.moment.ut + step["seconds"] - HOLD_SLACK and _heads(before, vessel, step)
        altitude = _altitude(vessel)
    wanted = step.get("altitude", altitude)
    return now if is_there and abs(altitude - wanted) <= max(MOST_HEIGHT_ERROR, MOST_HEIGHT_SHARE * wanted) else None


def miss_of_path(before: Vessel, vessel: Vessel, place: Place) -> float:
    """Metres by which the way between two moments passes a place."""
    along, aside, length = _against(_place(before), _place(vessel), place, vessel)
    return math.hypot(along - min(max(along, 0), length), aside)


def is_on_runway(vessel: Vessel) -> bool:
    along, aside, length = _against(*RUNWAY, _place(vessel), vessel)
    return vessel.body.is_home and abs(aside) <= RUNWAY_HALF_WIDTH and -RUNWAY_APRON <= along <= length + RUNWAY_APRON


def _heads(before: Vessel, vessel: Vessel, step: Step) -> bool:
    east, north = _offset(_place(before), _place(vessel), vessel)
    flown = math.degrees(math.atan2(east, north))
    return abs(math.remainder(flown - step.get("heading", flown), 360)) <= MOST_HEADING_ERROR


def _place(vessel: Vessel) -> Place:
    return vessel.latitude, vessel.longitude


def _altitude(vessel: Vessel) -> float:
    return math.hypot(*vessel.position) - vessel.body.radius


def _offset(start: Place, end: Place, vessel: Vessel) -> tuple[float, float]:
    """Metres east and north, on a map that keeps distances and bearings from the start."""
    one, other = math.radians(start[0]), math.radians(end[0])
    across = math.radians(end[1] - start[1])
    east = math.cos(other) * math.sin(across)
    north = math.cos(one) * math.sin(other) - math.sin(one) * math.cos(other) * math.cos(across)
    up = math.sin(one) * math.sin(other) + math.cos(one) * math.cos(other) * math.cos(across)
    distance, bearing = vessel.body.radius * math.atan2(math.hypot(east, north), up), math.atan2(east, north)
    return distance * math.sin(bearing), distance * math.cos(bearing)


def _against(start: Place, end: Place, point: Place, vessel: Vessel) -> tuple[float, float, float]:
    """Metres along a line and beside it, and its length."""
    line, to_point = complex(*_offset(start, end, vessel)), complex(*_offset(start, point, vessel))
    turned = to_point * abs(line) / line if line else to_point
    return turned.real, turned.imag, abs(line)
