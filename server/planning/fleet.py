"""The fleet as a briefing tells it: every vessel, and the crews whose vessels cannot bring them home."""

import math
from collections.abc import Sequence
from dataclasses import replace

from server.astro.bodies import System
from server.astro.conics import State
from server.astro.refusal import RefusalError
from server.astro.vector import NORTH
from server.itinerary.check import judge
from server.itinerary.itinerary import Planner
from server.itinerary.location import Location
from server.itinerary.reading import Reading
from server.itinerary.ships.manifest import ship_of
from server.itinerary.steps import Orbit, Return, Step
from server.itinerary.vessel import Vessel
from server.itinerary.wings import is_aircraft
from server.planning.readings import fetch_system, state_of
from server.wire.command import Ask
from server.wire.flight import GROUNDED, Situation
from server.wire.manifest import ReadManifest
from server.wire.record import Record
from server.wire.vessels import ListVessels, VesselKind, VesselRow

# These keep a briefing within a result's size and a call's time.
MOST_LISTED = 50
MOST_JUDGED = 12

# A shuttle on its way up is above this share of the air's depth, or climbs at more than these radians.
ABOVE_AIRCRAFT = 0.3
STEEP_CLIMB = math.radians(20)


class FleetRow(Record):
    vessel_id: str
    name: str
    kind: VesselKind
    body: str
    situation: Situation
    crew: Sequence[str] = ()


class Stranded(Record):
    vessel_id: str
    name: str
    crew: Sequence[str]
    reason: str


class FleetBriefing(Record):
    vessels: Sequence[FleetRow]  # Those with a crew come first.
    stranded: Sequence[Stranded]
    debris_count: int
    vessels_left_out: int = 0
    crews_not_judged: int = 0


def brief_fleet(ask: Ask) -> FleetBriefing:
    page = ask(ListVessels())
    rows = list(page.vessels)
    while page.next_offset is not None:
        page = ask(ListVessels(offset=page.next_offset))
        rows += page.vessels
    rows.sort(key=lambda row: not row.crew)
    crewed = [row for row in rows if row.crew]
    return FleetBriefing(
        vessels=[FleetRow.parse(row.to_json()) for row in rows[:MOST_LISTED]],
        stranded=_stranded(ask, crewed[:MOST_JUDGED], page.ut) if crewed else (),
        debris_count=page.debris_count,
        vessels_left_out=len(rows[MOST_LISTED:]),
        crews_not_judged=len(crewed[MOST_JUDGED:]),
    )


def fetch_paper_vessel(ask: Ask, system: System, row: VesselRow, ut: float) -> Vessel:
    """As an itinerary takes it."""
    state = state_of(row, ut, system)
    location = Location.on_course(state)
    altitude = state.position.length - state.body.radius
    place = None if row.latitude is None or row.longitude is None else (row.latitude, row.longitude)
    if row.situation in GROUNDED:
        latitude = math.asin(state.position.unit.z)
        location = Location.on_ground(state.body, latitude, altitude, is_on_pad=row.situation == "PRELAUNCH").at(place)
        location = replace(location, is_at_sea=row.situation == "SPLASHED")
    source = ReadManifest(vessel=row.vessel_id)
    ship = ship_of(ask(source), source)
    if row.situation == "FLYING" and is_aircraft(ship):
        location = replace(Location.in_flight(state.body, altitude, place), is_climbing_out=_is_climbing_out(state))
    return Vessel(row.vessel_id, row.name, location, ship, is_kerbal=row.kind == "kerbal")


def _is_climbing_out(state: State) -> bool:
    body, up = state.body, state.position.unit
    airflow = state.velocity - NORTH.cross(state.position) * (math.tau / body.rotation_period)
    is_high = state.position.length - body.radius > ABOVE_AIRCRAFT * body.air_depth
    return is_high or airflow.dot(up) > math.sin(STEEP_CLIMB) * airflow.length


def _stranded(ask: Ask, crewed: Sequence[VesselRow], ut: float) -> list[Stranded]:
    system = fetch_system(ask)[0]
    away = [row for row in crewed if row.body != system.home.name or row.situation not in (*GROUNDED, "FLYING")]
    reasons = ((row, _why_stranded(fetch_paper_vessel(ask, system, row, ut), system, ut)) for row in away)
    return [Stranded(vessel_id=row.vessel_id, name=row.name, crew=row.crew, reason=why) for row, why in reasons if why]


def _why_stranded(vessel: Vessel, system: System, ut: float) -> str | None:
    """Why the check would refuse its flight home."""
    steps: list[Step] = [Orbit(), Return()] if vessel.location.is_landed or vessel.location.is_flying else [Return()]
    try:
        judge(Planner(Reading(system, ut, [vessel], vessel.name)).follow(steps))
    except RefusalError as refusal:
        return f"It cannot fly home. {refusal.message.partition(': ')[2]}"
    return None
