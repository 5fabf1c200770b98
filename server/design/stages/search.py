"""The best stages for a vessel: dynamic programming over how much of its mission the stages so far can fly."""

import math
from dataclasses import replace
from typing import NamedTuple

from server.design.catalogue import lightest, require
from server.design.shortfall import PartsFallShortError
from server.design.stages.aeroshell import Aeroshell
from server.design.stages.boosters import BoosterMaker
from server.design.stages.cores import CoreMaker
from server.design.stages.frontier import Frontier
from server.design.stages.stack import Stack
from server.design.stages.workshop import Workshop


class Attempt(NamedTuple):
    tilt: float  # Degrees of slope that a lander must stand on.
    tolerance: float  # This and the next are the frontier's.
    width: int


# Tried in turn. The later ones take longer, and only a mission that is near the limit of the parts needs them.
ATTEMPTS = (Attempt(32, 1.25, 4), Attempt(24, 1.6, 6), Attempt(18, 1.6, 6))


def search(top: Stack, workshop: Workshop) -> list[Stack]:
    """Whole vessels, the best first."""
    spans = workshop.timeline.spans
    lands = any(span.segment.touches_down for span in spans)
    if lands and workshop.drives:
        require(lightest(workshop.catalogue.road_wheels), "a rover wheel")
    elif lands:
        require(lightest(workshop.catalogue.legs), "a landing leg")
    farthest = 0
    for attempt in ATTEMPTS:
        frontier = _grow(
            top, replace(workshop, tilt=math.radians(attempt.tilt), is_desperate=attempt != ATTEMPTS[0]), attempt
        )
        if rockets := frontier.bare(len(spans)):
            return rockets
        farthest = max((node for node in range(len(spans)) if frontier.bare(node)), default=0)
        if attempt is not ATTEMPTS[0] and not any(span.segment.touches_down for span in spans[farthest:]):
            break
    span = spans[farthest]
    least = min((each.mass for each in frontier.bare(farthest)), default=top.mass) + span.load.mass
    standing = ", in one stage that can stand on its legs" if span.segment.touches_down else ""
    raise PartsFallShortError(
        "impossible_mission",
        f'The leg "{span.line.name}" fails: no unlocked engine and tanks give its {span.line.delta_v:,.0f} m/s, at '
        f"{span.segment.least_acceleration:.1f} m/s² or more, to the {least:,.1f} t that must go on from there"
        f"{standing}.",
    )


def _grow(top: Stack, workshop: Workshop, attempt: Attempt) -> Frontier:
    frontier = Frontier(workshop, attempt.tolerance * workshop.objective.breadth, attempt.width)
    cores = CoreMaker(workshop)
    boosters = BoosterMaker(workshop, cores)
    for node in range(workshop.timeline.last):
        bare = frontier.bare(node) if node else [top]
        if node == workshop.timeline.refuelled:
            bare = [_emptied(stack) for stack in bare]
        if node == workshop.timeline.shielded:
            bare = [Aeroshell.of(workshop.catalogue).round(stack) for stack in bare]
        for maker, stacks in ((cores, bare), (boosters, frontier.flanked(node))):
            for stack in stacks:
                for longer in maker.propose(stack, frontier.admits):
                    frontier.offer(longer)
    return frontier


def _fuel_of_lowest_stage(stack: Stack) -> float:
    """Tonnes, with its boosters'."""
    burns = [stack.core.burn, *(ring.burn for ring in stack.boosters)] if stack.core else []
    return sum(burn.mass - burn.dry_mass for burn in burns)


def _emptied(stack: Stack) -> Stack:
    """Its lowest stage is launched dry, and filled in orbit."""
    return replace(stack, mass=stack.mass - _fuel_of_lowest_stage(stack))
