"""Sizes a craft for usual costs, prices the mission for that very craft, and sizes it again until the two agree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from server.astro.entry import RESERVE
from server.astro.refusal import RefusalError
from server.design.building.assembly import Sized
from server.design.itineraries.budget import Budget
from server.design.options import Option
from server.design.queries import fetch_ship
from server.design.rocket import CONFIRMED_SHARE, Rocket
from server.itinerary.check import judge
from server.itinerary.entering import Entering
from server.itinerary.itinerary import Itinerary
from server.itinerary.reading import Craft
from server.planning.aerocapture import with_aerocaptures
from server.planning.entry import Foreseen, choose_way
from server.wire.analysis import FindingRow
from server.wire.command import Ask

# Times that a craft is sized. More fuel makes a lander dearer to land, so each may call for another.
MOST_SIZINGS = 4

# The share of its Δv that a craft may have over what it needs, before it is sized again.
MOST_SURPLUS = 0.02

# m/s² that the last stage is taken to brake at, before it is sized.
BRAKING_ACCELERATION = 3.0

# The refusals of a budget that is too much for any rocket.
TOO_HEAVY = ("impossible_mission", "over_career_limit", "design_rejected")

THIN_MARGIN = FindingRow(
    code="thin_margin",
    message="This craft's legs cost more than it was sized for, so it has less margin than was asked. Rehearse it.",
    part_ids=[],
)


@dataclass(frozen=True)
class Settled:
    option: Option
    rocket: Rocket
    budget: Budget  # As priced for that very craft.
    warnings: Sequence[FindingRow]


def usual_budget(option: Option, margin: float) -> Budget:
    return Budget.of(option.mission, option.usual, margin)


def settle(option: Option, margin: float, ask: Ask, proposed: list[list[Sized]] | None = None) -> Settled:
    """Where no rocket can carry the fuel to slow its entry, it gives one that cannot, with a warning."""
    sizer, mission = option.sizer, option.mission
    sized_for = usual_budget(option, margin)
    braking: dict[int, float] = {}
    best: Settled | None = None
    is_covered = False
    for sizing in range(MOST_SIZINGS):
        try:
            rocket = sizer.size(sized_for, ask, None if sizing else proposed)
        except RefusalError as refusal:
            if best is None or refusal.code not in TOO_HEAVY:
                raise
            break
        craft = Craft(sizer.name, fetch_ship(ask, rocket.craft))
        itinerary = mission.itinerary(with_aerocaptures(ask, mission.steps, mission.reading_with(craft)))
        needed = dict(_braking_needed(ask, itinerary))
        is_braked = all(braking.get(step, 0) >= CONFIRMED_SHARE * delta_v for step, delta_v in needed.items())
        own = Budget.of(mission, itinerary, margin).with_drag_losses(rocket.drag_losses)
        shortfall = _shortfall(itinerary)
        lacking = own.with_braking(mission, braking).total - sum(map(rocket.delta_v, rocket.firings))
        covers = _covers(sized_for, own) and shortfall is None and lacking <= 0
        warnings = [each for each in rocket.review.findings if each.code in sizer.warnings(rocket)]
        warnings += [*_heat_warnings(ask, itinerary), *([] if covers else [shortfall or THIN_MARGIN])]
        if covers or not is_covered:
            best, is_covered = Settled(option, rocket, own.with_braking(mission, braking), warnings), covers
        braking = {step: max(needed.get(step, 0), braking.get(step, 0)) for step in (*needed, *braking)}
        own = own.with_braking(mission, braking)
        if covers and is_braked and (sizing or _surplus(sized_for, own) < MOST_SURPLUS * own.total):
            break
        # After the first, what it still lacks comes of its own fittings, and falls to the launch.
        sized_for = own.at_least(sized_for).with_dearer_launch(lacking) if sizing else own
    assert best
    return best


def _shortfall(itinerary: Itinerary) -> FindingRow | None:
    """Why the mission check would refuse the craft."""
    try:
        judge(itinerary.steps)
    except RefusalError as refusal:
        return FindingRow(code=refusal.code, message=refusal.message, part_ids=[])
    return None


def _net(budget: Budget) -> dict[object, float]:
    """Each line's allowance, without the drag that the search reckons for itself."""
    return {line.key: budget.allowance(line) - line.drag_loss * (1 + budget.margin) for line in budget.lines}


def _covers(sized_for: Budget, own: Budget) -> bool:
    """A vessel's legs in one step are judged together, since a small one may be off by much of itself."""
    allowed, needed = _net(sized_for), _net(own)
    for step in {line.step for line in own.lines}:
        has = sum(allowed[line.key] for line in sized_for.lines if line.step == step and line.key[1] != "braking")
        if has + RESERVE / 2 < CONFIRMED_SHARE * sum(needed[line.key] for line in own.lines if line.step == step):
            return False
    return True


def _surplus(sized_for: Budget, own: Budget) -> float:
    return sum(_net(sized_for).values()) - sum(_net(own).values())


def _braking_needed(ask: Ask, itinerary: Itinerary) -> Iterator[tuple[int, float]]:
    """By the index of each step that has no safe way down without it, the Δv of the simplest."""
    for index, step in enumerate(itinerary.steps):
        if step.entering and step.entering.is_capsule:
            unaided = _way_with(ask, step.entering, RESERVE)
            aided = _way_with(ask, step.entering, math.inf) if unaided and not unaided.is_safe else None
            if aided and aided.is_safe:
                yield index, aided.way.delta_v + RESERVE


def _way_with(ask: Ask, entering: Entering, delta_v: float) -> Foreseen | None:
    approach = replace(entering.approach, delta_v=delta_v, burn_time=lambda burn: burn / BRAKING_ACCELERATION)
    return choose_way(ask, replace(entering, approach=approach))


def _heat_warnings(ask: Ask, itinerary: Itinerary) -> Iterator[FindingRow]:
    for step in itinerary.steps:
        foreseen = choose_way(ask, step.entering) if step.entering else None
        if foreseen and not foreseen.is_safe:
            yield FindingRow(code="fast_entry", message=foreseen.danger, part_ids=[foreseen.figures.part_id])
