"""Whether a vessel has driven to a place."""

from server.grader.landings import miss_of
from server.grader.progress import Progress, Step

# Metres from the place, and degrees from upright.
MOST_MISS = 20
MOST_TILT = 45

# m/s that its engines may have given on the way.
MOST_DELTA_V = 1


def drive(step: Step, began: Progress, now: Progress) -> Progress | None:
    """It stands there on its wheels, with all its parts, and has not flown there."""
    before, vessel = began.vessel, now.vessel
    if not (before and vessel and vessel.body == before.body and vessel.is_standing and vessel.situation != "splashed"):
        return None
    if (
        vessel.tilt is None
        or vessel.tilt > MOST_TILT
        or miss_of(vessel, step["latitude"], step["longitude"]) > MOST_MISS
    ):
        return None
    on_the_way = now.timeline[began.index + 1 : now.index + 1]
    has_flown = sum(moment.delta_v for moment in on_the_way) > MOST_DELTA_V
    is_damaged = any(moment.happened("destroyed", "broke", to=vessel.id) for moment in on_the_way)
    return None if has_flown or is_damaged else now
