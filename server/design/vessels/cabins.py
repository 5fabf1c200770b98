"""Which pods and cabins seat a crew."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from server.design.catalogue import Catalogue, require
from server.design.parts import Part
from server.design.request import Request
from server.design.vessels import ids


@dataclass(frozen=True)
class Cabin:
    id: str
    part: Part
    crew: int  # Who ride in it.


def capsule_cabins(catalogue: Catalogue, request: Request) -> list[Cabin]:
    """A long capsule does not keep its shield forwards, so shortness comes before lightness."""
    layouts = _layouts(catalogue.pods, catalogue, request.seats)
    best = min(layouts, key=lambda parts: (_locked(parts), len(parts), _mass(parts)), default=None)
    return _seated(best, request, "")


def lander_cabins(catalogue: Catalogue, request: Request, climbs_through_air: bool) -> list[Cabin]:
    layouts = _layouts(catalogue.pods if climbs_through_air else catalogue.lander_pods, catalogue, request.seats)
    best = min(layouts, key=lambda parts: (_locked(parts), _mass(parts)), default=None)
    return _seated(best, request, ids.LANDER)


def _layouts(pods: Sequence[Part], catalogue: Catalogue, seats: int) -> list[list[Part]]:
    require(pods or None, "a command pod")
    return [[pod] for pod in pods if pod.seats >= seats] + [
        [pod] + [cabin] * math.ceil((seats - pod.seats) / cabin.seats)
        for pod in pods
        for cabin in catalogue.cabins or [pod]
        if pod.seats < seats and cabin.gauge == pod.gauge
    ]


def _locked(parts: Sequence[Part]) -> bool:
    return any(part.is_locked for part in parts)


def _mass(parts: Sequence[Part]) -> float:
    return sum(part.mass for part in parts)


def _seated(parts: Sequence[Part] | None, request: Request, prefix: str) -> list[Cabin]:
    cabins: list[Cabin] = []
    waiting = request.crew
    for index, part in enumerate(require(parts, f"a cabin to make up {request.seats} seats")):
        name = ids.POD if index == 0 else ids.CABIN if index == 1 else f"{ids.CABIN}_{index}"
        cabins.append(Cabin(prefix + name, part, min(waiting, part.seats)))
        waiting -= cabins[-1].crew
    return cabins
