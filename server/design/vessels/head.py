"""All of a vessel that stands above its stages: seats, payload, control, power, and what lands it through air."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from server.astro.bodies import Body
from server.astro.refusal import RefusalError
from server.design import fittings
from server.design.building.blueprint import Blueprint, Json, Placed
from server.design.catalogue import Catalogue, lightest, nearest_gauge, require
from server.design.itineraries.surroundings import Surroundings
from server.design.objective import Thrift
from server.design.parts import Part, Ring
from server.design.stages.tanks import Column, ballast
from server.design.vessels import docking, ids
from server.design.vessels.antenna import PAIR, antennas_for, distance_to_cover, range_of
from server.design.vessels.cabins import Cabin
from server.design.vessels.capsule import add_parachutes, add_shield
from server.design.vessels.equipment import Equipment, inert
from server.design.vessels.instruments import MATERIALS, NAMES, NO_KIT, Kit
from server.design.vessels.payload import Payload
from server.design.vessels.power import power_for
from server.design.vessels.rig import Mining, add_rig
from server.wire.manifest import LandedShape

# Tonnes, with the parachute and jetpack that the game gives each.
KERBAL = 0.094

# kN·m under which a part, such as a small probe core, does not count as a reaction wheel.
USEFUL_TORQUE = 1.0

# kN·m that turns a heavy payload and its last stage in good time.
TORQUE_PER_TONNE = 0.75

# Units of monopropellant for a docking with a vessel that the design does not know.
STATION_DOCKING_FUEL = 30.0

# Times the width of its orbit that a relay must reach, so that its link to the others is strong.
RELAY_REACH = 1.2

USUAL_LADDERS = 3


@dataclass(frozen=True)
class Duties:
    """What one vessel's top must hold and do."""

    surroundings: Surroundings
    cabins: Sequence[Cabin] = ()
    is_boarded_later: bool = False  # Its crew rides to orbit in another vessel.
    comes_down_at: Body | None = None  # Under parachutes.
    port_gauge: float | None = None
    port_id: str = "port"
    docks: bool = False  # It flies the docking itself.
    is_shielded: bool = False  # It lands in an aeroshell, and leaves its panels with the stage under that.
    ballast: float = 0.0
    cargo: Sequence[Column] = ()  # The tanks that the ballast is made of.
    is_cargo_fuel: bool = False  # It is there to be pumped out, so it is not locked.
    is_released: bool = False  # From its last stage, when that is spent.
    payload: Payload | None = None
    relays: bool = False
    has_commnet: bool = False
    core_id: str = ids.CORE
    is_covered: bool = False  # Another vessel stands on it.
    parts: Sequence[Part] = ()  # That the request names.
    kit: Kit = NO_KIT
    keeps_parts: bool = False  # They come down with its capsule.
    climbs: Sequence[LandedShape] = ()  # How it stands when a kerbal must climb to its hatch.
    steps_out: bool = False  # A kerbal leaves it on the ground.
    mining: Mining | None = None
    has_claw: bool = False  # In place of its port.


@dataclass(frozen=True)
class Head:
    """What is still to be mounted, on the stages or round the centre of mass, and what the parts so far amount to."""

    power: Sequence[Ring]
    thrusters: Ring | None
    torque: float
    is_blunt: bool
    panel: Part | None  # The kind that keeps a probe alive. It goes dead while those are shut in, or folded.
    equipment: Sequence[tuple[Ring, Json]] = ()  # With its settings. No part so far has room for it.
    mining: Sequence[Ring] = ()  # For its last stage.


