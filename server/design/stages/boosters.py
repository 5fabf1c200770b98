"""Columns round a stage that are dropped before it: asparagus pairs, drop tanks, and solid boosters."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from server.design.catalogue import lightest
from server.design.fittings import Stance
from server.design.parts import Part, Ring, diameter_of, frontal_area
from server.design.stages import shape
from server.design.stages.clusters import PAIR, Sizes, Tankage, families_for
from server.design.stages.cores import CoreMaker
from server.design.stages.stack import Boosters, Burn, Footing, Stack
from server.design.stages.tanks import Column
from server.design.stages.timeline import Reach, Thrusters, thrust_of
from server.design.stages.workshop import Admits, Workshop

MOST_PAIRS = 3
MOST_PUSHER_PAIRS = 3
DROP_TANKS = (2, 4)
LANDER_RINGS = (4, 6)
SOLID_COUNTS = (2, 3, 4, 6)

# Times the least acceleration at lift-off that solid boosters are held to, and the lowest limit that is set on them.
SOLID_LIFT_OFF = 1.3
LEAST_THRUST_LIMIT = 0.4

# Motors that are emptier than this are the wrong size.
LEAST_SOLID_FILL = 0.55

# The share of the stack above its core that a booster may reach up beside, and of its own length that may hang below.
MOST_OVERREACH = 0.6
MOST_OVERHANG = 0.15

# The share of a lander's mass so far whose legs and parachutes a pair keeps mass for. Later pairs add to that mass.
PAIRS_SHARE = 0.75

# The share of the thrust at sea level that must have a gimbal.
LEAST_STEERED = 0.1

# Tonnes of the heaviest radial decoupler that is worth its reach.
HEAVIEST_MOUNT = 0.1

# Each ring of boosters must save this factor to be worth its complexity.
RING_PENALTY = 1.05
UNPUSHED_PENALTY = 1.4  # One that is dropped in air with no separation motors may wreck the core.


class BoosterMaker:
    def __init__(self, workshop: Workshop, cores: CoreMaker) -> None:
        self._workshop = workshop
        self._cores = cores
        self._sizes = cache(self._find_sizes)
        self._mount = cache(self._find_mount)

    def propose(self, stack: Stack, admits: Admits) -> Iterator[Stack]:
        workshop = self._workshop
        timeline = workshop.timeline
        if not workshop.catalogue.radial_decouplers or stack.node in (timeline.refuelled, timeline.shielded):
            return
        if workshop.catalogue.has_crossfeed:
            yield from self._asparagus(stack, admits)
            yield from self._drop_tanks(stack, admits)
        if not stack.boosters and workshop.out_of_air is not None and stack.node >= workshop.out_of_air:
            yield from self._solids(stack, admits)

    def _asparagus(self, stack: Stack, admits: Admits) -> Iterator[Stack]:
        """A pair with engines, whose tanks feed every engine until they are dry. It is for climbs through air."""
        core, pairs = stack.core, stack.boosters
        assert core
        is_climbing = self._workshop.timeline.spans[stack.node].segment.in_air
        if not is_climbing or any(each.engine is None or each.count != PAIR for each in pairs):
            return
        counts = [PAIR] if len(pairs) < MOST_PAIRS else []
        # A lander needs more than two columns for its legs, and may drop them all at once.
        counts += LANDER_RINGS if not pairs and self._workshop.timeline.landing_before(stack.node) else ()
        for engine in [pairs[0].engine] if pairs else self._workshop.catalogue.engines:
            if engine and engine.engine and engine.engine.propellants == core.cluster.figures.propellants:
                gauges = {engine.gauge, core.cluster.gauge} if not pairs else {pairs[0].column.gauge}
                for gauge in sorted(each for each in gauges if 0 <= each - engine.gauge <= 1):
                    for count in counts:
                        yield from self._fed(stack, count, engine, gauge, admits)

    def _drop_tanks(self, stack: Stack, admits: Admits) -> Iterator[Stack]:
        """For flight in space. Four can also carry a lander's legs and parachutes, which are then left behind."""
        core = stack.core
        assert core
        if self._workshop.timeline.spans[stack.node].segment.in_air or stack.boosters:
            return
        for count in DROP_TANKS:
            for gauge in (core.cluster.gauge, math.ceil(core.cluster.gauge) - 1):
                yield from self._fed(stack, count, None, gauge, admits)

    def _fed(self, stack: Stack, count: int, engine: Part | None, gauge: float, admits: Admits) -> Iterator[Stack]:
        workshop, core = self._workshop, stack.core
        assert core
        sizes = self._sizes(core.cluster.engine, gauge, count)
        if sizes is None or gauge > core.cluster.gauge:
            return
        mount, cone = self._mount(gauge), workshop.catalogue.nose_cone(gauge)
        pushers = self._pushers(gauge) if engine else None
        hardware = [Ring(part, count) for part in _hardware(mount, cone, engine, pushers)]
        bare = stack.mass + sum(ring.mass for ring in hardware)
        columns = count + sum(ring.count for ring in stack.boosters)
        footing_share = workshop.footing_share(stack.node) if engine else 0
        cost = stack.cost + sum(ring.cost for ring in hardware)
        thrusters = _with(stack.thrusters, engine, count)
        if engine and not _is_gimballed(thrusters):
            return
        rough = count * shape.side_column_drag(gauge, cone)
        for reach in workshop.timeline.reaches(thrusters, stack.node):
            if bare > reach.heaviest or (engine is None and workshop.timeline.spans[reach.node - 1].segment.in_air):
                return
            tankage = sizes.least_for(bare, reach.ratio, reach.offset)
            if tankage is None or (reach.touchdown and columns <= PAIR):
                return
            if not admits(reach.node, (bare + tankage.dry_mass) * reach.ratio + reach.offset, cost + tankage.cost):
                continue
            footing = self._footing(stack, columns, gauge, reach, bare, tankage, engine) if reach.touchdown else None
            if reach.touchdown and footing is None:
                return
            # The legs and parachutes are shared among all its pairs, so the inner ones keep some mass for them.
            kept = footing_share * PAIRS_SHARE * (tankage.fuel + tankage.dry_mass + bare)
            if footing:
                kept = max(footing.mass * count / columns, footing.mass - sum(ring.kept for ring in stack.boosters))
            fixed = bare + kept
            mass = (fixed + tankage.dry_mass) * reach.ratio + reach.offset
            drag = workshop.outline(stack, reach.node).drag + rough
            drag_loss, factor = workshop.drag_surplus(reach, thrusters, mass, drag)
            load = workshop.timeline.load(reach.node).mass
            ratio, offset = reach.ratio * factor, (reach.offset + load) * factor - load
            tankage = sizes.least_for(fixed, ratio, offset) if ratio > 1 else None
            if tankage is None or (dry_mass := fixed + tankage.dry_mass) * factor > reach.heaviest:
                continue
            mass = dry_mass * ratio + offset
            if _has_room(stack, tankage.core, engine, cone):
                burn = Burn(stack.node, reach.node, dry_mass, mass, reach.lift_off, drag_loss)
                fill = (mass - dry_mass) / tankage.fuel
                ring = Boosters(count, tankage.core, engine, fill, mount, cone, pushers, 1.0, footing, burn, kept)
                yield _flanked(stack, ring, thrusters)

    def _footing(
        self, stack: Stack, columns: int, gauge: float, reach: Reach, bare: float, tankage: Tankage, engine: Part | None
    ) -> Footing | None:
        core = stack.core
        assert core and reach.touchdown
        ratio, offset = reach.landed
        mass = (bare + tankage.dry_mass) * ratio + offset
        tail = core.cluster.tail
        nozzle = engine.length if engine else tail
        shortest = min([tankage.core.length, *(ring.column.length for ring in stack.boosters)])
        longest = max([tankage.core.length, *(ring.column.length for ring in stack.boosters)])
        added = mass - stack.mass
        center = (stack.center * stack.mass + added * (nozzle + tankage.core.length / 2)) / mass
        radius = _width_with(stack, gauge, self._mount(gauge)) / 2
        base = frontal_area(core.cluster.gauge) + columns * frontal_area(gauge)
        stance = Stance(columns, radius, shortest, nozzle, center - nozzle, (shortest + longest) / 2, base)
        return self._workshop.footing(reach.touchdown, mass, stance)

    def _solids(self, stack: Stack, admits: Admits) -> Iterator[Stack]:
        """They burn beside the core from the pad, so the core needs more fuel too."""
        workshop, core = self._workshop, stack.core
        assert core
        least = workshop.timeline.spans[-1].segment.least_acceleration
        for motor in workshop.catalogue.solids:
            if motor.gauge > core.cluster.gauge or not motor.mounts_on_surface or not motor.engine:
                continue
            for count in SOLID_COUNTS if _is_gimballed(_with(stack.thrusters, motor, PAIR)) else ():
                most_thrust = thrust_of(_with(stack.thrusters, motor, count), 1)
                lightest = stack.mass + count * (motor.dry_mass + LEAST_SOLID_FILL * motor.fuel)
                if not admits(workshop.timeline.last, lightest, stack.cost + count * motor.cost):
                    break
                if lightest * least <= most_thrust and (found := self._with_solids(stack, motor, count)):
                    yield found
                    break

    def _with_solids(self, stack: Stack, motor: Part, count: int) -> Stack | None:
        workshop, timeline, core = self._workshop, self._workshop.timeline, stack.core
        assert core and motor.engine
        mount, cone = self._mount(motor.gauge), workshop.catalogue.nose_cone(motor.gauge)
        pushers = self._pushers(motor.gauge)
        casings = count * (motor.dry_mass + sum(part.mass for part in _hardware(mount, cone, None, pushers)))
        load, lift_off = timeline.spans[-1].load.mass, timeline.spans[-1].segment
        drag = workshop.outline(stack, timeline.last).drag + count * shape.side_column_drag(motor.gauge, cone)
        core_reach = next(each for each in timeline.reaches(stack.thrusters, core.burn.near) if each.node == stack.node)
        core_flow = core.cluster.count * core.cluster.figures.flow
        grown = stack
        mass = stack.mass + casings + count * motor.fuel
        # The limit, the fuel and the core each depend on the others, and settle in two rounds.
        for _ in range(2):
            wanted = SOLID_LIFT_OFF * lift_off.least_acceleration * (mass + load)
            lacking = wanted - thrust_of(stack.thrusters, lift_off.first_pressure)
            limit = lacking / (count * motor.engine.thrust_at(lift_off.first_pressure))
            limit = round(min(1.0, max(LEAST_THRUST_LIMIT, limit)), 2)
            thrusters = _with(stack.thrusters, motor, count * limit)
            reach = next((each for each in timeline.follow(thrusters, stack.node) if each.node == timeline.last), None)
            if reach is None:
                return None
            drag_loss, factor = workshop.drag_surplus(reach, thrusters, mass, drag)
            dry_mass = grown.mass + casings
            mass = (dry_mass * reach.ratio + reach.offset + load) * factor - load
            solid_flow = count * limit * motor.engine.flow
            fill = (mass - dry_mass) * solid_flow / (solid_flow + core_flow) / (count * motor.fuel)
            if fill > 1 or dry_mass * factor > reach.heaviest:
                return None
            remade = self._cores.remake(stack, core_reach, mass - dry_mass - fill * count * motor.fuel)
            if remade is None:
                return None
            grown = remade
        column = Column.of(motor)
        if fill < LEAST_SOLID_FILL or not _has_room(grown, column, None, cone):
            return None
        burn = Burn(stack.node, timeline.last, dry_mass, mass, timeline.spans[-1], drag_loss)
        return _flanked(grown, Boosters(count, column, None, fill, mount, cone, pushers, limit, None, burn), thrusters)

    def _pushers(self, gauge: float) -> Ring | None:
        """In air, a spent booster that is not pushed clear may swing into the core."""
        motor = self._workshop.catalogue.separation_motor
        pairs = min(MOST_PUSHER_PAIRS, max(1, math.ceil(gauge)))
        return Ring(motor, PAIR * pairs) if motor and not motor.is_locked else None

    def _find_sizes(self, burner: Part, gauge: float, count: int) -> Sizes | None:
        families = (each for each in families_for(burner, self._workshop.families) if each[0].gauge == gauge)
        columns = [each for each in next(families, ()) if all(tank.mounts_on_surface for tank in each.tanks)]
        return Sizes([Tankage.of(column, cores=count) for column in columns]) if columns else None

    def _find_mount(self, gauge: float) -> Part:
        """The thriftiest, or for a wide booster the one that holds it farthest from the core."""
        mounts = self._workshop.catalogue.radial_decouplers
        light = [each for each in mounts if each.mass <= HEAVIEST_MOUNT and not each.is_locked]
        if light and gauge > 1:
            return max(light, key=standoff)
        thrift = self._workshop.thrift if not self._workshop.objective.per_tonne else None
        return (thrift and thrift.best(mounts)) or lightest(mounts) or mounts[0]


