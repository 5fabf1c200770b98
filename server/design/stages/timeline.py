"""A vessel's burns laid end to end and read backwards, which is the order in which its stages are sized.

Spans are numbered from the end of the mission. Node n is the moment at which span n ends, so a stage that flies spans
2 and 3 lies between nodes 2 and 4.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from server.design.itineraries.budget import Budget, Line
from server.design.itineraries.demands import ELECTRIC_ACCELERATION, Parting, Segment
from server.design.objective import LARGEST_EXPONENT
from server.design.parts import Engine
from server.design.stages.shape import Shape

# m/s in the longest span, and in the shortest that is worth ending a stage before. A long mission has longer spans,
# so that it has no more than about this many.
LONGEST_SPAN = 450.0
SHORTEST_SPAN = 90.0
MOST_SPANS = 22

# m/s by which two sums of the same spans may differ.
ROUNDING = 0.01

# No stage is worth building past this ratio of its full mass to its empty one.
LARGEST_RATIO = 4.2

# Engines that burn together, each kind with its count.
Thrusters = tuple[tuple[Engine, float], ...]


class Load(NamedTuple):
    """The vessels that ride on top, until they are let go."""

    mass: float = 0.0
    shape: Shape = Shape()


@dataclass(frozen=True)
class Span:
    line: Line
    segment: Segment
    delta_v: float
    load: Load
    ends_with: Parting


class Reach(NamedTuple):
    """A burn back to a node. Its mass there is `ratio` times that at its end, and `offset` more for the load."""

    node: int
    ratio: float
    offset: float
    heaviest: float  # Tonnes at its end, for which the engines push hard enough all the way.
    lift_off: Span | None  # That it flies, as is the next.
    touchdown: Span | None
    landed: tuple[float, float]  # The ratio and the offset at that touchdown.


class Timeline:
    def __init__(self, budget: Budget, load_at: Callable[[Line], Load], refuels_after: int | None = None) -> None:
        """With `refuels_after`, a step's index, no stage flies both that step and a later one."""
        self.margin = budget.margin
        longest = max(LONGEST_SPAN, budget.total / MOST_SPANS)
        flown = [span for line in budget.lines for span in _spans_of(line, budget, load_at(line), longest)]
        self.spans = _thinned(flown)[::-1]
        self.last = len(self.spans)
        self.covered = [0.0, *accumulate(span.delta_v for span in self.spans)]
        self.total = self.covered[-1]
        launched = (index for index, span in enumerate(self.spans) if span.line.step <= (refuels_after or -1))
        self.refuelled = next(launched, None)
        self.shielded = next((index for index, span in enumerate(self.spans) if span.segment.ends_in_aeroshell), None)
        self._unparted = budget.unparted - ROUNDING
        self.reaches = cache(self._reaches)
        self._ratings = cache(self._rate)

    def parting(self, node: int) -> Parting:
        if self.covered[node] < self._unparted:
            return Parting.NOTHING
        return Parting.ANYTHING if node in (self.last, self.refuelled, self.shielded) else self.spans[node].ends_with

    def landing_before(self, node: int) -> Span | None:
        """The touchdown, if the climb that ends at that node began with one."""
        earlier = next((span for span in self.spans[node:] if span.line is not self.spans[node].line), None)
        return earlier if earlier and earlier.segment.touches_down else None

    def load(self, node: int) -> Load:
        """That a stack carries at the start of the span before."""
        return self.spans[max(0, node - 1)].load

    @property
    def out_of_air(self) -> int | None:
        """The node at which its launch leaves the air, if it is launched through air."""
        if not self.spans[-1].segment.lifts_off:
            return None
        launch = self.spans[-1].line
        return next(index for index, span in enumerate(self.spans) if span.line is launch and span.segment.in_air)

    def _reaches(self, thrusters: Thrusters, start: int) -> list[Reach]:
        return list(self.follow(thrusters, start))

    def _rate(self, thrusters: Thrusters) -> Callable[[int], tuple[float, float]]:
        """For a span, the ratio of masses over it, and the tonnes that the engines push hard enough at its start."""
        flow = sum(count * engine.flow for engine, count in thrusters)
        is_electric = all(engine.charge_draw for engine, _ in thrusters)
        thrust_at = cache(partial(thrust_of, thrusters))

        @cache
        def rating(index: int) -> tuple[float, float]:
            span = self.spans[index]
            exponent = span.delta_v * flow / thrust_at(span.segment.mean_pressure)
            least = (
                ELECTRIC_ACCELERATION
                if is_electric and span.segment.suits_electric
                else span.segment.least_acceleration
            )
            pushed = thrust_at(span.segment.first_pressure) / least
            return math.exp(min(LARGEST_EXPONENT, exponent)), pushed

        return rating

    def follow(self, thrusters: Thrusters, start: int) -> Iterator[Reach]:
        ratings = self._ratings(thrusters)
        ratio, offset, heaviest = 1.0, 0.0, math.inf
        lift_off = touchdown = None
        landed = ratio, offset
        for node, span in enumerate(self.spans[start:], start + 1):
            segment, load = span.segment, span.load.mass
            if segment.touches_down:
                touchdown, landed = span, (ratio, offset)
            lift_off = span if segment.lifts_off else lift_off
            gain, pushed = ratings(node - 1)
            ratio, offset = ratio * gain, (offset + load) * gain - load
            heaviest = min(heaviest, (pushed - load - offset) / ratio)
            if ratio > LARGEST_RATIO or heaviest <= 0:
                return
            if self.parting(node):
                yield Reach(node, ratio, offset, heaviest, lift_off, touchdown, landed)
            if node in (self.refuelled, self.shielded):
                return


def thrust_of(thrusters: Thrusters, atmospheres: float) -> float:
    return sum(count * engine.thrust_at(atmospheres) for engine, count in thrusters)


def _spans_of(line: Line, budget: Budget, load: Load, longest: float) -> Iterator[Span]:
    for segment in line.segments if budget.allowance(line) > 0 else ():
        delta_v = budget.allowance(line) * segment.share
        pieces = math.ceil(delta_v / longest) if segment.is_divisible else 1
        for piece in range(1, pieces + 1):
            ends_with = segment.ends_with if piece == pieces else Parting.ANYTHING
            yield Span(line, segment, delta_v / pieces, load, ends_with)


def _thinned(flown: list[Span]) -> list[Span]:
    """A stage that ends before a short span is as good as one that ends after it."""
    return [
        replace(span, ends_with=Parting.NOTHING) if later and later.delta_v < SHORTEST_SPAN else span
        for span, later in zip(flown, [*flown[1:], None], strict=True)
    ]
