"""Nodes, and the plans that are made of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.conics import Patch, State, advance, coast
from server.astro.refusal import ShortOfDeltaVError
from server.astro.vector import Vec

# Seconds from now to the first node unless told otherwise: time to turn, and for half of a usual burn.
LEAD = 90.0

# m/s that a planner will spend to save one revolution of waiting. Low orbits allow little warp.
IMPATIENCE = 2.0


def node_axes(state: State) -> tuple[Vec, Vec, Vec]:
    """Prograde, normal, and radial outward."""
    normal = state.orbit.normal
    prograde = state.velocity.unit if state.velocity.length else normal.cross(state.position.unit)
    return prograde, normal, prograde.cross(normal)


@dataclass(frozen=True)
class Node:
    body: Body
    ut: float
    prograde: float
    normal: float
    radial: float

    @staticmethod
    def of(before: State, delta_v: Vec) -> "Node":
        return Node(before.body, before.ut, *(delta_v.dot(axis) for axis in node_axes(before)))

    @property
    def delta_v(self) -> float:
        return Vec(self.prograde, self.normal, self.radial).length

    def applied_to(self, before: State) -> State:
        prograde, normal, radial = node_axes(before)
        return before.pushed(prograde * self.prograde + normal * self.normal + radial * self.radial)


@dataclass(frozen=True)
class Plan:
    nodes: Sequence[Node]
    after: State  # Just after the last node.
    before: State  # Just before the first.

    @staticmethod
    def burn(before: State, delta_v: Vec) -> "Plan":
        return Plan([Node.of(before, delta_v)], before.pushed(delta_v), before)

    def then(self, later: "Plan") -> "Plan":
        return Plan([*self.nodes, *later.nodes], later.after, self.before)

    @property
    def delta_v(self) -> float:
        return sum(node.delta_v for node in self.nodes)

    @property
    def patches(self) -> list[Patch]:
        return list(coast(self.after))

    def within(self, available: float) -> "Plan":
        if self.delta_v > available:
            raise ShortOfDeltaVError(self.delta_v, available)
        return self


def fly(state: State, nodes: Sequence[Node]) -> State:
    """Takes each node as an impulse."""
    for node in nodes:
        state = node.applied_to(advance(state, node.ut))
    return state


def ready(state: State, earliest: float | None) -> State:
    """The vessel at the first moment when it may burn."""
    return advance(state, state.ut + LEAD if earliest is None else max(earliest, state.ut))