def standoff(mount: Part) -> float:
    return min(mount.size[0], mount.size[2])


def _with(thrusters: Thrusters, engine: Part | None, count: float) -> Thrusters:
    if engine is None or engine.engine is None:
        return thrusters
    counts = dict(thrusters)
    return tuple((counts | {engine.engine: counts.get(engine.engine, 0) + count}).items())


def _hardware(mount: Part, cone: Part | None, engine: Part | None, pushers: Ring | None) -> list[Part]:
    """Of one booster, without its tanks."""
    return [part for part in (mount, cone, engine) if part] + ([pushers.part] * pushers.count if pushers else [])


def _is_gimballed(thrusters: Thrusters) -> bool:
    steering = tuple((engine, count) for engine, count in thrusters if engine.gimbal > 0)
    return thrust_of(steering, 1) >= LEAST_STEERED * thrust_of(thrusters, 1)


def _has_room(stack: Stack, column: Column, engine: Part | None, cone: Part | None) -> bool:
    """It may reach up beside the stages above, unless they are wider than its core."""
    core, above = stack.core, stack.cored.above
    assert core and above
    is_slim = max(above.shape.width, stack.cored.shape.width) <= diameter_of(core.cluster.gauge + 1 / 4)
    room = core.tankage.core.length + core.cluster.tail + is_slim * MOST_OVERREACH * above.shape.length
    length = column.length + (engine.length if engine else 0)
    is_held = column.tanks[-1].length / 2 - MOST_OVERHANG * length <= core.tankage.core.length
    return is_held and (1 - MOST_OVERHANG) * length + (cone.length if cone else 0) <= room + core.cluster.tail


