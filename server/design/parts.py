"""A kind of part, with the figures that the designer derives from its row in the catalogue."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from server.wire.fields import Vector
from server.wire.mining import PlantFigures
from server.wire.parts import AntennaFigures, AttachNodeRow, EngineFigures, FootOffset, PartRow, RoadWheelFigures

CHARGE = "ElectricCharge"

# m/s²: what the game multiplies Isp by.
STANDARD_GRAVITY = 9.80665

# Metres across a gauge 0 stack. Gauge n is n times twice as wide.
NARROWEST = 0.625

# Making History's 1.875 m is the one gauge between two others, and a part is of it within this many metres.
HALF_GAUGE = 1.5
HALF_GAUGE_TOLERANCE = 0.1

# Atmospheres at which the catalogue gives a third Isp.
THIRD_ISP_PRESSURE = 5.0

# K that a part must take to live through an entry.
ENTRY_HEAT = 2000.0

# Metres off the axis within which a node counts as on it.
ON_AXIS = 0.01


def diameter_of(gauge: float) -> float:
    return NARROWEST * (2 * gauge or 1)


def frontal_area(gauge: float) -> float:
    return math.pi * diameter_of(gauge) ** 2 / 4


def gauge_of(width: float) -> int:
    return 0 if width < 1.5 * NARROWEST else round(width / (2 * NARROWEST))


def _gauge_of_part(width: float) -> float:
    return HALF_GAUGE if abs(width - diameter_of(HALF_GAUGE)) < HALF_GAUGE_TOLERANCE else gauge_of(width)


@dataclass(frozen=True, eq=False)
class Engine:
    thrust: float  # In vacuum.
    isp_vacuum: float
    isp_sea_level: float
    gimbal: float
    throttles: bool
    propellants: frozenset[str]  # Other than charge.
    isp_thick_air: float = 0.0
    charge_draw: float = 0.0  # Units a second.

    @cached_property
    def flow(self) -> float:
        """Tonnes a second."""
        return self.thrust / self.exhaust_speed(0)

    def exhaust_speed(self, atmospheres: float) -> float:
        """Linear between the pressures at which it is known."""
        isp = self.isp_vacuum + (self.isp_sea_level - self.isp_vacuum) * min(1, atmospheres)
        isp += (self.isp_thick_air - self.isp_sea_level) * max(0, atmospheres - 1) / (THIRD_ISP_PRESSURE - 1)
        return STANDARD_GRAVITY * max(1.0, isp)

    def thrust_at(self, atmospheres: float) -> float:
        return self.thrust * self.exhaust_speed(atmospheres) / self.exhaust_speed(0)


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    title: str
    category: str
    is_available: bool
    is_locked: bool  # Research would make it available.
    mass: float
    dry_mass: float
    cost: float
    size: Vector
    top_width: float | None
    nodes: tuple[AttachNodeRow, ...]  # Those that are switched on.
    mounts_on_surface: bool
    takes_surface_parts: bool
    resources: Mapping[str, float]
    modules: frozenset[str]
    engine: Engine | None
    is_command: bool
    seats: int
    torque: float
    lift: float
    rcs_thrust: float
    decoupler: str | None
    parachute_area: float
    charge_use: float
    solar_charge: float
    generator_charge: float
    foot: FootOffset | None
    max_temperature: float
    antenna: AntennaFigures | None
    fairing_radius: float
    road_wheel: RoadWheelFigures | None = None
    built_in_range: float = 0.0  # Of a command part's own antenna, which sends no science.
    plant: PlantFigures | None = None
    experiments: tuple[str, ...] = ()
    collects_results: bool = False

    @cached_property
    def top(self) -> AttachNodeRow | None:
        return self._end("top")

    @cached_property
    def bottom(self) -> AttachNodeRow | None:
        return self._end("bottom")

    @cached_property
    def length(self) -> float:
        """What it adds to a stack."""
        return abs(self.top.position[1] - self.bottom.position[1]) if self.top and self.bottom else self.size[1]

    @cached_property
    def gauge(self) -> float:
        """By its width, since many a node's size is not the part's."""
        return _gauge_of_part(min(self.size[0], self.size[2]))

    @cached_property
    def top_gauge(self) -> float:
        """Less than its gauge if it is a cone."""
        if self.top_width:
            return _gauge_of_part(self.top_width)
        return self.gauge - (self.bottom.size - self.top.size if self.top and self.bottom else 0)

    @property
    def fuel(self) -> float:
        """Tonnes, when it is full."""
        return self.mass - self.dry_mass

    @property
    def width(self) -> float:
        return max(self.size[0], self.size[2])

    @property
    def stacks(self) -> bool:
        return self.top is not None and self.bottom is not None

    @property
    def is_frail(self) -> bool:
        return self.max_temperature < ENTRY_HEAT

    @property
    def docks(self) -> bool:
        return "ModuleDockingNode" in self.modules

    @property
    def charge(self) -> float:
        return self.resources.get(CHARGE, 0.0)

    def _end(self, name: str) -> AttachNodeRow | None:
        found = [node for node in self.nodes if node.name.startswith(name)]
        if len(found) != 1:
            return None
        x, _, z = found[0].position
        return found[0] if max(abs(x), abs(z)) < ON_AXIS else None


@dataclass(frozen=True)
class Ring:
    """Copies of a part, spaced evenly round another."""

    part: Part
    count: int

    @property
    def mass(self) -> float:
        return self.part.mass * self.count

    @property
    def cost(self) -> float:
        return self.part.cost * self.count


def mass_of(rings: Iterable[Ring]) -> float:
    return sum(ring.mass for ring in rings)


def cost_of(rings: Iterable[Ring]) -> float:
    return sum(ring.cost for ring in rings)


def count_of(rings: Iterable[Ring]) -> int:
    return sum(ring.count for ring in rings)


def part_of(row: PartRow) -> Part:
    return Part(
        name=row.name,
        title=row.title,
        category=row.category,
        is_available=row.unlocked and not row.hidden and not row.retired,
        is_locked=not row.unlocked and not row.hidden and not row.retired,
        mass=row.mass,
        dry_mass=row.dry_mass,
        cost=row.cost,
        size=row.size,
        top_width=row.top_width,
        nodes=tuple(node for node in row.nodes if not node.switched_off),
        mounts_on_surface=row.surface_attach,
        takes_surface_parts=row.allows_surface_attach,
        resources=row.resources or {},
        modules=frozenset(row.modules),
        engine=_engine(row.engine) if row.engine else None,
        is_command=row.command,
        seats=row.seats,
        torque=row.torque or 0,
        lift=row.wing.lift if row.wing else 0,
        rcs_thrust=row.rcs_thrust or 0,
        decoupler=row.decoupler,
        parachute_area=row.parachute_drag_area or 0,
        charge_use=row.charge_use or 0,
        solar_charge=row.solar_charge or 0,
        generator_charge=row.generator_charge or 0,
        foot=row.foot,
        experiments=tuple(row.experiments),
        collects_results=row.collects_results,
        max_temperature=row.max_temperature,
        antenna=row.antenna,
        built_in_range=row.built_in_range or 0,
        fairing_radius=row.fairing_radius or 0,
        road_wheel=row.road_wheel,
        plant=row.plant,
    )


def _engine(row: EngineFigures) -> Engine:
    return Engine(
        thrust=row.thrust_vacuum,
        isp_vacuum=row.isp_vacuum,
        isp_sea_level=row.isp_sea_level,
        gimbal=row.gimbal,
        throttles=row.throttles,
        propellants=frozenset(row.propellants) - {CHARGE},
        isp_thick_air=row.isp_5_atm,
        charge_draw=row.charge_draw or 0,
    )
