"""The mission that flies: a server's own, or another's that it may take over."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.journal.journal import Journal
from server.journal.rows import MissionState
from server.mission.lapse import after_lapse
from server.mission.lease import LeasedMission, MissionLease, read_lease
from server.mission.link import command_deadline
from server.mission.record import MissionRecord
from server.mission.reports import ANOTHER_SERVER, MissionBrief, brief_of
from server.wire.status import BridgeStatus

if TYPE_CHECKING:
    from server.mission.sequencer import Sequencer

LONGEST_ID_QUOTED = 32

ENDED_STATES: tuple[MissionState, ...] = ("succeeded", "failed", "cancelled")


class Custody:
    def __init__(self, after_rest: Callable[[MissionLease, Journal], None]) -> None:
        """`after_rest` is called when a mission's thread has nothing more to fly."""
        self.directing = threading.Lock()  # Held by whatever sets a mission going.
        self.lease: MissionLease | None = None
        self.sequencer: Sequencer | None = None
        self._after_rest = after_rest
        self._flown: set[str] = set()  # The ids of the missions that it has held the lease of.

    def own_mission(self) -> MissionRecord | None:
        """The last that this server flew, unless another has taken it over."""
        lease = self.lease
        return lease.record if lease and not lease.is_handed_over else None

    def open_mission(self) -> MissionRecord | None:
        """Its own, while it flies or waits for a decision."""
        record = self.own_mission()
        return record if record and record.is_flying else None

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
        is_own = own is not None and saved is not None and saved.mission_id in self._flown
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

    def running_id(self, status: BridgeStatus) -> str | None:
        """Of the mission that a change of scene would interrupt, whichever server flies it."""
        brief = self.brief(status)
        return brief.mission_id if brief and brief.state == "running" else None

    def review(self, bridge: Bridge) -> None:
        """Brings an open mission of its own up to what has become of the game."""
        lease = self.lease
        sequencer = self.sequencer
        if lease is None or sequencer is None or self.open_mission() is None:
            return
        if lease.bridge is not bridge:
            sequencer.close()
            lease.leave_for(bridge)
        elif lease.record.decision:
            lease.renew()
            sequencer.review()

    def take_charge(
        self, bridge: Bridge, journal: Journal, action: str, revision: int | None, has_checkpoint: bool = False
    ) -> MissionLease:
        """Refuses before it takes anything."""
        self.review(bridge)
        if self.lease and self.open_mission():
            self.lease.renew()
        status = bridge.read_status(command_deadline())
        foreign = self._foreign_lease(bridge, status)
        record = foreign.record if foreign else self.last_mission(journal, status)
        require_current(_as_it_is_now(foreign, bridge) if foreign else record, revision)
        if foreign and not _may_take_over(foreign, action):
            text = f"Mission {record.mission_id} is another server's."
            raise RefusalError("mission_owned", text, "Take it over first, with action resume.")
        if (action in ("retry", "skip") or has_checkpoint) and not record.decision:
            raise RefusalError("no_decision", "The mission is running, and needs no decision.", "Wait, or cancel it.")
        if self.lease and not foreign:
            return self.lease
        if self.sequencer:
            self.sequencer.close()
        return self.hold(bridge, journal, record, is_new=False)

    def hold(self, bridge: Bridge, journal: Journal, record: MissionRecord, *, is_new: bool) -> MissionLease:
        lease = MissionLease(bridge, journal, record, is_new=is_new)
        lease.tell_of_rest = partial(self._after_rest, lease, journal)
        self.lease = lease
        self._flown.add(lease.record.mission_id)
        return lease

    def _foreign_lease(self, bridge: Bridge, status: BridgeStatus) -> LeasedMission | None:
        return None if self.open_mission() else read_lease(bridge, status)


def ended_mission(journal: Journal, status: BridgeStatus, mission_id: str) -> MissionRecord:
    """For an id that is not an open mission's."""
    saved = journal.campaign(status).mission(mission_id)
    if saved is None or saved.state not in ENDED_STATES:
        text = f"This game has no mission {mission_id[:LONGEST_ID_QUOTED]!r}."
        raise RefusalError("unknown_mission", text, "ksp_status lists those that are open, and ksp_journal the rest.")
    return MissionRecord.from_journal(saved)


def require_current(record: MissionRecord, revision: int | None) -> None:
    if not record.is_open:
        text = f"The mission has ended ({record.state})."
        raise RefusalError("mission_ended", text, "Read it with ksp_mission_wait.")
    if revision is not None and revision != record.revision:
        text = f"The mission is at revision {record.revision}, not {revision}: it has changed since you read it."
        raise RefusalError("stale_revision", text, "Read it again with ksp_mission_wait, then decide.")


def _as_it_is_now(mission: LeasedMission, bridge: Bridge) -> MissionRecord:
    if not mission.has_lapsed:
        return mission.record
    now = bridge.telemetry(command_deadline(), include_events=False, sections=["flight"])
    return after_lapse(lambda command: bridge.call(command, command_deadline()), mission.record, now)


def _may_take_over(mission: LeasedMission, action: str) -> bool:
    """With `resume`, always. Once its owner has gone, also to cancel it or to answer its decision."""
    if action == "resume":
        return True
    return mission.has_lapsed and (action == "cancel" or mission.record.decision is not None)
