"""A mission's commands and waits. Each reads the events first, and fails if the game has changed under it."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.bridge.records import Event, Telemetry
from server.mission.evidence import ContractsEnded
from server.mission.interruptions import GO_ON, SCENE_CHANGED, StopPressedError, change_in, interrupted, vessel_lost
from server.mission.link import Link
from server.mission.tally import ScienceTally
from server.wire import events
from server.wire.command import Command, EventData, ReplyT
from server.wire.controls import SetWarp
from server.wire.flight import FlightStateReply, ReadFlightState
from server.wire.game import EnterSpaceCenter, ResumeGame, Scene
from server.wire.limits import FRAMES_PER_SECOND
from server.wire.vessels import SwitchVessel

# Wall seconds for a scene to load, in a game with many mods.
LOADING_LIMIT_S = 600.0

# Game seconds for parts to come off rails before they are worked, and to come apart after.
SETTLING = 1.0

# Game seconds within which a warp has as good as arrived.
LAST_MOMENT = 3.0

RESUME = ResumeGame(for_mission=True)

EventT = TypeVar("EventT", bound=EventData)


class DeltaVMeter:
    """Adds up what a step spends from each vessel's own counter, whichever vessels it flies."""

    def __init__(self, vessel_id: str | None = None, counter: float = 0.0, spent: float = 0.0) -> None:
        self.spent = spent
        self._vessel_id = vessel_id
        self._counter = counter
        self._is_behind = True  # The step may have spent Δv before the first reading.

    def take_in(self, now: Telemetry) -> None:
        # Only at events, since the readings between them fall by the wall clock, and a seed's result must repeat.
        if now.events or self._is_behind:
            self.catch_up(now)

    def catch_up(self, now: Telemetry) -> None:
        if now.flight:
            self._count(now.flight.vessel_id, now.flight.delta_v_spent)
            self._is_behind = False
            return
        for event in now.events:
            if isinstance(event.data, events.VesselLostEvent):
                self._count(self._vessel_id, event.data.delta_v_spent)

    def _count(self, vessel_id: str | None, counter: float) -> None:
        if vessel_id == self._vessel_id:
            self.spent += max(0.0, counter - self._counter)
        self._vessel_id = vessel_id
        self._counter = counter


