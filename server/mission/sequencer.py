"""Flies a mission's steps, from a start or an answer to its end or its next decision, on a thread of its own."""

import logging
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.mission.boarding import bring_in_for_step
from server.mission.crew import account_for_step, left_adrift, newly_falling, warnings_of_crew_left
from server.mission.ending import CHOOSING_VESSEL, why_it_failed
from server.mission.halting import Halting
from server.mission.interruptions import WENT_BACK, interrupted
from server.mission.lease import MissionLease
from server.mission.link import ClosedError, Link
from server.mission.making_way import park, wake
from server.mission.monitor import RESUME
from server.mission.parking import ParkError
from server.mission.pilot import Pilot
from server.mission.record import parsed
from server.mission.science import tending_science
from server.mission.signal import fly_in_touch
from server.mission.steps import fly_step
from server.mission.timeline import SAME_MOMENT, has_loaded
from server.wire.missions import CallCrew

# The kinds of step in the middle of which the vessel changes.
CHANGING_VESSEL = ("dock", "undock", "release", "recover")


class Sequencer:
    def __init__(self, lease: MissionLease, pilot: Pilot) -> None:
        self.pilot = pilot
        self.has_stopped = threading.Event()
        self._lease = lease
        self._link = pilot.link
        self._halting = Halting(lease, pilot)
        self.review = self._halting.review
        pilot.note_phase = lease.note_phase
        pilot.turns.is_taking_turns = True
        pilot.turns.parks = lease.record.parks
        pilot.keep_aim = lambda aim: lease.change(lambda record: replace(record, aim=aim))
        pilot.keep_stock = lambda stock: lease.change(lambda record: replace(record, stock=stock))

    @staticmethod
    def with_new_pilot(lease: MissionLease) -> "Sequencer":
        record = lease.record
        return Sequencer(lease, Pilot(Link(lease.bridge), lease.note_phase, len(record.entries), record.is_forced))

    def begin(self, prelude: Callable[[], None]) -> None:
        """Runs the prelude and then the steps. Returns once it has its place among the waits, so none passes unseen."""
        has_begun = threading.Event()
        threading.Thread(target=self._run, args=(prelude, has_begun), daemon=True).start()
        has_begun.wait()

    def close(self) -> None:
        self._link.close()

    def go_on(self, *, is_undisturbed: bool = False) -> None:
        """The prelude after a decision. `is_undisturbed`: any change of vessel has been the step's own."""
        pilot = self.pilot
        pilot.recall(self._lease.record)
        pilot.await_ready()
        self._return_to_vessel(unless=CHOOSING_VESSEL + CHANGING_VESSEL if is_undisturbed else CHOOSING_VESSEL)
        has_guidance = pilot.continue_guidance()
        pilot.act(RESUME)
        if has_guidance:
            pilot.finish_inherited()

    def go_back(self, checkpoint: str) -> None:
        """The start of a prelude, while the game loads one of the mission's checkpoints."""
        record = self._lease.record
        self.pilot.await_ready()
        restored = record.back_at(record.checkpoints()[checkpoint] + 1)
        self._lease.keep(restored.halted_at(self.pilot.place()), f"restored {checkpoint}")

    def take_over(self) -> None:
        """The prelude in the middle of a step that another server began."""
        pilot = self.pilot
        record = self._lease.record
        pilot.recall(record)
        pilot.await_ready()
        if has_loaded(pilot.call, record) or pilot.look().ut < record.places[-1].ut - SAME_MOMENT:
            raise interrupted(WENT_BACK)
        pilot.continue_guidance()
        pilot.act(RESUME)
        pilot.finish_inherited()
        self._return_to_vessel(unless=CHOOSING_VESSEL + CHANGING_VESSEL)

    def wake(self, due_ut: float, overrides_stop: bool) -> None:
        """The prelude of a mission that was parked."""
        wake(self._lease, self.pilot, due_ut, overrides_stop=overrides_stop)

    def _run(self, prelude: Callable[[], None], has_begun: threading.Event) -> None:
        with self._link.flying(), suppress(ClosedError):
            has_begun.set()
            try:
                self._fly_or_park(prelude)
            except ClosedError:
                raise
            except Exception as fault:
                self._halting.halt(_as_refusal(fault))
        self.has_stopped.set()
        self._halting.await_game()
        self._lease.tell_of_rest()

    def _fly_or_park(self, prelude: Callable[[], None]) -> None:
        try:
            prelude()
            self._fly()
        except ParkError as order:
            park(self._lease, self.pilot, order)

    def _fly(self) -> None:
        lease, pilot = self._lease, self.pilot
        while lease.record.kind:
            self._bring_back()
            self._count_crew()
            self._stop_for_crew_adrift()
            record = lease.record
            step, *later = parsed(record.entries[record.index :])
            pilot.recall(record)
            with tending_science(pilot, step, later):
                fly = partial(fly_step, step, pilot, later)
                evidence = fly_in_touch(pilot, fly, lambda: pilot.recall(lease.record))
            lease.change(pilot.completing(evidence, account_for_step(pilot.act, record)))
        self._bring_back()
        error = why_it_failed(pilot.act, lease.record)
        if left := warnings_of_crew_left(pilot.act, lease.record):
            lease.change(lambda record: replace(record, warnings=(*record.warnings, *left)))
        lease.end("failed" if error else "succeeded", error)

    def _bring_back(self) -> None:
        if place := bring_in_for_step(self.pilot, self._lease.record):
            self._lease.change(lambda latest: latest.back_aboard(place))

    def _count_crew(self) -> None:
        """Those aboard set out with the present step, unless it begins by leaving them."""
        record = self._lease.record
        if record.kind in CHOOSING_VESSEL or record.last_seen.vessel_id is None:
            return
        if aboard := self.pilot.act(CallCrew()).aboard:
            self._lease.change(lambda latest: latest.setting_out_with(aboard))

    def _stop_for_crew_adrift(self) -> None:
        """Once for each, while there may be time to save them. A step that switches vessels may be doing just that."""
        record = self._lease.record
        if record.kind != "switch" and (names := newly_falling(self.pilot.act, record)):
            self._lease.change(lambda latest: replace(latest, adrift=(*latest.adrift, *names)))
            raise left_adrift(names, "Replace the steps: switch to it, and bring it down. Resume leaves it to fall.")

    def _return_to_vessel(self, unless: Collection[str]) -> None:
        """To the one that the present step began with, unless the step is of those kinds."""
        record = self._lease.record
        vessel_id = record.places[-1].vessel_id
        if vessel_id is None or record.kind is None or record.kind in unless:
            return
        now = self.pilot.place()
        # A kerbal outside is brought back, or goes on, and may be in mid-air.
        if now.vessel_id == vessel_id or now.is_outside or record.places[-1].is_outside or record.kind == "board":
            return
        try:
            self.pilot.switch_to(vessel_id)
        except BridgeError as error:
            text = f"The mission's vessel is not the active one, and cannot be flown: {error.message}"
            raise RefusalError("wrong_vessel", text, "Restore a checkpoint, or replace the steps.") from None


def _as_refusal(fault: Exception) -> RefusalError:
    """Logs a fault that is the server's own."""
    if isinstance(fault, RefusalError):
        return fault
    if isinstance(fault, BridgeError):
        return RefusalError(fault.code, fault.message, fault.hint)
    logging.error("A mission failed", exc_info=fault)
    hint = "Read the state before you go on. If it recurs, report it with the server's log."
    return RefusalError("internal_error", f"A fault in the server: {fault!r}.", hint)
