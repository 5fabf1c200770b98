"""Columns of tanks: the loads that a stage can be given, and ballast of an exact mass."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

from server.design.parts import HALF_GAUGE, Part, diameter_of
from server.design.shortfall import PartsFallShortError

# Tanks of mixed sizes in a column. One of more tanks than this is of the largest size alone.
MOST_MIXED = 6

# More joints than this, or more diameters of length, and a stage bends in flight.
MOST_TANKS = 16
LONGEST_COLUMN = 9.0

# Loads closer than this ratio are not worth telling apart.
LOAD_STEP = 1.1

# Diameters of length for ballast, which leaves the rest of the rocket's length to the stages.
LONGEST_BALLAST = 4.5

# Times the dry share of the best of its kind.
HEAVIEST_HULL = 1.1

# The kinds of one gauge and propellant that are combined, which bounds the work in a modded catalogue.
MOST_KINDS = 5


@dataclass(frozen=True)
class Column:
    tanks: tuple[Part, ...]  # Top first; the longest is lowest, where legs and fins need the room.
    mass: float
    dry_mass: float
    length: float
    cost: float

    @staticmethod
    def of(*tanks: Part) -> "Column":
        mass, dry_mass = sum(tank.mass for tank in tanks), sum(tank.dry_mass for tank in tanks)
        return Column(tanks, mass, dry_mass, sum(tank.length for tank in tanks), sum(tank.cost for tank in tanks))

    @property
    def fuel(self) -> float:
        return self.mass - self.dry_mass

    @property
    def gauge(self) -> float:
        return self.tanks[0].gauge

    @property
    def propellants(self) -> frozenset[str]:
        return frozenset(self.tanks[0].resources)


def families(tanks: Iterable[Part]) -> list[list[Column]]:
    """For each gauge and propellant, its columns from the lightest up."""
    kinds: defaultdict[tuple[float, frozenset[str]], list[Part]] = defaultdict(list)
    for tank in tanks:
        if tank.takes_surface_parts:
            kinds[tank.gauge, frozenset(tank.resources)].append(tank)
    return list(filter(None, map(_columns, kinds.values())))


def ballast(choices: Sequence[Column], mass: float, least_gauge: float) -> tuple[Column, float]:
    """A column, and how full it must be to weigh this much. It is empty, and too heavy, below the lightest tank."""
    columns = [column for column in choices if column.mass >= mass]

    def awkwardness(column: Column) -> tuple[float, bool, bool, float, float]:
        is_long = column.length > LONGEST_BALLAST * diameter_of(column.gauge)
        off_gauge = 2 * abs(column.gauge - least_gauge) + (column.gauge < least_gauge)
        # No stage is narrower than its load, and few engines suit the half gauge.
        is_half_gauge = column.gauge == HALF_GAUGE
        return max(0.0, column.dry_mass - mass), is_long, is_half_gauge, off_gauge, column.cost

    if not columns:
        most = max((column.mass for column in choices), default=0)
        raise PartsFallShortError(
            "impossible_mission",
            f"The launch fails: the unlocked tanks stack to {most:,.1f} t, less than the payload of {mass:,g} t.",
        )
    best = min(columns, key=awkwardness)
    return best, max(0.0, (mass - best.dry_mass) / (best.mass - best.dry_mass))


def _columns(kinds: list[Part]) -> list[Column]:
    # A tank that is heavy for its load has some other purpose, such as joining two shapes of hull.
    least_share = min(tank.dry_mass / tank.mass for tank in kinds)
    kinds = [tank for tank in kinds if tank.dry_mass / tank.mass <= HEAVIEST_HULL * least_share]
    best_of_size = {round(tank.fuel, 3): tank for tank in sorted(kinds, key=lambda t: -t.dry_mass)}
    ranked = [best_of_size[load] for load in sorted(best_of_size)]
    chosen = ranked if len(ranked) <= MOST_KINDS else [ranked[0], *ranked[1 - MOST_KINDS :]]
    longest = LONGEST_COLUMN * diameter_of(chosen[0].gauge)
    kept: list[Column] = []
    # Fewest tanks first, so that a load is made of as few as it can be.
    for count in range(1, MOST_TANKS + 1):
        for tanks in combinations_with_replacement(chosen if count <= MOST_MIXED else chosen[-1:], count):
            column = Column.of(*tanks)
            is_new = not any(1 / LOAD_STEP < column.mass / other.mass < LOAD_STEP for other in kept)
            if column.length <= longest and is_new:
                kept.append(column)
    return sorted(kept, key=lambda column: column.mass)
