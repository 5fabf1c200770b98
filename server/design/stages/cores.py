"""One more stage under a stack: what it must carry besides fuel, and how much of the mission it flies."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from server.design import fittings
from server.design.catalogue import nearest_gauge
from server.design.fittings import Stance
from server.design.itineraries.demands import Parting
from server.design.parts import Part, Ring, diameter_of, frontal_area
from server.design.stages import fairings
from server.design.stages.clusters import PAIR, Cluster, Tankage
from server.design.stages.shape import column_shape, fitting_drag, step_drag
from server.design.stages.stack import Burn, Core, Footing, Stack
from server.design.stages.timeline import Reach
from server.design.stages.workshop import Admits, Workshop

# Diameters of length past which a rocket bends. Narrower stages high up may make it longer, by their width.
SLENDEREST = 18.0

# rad/s² from reaction wheels, which turns a craft about in forty seconds.
LEAST_AGILITY = 0.008

# Radians of thrust misalignment that the wheels must hold where there is no gimbal: twice what is expected.
MISALIGNMENT = math.radians(0.4)

# Times the least acceleration at lift-off, which makes a TWR of 1.9. More only buys drag and heat.
BRISKEST_LIFT_OFF = 1.4

# Each stage and each column round it must save this factor to be worth its complexity.
STAGE_PENALTY = 1.03
COLUMN_PENALTY = 1.008


class Joint(NamedTuple):
    """All that lies between a stack and the tanks of the next stage."""

    decoupler: Part | None
    fairing: Part | None
    wheel: Part | None  # The kind that may be added.
    mass: float
    cost: float
    parts: int
    length: float
    rough: float


class CoreMaker:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._plain_joint = cache(self._find_joint)
        self._fins = cache(self._find_fins)

    def propose(self, stack: Stack, admits: Admits) -> Iterator[Stack]:
        """Each stage that could go under it, and be among the best."""
        workshop = self._workshop
        if stack.layer and not workshop.catalogue.decouplers:
            return
        carried = stack.mass + workshop.timeline.spans[-1].load.mass
        if stack.layer and not workshop.is_borne(stack):
            return
        widest = workshop.widest_gauge(stack.node)
        for cluster in workshop.clusters:
            # Side columns would meet those of the stage above; and more engines than load are never needed.
            if (cluster.sides and stack.is_wide) or (cluster.count > 1 and cluster.mass > carried):
                continue
            if cluster.gauge > widest:
                continue
            least, cost = stack.mass + cluster.mass, stack.cost + cluster.cost
            for reach in workshop.timeline.reaches(cluster.thrusters, stack.node):
                if least > reach.heaviest:
                    break
                if not admits(reach.node, least * reach.ratio + reach.offset, cost):
                    continue
                tankage = cluster.sizes.least_for(least, reach.ratio, reach.offset)
                if tankage is None or least + tankage.dry_mass > reach.heaviest:
                    break
                mass = (least + tankage.dry_mass) * reach.ratio + reach.offset
                if admits(reach.node, mass, cost + tankage.cost) and self._suits(stack, cluster, reach):
                    for joint in self._joints(stack, cluster, reach):
                        if longer := self._build(stack, cluster, reach, joint, tankage):
                            yield longer

    def remake(self, stack: Stack, reach: Reach, extra_fuel: float) -> Stack | None:
        """Its lowest stage again, with more fuel."""
        core, above = stack.core, stack.above
        assert core and above
        joints = (each for each in self._joints(above, core.cluster, reach) if each.fairing is core.fairing)
        return self._build(above, core.cluster, reach, next(joints), core.tankage, extra_fuel)

    def _suits(self, stack: Stack, cluster: Cluster, reach: Reach) -> bool:
        timeline, out_of_air = self._workshop.timeline, self._workshop.out_of_air
        if cluster.is_solid:
            # It cannot be shut down, so it flies nothing but the start of a launch.
            is_first = reach.node == timeline.last and not timeline.spans[-1].segment.needs_throttle
            return is_first and out_of_air is not None and stack.node >= out_of_air
        if timeline.parting(reach.node) is Parting.BOOSTERS and (cluster.sides or cluster.radial):
            return False
        if reach.touchdown:
            return cluster.sides != PAIR  # Two columns are too few to hold legs.
        # Outriggers that hold no legs are of use only to an engine whose tanks are small for it.
        return cluster.are_sides_powered or not cluster.sides or cluster.side_gauge == cluster.gauge

    def _joints(self, stack: Stack, cluster: Cluster, reach: Reach) -> Iterator[Joint]:
        """With and without a fairing, where the stage flies a launch out of the air."""
        workshop = self._workshop
        outline = workshop.outline(stack, reach.node)
        joint = self._plain_joint(stack.gauge, cluster.gauge, stack.layer is not None)
        climbs = workshop.timeline.spans[reach.node - 1].segment.in_air
        if not climbs or cluster.gauge >= outline.widest:
            yield joint
        out_of_air = workshop.out_of_air
        if out_of_air is None or not stack.node <= out_of_air <= reach.node or stack.is_faired or cluster.sides:
            return
        if base := fairings.base_for(workshop.catalogue, cluster.gauge, outline):
            plain = self._plain_joint(stack.gauge, stack.gauge, stack.layer is not None)
            panels = fairings.panel_area(base, outline)
            yield Joint(
                plain.decoupler,
                base,
                self._plain_joint(cluster.gauge, cluster.gauge, False).wheel,
                mass=plain.mass + base.mass + fairings.PANEL_MASS * panels,
                cost=plain.cost + base.cost + fairings.PANEL_COST * panels,
                parts=plain.parts + 1,
                length=plain.length + base.length,
                rough=0,
            )

    def _build(
        self, stack: Stack, cluster: Cluster, reach: Reach, joint: Joint, guess: Tankage, extra_fuel: float = 0.0
    ) -> Stack | None:
        """None where no sound stage is made of these. Its fittings are sized for the `guess` at its tanks."""
        workshop, timeline = self._workshop, self._workshop.timeline
        fixed = stack.mass + joint.mass + cluster.mass
        wheels = self._wheels(stack, cluster, joint, guess)
        footing = self._footing(stack, cluster, reach, joint, guess) if reach.touchdown else None
        if reach.touchdown and footing is None:
            return None
        is_launcher = workshop.is_launched and timeline.spans[reach.node - 1].segment.first_pressure > 0
        fins = self._fins(cluster.gauge) if is_launcher and reach.node > timeline.last - 3 else None
        fitted = [ring for ring in (wheels, fins) if ring] + (footing.rings if footing else [])
        fixed += sum(ring.mass for ring in fitted)
        rough = joint.rough + cluster.rough + self._waist(stack, joint)
        rough += sum(ring.count * fitting_drag(ring.part) for ring in footing.rings) if footing else 0
        upper = fairings.shape_of(joint.fairing, workshop.outline(stack, reach.node)) if joint.fairing else stack.shape
        is_faired = stack.is_faired or joint.fairing is not None
        drag_loss, ratio, offset = 0.0, reach.ratio, reach.offset
        if reach.lift_off:
            shape = column_shape(cluster.gauge, 0, rough).under(upper)
            drag = (shape if is_faired else shape.under(reach.lift_off.load.shape)).drag
            mass = (fixed + guess.dry_mass) * ratio + offset
            drag_loss, factor = workshop.drag_surplus(reach, cluster.thrusters, mass, drag)
            ratio, offset = ratio * factor, (offset + reach.lift_off.load.mass) * factor - reach.lift_off.load.mass
        tankage = cluster.sizes.least_for(fixed, ratio, offset + extra_fuel)
        if tankage is None or (dry_mass := fixed + tankage.dry_mass) * ratio > reach.heaviest * reach.ratio:
            return None
        if footing and tankage is not guess and self._footing(stack, cluster, reach, joint, tankage) != footing:
            return self._build(stack, cluster, reach, joint, tankage, extra_fuel) if tankage.fuel > guess.fuel else None
        mass = dry_mass * ratio + offset
        own_length = (
            joint.length + tankage.core.length + cluster.tail + (wheels.count * wheels.part.length if wheels else 0)
        )
        width = cluster.width + (2 * min(footing.gear.legs.part.size) if footing else 0)
        width = max(width, footing.gear.span if footing else 0)
        shape = column_shape(cluster.gauge, own_length, rough, width).under(upper)
        length = shape.length + (0 if is_faired else timeline.load(reach.node).shape.length)
        if length > SLENDEREST * diameter_of(max(cluster.gauge, stack.shape.widest)):
            return None
        torque = stack.torque + (wheels.count * wheels.part.torque if wheels else 0)
        center = _center(stack, cluster, tankage, own_length, mass)
        if not self._can_steer(cluster, reach, mass, center, torque):
            return None
        fill = (mass - dry_mass + extra_fuel) / tankage.fuel
        burn = Burn(stack.node, reach.node, dry_mass, mass, reach.lift_off, drag_loss)
        return Stack(
            above=stack,
            layer=Core(cluster, tankage, fill, joint.decoupler, joint.fairing, wheels, footing, burn),
            node=reach.node,
            mass=mass,
            cost=stack.cost + joint.cost + cluster.cost + tankage.cost + sum(ring.cost for ring in fitted),
            parts=stack.parts + joint.parts + cluster.parts + tankage.parts + sum(ring.count for ring in fitted),
            shape=shape,
            center=center,
            gauge=cluster.bottom_gauge,
            torque=torque,
            penalty=stack.penalty * STAGE_PENALTY * COLUMN_PENALTY**cluster.sides,
            is_faired=is_faired,
            thrusters=cluster.thrusters,
            locked=stack.locked
            | cluster.locked
            | ({joint.fairing} if joint.fairing and joint.fairing.is_locked else set()),
        )

    @staticmethod
    def _waist(stack: Stack, joint: Joint) -> float:
        """m² of drag area where the stage above ends in an engine that is narrower than its tanks."""
        core = stack.core
        return step_drag(core.cluster.gauge, stack.gauge) if core and not joint.fairing else 0.0

    def _wheels(self, stack: Stack, cluster: Cluster, joint: Joint, tankage: Tankage) -> Ring | None:
        """Enough to turn a uniform rod of its length, half full. A stage that only climbs has its gimbal."""
        timeline = self._workshop.timeline
        if joint.wheel is None or timeline.spans[stack.node].segment.in_air:
            return None
        load = timeline.spans[stack.node].load
        mass = stack.mass + load.mass + cluster.mass + tankage.dry_mass + tankage.fuel / 2
        length = stack.shape.length + load.shape.length + joint.length + tankage.core.length + cluster.tail
        lacking = LEAST_AGILITY * mass * length**2 / 12 - stack.torque
        count = min(fittings.MOST_WHEELS, math.ceil(lacking / joint.wheel.torque))
        return Ring(joint.wheel, count) if count > 0 else None

    def _footing(self, stack: Stack, cluster: Cluster, reach: Reach, joint: Joint, tankage: Tankage) -> Footing | None:
        assert reach.touchdown
        ratio, offset = reach.landed
        mass = (stack.mass + joint.mass + cluster.mass + tankage.dry_mass) * ratio + offset
        center = _center(stack, cluster, tankage, joint.length + tankage.core.length + cluster.tail, mass)
        radius = diameter_of(cluster.gauge) / 2 + (diameter_of(cluster.side_gauge) if cluster.sides else 0)
        holder = tankage.side or tankage.core
        base = frontal_area(cluster.gauge) + cluster.sides * frontal_area(cluster.side_gauge)
        sag = cluster.sag(tankage)
        above_hips = center - cluster.tail + sag, tankage.core.length + sag
        stance = Stance(cluster.sides, radius, holder.length, cluster.nozzle - sag, *above_hips, base, cluster.radial)
        return self._workshop.footing(reach.touchdown, mass, stance)

    def _can_steer(self, cluster: Cluster, reach: Reach, mass: float, center: float, torque: float) -> bool:
        """With no gimbal, only a solid motor is trusted in air: it has fins, and leaves the thick air on them."""
        if cluster.figures.gimbal > 0:
            return True
        segment = self._workshop.timeline.spans[reach.node - 1].segment
        if segment.in_air and not cluster.is_solid:
            return False
        thrust = cluster.count * cluster.figures.thrust
        if cluster.is_solid:
            thrust = min(thrust, BRISKEST_LIFT_OFF * segment.least_acceleration * mass)
        return thrust * MISALIGNMENT * center < torque

    def _find_fins(self, gauge: float) -> Ring | None:
        """The second size, since the least often proves too small."""
        two_least = fittings.fin_sets(self._workshop.catalogue, self._workshop.thrift, gauge)[:2]
        return two_least[-1] if two_least else None

    def _find_joint(self, upper: float, lower: float, separates: bool) -> Joint:
        catalogue = self._workshop.catalogue
        decoupler = nearest_gauge(catalogue.decouplers, upper) if separates else None
        adapters = catalogue.adapters(upper, lower)
        parts = [*([decoupler] if decoupler else []), *adapters]
        wheel = nearest_gauge(catalogue.wheels, lower)
        if wheel and wheel.gauge < min(upper, lower):
            wheel = None  # It would make a waist, whose drag costs more than slow turns do.
        return Joint(
            decoupler,
            None,
            wheel,
            mass=sum(part.dry_mass for part in parts),
            cost=sum(part.cost for part in parts),
            parts=len(parts),
            length=sum(part.length for part in parts),
            rough=step_drag(adapters[-1].gauge if adapters else upper, lower),
        )


def _center(above: Stack, cluster: Cluster, tankage: Tankage, length: float, mass: float) -> float:
    """Of mass, above the bottom of a stage of that length, when the vessel weighs that much."""
    moment = above.mass * (above.center + length) + cluster.mass * cluster.tail / 2
    return (moment + (mass - above.mass - cluster.mass) * (cluster.tail + tankage.core.length / 2)) / mass