def add_head(plan: Blueprint, duties: Duties, catalogue: Catalogue, thrift: Thrift) -> Head:
    """Under whatever the plan holds. A plan that begins with the editor's craft has kept stage 0 for parachutes."""
    carried = duties.payload.kinds if duties.payload else []
    equipment = Equipment.of(duties.parts, _has_nose_to_spare(duties, catalogue))
    idle_stage = plan.new_stage() if equipment.has_engine else 0
    parachute_stage = plan.new_stage() if duties.comes_down_at and not duties.payload else 0
    is_crewed = any(cabin.crew for cabin in duties.cabins)

    def aboard() -> list[Part]:
        return carried + [each.part for each in plan.placed]

    if duties.port_gauge is not None and duties.is_covered:
        _add_holding_port(plan, catalogue, duties)
    if duties.kit.box and not plan.entries and not duties.is_covered and duties.port_gauge is None:
        plan.stack("science_box", duties.kit.box)
    _add_cabins(plan, duties)
    _allow_for_ladders(plan, catalogue, duties)
    if not is_crewed:
        _add_probe_core(plan, catalogue, duties, thrift)
    wheel = nearest_gauge(catalogue.wheels, plan.gauge)
    if wheel and not any(part.torque >= USEFUL_TORQUE for part in aboard()):
        plan.stack("wheel", wheel)
    drain, stored = sum(part.charge_use for part in aboard()), sum(part.charge for part in aboard())
    stored -= duties.kit.charge
    if duties.is_shielded:
        stored += plan.stack("battery", require(catalogue.battery_bank(plan.gauge), "a stack battery")).part.charge
    # A probe's panels come down with it.
    is_heated = duties.surroundings.is_heated or bool(duties.comes_down_at and not is_crewed)
    power = power_for(catalogue, thrift, replace(duties.surroundings, is_heated=is_heated), drain, stored, plan.gauge)
    for bank in [power.banks.part] * power.banks.count if power.banks else ():
        plan.stack("battery", bank)
    has_source = any(part.solar_charge or part.generator_charge for part in carried)
    rings = [ring for ring in (None if has_source else power.source, power.packs) if ring]
    if duties.ballast:
        _add_ballast(plan, catalogue, duties)
    if duties.port_gauge is not None and not duties.is_covered:
        _add_nose_port(plan, catalogue, duties)
    if duties.docks:
        least = 0 if duties.is_boarded_later else STATION_DOCKING_FUEL
        # A miner docks with its tanks full, at several times the mass of its top.
        if duties.mining:
            least = docking.fuel_for(duties.mining.full_mass(plan.mass))
        docking.add_monopropellant(plan, catalogue, least)
    if duties.relays:
        _add_relay(plan, catalogue, duties.surroundings, duties.has_commnet)
    has_free_top = not (duties.payload or duties.is_covered or duties.port_gauge is not None)
    if equipment.nose and not plan.placed[0].part.top:
        equipment = Equipment.of(duties.parts, is_nose_free=False)
    equipment.add_feed(plan, catalogue, duties.keeps_parts)
    if duties.keeps_parts or not (duties.comes_down_at or duties.is_released):
        equipment.add_stacked(plan, catalogue, idle_stage)
        equipment = replace(equipment, stacked=())
    has_free_top = has_free_top and equipment.nose is None
    unmounted = _add_equipment(plan, equipment, duties, idle_stage, parachute_stage)
    fitted = [*aboard(), *duties.parts]
    has_crew = is_crewed or any(part.seats and part.is_command for part in carried)
    on_the_air = replace(duties.surroundings, sends_science=duties.surroundings.sends_science or duties.kit.sends)
    if antennas := antennas_for(catalogue, thrift, on_the_air, fitted, duties.has_commnet, has_crew):
        if not is_crewed and (duties.is_released or duties.comes_down_at) and _holders(plan):
            plan.around(_holders(plan), plan.top, "antenna", antennas)
        else:
            unmounted.append((antennas, {}))
    unmounted += _add_instruments(plan, duties)
    # A probe that leaves its last stage needs power of its own.
    if not is_crewed and (duties.is_released or duties.comes_down_at) and _holders(plan):
        for ring in rings:
            plan.around(_holders(plan), plan.bottom + ring.part.size[1], "power", ring)
        rings = []
    if duties.comes_down_at:
        add_shield(plan, catalogue, duties.surroundings.entry_speed)
        add_parachutes(plan, catalogue, duties.comes_down_at, parachute_stage, has_free_top)
    elif has_free_top and plan.placed[0].part.top and (cone := catalogue.nose_cone(plan.placed[0].part.gauge)):
        plan.above(plan.placed[0], "nose", cone)
    # A career's first hop has no decoupler, and comes down on top of its motor.
    stays_whole = duties.surroundings.is_hop and not catalogue.decouplers
    if (duties.comes_down_at and not stays_whole) or duties.is_released:
        decoupler = require(nearest_gauge(catalogue.decouplers, plan.gauge), "a decoupler")
        plan.stack("release", decoupler, stage=plan.new_stage())
    equipment.add_stacked(plan, catalogue, idle_stage)
    mining = add_rig(plan, catalogue, duties.mining) if duties.mining else ()
    if bay := duties.kit.bay:
        plan.widen(catalogue, bay.gauge)
        plan.stack(NAMES[MATERIALS], bay)
    return Head(
        power=rings,
        thrusters=docking.thrusters_for(catalogue, plan.mass) if duties.docks else None,
        torque=sum(part.torque for part in aboard()),
        is_blunt=bool(duties.payload or equipment.nose) or (duties.port_gauge or 0) > 0,
        panel=power.source.part if power.source and power.source.part.solar_charge and not is_crewed else None,
        equipment=unmounted,
        mining=mining,
    )


