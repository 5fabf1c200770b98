"""Reads the game for the page, and only while a page asks. It opens no long poll, so it never moves the clock."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from server.bridge.client import Bridge
from server.bridge.errors import BridgeError, LinkError
from server.bridge.nodes import nodes_if_any
from server.dashboard import history
from server.dashboard.game_link import GameLink
from server.dashboard.pictures import PictureCache, craft_inset
from server.dashboard.replies import (
    CareerPanel,
    CraftPictures,
    GameBrief,
    GamePanels,
    MissionPanel,
    PageState,
    VehiclePanel,
)
from server.journal.journal import Journal
from server.planning.readings import fetch_system
from server.view.craft import draw_craft
from server.view.readings import target_if_any
from server.view.trajectory import draw_trajectory
from server.wire.analysis import AnalyzeCraft
from server.wire.career import ReadCareer
from server.wire.command import Command, ReplyT
from server.wire.contracts import ListContracts
from server.wire.editor import ReadShape, ShapeReply
from server.wire.flight import FlightSection, ReadFlightState
from server.wire.game import ReadLease
from server.wire.status import BridgeStatus

Value = TypeVar("Value")

# However many pages are open, the game is read this often at most.
TELEMETRY_INTERVAL_S = 0.1

# Commands run on the game's main thread, so what needs one is read again only at a change, or at this age.
COMMAND_INTERVAL_S = 0.5

# A part may be moved or a target chosen with no event to show it, but reading either walks every part, or every vessel.
COSTLY_INTERVAL_S = 5.0

# The game has a second to run a command: the client keeps the other two for the answer.
PATIENCE_S = 3.0


@dataclass(frozen=True)
class _Reading:
    cause: object
    taken: float
    value: Any


class GameReader:
    def __init__(self, link: GameLink, journal: Journal) -> None:
        self.pictures = PictureCache()
        self._link, self._journal = link, journal
        self._lock = threading.Lock()
        self._readings: dict[str, _Reading] = {}

    def state(self) -> PageState:
        with self._lock:
            return self._kept("state", None, TELEMETRY_INTERVAL_S, self._read)

    def _read(self) -> PageState:
        try:
            state = PageState(panels=self._panels(self._link.bridge()))
        except BridgeError as error:
            state = PageState(problem=error.as_failure())
        return state.replace(recent=history.recent_calls(self._journal))

    def _panels(self, bridge: Bridge) -> GamePanels:
        status = bridge.read_status(_deadline())
        now = bridge.telemetry(_deadline(), include_events=False, sections=["editor", "flight"])
        panels = GamePanels(game=GameBrief.parse(status.to_json()), editor=now.editor)
        if not now.ready:
            return panels.replace(delay="")
        news = now.run_id, now.event_cursor
        try:
            panels = panels.replace(mission=self._mission(bridge, status, news))
            panels = panels.replace(career=self._career(bridge, status, news), parked=status.parked_missions)
            if now.editor:
                return panels.replace(vehicle=self._editor(bridge, (news, now.editor)))
            if now.flight:
                return panels.replace(vehicle=self._flight(bridge, now.flight, now.run_id, news))
            return panels
        except LinkError:
            raise
        except BridgeError as error:
            # As a rule the scene has changed since the telemetry, or the game is too busy to answer.
            return panels.replace(delay=error.message)

    def _mission(self, bridge: Bridge, status: BridgeStatus, news: object) -> MissionPanel:
        lease = status.mission_lease
        record = self._ask(bridge, ReadLease(), (news, lease), COMMAND_INTERVAL_S).record if lease else None
        return MissionPanel(mission=record or history.last_mission(self._journal, status), lease=lease)

    def _career(self, bridge: Bridge, status: BridgeStatus, news: object) -> CareerPanel | None:
        balance = status.career
        if balance is None or balance.science is None:
            return None
        # Reading the tree is costly, and research shows in the science.
        researched = self._ask(bridge, ReadCareer(), (status.save, balance.science), math.inf).researched
        has_contracts = balance.funds is not None
        reply = self._ask(bridge, ListContracts(), (news, balance), COSTLY_INTERVAL_S) if has_contracts else None
        return CareerPanel(
            funds=balance.funds,
            science=balance.science,
            reputation=balance.reputation,
            nodes_researched=len(researched),
            contracts=[each for each in reply.contracts if each.state == "active"] if reply else [],
        )

    def _editor(self, bridge: Bridge, news: object) -> VehiclePanel:
        shape = self._ask(bridge, ReadShape(), news, COSTLY_INTERVAL_S)
        is_whole = 0 < len(shape.parts) == shape.built
        stages = self._ask(bridge, AnalyzeCraft(), shape, math.inf).stages if is_whole else ()
        return VehiclePanel(craft=self._craft(shape), stages=[stage for stage in stages if stage.engines])

    def _flight(self, bridge: Bridge, flight: FlightSection, run_id: str, news: object) -> VehiclePanel:
        def ask(command: Command[ReplyT], /) -> ReplyT:
            return bridge.call(command, _deadline())

        state = self._ask(bridge, ReadFlightState(), news, COMMAND_INTERVAL_S)
        build = run_id, state.vessel_id, state.stage, state.part_count
        shape = self._ask(bridge, ReadShape(), build, COSTLY_INTERVAL_S)
        system, _ = self._kept("system", run_id, math.inf, lambda: fetch_system(ask))
        nodes = self._kept("nodes", news, COMMAND_INTERVAL_S, lambda: nodes_if_any(ask))
        target = self._kept("target", news, COSTLY_INTERVAL_S, lambda: target_if_any(ask, system))
        scene = system, state, nodes, target
        course = self.pictures.put("trajectory", scene, lambda: draw_trajectory(*scene))
        craft = self._craft(shape)
        return VehiclePanel(craft=craft, stages=state.stages, flight=flight, biome=state.biome, trajectory=course)

    def _craft(self, shape: ShapeReply) -> CraftPictures | None:
        if not shape.parts:
            return None
        return CraftPictures(
            name=shape.name,
            built=shape.built,
            total=len(shape.parts),
            picture=self.pictures.put("craft", shape, lambda: draw_craft(shape)),
            inset=self.pictures.put("inset", shape, lambda: craft_inset(shape)),
        )

    def _ask(self, bridge: Bridge, command: Command[ReplyT], cause: object, age_s: float) -> ReplyT:
        return self._kept(command.declaration.name, cause, age_s, lambda: bridge.call(command, _deadline()))

    def _kept(self, name: str, cause: object, age_s: float, read: Callable[[], Value]) -> Value:
        reading = self._readings.get(name)
        if reading is None or reading.cause != cause or time.monotonic() - reading.taken >= age_s:
            fresh = read()
            reading = self._readings[name] = _Reading(cause, time.monotonic(), fresh)
        value: Value = reading.value
        return value


def _deadline() -> float:
    return time.monotonic() + PATIENCE_S
