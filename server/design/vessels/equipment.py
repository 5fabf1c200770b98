"""Parts that a request names, such as those that a contract asks for. They are carried, and never fired."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from server.astro.refusal import RefusalError
from server.design.building.blueprint import Blueprint, Json
from server.design.catalogue import Catalogue, lightest
from server.design.fittings import MOST_IN_A_RING
from server.design.parts import CHARGE, Part, Ring
from server.design.shortfall import PartsFallShortError
from server.design.vessels import ids
from server.itinerary.worksheet import QUOTED

# Tonnes up to which a part that could be stacked goes on the side, in a pair for balance.
HEAVIEST_ON_THE_SIDE = 0.06


def parts_named(catalogue: Catalogue, names: Sequence[str]) -> list[Part]:
    known = {name.casefold(): part for name, part in catalogue.by_name.items()}
    parts = []
    for name in names:
        part = known.get(name.strip().replace("_", ".").casefold())
        if part is None:
            nearest = ", ".join(get_close_matches(name[:QUOTED], catalogue.by_name, cutoff=0))
            raise RefusalError("unknown_part", f"There is no part {name[:QUOTED]!r}.", f"The nearest: {nearest}.")
        if not part.is_available:
            raise PartsFallShortError("part_missing", f"The mission needs the {part.title}, and this save has none.")
        parts.append(part)
    return parts


@dataclass(frozen=True)
class Equipment:
    """Where each goes."""

    nose: Part | None
    stacked: Sequence[Part]
    rings: Sequence[Ring]

    @staticmethod
    def of(parts: Sequence[Part], is_nose_free: bool) -> "Equipment":
        nose = next((part for part in parts if _belongs_on_the_nose(part)), None) if is_nose_free else None
        others = list(parts)
        if nose:
            others.remove(nose)
        stacked = [part for part in others if not _goes_on_the_side(part)]
        if stray := next((part for part in stacked if not part.stacks), None):
            raise RefusalError("impossible_mission", f"There is no place for the {stray.title}.", "Leave it out.")
        return Equipment(nose, stacked, list(_rings_of([part for part in others if _goes_on_the_side(part)])))

    @property
    def has_engine(self) -> bool:
        parts = [*filter(None, [self.nose]), *self.stacked, *(ring.part for ring in self.rings)]
        return any(part.engine for part in parts)

    def add_nose(self, plan: Blueprint, idle_stage: int, **settings: object) -> None:
        if self.nose:
            plan.above(plan.placed[0], ids.CARRIED, self.nose, **(settings or inert(self.nose, idle_stage)))

    def add_feed(self, plan: Blueprint, catalogue: Catalogue, is_stack_kept: bool) -> None:
        """A locked tank for an engine on the capsule. A craft is not launched with one that nothing could feed."""
        parts = [*(ring.part for ring in self.rings), *(self.stacked if is_stack_kept else ())]
        for fuel in {part.engine.propellants for part in parts if part.engine}:
            if tank := lightest(each for each in catalogue.tanks if fuel <= set(each.resources)):
                plan.stack(ids.FEED, tank, locked=list(tank.resources))

    def add_stacked(self, plan: Blueprint, catalogue: Catalogue, idle_stage: int) -> None:
        for part in sorted(self.stacked, key=lambda each: each.gauge):
            plan.widen(catalogue, part.gauge)
            plan.stack(ids.CARRIED, part, 0 if part.engine else 1, **inert(part, idle_stage))


def inert(part: Part, idle_stage: int) -> Json:
    """Settings that keep guidance from firing it, draining it or seating anyone in it."""
    if part.engine:
        return {"stage": idle_stage}  # An engine cannot be taken out of the staging.
    if part.decoupler or part.parachute_area or "ModuleProceduralFairing" in part.modules:
        return {"staged": False}
    if part.seats:
        return {"crew": 0}
    stores = [name for name in part.resources if name != CHARGE]
    return {"locked": stores} if stores else {}


def _belongs_on_the_nose(part: Part) -> bool:
    """It must face outwards, or would part the stack if it were fired, or holds nothing above it."""
    is_end = part.docks or part.decoupler in ("stack", "separator") or "ModuleProceduralFairing" in part.modules
    is_shield = "ModuleAblator" in part.modules
    return part.bottom is not None and ((is_end and not is_shield) or (part.top is None and not part.mounts_on_surface))


def _goes_on_the_side(part: Part) -> bool:
    return part.mounts_on_surface and (not part.stacks or part.docks or part.mass <= HEAVIEST_ON_THE_SIDE)


def _rings_of(parts: Sequence[Part]) -> Iterator[Ring]:
    for part, count in Counter(parts).items():
        rings = math.ceil(count / MOST_IN_A_RING)
        yield from [Ring(part, max(2, math.ceil(count / rings)))] * rings