class Monitor:
    def __init__(self, link: Link, note_phase: Callable[[str], None]) -> None:
        self.link = link
        self.note_phase = note_phase
        self.call = link.call
        self.meter = DeltaVMeter()
        self.contracts_ended = ContractsEnded()  # Since the last step ended.
        self.science = ScienceTally()  # Of the present step.
        self.parts_lost = 0  # In the present step.
        self._is_changing = False
        self._is_called = False  # An event has come at which it may have to make way for another mission.

    @property
    def delta_v(self) -> float:
        """What the present step has spent."""
        return self.meter.spent

    def look(self) -> Telemetry:
        now = self.link.read()
        self._take_in(now)
        return now

    def act(self, command: Command[ReplyT], request_id: str | None = None) -> ReplyT:
        """A command, sent only if the vessel is still the mission's. It waits out the player's pause."""
        while True:
            self.look()
            try:
                return self.call(command, request_id)
            except BridgeError as error:
                if error.code == "scene_not_ready" and not self._is_changing:
                    raise interrupted(SCENE_CHANGED) from None
                if error.code == "mission_due":
                    self._answer_call(is_held=True)
                    continue
                if error.code != "game_paused":
                    raise
            self._until(lambda now: now.paused_by is None)

    def state(self) -> FlightStateReply:
        return self.act(ReadFlightState())

    def end_pause(self) -> None:
        """The player's is left for the player to end."""
        now = self.look()
        if now.stopped or now.paused_by not in (None, "player"):
            self.act(RESUME)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Inside it, a change of scene or vessel is the mission's own."""
        self.look()
        with self._allowing_changes():
            yield
            self.look()

    def enter_space_center(self) -> None:
        self.act(EnterSpaceCenter())
        self.await_scene("SPACECENTER")

    def switch_to(self, vessel: str) -> None:
        with self.changing():
            if self.look().scene == "EDITOR":
                self.enter_space_center()
            self.act(RESUME)
            self.act(SwitchVessel(vessel=vessel))
            self.await_scene("FLIGHT")
            self.pause(SETTLING)

    def pause(self, seconds: float) -> None:
        now = self.look()
        frames = math.ceil(round(seconds * FRAMES_PER_SECOND, 3))
        if frames > 0:
            self.note_phase("waiting")
            end = now.frame + frames
            # An aircraft spends Δv as it waits, with no event to tell of that.
            self.meter.catch_up(self._until(lambda later: later.frame >= end, end))

    def warp_to(self, ut: float) -> None:
        self.note_phase("warping")
        end = self.await_event(self.act(SetWarp(to_ut=ut)).event_cursor, events.WarpFinishedEvent)
        # In very low gravity a vessel may hop as it comes off rails, which ends the warp a moment early.
        if not end.arrived and self.look().ut < ut - LAST_MOMENT:
            raise RefusalError("interrupted", f"The warp ended early: {end.reason}.", GO_ON)

    def finish_build(self) -> None:
        self._until(lambda now: not (now.editor and now.editor.job and now.editor.job.state == "running"))

    def await_event(self, cursor: int, *kinds: type[EventT]) -> EventT:
        """The first of these after the cursor."""
        found: list[EventT] = []

        def has_come(now: Telemetry) -> bool:
            later = (event.data for event in now.events if event.cursor > cursor)
            found.extend(data for data in later if isinstance(data, kinds))
            return bool(found)

        self._until(has_come)
        return found[0]

    def await_ready(self) -> Telemetry:
        limit = time.monotonic() + LOADING_LIMIT_S
        with self._allowing_changes():
            return self._until(lambda now: now.ready or time.monotonic() > limit)

    def await_scene(self, scene: Scene) -> None:
        self.note_phase("loading")
        now = self.await_ready()
        if now.scene != scene or not now.ready:
            raise RefusalError("scene_failed", f"The game did not come to {scene}: it is in {now.scene}.", GO_ON)

    @contextmanager
    def _allowing_changes(self) -> Iterator[None]:
        was_changing = self._is_changing
        self._is_changing = True
        try:
            yield
        finally:
            self._is_changing = was_changing

    def _until(self, is_over: Callable[[Telemetry], bool], frame: int | None = None) -> Telemetry:
        has_ended = False

        def look(now: Telemetry) -> bool:
            nonlocal has_ended
            self._take_in(now)
            has_ended = is_over(now)
            return has_ended or (now.ready and (self._is_called or now.paused_by == "mission_due"))

        while True:
            now = self.link.until(look, frame)
            if has_ended:
                return now
            self._is_called = False
            self._answer_call(is_held=now.paused_by == "mission_due")

    def _answer_call(self, is_held: bool) -> None:
        """Another mission is due. It either makes way, or leaves the clock running."""
        if is_held:
            raise RefusalError("mission_due", "A parked mission is due.", "Fly it with ksp_mission_wait.")

    def _is_anyone_due(self) -> bool:
        return False

    def _take_in(self, now: Telemetry) -> None:
        self.meter.take_in(now)
        for event in now.events:
            self.science.take_in(event.data)
            self._heed(event, now)

    def _heed(self, event: Event, now: Telemetry) -> None:
        match event.data:
            case events.PhaseChangedEvent(phase=phase):
                self.note_phase(phase)
                self._is_called |= self._is_anyone_due()
            case events.MissionDueEvent() | events.ParkRequestedEvent():
                self._is_called = True
            case events.PartLostEvent(lost=lost):
                self.parts_lost += lost
            case events.VesselLostEvent() as contact:
                raise vessel_lost(contact)
            case events.ContractCompletedEvent() | events.ContractFailedEvent() as news:
                self.contracts_ended = self.contracts_ended.after(news)
            case events.StopRequestedEvent():
                raise StopPressedError
            case events.GamePausedEvent(by="lease") if not now.stopped:
                self.call(RESUME)  # The lease lapsed, but this server has woken.
        change = change_in(event)
        if change and not self._is_changing:
            raise interrupted(change)
