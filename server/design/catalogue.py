"""The unlocked parts, sorted into roles by their figures and modules, so that modded parts serve as well."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from server.design.parts import CHARGE, Part, diameter_of
from server.design.shortfall import PartsFallShortError

Found = TypeVar("Found")

MONOPROPELLANT = "MonoPropellant"

# It has no module to be known by.
FIXED_LADDER = "ladder1"

# A hatch or a pipe may stand out this much; more, and the part is no plain cylinder.
WIDEST_OVERHANG = 1.11

# Width over depth from which a part is no longer roughly round.
OVAL = 1.25

# A tank whose nodes are closer than this share of its height is a ring, and sinks into its neighbours.
LEAST_NODE_SPAN = 0.8

# A fixed solar panel is a flat plate, and one that unfolds is a box.
FLATTEST_BOX = 0.15

# m² of drag below which a parachute is a drogue.
LEAST_CANOPY = 100.0


def require(found: Found | None, what: str) -> Found:
    if found is None:
        raise PartsFallShortError("part_missing", f"The mission needs {what}, and this save has none.")
    return found


def lightest(parts: Iterable[Part]) -> Part | None:
    return min(parts, key=lambda part: (part.is_locked, part.mass, part.name), default=None)


def nearest_gauge(parts: Iterable[Part], gauge: float) -> Part | None:
    return min(parts, key=lambda part: (part.is_locked, abs(part.gauge - gauge), part.mass, part.name), default=None)


def _fills_gauge(part: Part) -> bool:
    return min(part.size[0], part.size[2]) * WIDEST_OVERHANG >= diameter_of(part.gauge)


def _is_round(part: Part) -> bool:
    overhangs = part.width > WIDEST_OVERHANG * diameter_of(part.gauge)
    return part.stacks and not part.lift and _fills_gauge(part) and not overhangs


def _is_compact(part: Part) -> bool:
    """Neither a rover's slab nor a spaceplane's oval."""
    return part.stacks and part.width < OVAL * min(part.size[0], part.size[2])


def _taper(part: Part) -> float:
    """How many gauges wider its bottom is than its top."""
    return part.gauge - part.top_gauge


def _is_inert(part: Part) -> bool:
    return not (part.modules or part.engine or part.seats or part.torque)


def _is_tank(part: Part) -> bool:
    is_solid = part.length >= LEAST_NODE_SPAN * part.size[1]
    return _is_inert(part) and _is_round(part) and is_solid and not _taper(part) and part.mass > part.dry_mass


def _is_cone(part: Part) -> bool:
    is_cap = len(part.nodes) == 1 and part.bottom is not None
    return part.category == "Aero" and _is_inert(part) and is_cap and _fills_gauge(part)


def _is_pod(part: Part) -> bool:
    """One with a decoupler of its own would need a stage for it."""
    return part.is_command and part.seats > 0 and _is_round(part) and not part.decoupler


def _is_lander_pod(part: Part) -> bool:
    """It need not keep a shield forwards, so any shape will do that stacks."""
    return part.is_command and part.seats > 0 and _is_compact(part) and not (part.decoupler or part.lift)


def _is_engine(part: Part) -> bool:
    """One that burns monopropellant would drain the thrusters' tanks."""
    engine = part.engine
    return bool(engine and engine.throttles and not part.resources and MONOPROPELLANT not in engine.propellants)


def _is_solid(part: Part) -> bool:
    return bool(part.engine and not part.engine.throttles and part.stacks and part.fuel > 0)


def _is_separation_motor(part: Part) -> bool:
    return bool(part.engine and not part.engine.throttles and not part.nodes and part.mounts_on_surface)


def _is_decoupler(part: Part) -> bool:
    """An engine plate is one too, but holds the next stage at the far end of a shroud."""
    return part.decoupler == "stack" and part.stacks and "ModuleDynamicNodes" not in part.modules


def _is_fin(part: Part) -> bool:
    is_wing = part.lift > 0 and part.mounts_on_surface and not part.nodes and not part.resources
    # A fin is longer along the rocket than it stands out from it, and a loose control surface is a narrow strip.
    return is_wing and part.size[0] < part.size[1] < 2 * part.size[0] and "ModuleAeroSurface" not in part.modules


def _is_spar(part: Part) -> bool:
    """A girder or a beam. One that is flat or stubby is mounted by its side, and not by its end."""
    is_bare = part.category == "Structural" and _is_inert(part) and not part.resources and len(part.nodes) == 2
    holds = part.stacks and part.mounts_on_surface and part.takes_surface_parts
    return is_bare and holds and _is_compact(part) and part.length >= part.width and part.gauge == 0


