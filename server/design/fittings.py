"""How many of which legs, fins and parachutes a craft needs."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from server.astro.bodies import Body
from server.design.catalogue import Catalogue
from server.design.objective import Thrift
from server.design.parts import Ring, diameter_of, frontal_area

# Metres under the engine when the legs are down, which their springs and a rock may use up.
GROUND_CLEARANCE = 0.45
LOWEST_HIP = 0.1

# Times its own mass that a leg is trusted with.
LEG_STRENGTH = 80.0

# Legs round one column, and on each of several.
LEGS_ROUND_A_CORE = (4, 6, 8)
LEGS_ON_A_COLUMN = (1, 2, 3)

# Lift coefficient for each m² of frontal area that keeps a plain rocket pointing forwards.
FIN_LIFT_PER_AREA = 0.38

# Diameters that a fin may stand out.
WIDEST_FIN = 1.6

# Times the lift of one set of fins that the next must have, to be worth another analysis.
FIN_LIFT_STEP = 1.5

# The share of a canopy's listed drag area that acts at landing speed.
CANOPY_EFFICIENCY = 0.8

MOST_IN_A_RING = 8
MOST_WHEELS = 3


@dataclass(frozen=True)
class Gear:
    legs: Ring  # All of them.
    hip: float  # Metres above the bottom of the tanks.
    arms: Ring | None = None  # All the pieces that hold them out, where they are wheels.
    span: float = 0.0  # Metres across those.

    @property
    def rings(self) -> list[Ring]:
        return [self.legs, self.arms] if self.arms else [self.legs]


class Stance(NamedTuple):
    """Where a lander's legs can go. Its heights are from the bottom of the tanks that hold them."""

    columns: int  # Round the core, which hold the legs. With none, the core does.
    radius: float  # From the axis to the hips.
    height: float  # Of those tanks.
    nozzle: float  # How far the engines hang below them.
    center: float  # Of the mass.
    top: float  # Of the tanks that can hold its parachutes.
    base: float  # m² that its tanks show to the air, tail first.
    engines_round: int = 0  # On the core's side.


def landing_gear(catalogue: Catalogue, mass: float, stance: Stance, tilt: float, is_heated: bool) -> Gear | None:
    """The lightest that stands on a slope of `tilt` radians."""
    counts = [stance.columns * each for each in LEGS_ON_A_COLUMN] if stance.columns else LEGS_ROUND_A_CORE
    found = []
    for leg in (each for each in catalogue.legs if not (is_heated and each.is_frail)):
        assert leg.foot
        hip = min(leg.foot.down - stance.nozzle - GROUND_CLEARANCE, stance.height - LOWEST_HIP)
        for count in counts if hip >= LOWEST_HIP else ():
            # It tips over the line between two feet.
            to_edge = (stance.radius + leg.foot.out) * math.cos(math.pi / (stance.columns or count))
            stands = math.atan2(to_edge, stance.center - hip + leg.foot.down) >= tilt
            if stands and mass <= LEG_STRENGTH * leg.mass * count:
                found.append(Gear(Ring(leg, count), hip))
                break
    return min(found, key=lambda gear: (gear.legs.part.is_locked, gear.legs.mass), default=None)


def fin_sets(catalogue: Catalogue, thrift: Thrift, gauge: float, counts: tuple[int, ...] = (4, 8)) -> list[Ring]:
    """From the least that should do to the most that fit, each with clearly more lift than the last."""
    fitting = [fin for fin in catalogue.fins if fin.size[0] <= WIDEST_FIN * diameter_of(gauge)] or catalogue.fins[:1]
    rings = sorted((Ring(fin, count) for fin in fitting for count in counts), key=lambda ring: thrift.burden([ring]))
    ladder: list[Ring] = []
    least = FIN_LIFT_PER_AREA * frontal_area(gauge)
    for ring in rings:
        if ring.part.lift * ring.count >= least:
            ladder.append(ring)
            least = FIN_LIFT_STEP * ring.part.lift * ring.count
    return ladder or sorted(rings, key=lambda ring: ring.part.lift * ring.count)[-1:]


def canopy_area(mass: float, body: Body, density: float, speed: float) -> float:
    """m² whose drag holds up that many tonnes."""
    return 1000 * mass * body.surface_gravity / (CANOPY_EFFICIENCY * density * speed**2 / 2)


def side_parachutes(catalogue: Catalogue, area: float) -> list[Ring]:
    """Empty if none is unlocked."""
    kind = max(
        (each for each in catalogue.parachutes if each.mounts_on_surface),
        key=lambda each: each.parachute_area / each.mass,
        default=None,
    )
    if kind is None or area <= 0:
        return []
    count = math.ceil(area / kind.parachute_area)
    rings = math.ceil(count / MOST_IN_A_RING)
    return [Ring(kind, max(2, math.ceil(count / rings)))] * rings
