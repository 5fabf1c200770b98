"""From Core's manifest of a vessel or a craft to the itinerary's ship."""

from collections import defaultdict
from dataclasses import replace

from server.astro.vector import Vec
from server.itinerary.ships.airframe import Airframe
from server.itinerary.ships.parts import Engine, FuelLine, Joint, Origin, Part, Power, Propellant, Tank
from server.itinerary.ships.ship import Ship
from server.itinerary.vehicle import Drag
from server.wire.manifest import ManifestEngine, ManifestPart, ManifestReply, PartsSource


def ship_of(manifest: ManifestReply, source: PartsSource | None = None) -> Ship:
    """With its source, the heat of its entry can be forecast."""
    rows = manifest.parts
    parts = {row.id: _part(row, source) for row in rows}
    parts[rows[0].id] = replace(parts[rows[0].id], manual=manifest.aircraft)
    releasers: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for cut in row.cuts:
            releasers[cut].append(row.id)
    by_id = {row.id: row for row in rows}
    joints = tuple(_joint(by_id[row.parent_id], row, releasers[row.id]) for row in rows if row.parent_id)
    lines = tuple(
        FuelLine(row.id, row.parent_id, row.fuel_line_to) for row in rows if row.parent_id and row.fuel_line_to
    )
    contents = {tank: given.amount for row in rows for tank, given in zip(parts[row.id].tanks, row.tanks, strict=True)}
    drag = {
        row.stage: Drag(row.nose_first, row.tail_first, row.slow_nose_first, row.slow_tail_first)
        for row in manifest.drag
    }
    airframe = Airframe(parts, rows[0].id, joints, manifest.stage, lines, manifest.landing_stage, drag)
    return Ship(airframe, contents, manifest.kerbal_mass)


def _joint(parent: ManifestPart, child: ManifestPart, releasers: list[str]) -> Joint:
    docked_as = (parent.docked_as, child.docked_as) if parent.docked_as and child.docked_as and releasers else None
    return Joint((parent.id, child.id), child.crossfeeds_parent, tuple(releasers), docked_as)


def _part(row: ManifestPart, source: PartsSource | None) -> Part:
    return Part(
        row.id,
        row.empty_mass,
        stage=row.stage,
        tanks=tuple(Tank(tank.resource, tank.capacity, tank.density, tank.locked, tank.is_fuel) for tank in row.tanks),
        flow_priority=row.flow_priority,
        engine=_engine(row.engine) if row.engine else None,
        closed_cycle=_engine(row.closed_cycle) if row.closed_cycle else None,
        thruster=_engine(row.thruster) if row.thruster else None,
        fairing_mass=row.fairing_mass,
        canopy_area=row.canopy_area,
        seats=row.seats,
        crew=tuple(row.crew) or (None,) * row.crew_count,
        hatches=tuple(row.hatches),
        port_kind=row.port_kind,
        has_crossfeed=row.crossfeed,
        is_command=row.is_command,
        is_clamp=row.is_clamp,
        is_leg=row.is_leg,
        is_deployed=row.is_deployed,
        has_rcs=row.has_rcs,
        antenna=row.antenna,
        experiments=tuple(row.experiments),
        result_mits=tuple(row.result_mits),
        holds_results=row.holds_results,
        collects_results=row.collects_results,
        radio=row.radio,
        origin=None if source is None else Origin(source, row.id),
        power=Power(row.solar_charge, row.tracks_sun, row.steady_charge, row.survey_charge),
        plant=row.plant,
        drills_short=row.drills_short,
    )


def _engine(row: ManifestEngine) -> Engine:
    propellants = tuple(Propellant(each.resource, each.units_per_tonne, each.reach) for each in row.propellants)
    shares = tuple(row.thick_air_shares)
    return Engine(Vec(*row.thrust), row.flow, propellants, row.sea_level_share, row.lit, thick_air_shares=shares)