class Catalogue:
    def __init__(self, parts: Iterable[Part]) -> None:
        self.by_name = {part.name: part for part in parts}
        self._available = sorted(
            (part for part in self.by_name.values() if part.is_available), key=lambda part: (part.mass, part.name)
        )
        self.tanks = self.where(_is_tank)
        self.engines = self.where(lambda part: _is_engine(part) and part.top is not None)
        self.radial_engines = self.where(lambda part: _is_engine(part) and not part.nodes and part.mounts_on_surface)
        self.solids = self.where(_is_solid)
        self.separation_motor = lightest(self.where(_is_separation_motor))
        self.pods = self.where(_is_pod)
        self.lander_pods = self.where(_is_lander_pod)
        self.cabins = self.where(lambda part: not part.is_command and part.seats > 0 and _is_round(part))
        self.probe_cores = self.where(
            lambda part: part.is_command and not part.seats and _is_compact(part) and set(part.resources) <= {CHARGE}
        )
        self.nose_cores = self.where(
            lambda part: part.is_command and not part.seats and part.bottom is not None and part.top is None
        )
        self.wheels = self.where(lambda part: part.torque > 0 and not part.is_command and part.stacks)
        self.batteries = self.where(lambda part: _is_inert(part) and set(part.resources) == {CHARGE})
        self.fixed_panels = self.where(
            lambda part: part.solar_charge > 0 and min(part.size) < FLATTEST_BOX * max(part.size)
        )
        self.folding_panels = self.where(lambda part: part.solar_charge > 0 and part not in self.fixed_panels)
        self.generators = self.where(lambda part: part.generator_charge > 0 and "LaunchClamp" not in part.modules)
        self.decouplers = self.where(_is_decoupler)
        self.separators = self.where(lambda part: part.decoupler == "separator" and not part.resources)
        self.radial_decouplers = self.where(lambda part: part.decoupler == "radial" and part.takes_surface_parts)
        self.heat_shields = self.where(lambda part: "ModuleAblator" in part.modules and part.stacks and not part.seats)
        self.parachutes = self.where(lambda part: part.parachute_area >= LEAST_CANOPY)
        self.fairings = self.where(lambda part: "ModuleProceduralFairing" in part.modules and part.stacks)
        self.docking_ports = self.where(lambda part: part.docks and _is_round(part) and part.size[1] < part.width / 2)
        # A block has nozzles all round, and so is less than twice as long as it is wide; a single nozzle is stubby.
        self.rcs_blocks = self.where(
            lambda part: part.rcs_thrust > 0 and not part.nodes and 1.3 < max(part.size) / min(part.size) < 2
        )
        self.relays = self.where(lambda part: bool(part.antenna and part.antenna.relays) and not part.is_command)
        # In a career, the research that brings these parts also allows autostruts, and crossfeed through decouplers.
        self.has_struts = bool(self.where(lambda part: "CModuleStrut" in part.modules))
        self.has_crossfeed = bool(self.where(lambda part: "CModuleFuelLine" in part.modules))
        self.legs = self.where(lambda part: part.foot is not None and part.mounts_on_surface)
        self.road_wheels = self.where(lambda part: part.road_wheel is not None and part.mounts_on_surface)
        self.spars = self.where(_is_spar)
        self.ladders = self.where(lambda part: "RetractableLadder" in part.modules or part.name == FIXED_LADDER)
        self.fins = self.where(_is_fin)
        self._cones = self.where(_is_cone)
        self._adapters = self.where(lambda part: _is_inert(part) and _is_round(part) and 0 < _taper(part) <= 1)

    @property
    def locked_names(self) -> list[str]:
        return [part.name for part in self.by_name.values() if part.is_locked]

    def with_research(self, names: Collection[str]) -> "Catalogue":
        """Those parts are available too, and are still marked as locked."""
        parts = self.by_name.values()
        return Catalogue(replace(part, is_available=True) if part.name in names else part for part in parts)

    def where(self, suits: Callable[[Part], bool]) -> list[Part]:
        """Lightest first."""
        return [part for part in self._available if suits(part)]

    def battery_bank(self, gauge: float) -> Part | None:
        return nearest_gauge((battery for battery in self.batteries if battery.stacks), gauge)

    def heat_shield(self, gauge: float) -> Part | None:
        return nearest_gauge((shield for shield in self.heat_shields if shield.gauge >= gauge), gauge)

    def nose_cone(self, gauge: float) -> Part | None:
        return lightest(cone for cone in self._cones if cone.gauge == gauge)

    def adapters(self, upper: float, lower: float) -> tuple[Part, ...]:
        """The cones, top first, that widen a stack. Where none is unlocked, a step is left."""
        gauges = [upper, *range(math.floor(upper) + 1, math.ceil(lower)), lower]
        steps = ([each for each in self._adapters if (each.top_gauge, each.gauge) == ends] for ends in pairwise(gauges))
        # The long one of two is hardly heavier, and has far less drag.
        return tuple(min(step, key=lambda part: part.dry_mass / part.length) for step in steps if step)
