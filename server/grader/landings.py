"""The figures of a landing."""

import math
from dataclasses import dataclass
from itertools import takewhile

from server.grader.history import Moment, Timeline, Vessel
from server.grader.progress import Step

# Seconds after it first stands still in which a fall or a breakage is still part of the landing.
SETTLING_TIME = 30

# The latitude and longitude of each site that a step may name.
SITES = {"KSC": (-0.0972, -74.5577)}


@dataclass(frozen=True)
class Landing:
    sink: float  # m/s at the first contact, as is the drift.
    drift: float
    hardest_sink: float  # Of any contact.
    parts_lost: int  # Destroyed or broken off, on the way down too.
    rest: Vessel | None  # None if it did not outlast the settling.

    def miss(self, latitude: float, longitude: float) -> float:
        return math.inf if self.rest is None else miss_of(self.rest, latitude, longitude)


def miss_of(vessel: Vessel, latitude: float, longitude: float) -> float:
    """Metres from a place, along the great circle at the ground's height, by the haversine formula."""
    one, other = math.radians(latitude), math.radians(vessel.latitude)
    across = math.radians(longitude - vessel.longitude)
    haversine = math.sin((one - other) / 2) ** 2 + math.cos(one) * math.cos(other) * math.sin(across / 2) ** 2
    return 2 * math.hypot(*vessel.position) * math.asin(min(1, math.sqrt(haversine)))


def place_of(step: Step) -> tuple[float, float] | None:
    """That it was asked to come down at."""
    is_given = "latitude" in step and "longitude" in step
    return (step["latitude"], step["longitude"]) if is_given else SITES.get(step.get("site", ""))


def landing_of(vessel: str, descent: Timeline, later: Timeline) -> Landing | None:
    """The descent ends where the vessel first stands still. None if it has no touchdown."""
    contacts = [each for moment in descent for each in moment.happened("touchdown", to=vessel)]
    if not contacts:
        return None

    def is_settling(moment: Moment) -> bool:
        now = moment.vessels.get(vessel)
        has_moved_on = now.is_burning if now else not moment.happened("destroyed", to=vessel)
        return moment.ut <= descent[-1].ut + SETTLING_TIME and not has_moved_on

    whole = [*descent, *takewhile(is_settling, later)]
    lost = sum(len(each.parts) for moment in whole for each in moment.happened("destroyed", "broke", to=vessel))
    hardest = max(each.sink for each in contacts)
    return Landing(contacts[0].sink, contacts[0].drift, hardest, lost, whole[-1].vessels.get(vessel))
