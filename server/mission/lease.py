"""Holds a mission's lease, and writes each change of its record: to Core first, then to the journal.

Core's copy rules. A server that takes over brings the journal up to it, so a kill between the two loses nothing.
"""

import atexit
import json
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.bridge.errors import BridgeError
from server.journal.documents import GivenStep
from server.journal.journal import Journal
from server.journal.rows import MissionState
from server.mission.journalling import write_journal
from server.mission.link import ClosedError, command_deadline
from server.mission.record import MissionRecord
from server.wire.agenda import Appointment, ParkMission
from server.wire.fields import Document
from server.wire.game import AcquireLease, ReadLease, ReleaseLease, RenewLease
from server.wire.status import BridgeStatus

# Wall seconds. Core lets a lease lapse after 15.
RENEWAL_S = 3.0

# Wall seconds for which a game that does not answer may delay an exit. The bridge's client keeps two of them for the
# answer, so Core has one in which to take the command.
PARTING_S = 3.0

# Wall seconds for which it may delay a look at another server's mission.
READING_S = 10.0

# Bytes. Of the 256 KiB that Core keeps, the rest is for the evidence.
LONGEST_STEPS = 160_000

RESTARTED = RefusalError(
    "outcome_unknown",
    "The game was restarted, so the outcome of the step is unknown.",
    "Read ksp_status and ksp_flight_state, then start a mission with the steps that are left.",
)


@dataclass(frozen=True)
class LeasedMission:
    """A mission as Core keeps it."""

    record: MissionRecord
    has_lapsed: bool


