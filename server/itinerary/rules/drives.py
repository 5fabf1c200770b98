"""The step `drive`. Whether the wheels and the ground allow it is for Core to foresee: see `mission/drives.py`."""

import math

from server.itinerary.location import Location
from server.itinerary.places import ground_distance
from server.itinerary.steps import Drive
from server.itinerary.worksheet import Worksheet, apply_rule

# Metres. A rover averages about the root of this times gravity, in m/s.
USUAL_PACE = 15.0

# Metres of a drive whose start cannot be told.
USUAL_DISTANCE = 5_000.0

# Seconds from which a drive is worth a word, since it cannot be warped.
LONG_DRIVE = 7_200.0


@apply_rule.register
def _drive(step: Drive, sheet: Worksheet) -> None:
    start = sheet.require_dry_ground("Put a land step first, with a place near this.")
    sheet.require_equipment(lambda part: part.is_leg, "wheels", "Have ksp_editor_design make one, with rover: true.")
    body, end = start.body, (step.latitude, step.longitude)
    if start.place is None:
        sheet.warn("Where it starts cannot be told, so the way may be very long. Give the landing a place near this.")
    distance = USUAL_DISTANCE if start.place is None else ground_distance(body, start.place, end)
    duration = distance / min(math.sqrt(USUAL_PACE * body.surface_gravity), step.speed or math.inf)
    if duration > LONG_DRIVE:
        sheet.warn(f"The {distance / 1000:.0f} km take {duration / 3600:.0f} hours or so, and a drive is not warped.")
    sheet.ut += duration
    sheet.sets_out_from = start
    sheet.arrive(Location.on_ground(body, math.radians(step.latitude), start.altitude).at(end))
