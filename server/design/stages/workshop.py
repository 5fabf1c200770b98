"""What all the generators of stages work with."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from server.design import fittings
from server.design.catalogue import Catalogue
from server.design.fittings import Stance
from server.design.itineraries.demands import THIN_AIR
from server.design.objective import Objective, Thrift
from server.design.parts import Ring, diameter_of, mass_of
from server.design.running_gear import wheeled_gear
from server.design.stages.aeroshell import Aeroshell
from server.design.stages.clusters import Cluster
from server.design.stages.shape import Shape
from server.design.stages.stack import Footing, Stack
from server.design.stages.tanks import Column
from server.design.stages.timeline import Reach, Span, Thrusters, Timeline, thrust_of
from server.itinerary.costs import air

# The share of sea-level density that a lander's parachutes are sized for, since it may come down on high ground.
HIGH_GROUND_DENSITY = 0.5
DRY_LAND_DENSITY = 0.7  # In thick air, where it makes for chosen ground.

# m/s to which they slow it there, in thin air and in thick. Its engine does the rest.
THIN_AIR_SINK = 30.0
THICK_AIR_SINK = 12.5

# m² of base for each tonne. A slimmer lander is still too fast for its parachutes when it meets the ground.
LEAST_BASE = 0.25

# The share of a lander's mass that its legs weigh, and the tonnes of one for which its parachutes' share is found.
LEG_SHARE = 0.02
SOME_LANDER = 40.0

# Tonnes that a joint of gauge 1 carries through a launch. It goes as the cube of the width.
JOINT_STRENGTH = 60.0

# Whether a stack at a node, of at least some mass and cost, could be among the best.
Admits = Callable[[int, float, float], bool]


@dataclass(frozen=True)
class Workshop:
    catalogue: Catalogue
    families: Sequence[Sequence[Column]]
    clusters: Sequence[Cluster]
    timeline: Timeline
    objective: Objective
    tilt: float  # Radians of slope that a lander must stand on.
    is_launched: bool  # Its last stage stands on the pad. Otherwise another vessel carries it.
    delta_v_below: float = 0.0  # What that vessel gives it.
    is_desperate: bool = False  # A lander may go without parachutes in thin air.
    drives: bool = False  # It lands on wheels.

    @cached_property
    def out_of_air(self) -> int | None:
        return self.timeline.out_of_air if self.is_launched else None

    @cached_property
    def thrift(self) -> Thrift:
        """For parts that go no further than the first stage."""
        return Thrift(self.objective, grows_by=1)

    def widest_gauge(self, node: int) -> float:
        """Of a column that is spent at that node. One that enters behind a shield must be hidden by it."""
        is_shielded = self.timeline.shielded is not None and node < self.timeline.shielded
        return Aeroshell.of(self.catalogue).widest_gauge if is_shielded else math.inf

    def is_borne(self, stack: Stack) -> bool:
        """By a joint of its own gauge under it."""
        carried = stack.mass + self.timeline.spans[-1].load.mass
        return carried <= JOINT_STRENGTH * (diameter_of(stack.gauge) / diameter_of(1)) ** 3

    def outline(self, stack: Stack, node: int) -> Shape:
        """With the load that it has at that node."""
        return stack.shape if stack.is_faired else stack.shape.under(self.timeline.load(node).shape)

    def drag_surplus(self, reach: Reach, thrusters: Thrusters, mass: float, drag: float) -> tuple[float, float]:
        """The loss to drag of a climb that a burn begins, and the factor of mass by which that passes the budget's."""
        span = reach.lift_off
        if span is None or span.line.body is None:
            return 0.0, 1.0
        loss = air.drag_loss(span.line.body, mass + span.load.mass, drag)
        flow = sum(count * engine.flow for engine, count in thrusters)
        exhaust_speed = thrust_of(thrusters, span.segment.mean_pressure / 2) / flow
        surplus = max(-span.delta_v / 2, (loss - span.line.drag_loss) * (1 + self.timeline.margin))
        return loss, math.exp(min(1.0, surplus / exhaust_speed))

    def footing_share(self, node: int) -> float:
        """Of a lander's mass, that of its legs and parachutes. Nothing for a climb that no landing comes before."""
        touchdown = self.timeline.landing_before(node)
        return LEG_SHARE + mass_of(self._parachutes(touchdown, SOME_LANDER)) / SOME_LANDER if touchdown else 0

    def _parachutes(self, touchdown: Span, mass: float) -> list[Ring]:
        body = touchdown.line.body
        if body is None or not body.air_depth:
            return []
        is_thin = touchdown.segment.first_pressure < THIN_AIR
        sink, density = (THIN_AIR_SINK, HIGH_GROUND_DENSITY) if is_thin else (THICK_AIR_SINK, DRY_LAND_DENSITY)
        area = fittings.canopy_area(mass, body, density * body.air_density, sink)
        return fittings.side_parachutes(self.catalogue, area)

    def footing(self, touchdown: Span, mass: float, stance: Stance) -> Footing | None:
        """For a vessel that lands with that mass."""
        is_thin = touchdown.segment.first_pressure < THIN_AIR
        body = touchdown.line.body
        if self.drives and body:
            gear = wheeled_gear(self.catalogue, mass, body.surface_gravity, stance, self.tilt)
        else:
            gear = fittings.landing_gear(self.catalogue, mass, stance, self.tilt, is_heated=not is_thin)
        if gear is None or body is None or not body.air_depth:
            return None if gear is None else Footing(gear, ())
        if not is_thin and self.timeline.shielded is None and stance.base < LEAST_BASE * mass:
            return None
        rings = self._parachutes(touchdown, mass)
        # Under canopies that are below its centre of mass, it would hang with its engines up.
        if not rings or stance.top - (len(rings) - 1) * rings[0].part.size[1] / 4 > stance.center:
            return Footing(gear, rings)
        return Footing(gear, ()) if self.is_desperate and is_thin else None
