"""The heat shield and parachutes of a capsule."""

import math
from collections.abc import Sequence

from server.astro.bodies import Body
from server.design import fittings
from server.design.building.blueprint import HATCH_ANGLE, Blueprint, Placed, nearest_hold
from server.design.catalogue import Catalogue, nearest_gauge, require
from server.design.parts import Ring, mass_of
from server.design.shortfall import PartsFallShortError

# m/s under the canopies, on ground where the air has this share of its density at sea level.
TOUCHDOWN_SPEED = 6.5
TANK_TOUCHDOWN_SPEED = 5.3  # Most tanks break at 6.
HARDEST_TOUCHDOWN = 9.0  # Where no more parachutes are unlocked. A pod takes 14.
UPLAND_DENSITY = 0.9
MOST_PARACHUTE_RINGS = 4

# Parachutes in a ring that leaves no room for a hatch, and the degrees that a hatch needs to either side.
CLOSE_RING = 6
HATCH_CLEARANCE = 45.0

# Heating goes as the cube of the speed. From this many m/s, a shield gets all the ablator that it holds: about twice
# what an entry at Kerbin uses.
FULL_ABLATOR_SPEED = 3_900.0


def add_shield(plan: Blueprint, catalogue: Catalogue, entry_speed: float) -> None:
    """A career's first capsules have none, and the forecast of their entry says whether that will do."""
    if not any(each.part.takes_surface_parts for each in plan.placed):
        plan.stack("collar", require(catalogue.battery_bank(plan.gauge), "a stack battery to hold parachutes"))
    if shield := catalogue.heat_shield(plan.widest):
        plan.stack("shield", shield, fill=round(min(1.0, entry_speed / FULL_ABLATOR_SPEED) ** 3, 2))


def add_parachutes(plan: Blueprint, catalogue: Catalogue, body: Body, stage: int, has_free_top: bool) -> None:
    density = UPLAND_DENSITY * body.air_density
    speed = TANK_TOUCHDOWN_SPEED if any(each.part in catalogue.tanks for each in plan.placed) else TOUCHDOWN_SPEED

    def lacking(speed: float = speed) -> float:
        have = sum(each.copies * each.part.parachute_area for each in plan.placed)
        return fittings.canopy_area(plan.mass, body, density, speed) - have

    holders, root = [each for each in plan.stacked if each.part.takes_surface_parts], plan.placed[0]
    if has_free_top and root.part.top:
        tips = [each for each in catalogue.parachutes if each.bottom and each.gauge <= root.part.top.size]
        if tip := nearest_gauge(tips, root.part.top.size):
            plan.above(root, "parachute", tip, stage=stage)
    # Each canopy also has to carry itself.
    rings = fittings.side_parachutes(catalogue, lacking())
    rings = fittings.side_parachutes(catalogue, lacking() + fittings.canopy_area(mass_of(rings), body, density, speed))
    if len(rings) > MOST_PARACHUTE_RINGS or (lacking(HARDEST_TOUCHDOWN) > 0 and not rings):
        text = f"The descent at {body.name} fails: the unlocked parachutes cannot land {plan.mass:.1f} t."
        raise PartsFallShortError("impossible_mission", text)
    level = max(holders, key=lambda each: (each.part.gauge, each.level)).level
    for index, ring in enumerate(rings):
        _add_ring(plan, holders, level - index * ring.part.size[1], ring, stage)


def _add_ring(plan: Blueprint, holders: Sequence[Placed], level: float, ring: Ring, stage: int) -> None:
    """On a cabin, a close ring would cover the hatch. So it becomes two opposite fans, with the hatch between them."""
    if ring.count < CLOSE_RING or not nearest_hold(holders, level)[0].part.seats:
        plan.around(holders, level, "parachute", ring, stage=stage)
        return
    pairs = math.ceil(ring.count / 2)
    for index in range(pairs):
        turn = HATCH_ANGLE + HATCH_CLEARANCE + (180 - 2 * HATCH_CLEARANCE) * index / (pairs - 1)
        plan.turned(holders, level, "parachute", Ring(ring.part, 2), turn % 180, {"stage": stage})
