"""The ways of arranging one kind of engine and its tanks into a stage, whatever their size."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from server.design.catalogue import Catalogue
from server.design.fittings import MOST_IN_A_RING
from server.design.parts import Engine, Part, Ring, cost_of, count_of, diameter_of, mass_of
from server.design.stages import shape
from server.design.stages.tanks import Column, families
from server.design.stages.timeline import Thrusters

PAIR = 2

# Columns that may be fixed round a core, each with an engine; and with none, to hold more fuel or a lander's legs.
POWERED_SIDES = (2, 4, 6)
OUTRIGGERS = (2, 4)

# Engines that may be mounted round a tank, and the share of its girth that they may take.
RADIAL_COUNTS = (2, 4, 6)
RADIAL_ROOM = 0.6

# The share of a radial engine's height that hangs below its tank.
RADIAL_OVERHANG = 0.35

# Seconds for which an electric engine can burn in the dark: the night of a low orbit.
ELECTRIC_NIGHT = 800.0

# The share of their charge that tracking panels give, since the craft may shade one.
PANELS_LIT = 0.75

# No stage is worth building whose tanks' own weight takes more than this share of what their fuel gives.
MOST_SPENT_ON_TANKS = 0.6


class Tankage(NamedTuple):
    """A core's column, and the like columns round it."""

    core: Column
    side: Column | None
    fuel: float  # Of them all, as are the rest.
    dry_mass: float
    cost: float
    parts: int

    @staticmethod
    def of(core: Column, side: Column | None = None, sides: int = 0, cores: int = 1) -> "Tankage":
        columns = [core] * cores + ([side] * sides if side else [])
        return Tankage(
            core,
            side,
            fuel=sum(each.fuel for each in columns),
            dry_mass=sum(each.dry_mass for each in columns),
            cost=sum(each.cost for each in columns),
            parts=sum(len(each.tanks) for each in columns),
        )


class Sizes:
    """The tankages of one arrangement, from the smallest up."""

    def __init__(self, tankages: Sequence[Tankage]) -> None:
        self.all = sorted(tankages, key=lambda each: each.fuel)
        self._fuels = [each.fuel for each in self.all]
        self._dry_share = min(each.dry_mass / each.fuel for each in self.all)

    def least_for(self, fixed: float, ratio: float, offset: float) -> Tankage | None:
        """That takes `fixed` tonnes and itself to `ratio` times their mass, and `offset` more."""
        gain = ratio - 1
        spent_on_tanks = gain * self._dry_share
        if spent_on_tanks > MOST_SPENT_ON_TANKS:
            return None
        for index in range(bisect_left(self._fuels, (gain * fixed + offset) / (1 - spent_on_tanks)), len(self.all)):
            tankage = self.all[index]
            if gain * (fixed + tankage.dry_mass) + offset <= tankage.fuel:
                return tankage
        return None


@dataclass(frozen=True, eq=False)
class Cluster:
    engine: Part
    sizes: Sizes
    sides: int = 0  # Columns that are fixed round the core.
    are_sides_powered: bool = False
    radial: int = 0  # Engines round the core, in place of one under it.
    cone: Part | None = None  # On each side column.
    panels: Ring | None = None  # For an electric engine, as are the next.
    batteries: Ring | None = None

    @cached_property
    def figures(self) -> Engine:
        assert self.engine.engine
        return self.engine.engine

    @cached_property
    def count(self) -> int:
        return self.radial or 1 + self.sides * self.are_sides_powered

    @cached_property
    def thrusters(self) -> Thrusters:
        return ((self.figures, self.count),)

    @cached_property
    def is_solid(self) -> bool:
        """The motor is its own tank."""
        return not self.figures.throttles

    @cached_property
    def gauge(self) -> float:
        return self.sizes.all[0].core.gauge

    @cached_property
    def side_gauge(self) -> float:
        side = self.sizes.all[0].side
        return side.gauge if side else 0

    @cached_property
    def bottom_gauge(self) -> float:
        return self.gauge if self.radial else self.engine.gauge

    @cached_property
    def is_open_below(self) -> bool:
        """Another stage can go under it."""
        return not self.is_solid and (self.radial > 0 or self.engine.bottom is not None)

    @cached_property
    def tail(self) -> float:
        """Metres that its engine adds to the stack."""
        return 0 if self.radial or self.is_solid else self.engine.length

    @cached_property
    def nozzle(self) -> float:
        """Metres that its engines hang below its tanks."""
        return RADIAL_OVERHANG * self.engine.size[1] if self.radial else self.tail

    def sag(self, tankage: Tankage) -> float:
        """Metres by which outriggers hang below the core's tanks, so that short legs can reach past its engine."""
        if tankage.side is None or self.are_sides_powered:
            return 0.0
        return min(self.tail, tankage.side.tanks[-1].length) / 2

    @cached_property
    def hardware(self) -> list[Ring]:
        """All but its tanks."""
        engines = None if self.is_solid else Ring(self.engine, self.count)
        cones = Ring(self.cone, self.sides) if self.cone else None
        return [ring for ring in (engines, cones, self.panels, self.batteries) if ring]

    @cached_property
    def mass(self) -> float:
        return mass_of(self.hardware)

    @cached_property
    def cost(self) -> float:
        return cost_of(self.hardware)

    @cached_property
    def parts(self) -> int:
        return count_of(self.hardware)

    @cached_property
    def locked(self) -> frozenset[Part]:
        """Those of its parts that are still to be researched."""
        tanks = [tank for each in (self.sizes.all[-1].core, self.sizes.all[-1].side) if each for tank in each.tanks]
        return frozenset(part for part in (self.engine, *tanks) if part.is_locked)

    @cached_property
    def width(self) -> float:
        beside = diameter_of(self.side_gauge) if self.sides else min(self.engine.size) if self.radial else 0
        return diameter_of(self.gauge) + 2 * beside

    @cached_property
    def rough(self) -> float:
        """m² of drag area beside its core."""
        columns = self.sides * shape.side_column_drag(self.side_gauge, self.cone)
        panels = self.panels.count * shape.BLUNT * shape.fitting_drag(self.panels.part) if self.panels else 0
        return columns + panels + self.radial * shape.fitting_drag(self.engine)