def _has_nose_to_spare(duties: Duties, catalogue: Catalogue) -> bool:
    """A career's first parachute can go nowhere else."""
    if duties.payload or duties.is_covered or duties.port_gauge is not None:
        return False
    has_other_canopy = any(part.mounts_on_surface for part in catalogue.parachutes)
    return has_other_canopy or not duties.comes_down_at or any(part in catalogue.parachutes for part in duties.parts)


def _add_equipment(
    plan: Blueprint, equipment: Equipment, duties: Duties, idle_stage: int, parachute_stage: int
) -> list[tuple[Ring, Json]]:
    """That for its nose and its sides. Gives what must go on its last stage instead."""
    if equipment.nose and equipment.nose.parachute_area and duties.comes_down_at:
        equipment.add_nose(plan, idle_stage, stage=parachute_stage)
    else:
        equipment.add_nose(plan, idle_stage)
    rings = [(ring, inert(ring.part, idle_stage)) for ring in equipment.rings]
    # On a capsule they would only add to what the parachutes must bear.
    stays_aboard = duties.keeps_parts or (duties.is_released and not duties.comes_down_at)
    if not (stays_aboard and _holders(plan)):
        return rings
    for ring, settings in rings:
        plan.around(_holders(plan), plan.bottom + ring.part.size[1], ids.CARRIED, ring, **settings)
    return []


def _add_instruments(plan: Blueprint, duties: Duties) -> list[tuple[Ring, Json]]:
    """Those for its capsule. Gives the rest, which go on its last stage."""
    kit, holders = duties.kit, _holders(plan)
    for name, ring in kit.on_capsule if holders else ():
        plan.around(holders, max(holders, key=lambda each: (each.part.gauge, each.part.length)).level, name, ring)
    return [(ring, {"id": name}) for name, ring in (*kit.on_stage, *(() if holders else kit.on_capsule))]


def _holders(plan: Blueprint) -> list[Placed]:
    return [each for each in plan.stacked if each.part.takes_surface_parts]


def _add_holding_port(plan: Blueprint, catalogue: Catalogue, duties: Duties) -> None:
    """It holds the vessel above, and must not let that one's engine burn this one's fuel."""
    port = docking.port_of(catalogue, duties.port_gauge or 0)
    plan.stack(duties.port_id, port, crossfeed=False, staged=True, stage=plan.last_stage)


def _add_nose_port(plan: Blueprint, catalogue: Catalogue, duties: Duties) -> None:
    if duties.has_claw and not duties.payload:
        claws = catalogue.where(lambda part: "ModuleGrappleNode" in part.modules)
        claw = require(nearest_gauge(claws, plan.placed[0].part.top_gauge), "a claw, for a target with no free port")
        plan.above(plan.placed[0], "claw", claw)
    elif not duties.payload:
        plan.above(plan.placed[0], duties.port_id, docking.port_of(catalogue, duties.port_gauge or 0))
    elif not any(part.docks for part in duties.payload.kinds):
        raise RefusalError("no_docking_port", "The editor's craft has no docking port.", "Put one on it first.")


