"""Reads the craft in the editor, or the vessel in flight."""

import math
import time

from server.astro.bodies import System
from server.astro.conics import State
from server.bridge.nodes import nodes_if_any
from server.dashboard.growth import Growth
from server.dashboard.pictures import PictureCache, craft_picture, trajectory_picture
from server.dashboard.readings import COMMAND_INTERVAL_S, COSTLY_INTERVAL_S, Readings
from server.dashboard.replies import CraftPicture, FlightPanel, VehiclePanel
from server.dashboard.target import Target, aim_of, read_target, wanted_target
from server.mission.record import MissionRecord
from server.planning.readings import fetch_system
from server.view.trajectory import Trajectory
from server.wire.analysis import AnalyzeCraft
from server.wire.command import Ask
from server.wire.editor import ReadShape, ShapeReply
from server.wire.flight import GROUNDED, FlightSection, FlightStateReply, ReadFlightState
from server.wire.guidance import GuidanceReply, ReadGuidance


class VehicleReader:
    def __init__(self, readings: Readings, pictures: PictureCache) -> None:
        self.last_course: tuple[FlightStateReply, Trajectory] | None = None
        self._readings = readings
        self._pictures = pictures
        self._growth = Growth()

    def system(self, ask: Ask, run_id: str) -> System:
        system, _ = self._readings.kept("system", run_id, math.inf, lambda: fetch_system(ask))
        return system

    def in_editor(self, ask: Ask, news: object) -> VehiclePanel:
        shape = self._readings.reply(ask, ReadShape(), news, COSTLY_INTERVAL_S)
        shown = self._growth.parts_shown([part.id for part in shape.parts], shape.built, time.monotonic())
        if not 0 < len(shape.parts) == shown:
            growing = shape.replace(built=shown, center_of_mass=None, center_of_thrust=None)
            return VehiclePanel(craft=self._craft(growing), stages=())
        stages = self._readings.reply(ask, AnalyzeCraft(), shape, math.inf).stages
        return VehiclePanel(craft=self._craft(shape), stages=[stage for stage in stages if stage.engines])

    def in_flight(
        self, ask: Ask, flight: FlightSection, news: tuple[str, int], mission: MissionRecord | None, chosen: str | None
    ) -> VehiclePanel:
        """`news` is the run of the game and its last event. `chosen` is the game's own target."""
        run_id, _ = news
        readings = self._readings
        system = self.system(ask, run_id)
        state = readings.reply(ask, ReadFlightState(), news, COMMAND_INTERVAL_S)
        build = run_id, state.vessel_id, state.stage, state.part_count
        shape = readings.reply(ask, ReadShape(), build, COSTLY_INTERVAL_S)
        guidance = readings.reply(ask, ReadGuidance(), news, COSTLY_INTERVAL_S)
        wanted = wanted_target(guidance, mission, chosen)
        target = (
            readings.kept("target", (news, wanted), COSTLY_INTERVAL_S, lambda: read_target(ask, wanted))
            if wanted
            else None
        )
        nodes = readings.kept("nodes", news, COMMAND_INTERVAL_S, lambda: nodes_if_any(ask))
        scene = system, state, nodes, target
        course = readings.kept(
            "course", scene, math.inf, lambda: Trajectory(system, state, nodes, *_drawn(target, system))
        )
        self.last_course = state, course
        panel = FlightPanel(
            flight=flight,
            biome=state.biome,
            trajectory=self._pictures.put("trajectory", course, lambda size: trajectory_picture(course, size)),
            course=course.facts,
            target=target.panel(system, flight) if target else None,
            aim=aim_of(guidance, mission),
            guidance_warning=_warning(guidance, flight),
        )
        return VehiclePanel(craft=self._craft(shape), stages=state.stages, flight=panel)

    def _craft(self, shape: ShapeReply) -> CraftPicture | None:
        if not shape.parts:
            return None
        picture = self._pictures.put("craft", shape, lambda size: craft_picture(shape, size))
        return CraftPicture(
            name=shape.name, built=shape.built, total=len(shape.parts), mass=shape.mass, picture=picture
        )


def _drawn(target: Target | None, system: System) -> tuple[State | None, str]:
    return (target.course(system), target.row.name) if target else (None, "")


def _warning(guidance: GuidanceReply, flight: FlightSection) -> str | None:
    """A run reports its orbit only while its vessel is the active one."""
    if guidance.run is None or guidance.run.orbit is None:
        return None
    if guidance.state == "failed":
        return guidance.reason
    return guidance.landing.warning if guidance.landing and flight.situation in GROUNDED else None
