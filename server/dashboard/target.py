"""Where the flight is bound: the vessel that it is to meet, and the place on the ground that it aims for."""

from dataclasses import dataclass

from server.astro.bodies import System
from server.astro.conics import State
from server.astro.vector import Vec
from server.bridge.errors import BridgeError, LinkError
from server.dashboard.replies import TargetPanel
from server.itinerary.steps import Descending, Drive, Fly, Maneuver, Meeting, Step, parse_step
from server.mission.ending import CHOOSING_VESSEL
from server.mission.record import MissionRecord
from server.planning.readings import state_of
from server.wire.command import Ask
from server.wire.flight import GROUNDED, FlightSection
from server.wire.guidance import GuidanceReply
from server.wire.navigation import Coordinates
from server.wire.vessels import ListVessels, VesselRow


@dataclass(frozen=True)
class Target:
    row: VesselRow
    ut: float  # When it was read.

    def course(self, system: System) -> State | None:
        return None if self.row.situation in GROUNDED else state_of(self.row, self.ut, system)

    def panel(self, system: System, flight: FlightSection) -> TargetPanel:
        row = self.row
        distance, speed = row.distance, row.relative_speed
        if (course := self.course(system)) and row.body == flight.body:
            now = course.on_conic(flight.ut)
            distance = (now.position - Vec(*flight.position)).length
            speed = (now.velocity - Vec(*flight.velocity)).length
        return TargetPanel(
            name=row.name,
            body=row.body,
            situation=row.situation,
            orbit=row.orbit,
            distance=distance,
            relative_speed=speed,
            place=_place(row.latitude, row.longitude),
        )


def wanted_target(guidance: GuidanceReply, mission: MissionRecord | None, chosen: str | None) -> str | None:
    """A name or an id. Guidance and missions meet a vessel without making it the game's `chosen` target."""
    if guidance.state == "running" and guidance.rendezvous:
        return guidance.rendezvous.target
    if mission and (meeting := _next_meeting(mission)):
        return meeting
    return chosen or (guidance.rendezvous.target if guidance.rendezvous else None)


def read_target(ask: Ask, wanted: str) -> Target | None:
    """None for a vessel that is not there, or that has become the active one by docking."""
    try:
        reply = ask(ListVessels(vessel=wanted))
    except LinkError:
        raise
    except BridgeError:
        return None
    return next((Target(row, reply.ut) for row in reply.vessels if row.vessel_id != reply.active), None)


def aim_of(guidance: GuidanceReply, mission: MissionRecord | None) -> Coordinates | None:
    step = _steps_ahead(mission)[0] if mission and mission.kind else None
    if isinstance(step, Descending | Fly) and step.place:
        return _place(*step.place)
    if isinstance(step, Drive):
        return _place(step.latitude, step.longitude)
    landing = guidance.landing if guidance.state == "running" else None
    return _place(landing.latitude, landing.longitude) if landing else None


def _steps_ahead(mission: MissionRecord) -> list[Step]:
    return [parse_step(each.to_json()) for each in mission.entries[mission.index :]]


def _next_meeting(mission: MissionRecord) -> str | None:
    """Of the vessel that is flown now."""
    for place, step in enumerate(_steps_ahead(mission)):
        if place and step.kind in CHOOSING_VESSEL:
            break
        if isinstance(step, Meeting | Maneuver) and step.target:
            return mission.labels.get(step.target.casefold(), step.target)
        if isinstance(step, Meeting):
            return mission.left_behind
    return None


def _place(latitude: float | None, longitude: float | None) -> Coordinates | None:
    return None if latitude is None or longitude is None else Coordinates(latitude=latitude, longitude=longitude)
