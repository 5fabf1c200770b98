"""Keeps a server's missions: one at a time, its own or one that it takes over."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.journal.documents import GivenStep
from server.journal.journal import Journal
from server.journal.rows import MissionState
from server.mission.lapse import after_lapse
from server.mission.lease import LeasedMission, MissionLease, read_lease, require_room
from server.mission.link import Link, command_deadline
from server.mission.record import MissionRecord, parsed
from server.mission.reports import ANOTHER_SERVER, MissionBrief, UnderWay, brief_of
from server.wire.game import ResumeGame
from server.wire.record import Record
from server.wire.status import BridgeStatus

if TYPE_CHECKING:
    from server.mission.answers import Answer
    from server.mission.sequencer import Sequencer

REMEMBERED_REQUESTS = 64

ENDED_STATES: tuple[MissionState, ...] = ("succeeded", "failed", "cancelled")


class Executive:
    """What flies is imported on first use, so that a call that only looks at a mission does not load the planners."""

    def __init__(self) -> None:
        self._directing = threading.Lock()
        self._lease: MissionLease | None = None
        self._sequencer: Sequencer | None = None
        self._starts: dict[str, UnderWay] = {}  # By request_id, the oldest first.

    def own_mission(self) -> MissionRecord | None:
        """The last that this server flew, unless another has taken it over."""
        lease = self._lease
        return lease.record if lease and not lease.is_handed_over else None

    def open_mission(self) -> MissionRecord | None:
        record = self.own_mission()
        return record if record and record.is_open else None

    def foreign_mission(self, bridge: Bridge, status: BridgeStatus) -> MissionRecord | None:
        """One that is open, and not this server's."""
        leased = self._foreign_lease(bridge, status)
        return _as_it_is_now(leased, bridge) if leased else None

    def last_mission(self, journal: Journal, status: BridgeStatus) -> MissionRecord:
        """Its own, unless that has ended and another server has since flown one to its end."""
        own = self.own_mission()
        if own and own.is_open:
            return own
        saved = journal.campaign(status).latest_mission(status.run_id)
        is_own = own is not None and saved is not None and saved.mission_id == own.mission_id
        if saved and saved.state in ENDED_STATES and not is_own:
            return MissionRecord.from_journal(saved)
        if own is None:
            raise RefusalError("no_mission", "No mission has been started.", "Start one with ksp_mission_start.")
        return own

    def brief(self, status: BridgeStatus) -> MissionBrief | None:
        """Of any open mission. It sends no command, so it answers while the game loads."""
        record = self.open_mission()
        if record:
            return brief_of(record)
        lease = status.mission_lease
        if lease is None:
            return None
        state: MissionState = "needs_decision" if lease.state == "lapsed" else "running"
        return MissionBrief(mission_id=lease.mission_id, state=state, owner=ANOTHER_SERVER)

    def review(self, bridge: Bridge) -> None:
        """Brings an open mission of its own up to what has become of the game."""
        lease = self._lease
        sequencer = self._sequencer
        if lease is None or sequencer is None or self.open_mission() is None:
            return
        if lease.bridge is not bridge:
            sequencer.close()
            lease.leave_for(bridge)
        elif lease.record.decision:
            lease.renew()
            sequencer.review()

    def start(
        self,
        bridge: Bridge,
        journal: Journal,
        entries: Sequence[GivenStep],
        *,
        force: bool,
        gathers_science: bool = False,
        request_id: str | None,
        raise_if_withdrawn: Callable[[], None],
    ) -> UnderWay:
        """Checks the whole list, and changes nothing unless it passes. The entries' fields have been checked."""
        from server.mission.check import check_ahead, summary_of
        from server.mission.pilot import Pilot
        from server.mission.sequencer import Sequencer

        with self._directing:
            if request_id is not None and request_id in self._starts:
                return self._starts[request_id]
            require_room(entries)
            self._require_none_open(bridge)
            pilot = Pilot(Link(bridge), lambda _: None, len(entries), force)
            pilot.gathers_science = gathers_science
            verdict = check_ahead(pilot, parsed(entries))
            # The check takes time, in which the caller may give up or another server may start a mission.
            raise_if_withdrawn()
            self._require_none_open(bridge)

            record = MissionRecord("", entries, places=[pilot.place()], costs=verdict.costs, is_forced=force)
            lease = MissionLease(bridge, journal, replace(record, gathers_science=gathers_science), is_new=True)
            self._sequencer = Sequencer(lease, pilot)
            self._lease = lease
            self._sequencer.begin(pilot.end_pause)
            brief = MissionBrief(mission_id=lease.record.mission_id, state="running")
            started = UnderWay(brief=brief, outcome=summary_of(verdict))
            if request_id is not None:
                self._remember(request_id, started)
            return started

    def cancel(self, bridge: Bridge, journal: Journal, revision: int | None) -> MissionRecord:
        """The mission sends nothing after this. What guidance is doing is the caller's to stop."""
        held_before = self._lease
        lease = self._take_charge(bridge, journal, "cancel", revision)
        if self._sequencer:
            self._sequencer.close()
        if self._sequencer and lease is held_before and not lease.record.decision:
            lease.note_spent(self._sequencer.pilot.delta_v)
        lease.end("cancelled")
        return lease.record

    def direct(self, bridge: Bridge, journal: Journal, answer: "Answer", revision: int | None) -> UnderWay:
        """Every action of `ksp_mission_control` but `cancel`."""
        from server.mission.answers import answer_decision, replace_later_steps
        from server.mission.sequencer import Sequencer

        with self._directing:
            held_before = self._lease
            lease = self._take_charge(bridge, journal, answer.action, revision, answer.checkpoint is not None)
            successor = None
            if lease is not held_before:
                successor = Sequencer.with_new_pilot(lease)
                self._sequencer = successor
                if lease.record.decision:
                    successor.review()  # The game may have changed while no server looked.
                    _require_current(lease.record, revision)

            outcome: Record | None = None
            if lease.record.decision:
                earlier = self._sequencer
                self._sequencer, outcome = answer_decision(lease, answer)
                if earlier:
                    earlier.close()
            elif answer.action == "replace":
                outcome = replace_later_steps(lease, answer)
            elif successor:
                successor.begin(successor.take_over)
            else:
                bridge.call(ResumeGame(for_mission=True), command_deadline())
            if answer.action == "skip" and lease.record.loss:
                return UnderWay(brief=brief_of(lease.record), outcome=lease.record.failure)
            # It may have stopped again already. That is for the next wait to tell, with its reason.
            return UnderWay(brief=brief_of(lease.record).replace(state="running"), outcome=outcome)

    def _take_charge(
        self, bridge: Bridge, journal: Journal, action: str, revision: int | None, has_checkpoint: bool = False
    ) -> MissionLease:
        """Refuses before it takes anything."""
        self.review(bridge)
        if self._lease and self.open_mission():
            self._lease.renew()
        status = bridge.read_status(command_deadline())
        foreign = self._foreign_lease(bridge, status)
        record = foreign.record if foreign else self.last_mission(journal, status)
        _require_current(_as_it_is_now(foreign, bridge) if foreign else record, revision)
        if foreign and not _may_take_over(foreign, action):
            text = f"Mission {record.mission_id} is another server's."
            raise RefusalError("mission_owned", text, "Take it over first, with action resume.")
        if (action in ("retry", "skip") or has_checkpoint) and not record.decision:
            raise RefusalError("no_decision", "The mission is running, and needs no decision.", "Wait, or cancel it.")
        if self._lease and not foreign:
            return self._lease
        if self._sequencer:
            self._sequencer.close()
        self._lease = MissionLease(bridge, journal, record, is_new=False)
        return self._lease

    def _foreign_lease(self, bridge: Bridge, status: BridgeStatus) -> LeasedMission | None:
        return None if self.open_mission() else read_lease(bridge, status)

    def _require_none_open(self, bridge: Bridge) -> None:
        self.review(bridge)
        record = self.open_mission() or self.foreign_mission(bridge, bridge.read_status(command_deadline()))
        if record:
            doing = "waits for a decision" if record.decision else "is still running"
            raise RefusalError(
                "mission_running",
                f"Mission {record.mission_id} {doing}, and one runs at a time.",
                "Read it with ksp_mission_wait; ksp_mission_control replaces its steps, or cancels it.",
            )

    def _remember(self, request_id: str, started: UnderWay) -> None:
        self._starts[request_id] = started
        if len(self._starts) > REMEMBERED_REQUESTS:
            del self._starts[next(iter(self._starts))]


def _as_it_is_now(mission: LeasedMission, bridge: Bridge) -> MissionRecord:
    if not mission.has_lapsed:
        return mission.record
    now = bridge.telemetry(command_deadline(), include_events=False, sections=["flight"])
    return after_lapse(lambda command: bridge.call(command, command_deadline()), mission.record, now)


def _require_current(record: MissionRecord, revision: int | None) -> None:
    if not record.is_open:
        text = f"The mission has ended ({record.state})."
        raise RefusalError("mission_ended", text, "Read it with ksp_mission_wait.")
    if revision is not None and revision != record.revision:
        text = f"The mission is at revision {record.revision}, not {revision}: it has changed since you read it."
        raise RefusalError("stale_revision", text, "Read it again with ksp_mission_wait, then decide.")


def _may_take_over(mission: LeasedMission, action: str) -> bool:
    """With `resume`, always. Once its owner has gone, also to cancel it or to answer its decision."""
    if action == "resume":
        return True
    return mission.has_lapsed and (action == "cancel" or mission.record.decision is not None)
