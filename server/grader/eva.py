"""What the steps that take a kerbal outside must bring about."""

import math
from collections.abc import Iterator
from dataclasses import replace

from server.grader.history import Event, Vessel
from server.grader.progress import Progress, Step, is_called

# Metres from a place that a walk must end within.
MOST_MISS = 3


def eva(step: Step, began: Progress, now: Progress) -> Progress | None:
    kerbal = now.moment.active_vessel
    if kerbal is None or kerbal.stance in (None, "on_ladder") or not _holds(kerbal, step.get("kerbal")):
        return None
    is_from_the_ground = began.vessel is not None and began.vessel.situation in ("prelaunch", "landed", "splashed")
    if is_from_the_ground and not (kerbal.is_standing and kerbal.stance in ("standing", "swimming")):
        return None
    return now if "latitude" not in step or _miss(kerbal, step) <= MOST_MISS else None


def board(step: Step, began: Progress, now: Progress) -> Progress | None:
    vessel = now.moment.active_vessel
    if vessel is None or vessel.stance is not None or not _holds(vessel, step.get("kerbal")):
        return None
    if "target" not in step:
        return now if "kerbal" in step or not left_outside(now) else None
    targets = {each.id for each in began.named(step["target"])} or {began.flown or ""}
    if not any(each.other == vessel.id for each in _since(began, now, "boarded")) or vessel.id not in targets:
        return None
    left = None if vessel.id == began.flown else began.flown
    return replace(now, flown=vessel.id) if left is None else now.going_on_with(vessel.id, left, step)


def rescue(step: Step, began: Progress, now: Progress) -> Progress | None:
    if now.vessel is None or now.moment.active != now.flown:
        return None
    for target in began.named(step.get("target")):
        stranded = {name for name in target.crew if is_called(name, step.get("target", ""))} or set(target.crew)
        if stranded and stranded <= set(now.vessel.crew):
            return now
    return None


def plant_flag(step: Step, began: Progress, now: Progress) -> Progress | None:
    """The flag stands, and whoever planted it is in again."""
    vessel = now.moment.active_vessel
    for planting in _since(began, now, "planted"):
        (name,) = planting.crew
        is_back = vessel is not None and vessel.stance is None and name in vessel.crew
        if is_back and planting.other in now.moment.vessels and is_called(name, step.get("kerbal", name)):
            return now
    return None


def left_outside(now: Progress) -> set[str]:
    """Those who have gone out of a vessel, and are out still."""
    gone_out = {
        name for moment in now.timeline[: now.index + 1] for each in moment.happened("exited") for name in each.crew
    }
    return gone_out & {name for each in now.moment.vessels.values() if each.stance for name in each.crew}


def _since(began: Progress, now: Progress, kind: str) -> Iterator[Event]:
    return (each for moment in now.timeline[began.index + 1 : now.index + 1] for each in moment.happened(kind))


def _holds(vessel: Vessel, kerbal: str | None) -> bool:
    return any(kerbal is None or is_called(name, kerbal) for name in vessel.crew)


def _miss(kerbal: Vessel, step: Step) -> float:
    north = math.radians(kerbal.latitude - step["latitude"])
    east = math.radians(math.remainder(kerbal.longitude - step["longitude"], 360))
    return kerbal.body.radius * math.hypot(north, east * math.cos(math.radians(kerbal.latitude)))