class Stock:
    """The columns and clusters that a catalogue allows, which every search of one design shares."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        burnt = {part.engine.propellants for part in (*catalogue.engines, *catalogue.radial_engines) if part.engine}
        self.families = [columns for columns in families(catalogue.tanks) if columns[0].propellants in burnt]
        self._chemical = [*_inline(catalogue, self.families), *_radial(catalogue, self.families), *_solid(catalogue)]

    def clusters(self, sunlight: float) -> list[Cluster]:
        """`sunlight` is for electric engines, which are left out where it is 0."""
        return [*self._chemical, *_electric(self.catalogue, self.families, sunlight)]


def families_for(engine: Part, families: Sequence[Sequence[Column]]) -> list[Sequence[Column]]:
    return [family for family in families if engine.engine and family[0].propellants == engine.engine.propellants]


def _single(family: Sequence[Column]) -> Sizes:
    return Sizes([Tankage.of(column) for column in family])


def _inline(catalogue: Catalogue, families: Sequence[Sequence[Column]]) -> Iterator[Cluster]:
    """One engine under a column: alone, with like columns round it, or with outriggers."""
    for engine in catalogue.engines:
        fitting = [] if engine.engine and engine.engine.charge_draw else families_for(engine, families)
        mountable = [family for family in fitting if all(tank.mounts_on_surface for tank in family[-1].tanks)]
        for family in (each for each in fitting if 0 <= each[0].gauge - engine.gauge <= 1):
            yield Cluster(engine, _single(family))
            for side in (each for each in mountable if 0 <= family[0].gauge - each[0].gauge <= 1):
                cone = catalogue.nose_cone(side[0].gauge)
                for sides in OUTRIGGERS:
                    yield Cluster(engine, _flanked(family, side, sides), sides, cone=cone)
                for sides in POWERED_SIDES if side[0].gauge == engine.gauge else ():
                    yield Cluster(engine, _flanked(family, side, sides), sides, are_sides_powered=True, cone=cone)


def _flanked(family: Sequence[Column], side_family: Sequence[Column], sides: int) -> Sizes:
    """Each core has the fullest side columns that are no longer than it."""

    def beside(core: Column) -> Column:
        return max((each for each in side_family if each.length <= core.length), key=_fuel, default=side_family[0])

    return Sizes([Tankage.of(core, beside(core), sides) for core in family])


def _fuel(column: Column) -> float:
    return column.fuel


def _radial(catalogue: Catalogue, families: Sequence[Sequence[Column]]) -> Iterator[Cluster]:
    """Engines round the foot of a column, which makes a short stage with no waist."""
    for engine in catalogue.radial_engines:
        for family in families_for(engine, families):
            room = RADIAL_ROOM * math.pi * diameter_of(family[0].gauge) / engine.width
            yield from (Cluster(engine, _single(family), radial=count) for count in RADIAL_COUNTS if count <= room)


def _solid(catalogue: Catalogue) -> Iterator[Cluster]:
    return (Cluster(motor, _single([Column.of(motor)])) for motor in catalogue.solids)


def _electric(catalogue: Catalogue, families: Sequence[Sequence[Column]], sunlight: float) -> Iterator[Cluster]:
    """With panels that keep up with it, and batteries for a night."""
    for engine in catalogue.engines if sunlight else ():
        draw = engine.engine.charge_draw if engine.engine else 0
        for family in families_for(engine, families) if draw else ():
            bank = catalogue.battery_bank(max(1, family[0].gauge))
            panels = (
                Ring(panel, max(2, math.ceil(draw / (PANELS_LIT * sunlight * panel.solar_charge))))
                for panel in catalogue.folding_panels
            )
            best = min((ring for ring in panels if ring.count <= MOST_IN_A_RING), key=_mass, default=None)
            if bank and best and (banks := math.ceil(draw * ELECTRIC_NIGHT / bank.charge)) <= MOST_IN_A_RING:
                yield Cluster(engine, _single(family), panels=best, batteries=Ring(bank, banks))


def _mass(ring: Ring) -> float:
    return ring.mass