def _width_with(stack: Stack, gauge: float, mount: Part) -> float:
    assert stack.core
    return diameter_of(stack.core.cluster.gauge) + 2 * (diameter_of(gauge) + standoff(mount))


def _flanked(stack: Stack, ring: Boosters, thrusters: Thrusters) -> Stack:
    core, burn, gauge = stack.core, ring.burn, ring.column.gauge
    assert core
    hardware = _hardware(ring.mount, ring.cone, ring.engine, ring.pushers)
    width = _width_with(stack, gauge, ring.mount)
    rough = ring.count * shape.side_column_drag(gauge, ring.cone)
    is_risky = ring.pushers is None and (ring.engine is not None or ring.is_solid)
    middle = core.cluster.tail + ring.column.length / 2
    return replace(
        stack,
        above=stack,
        layer=ring,
        node=burn.far,
        mass=burn.mass,
        cost=stack.cost
        + ring.count * (ring.column.cost + sum(part.cost for part in hardware))
        + (ring.footing.cost if ring.footing else 0),
        parts=stack.parts
        + ring.count * (len(ring.column.tanks) + len(hardware))
        + (ring.footing.parts if ring.footing else 0),
        shape=stack.shape._replace(width=max(width, stack.shape.width), rough=stack.shape.rough + rough),
        center=(stack.center * stack.mass + middle * (burn.mass - stack.mass)) / burn.mass,
        penalty=stack.penalty * (UNPUSHED_PENALTY if is_risky else RING_PENALTY),
        thrusters=thrusters,
        locked=stack.locked | {part for part in (*ring.column.tanks, *hardware) if part.is_locked},
    )
