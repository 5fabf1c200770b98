"""A rocket as the search sees it: figures and choices of parts, with nothing placed yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from server.design.fittings import Gear
from server.design.parts import Part, Ring, cost_of, count_of, mass_of
from server.design.stages.clusters import Cluster, Tankage
from server.design.stages.shape import Shape
from server.design.stages.tanks import Column
from server.design.stages.timeline import Span, Thrusters


class Burn(NamedTuple):
    """The spans that one set of tanks flies. Its masses are the vessel's, without any that it carries."""

    near: int  # The node at which it is spent,
    far: int  # and that at which it begins.
    dry_mass: float
    mass: float
    lift_off: Span | None = None  # If it begins a climb through air,
    drag_loss: float = 0.0  # and the m/s that are reckoned for the drag of that climb.


@dataclass(frozen=True)
class Footing:
    """What a stage lands on."""

    gear: Gear
    parachutes: Sequence[Ring]

    @property
    def rings(self) -> list[Ring]:
        return [*self.gear.rings, *self.parachutes]

    @property
    def mass(self) -> float:
        return mass_of(self.rings)

    @property
    def cost(self) -> float:
        return cost_of(self.rings)

    @property
    def parts(self) -> int:
        return count_of(self.rings)


@dataclass(frozen=True, slots=True)
class Core:
    """A stage on the axis."""

    cluster: Cluster
    tankage: Tankage
    fill: float
    decoupler: Part | None
    fairing: Part | None  # The base of one that covers all above it.
    wheels: Ring | None
    footing: Footing | None
    burn: Burn

    @property
    def capacity(self) -> float:
        return self.tankage.fuel


@dataclass(frozen=True, slots=True)
class Boosters:
    """Like columns round the last core, which are dropped together."""

    count: int
    column: Column  # A solid motor is one by itself.
    engine: Part | None  # Under it. A drop tank has none.
    fill: float
    mount: Part
    cone: Part | None
    pushers: Ring | None  # The separation motors on each.
    thrust_limit: float
    footing: Footing | None
    burn: Burn
    kept: float = 0.0  # Tonnes that are reckoned for its share of a lander's legs and parachutes.

    @property
    def capacity(self) -> float:
        return self.count * self.column.fuel

    @property
    def is_solid(self) -> bool:
        return self.column.tanks[0].engine is not None


@dataclass(slots=True)
class Stack:
    """A vessel's top, with some stages under it."""

    above: "Stack | None"
    layer: Core | Boosters | None  # The last that was added.
    node: int
    mass: float
    cost: float
    parts: int
    shape: Shape
    center: float  # Of mass, above the bottom.
    gauge: float  # Of the bottom.
    torque: float
    penalty: float = 1.0  # For its complexity.
    is_faired: bool = False  # Its shape then includes the load's.
    thrusters: Thrusters = ()  # Those of the lowest stage, with its boosters.
    locked: frozenset[Part] = frozenset()
    worth: float = 0.0  # The frontier's to set.

    @property
    def layers(self) -> list[Core | Boosters]:
        """Top first."""
        return [*self.above.layers, self.layer] if self.above and self.layer else []

    @property
    def cored(self) -> "Stack":
        """Without the boosters round its lowest stage."""
        return self.above.cored if self.above and isinstance(self.layer, Boosters) else self

    @property
    def core(self) -> Core | None:
        layer = self.cored.layer
        return layer if isinstance(layer, Core) else None

    @property
    def boosters(self) -> list[Boosters]:
        """Of its lowest stage, the last to be dropped first."""
        return [*self.above.boosters, self.layer] if self.above and isinstance(self.layer, Boosters) else []

    @property
    def is_wide(self) -> bool:
        """Its lowest stage has columns round it."""
        return isinstance(self.layer, Boosters) or bool(self.layer and self.layer.cluster.sides)