class MissionLease:
    def __init__(self, bridge: Bridge, journal: Journal, record: MissionRecord, *, is_new: bool) -> None:
        """For a mission that is open it takes the lease, whoever has it. For a new one it needs it free."""
        self.bridge = bridge
        self.is_handed_over = False  # To another server, or to Core's agenda.
        self.tell_of_rest: Callable[[], None] = lambda: None  # Called when its thread has nothing more to fly.
        self._lock = threading.RLock()
        self._has_ended = threading.Event()
        status = bridge.read_status(command_deadline())
        self._run_id = status.run_id
        self._campaign = journal.campaign(status)
        in_core = _acquire(bridge, take_over=not is_new)
        if is_new:
            mission_id = self._campaign.begin_mission(record.entries, self._run_id).mission_id
            self.record = replace(record, mission_id=mission_id, campaign=self._campaign.name)
            self._send()
        else:
            # As it is now, since its owner may have gone on while this call was on its way.
            self.record = MissionRecord.from_stored(in_core) if in_core else record
            self._campaign = replace(self._campaign, name=self.record.campaign)
        self._write_journal("taken over")
        threading.Thread(target=self._keep_renewing, daemon=True).start()
        atexit.register(self._let_lapse)

    def note_phase(self, phase: str) -> None:
        with self._lock:
            self.record = replace(self.record, phase=phase)

    def note_spent(self, delta_v: float) -> None:
        with self._lock:
            self.record = replace(self.record, spent=delta_v)

    def keep(self, record: MissionRecord, reason: str = "") -> None:
        """`reason` is why steps were undone, or how a decision was answered. Raises ClosedError if it is too late."""
        with self._lock:
            self._require_held()
            self.record = record
            if record.is_open:
                self._send()
                self._require_held()
            self._write_journal(reason)
            if not record.is_open:
                self._release()

    def change(self, change: Callable[[MissionRecord], MissionRecord]) -> None:
        """With no other change between the reading and the keeping."""
        with self._lock:
            self.keep(change(self.record))

    def park(self, change: Callable[[MissionRecord], tuple[MissionRecord, Appointment]], reason: str) -> None:
        """Core takes the record and frees the lease in one step. It keeps it as it will be when it is woken."""
        with self._lock:
            self._require_held()
            record, appointment = change(self.record)
            self.bridge.call(ParkMission(appointment=appointment, record=record.to_stored()), command_deadline())
            self.record = replace(record, state="parked", phase="parked")
            self._has_ended.set()
            self._write_journal(reason)
            self.is_handed_over = True

    def end(self, state: MissionState, error: RefusalError | None = None) -> None:
        with self._lock, suppress(ClosedError):
            self.keep(self.record.ended(state, error))

    def renew(self) -> None:
        """It thereby finds out whether the mission is still this server's."""
        with self._lock:
            if not self._has_ended.is_set():
                self._send()

    def leave_for(self, restarted: Bridge) -> None:
        """If the new run of the game has opened the mission again, it is taken over there as any other's would be."""
        with self._lock:
            with suppress(BridgeError):
                self.is_handed_over = self._is_reopened_in(restarted.read_status(command_deadline()))
            if self.is_handed_over:
                self._has_ended.set()
            else:
                self.end("failed", RESTARTED)

    def _is_reopened_in(self, status: BridgeStatus) -> bool:
        return status.mission_lease is not None and status.mission_lease.mission_id == self.record.mission_id

    def _require_held(self) -> None:
        if self._has_ended.is_set():
            raise ClosedError

    def _send(self) -> None:
        """A game that does not answer gets the record with the next renewal."""
        renewal = RenewLease(mission_id=self.record.mission_id, record=self.record.to_stored())
        try:
            self.bridge.call(renewal, command_deadline())
        except BridgeError as error:
            if error.code in ("lease_lost", "game_restarted"):
                self._give_up()

    def _give_up(self) -> None:
        """In the same run of the game, another server has the mission. A new run has it only if it was saved."""
        with suppress(BridgeError):
            status = self.bridge.read_status(command_deadline())
            self.is_handed_over = status.run_id == self._run_id or self._is_reopened_in(status)
            if not self.is_handed_over:
                self.record = self.record.ended("failed", RESTARTED)
                self._write_journal("")
            self._has_ended.set()

    def _release(self) -> None:
        self._has_ended.set()
        with suppress(BridgeError):
            self.bridge.call(ReleaseLease(), command_deadline())

    def _let_lapse(self) -> None:
        """As the server exits, so that the next one need not wait to answer a decision."""
        if not self._has_ended.is_set():
            self._has_ended.set()
            with suppress(BridgeError):
                self.bridge.call(RenewLease(ttl_s=0), time.monotonic() + PARTING_S)

    def _keep_renewing(self) -> None:
        while not self._has_ended.wait(RENEWAL_S):
            self.renew()

    def _write_journal(self, reason: str) -> None:
        write_journal(self._campaign, self._run_id, self.record, reason)


def _acquire(bridge: Bridge, take_over: bool) -> Document | None:
    """Returns the record that Core holds. Core decides between two servers that start at once."""
    try:
        return bridge.call(AcquireLease(take_over=take_over), command_deadline()).record
    except BridgeError as error:
        if error.code != "mission_owned":
            raise
        text = "Another server has just started a mission, and one flies at a time."
        raise RefusalError("mission_running", text, "Nothing was started. Read it with ksp_mission_wait.") from None


def require_room(entries: Sequence[GivenStep]) -> None:
    stored = json.dumps([each.to_json() for each in entries], separators=(",", ":"))
    if len(stored) > LONGEST_STEPS:
        text = f"The steps are longer than the limit of {LONGEST_STEPS:,} bytes."
        raise RefusalError("too_large", text, "Save the craft with ksp_editor_save, and give launch its name.")


def read_lease(bridge: Bridge, status: BridgeStatus) -> LeasedMission | None:
    if status.mission_lease is None:
        return None
    reply = bridge.call(ReadLease(), time.monotonic() + READING_S)
    if not (reply.lease and reply.record):
        return None
    return LeasedMission(MissionRecord.from_stored(reply.record), reply.lease.state == "lapsed")
