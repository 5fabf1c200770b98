"""The drills, converter, radiators and power of a lander that refuels itself; and scanners for ore."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from server.astro.refusal import RefusalError
from server.design.building.blueprint import Blueprint, Placed
from server.design.catalogue import Catalogue, lightest, require
from server.design.fittings import MOST_IN_A_RING
from server.design.parts import Part, Ring, mass_of
from server.itinerary.plant import CHARGE, ORE, USUAL_ORE, Plant
from server.itinerary.ships import parts as paper
from server.itinerary.ships.airframe import Airframe
from server.itinerary.ships.ship import Ship
from server.wire.mining import ScannerKind

# Seconds of mining that are as bad as twice the mass: sixty days at home.
PATIENCE = 60 * 21_600.0

# To guess the fuel that it must make: m/s of exhaust, the tonnes of its tanks and engines for one above them, and the
# units of each fuel in a tonne.
EXHAUST_SPEED = 3_200.0
STAGE_SHARE = 0.4
UNITS_PER_TONNE = {"LiquidFuel": 90.0, "Oxidizer": 110.0}

# Tonnes, with the small converter.
USUAL_RIG = 5.0

# Units of charge with which the smallest antenna sends a survey.
SURVEY_CHARGE = 1_000.0


@dataclass(frozen=True)
class Mining:
    """What a rig is chosen for."""

    delta_v: float  # The most that it flies on one filling.
    sunlight: float
    engineer: int | None  # The level of the best aboard.

    def fuel_for(self, mass: float) -> float:
        """About the tonnes that its tanks hold, under a top of that mass."""
        return mass * (1 + STAGE_SHARE) * math.expm1(self.delta_v / EXHAUST_SPEED)

    def full_mass(self, mass: float) -> float:
        """About that of the whole lander, for a top of that mass that has no rig yet."""
        return (mass + USUAL_RIG) * (1 + STAGE_SHARE) + self.fuel_for(mass + USUAL_RIG)


def add_rig(plan: Blueprint, catalogue: Catalogue, mining: Mining) -> list[Ring]:
    """Stacks its converter. Gives what must go on the stage under that, the drills first."""
    converter, (drills, *rings) = _best_rig(plan, catalogue, mining)
    plan.widen(catalogue, converter.gauge)
    holder = plan.stack("converter", converter)
    if not converter.takes_surface_parts:
        return [drills, *rings]
    for ring in rings:
        plan.around([holder], holder.level, _name_of(ring.part), ring)
    return [drills]


def mount_on(tanks: Sequence[Placed], base: float, plan: Blueprint, rings: Sequence[Ring]) -> None:
    """The drills as low as they go above the `base` of those tanks, and the rest at their top."""
    drills, *others = rings
    plan.around(tanks, base + drills.part.size[1] / 2, "drill", drills)
    for ring in others:
        plan.around(tanks, tanks[0].level + tanks[0].part.length / 2, _name_of(ring.part), ring)


def scanning_parts(catalogue: Catalogue, kinds: Sequence[ScannerKind]) -> Iterator[Part]:
    plants = catalogue.where(lambda part: part.plant is not None)
    for kind in dict.fromkeys(kinds):
        scanners = (part for part in plants if part.plant and part.plant.scanner == kind)
        yield require(lightest(scanners), f"a {kind} scanner")
    if "survey" in kinds:
        packs = (part for part in catalogue.batteries if part.mounts_on_surface and not part.stacks)
        pack = require(max(packs, key=lambda part: part.charge, default=None), "a battery")
        yield from [pack] * math.ceil(SURVEY_CHARGE / pack.charge)


def _name_of(part: Part) -> str:
    return "ore_tank" if ORE in part.resources else "radiator" if part.plant and part.plant.cooling else "mining_power"


def _best_rig(plan: Blueprint, catalogue: Catalogue, mining: Mining) -> tuple[Part, list[Ring]]:
    plants = catalogue.where(lambda part: part.plant is not None)
    drill = max((part for part in plants if _reach(part)), key=_reach, default=None)
    drills = Ring(require(drill, "a drill"), 2)
    holds = catalogue.where(lambda part: set(part.resources) == {ORE} and part.mounts_on_surface and not part.stacks)
    tanks = Ring(require(lightest(holds), "a radial ore tank"), 2)
    converters = [part for part in plants if part.stacks and _makes(part, "Oxidizer")]
    require(lightest(converters), "an ore converter")
    sources = [*catalogue.folding_panels, *catalogue.generators, *(part for part in plants if _makes(part, CHARGE))]
    rigs = [
        (converter, [drills, tanks, _radiators(plants, [drills, Ring(converter, 1)]), Ring(source, count)])
        for converter in converters
        for source in sources
        for count in (2, 4)
        if source.mounts_on_surface
    ]

    def burden(rig: tuple[Part, list[Ring]]) -> float:
        rings = [Ring(rig[0], 1), *rig[1]]
        mass = plan.mass + mass_of(rings)
        return mass * (1 + _seconds_to_fill(plan, rings, mass, mining) / PATIENCE)

    best = min(rigs, key=burden, default=None)
    return require(best if best and burden(best) < math.inf else None, "panels or generators that can power a drill")


def _reach(part: Part) -> float:
    return part.plant.reach if part.plant and part.mounts_on_surface else 0


def _makes(part: Part, resource: str) -> bool:
    return part.plant is not None and any(resource in row.outputs for row in part.plant.recipes)


def _radiators(plants: Sequence[Part], cores: Sequence[Ring]) -> Ring:
    """Folding ones, which cool any part of the vessel."""
    needed = sum(ring.count * ring.part.plant.cooling_needed for ring in cores if ring.part.plant)
    rings = (
        Ring(part, max(2, math.ceil(needed / part.plant.cooling)))
        for part in plants
        if part.plant and part.plant.cooling and not part.plant.cools_nearby_only
    )
    fitting = (ring for ring in rings if ring.count <= MOST_IN_A_RING / 2)
    return require(min(fitting, key=lambda ring: ring.mass, default=None), "a folding radiator")


def _seconds_to_fill(plan: Blueprint, rings: Sequence[Ring], mass: float, mining: Mining) -> float:
    """By the mission check's own forecast."""
    fuel = mining.fuel_for(mass)
    tanks = tuple(paper.Tank(name, max(1.0, fuel) * units, 0) for name, units in UNITS_PER_TONNE.items())
    drain = sum(each.part.charge_use for each in plan.placed)
    crew = (None,) if any(each.part.seats for each in plan.placed) else ()
    parts = [paper.Part("rest", 0, tanks=tanks, crew=crew, is_command=True, power=paper.Power(steady=-drain))]
    for ring in rings:
        power = paper.Power(ring.part.solar_charge, tracks_sun=True, steady=ring.part.generator_charge)
        parts += [paper.Part(f"{ring.part.name} {n}", 0, power=power, plant=ring.part.plant) for n in range(ring.count)]
    ship = Ship(Airframe({part.id: part for part in parts}, "rest", (), 0), dict.fromkeys(tanks, 0.0), 0)
    try:
        job = Plant(ship, mining.engineer, USUAL_ORE, mining.sunlight).job(list(UNITS_PER_TONNE))
        job.require_power()
    except RefusalError:
        return math.inf
    return job.seconds