def _add_cabins(plan: Blueprint, duties: Duties) -> None:
    """A pod's monopropellant is left out where nothing burns it."""
    for cabin in duties.cabins:
        crew = 0 if duties.is_boarded_later else cabin.crew
        placed = plan.stack(cabin.id, cabin.part, fill=1 if duties.docks else 0, crew=crew)
        plan.weigh(KERBAL * cabin.part.seats, placed.level)
        if cabin is duties.cabins[0]:
            plan.reserve_hatch(placed)


def _allow_for_ladders(plan: Blueprint, catalogue: Catalogue, duties: Duties) -> None:
    """They are fitted last. A capsule alone may need none."""
    plan.keeps_lane = bool(duties.climbs) or duties.steps_out
    if any(shape != "alone" for shape in duties.climbs):
        long = (part for part in catalogue.ladders if "RetractableLadder" in part.modules)
        ladder = require(lightest(long), "a ladder that extends")
        plan.weigh(USUAL_LADDERS * ladder.mass, plan.bottom)
        plan.cost += USUAL_LADDERS * ladder.cost
        plan.needs.append(ladder)


def _add_probe_core(plan: Blueprint, catalogue: Catalogue, duties: Duties, thrift: Thrift) -> None:
    carried = duties.payload.kinds if duties.payload else []
    if any(part.is_command and not part.seats for part in carried):
        return
    cores = [core for core in catalogue.probe_cores if core.torque or catalogue.wheels] or catalogue.probe_cores
    if not cores and not (plan.entries or duties.is_covered or duties.port_gauge is not None):
        cores = catalogue.nose_cores  # A career's first is a ball, which must be the nose.
    if duties.comes_down_at or duties.surroundings.is_heated:
        cores = [core for core in cores if not core.is_frail] or cores
    nearest = nearest_gauge(cores, plan.gauge if plan.placed or carried else 0)
    if nearest or not any(part.is_command for part in carried):
        gauge = require(nearest, "a probe core that stacks").gauge
        plan.stack(duties.core_id, require(thrift.best(core for core in cores if core.gauge == gauge), "a probe core"))


def _add_ballast(plan: Blueprint, catalogue: Catalogue, duties: Duties) -> None:
    column, fill = ballast(duties.cargo, duties.ballast, plan.gauge)
    largest = nearest_gauge(catalogue.wheels, column.gauge)
    if largest and largest.gauge < column.gauge:
        # Lower down, wheels narrower than the stack would make a waist in it.
        plan.widen(catalogue, largest.gauge)
        wanted = math.ceil(duties.ballast * TORQUE_PER_TONNE / largest.torque)
        for _ in range(min(fittings.MOST_WHEELS, wanted)):
            plan.stack("wheel", largest)
    plan.widen(catalogue, column.gauge)
    for tank in column.tanks:
        plan.stack("payload", tank, fill, **({} if duties.is_cargo_fuel else {"locked": list(tank.resources)}))


def _add_relay(plan: Blueprint, catalogue: Catalogue, surroundings: Surroundings, has_commnet: bool) -> None:
    """The lightest pair that links it with home and with others in its orbit, or else the strongest."""

    def lacking(part: Part) -> tuple[float, float]:
        to_others = RELAY_REACH * 2 * surroundings.reach - (part.antenna.power if part.antenna else 0)
        return max(0.0, distance_to_cover(surroundings, has_commnet) - range_of(part, PAIR)), max(0.0, to_others)

    mountable = (part for part in catalogue.relays if part.mounts_on_surface)
    antenna = require(min(mountable, key=lambda part: (lacking(part), part.mass), default=None), "a relay antenna")
    plan.around(_holders(plan), plan.bottom, "antenna", Ring(antenna, PAIR))
