"""Keeps a server's missions: the one that flies, its own or one that it takes over, and those that are parked."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.bridge.errors import BridgeError
from server.journal.documents import GivenStep
from server.journal.journal import Journal
from server.journal.rows import MissionState
from server.mission.agenda import ROOM_FOR_A_TURN, ParkedMission, is_to_fly_on, next_turn, parked_as
from server.mission.lapse import after_lapse
from server.mission.lease import LeasedMission, MissionLease, read_lease, require_room
from server.mission.link import Link, command_deadline
from server.mission.record import MissionRecord, parsed
from server.mission.reports import ANOTHER_SERVER, MissionBrief, UnderWay, brief_of
from server.wire.agenda import AskToPark, PostponeMission, WakeMission
from server.wire.game import ResumeGame
from server.wire.record import Record
from server.wire.status import BridgeStatus

if TYPE_CHECKING:
    from server.mission.answers import Answer
    from server.mission.sequencer import Sequencer

REMEMBERED_REQUESTS = 64

# Wall seconds for which the action `park` waits for a mission in a long wait to leave its vessel.
PARKING_PATIENCE_S = 20.0

LONGEST_ID_QUOTED = 32

ENDED_STATES: tuple[MissionState, ...] = ("succeeded", "failed", "cancelled")


class Executive:
    """What flies is imported on first use, so that a call that only looks at a mission does not load the planners."""

    def __init__(self) -> None:
        self._directing = threading.Lock()
        self._lease: MissionLease | None = None
        self._sequencer: Sequencer | None = None
        self._starts: dict[str, UnderWay] = {}  # By request_id, the oldest first.
        self._flown: set[str] = set()  # The ids of the missions that it has held the lease of.
        self._told: MissionLease | None = None  # The last whose end or parking a client has been told of.
        self._untold: list[MissionRecord] = []  # Those that ended, and had another fly on before a wait saw it.
        self._woken_until = 0.0  # When the mission that flies is due, if it was parked.

    def own_mission(self) -> MissionRecord | None:
        """The last that this server flew, unless another has taken it over."""
        lease = self._lease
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
        park: bool = False,
        request_id: str | None,
        raise_if_withdrawn: Callable[[], None],
    ) -> UnderWay:
        """Checks the whole list, and changes nothing unless it passes. The entries' fields have been checked."""
        from server.mission.check import check_ahead, summary_of
        from server.mission.pilot import Pilot
        from server.mission.sequencer import Sequencer
        from server.mission.sharing import owners_in, require_none_due, require_own_vessels

        with self._directing:
            if request_id is not None and request_id in self._starts:
                return self._starts[request_id]
            require_room(entries)
            draft = MissionRecord("", entries, is_forced=force, gathers_science=gathers_science, parks=park)
            self.review(bridge)
            if self._may_queue(bridge, draft):
                return self._remember(request_id, self._queue(bridge, journal, draft, raise_if_withdrawn))
            self._require_none_open(bridge)
            pilot = Pilot(Link(bridge), lambda _: None, len(entries), force)
            pilot.gathers_science = gathers_science
            status = pilot.link.status()
            require_none_due(status)
            require_own_vessels(pilot, parsed(entries), owners_in(status))
            verdict = check_ahead(pilot, parsed(entries))
            # The check takes time, in which the caller may give up or another server may start a mission.
            raise_if_withdrawn()
            self._require_none_open(bridge)

            record = replace(draft, places=[pilot.place()], costs=verdict.costs)
            lease = self._hold(bridge, journal, record, is_new=True)
            self._sequencer = Sequencer(lease, pilot)
            self._sequencer.begin(pilot.end_pause)
            brief = MissionBrief(mission_id=lease.record.mission_id, state="running")
            return self._remember(request_id, UnderWay(brief=brief, outcome=summary_of(verdict)))

    def fly_next(self, bridge: Bridge, journal: Journal, *, is_asked: bool) -> None:
        """Wakes the parked mission whose turn it is, if none flies. Unasked, it leaves those told to park."""
        with self._directing:
            status = bridge.read_status(command_deadline())
            is_left_alone = status.stopped or status.paused_by == "player"
            if not is_left_alone and (is_asked or is_to_fly_on(status)):
                self._wake(bridge, journal, status, overrides_stop=False)

    def take_news(self, status: BridgeStatus, mission_id: str | None) -> MissionRecord | None:
        """Among several, once each: an end, or a parking that frees the game. Given an id, only another's failure."""
        with self._directing:
            self._keep_untold(status)
            for record in self._untold:
                if mission_id in (None, record.mission_id) or record.state == "failed":
                    self._untold.remove(record)
                    return record
            lease = self._lease
            is_parked = lease is not None and parked_as(status, lease.record.mission_id) is not None
            if lease is None or lease is self._told or not is_parked or mission_id or is_to_fly_on(status):
                return None
            self._told = lease
            return replace(lease.record, state="parked", phase="parked")

    def note_told(self, record: MissionRecord) -> None:
        if self._lease and self._lease.record is record and not record.is_flying:
            self._told = self._lease

    def parked_one_meant(
        self, bridge: Bridge, journal: Journal, action: str, mission_id: str | None
    ) -> ParkedMission | None:
        """Which mission a client means. None for the one that flies, or flew last. It does not guess among several."""
        status = bridge.read_status(command_deadline())
        flying, parked = self.brief(status), status.parked_missions
        if mission_id is None:
            last = self._lease.record.mission_id if self._lease else None
            if flying and (flying.state == "needs_decision" or action == "resume" or not (parked or self._untold)):
                return None
            if not (flying or parked):
                return None
            if flying or len(parked) > 1 or last not in (None, parked[0].mission_id):
                text = "Several missions have been open, so it is not clear which is meant."
                raise RefusalError("missing_argument", text, "Give mission_id. ksp_status lists the open_missions.")
            mission_id = parked[0].mission_id
        if parked_as(status, mission_id):
            return ParkedMission(bridge, journal, status, mission_id)
        if not (flying and flying.mission_id == mission_id):
            _require_current(ended_mission(journal, status, mission_id), None)
        return None

    def direct_parked(
        self, mission: ParkedMission, journal: Journal, answer: "Answer", revision: int | None
    ) -> UnderWay:
        """Any action of `ksp_mission_control` but `cancel`, on a mission that does not fly."""
        from server.mission.answers import replace_later_steps

        bridge, outcome = mission.bridge, None
        with self._directing:
            mission = ParkedMission(bridge, journal, bridge.read_status(command_deadline()), mission.record.mission_id)
            _require_current(mission.record, revision)
            if answer.action == "skip" or answer.checkpoint is not None:
                raise RefusalError(
                    "no_decision", "The mission is parked, and needs no decision.", "Wait, or cancel it."
                )
            if answer.action == "replace":
                outcome = replace_later_steps(mission, answer)
            elif answer.action == "retry":
                bridge.call(PostponeMission(mission_id=mission.record.mission_id), command_deadline())
            else:
                mission.change(lambda record: replace(record, parks=answer.action == "park"))
            if answer.action == "resume":
                self._wake(bridge, journal, bridge.read_status(command_deadline()), overrides_stop=True)
            flying = self.open_mission()
            is_woken = flying is not None and flying.mission_id == mission.record.mission_id
            return UnderWay(brief=brief_of(flying if flying and is_woken else mission.record), outcome=outcome)

    def cancel_parked(self, mission: ParkedMission, revision: int | None) -> MissionRecord:
        _require_current(mission.record, revision)
        mission.cancel()
        return mission.record

    def park(self, bridge: Bridge, journal: Journal, revision: int | None) -> UnderWay:
        """The mission that flies parks in each long wait from now on: at once, if it is in one."""
        with self._directing:
            lease = self._take_charge(bridge, journal, "park", revision)
            sequencer = self._sequencer
            if lease.record.decision or sequencer is None:
                text = "The mission waits for a decision, and cannot be parked."
                raise RefusalError("invalid_argument", text, "Answer that first, or cancel it.")
            lease.change(lambda record: replace(record, parks=True))
            turns, status = sequencer.pilot.turns, bridge.read_status(command_deadline())
            turns.parks, turns.is_awaited = True, False
            will_park = turns.would_park(status)
            bridge.call(AskToPark(), command_deadline())
        if will_park and sequencer.has_stopped.wait(PARKING_PATIENCE_S) and lease.record.state == "parked":
            self._told = lease
        return UnderWay(brief=brief_of(lease.record), outcome=None)

    def cancel(self, bridge: Bridge, journal: Journal, revision: int | None) -> MissionRecord:
        """The mission sends nothing after this. What guidance is doing is the caller's to stop."""
        held_before = self._lease
        lease = self._take_charge(bridge, journal, "cancel", revision)
        if self._sequencer:
            self._sequencer.close()
        if self._sequencer and lease is held_before and not lease.record.decision:
            lease.note_spent(self._sequencer.pilot.delta_v)
        lease.end("cancelled")
        self._told = lease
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
        return self._hold(bridge, journal, record, is_new=False)

    def _hold(self, bridge: Bridge, journal: Journal, record: MissionRecord, *, is_new: bool) -> MissionLease:
        lease = MissionLease(bridge, journal, record, is_new=is_new)
        lease.tell_of_rest = partial(self._after_rest, lease, journal)
        self._lease, self._woken_until = lease, 0.0
        self._flown.add(lease.record.mission_id)
        if is_new:
            self._untold.clear()
        return lease

    def _after_rest(self, lease: MissionLease, journal: Journal) -> None:
        """After a failure the game is left as it is, to be looked at or reverted."""
        if lease.record.state in ("parked", "succeeded"):
            with suppress(BridgeError, RefusalError):
                self.fly_next(lease.bridge, journal, is_asked=False)

    def _wake(self, bridge: Bridge, journal: Journal, status: BridgeStatus, *, overrides_stop: bool) -> None:
        from server.mission.sequencer import Sequencer

        if status.mission_lease or self.open_mission() or not status.parked_missions:
            return
        turn = next_turn(status.parked_missions, status.ut)
        record = ParkedMission(bridge, journal, status, turn.mission_id).record
        self._keep_untold(status)
        bridge.call(WakeMission(mission_id=turn.mission_id), command_deadline())
        sequencer = self._sequencer = Sequencer.with_new_pilot(self._hold(bridge, journal, record, is_new=False))
        self._woken_until = turn.due_ut
        sequencer.begin(partial(sequencer.wake, turn.due_ut, overrides_stop))

    def _keep_untold(self, status: BridgeStatus) -> None:
        lease = self._lease
        if status.parked_missions and lease and lease is not self._told and not lease.record.is_open:
            self._untold.append(lease.record)
            self._told = lease

    def _may_queue(self, bridge: Bridge, draft: MissionRecord) -> bool:
        """Behind its own mission. Steps that are sent a second time are taken for a slip, unless they are to park."""
        from server.mission.sharing import can_wait_its_turn

        flying, sequencer = self.open_mission(), self._sequencer
        if not (flying and sequencer) or flying.decision or not can_wait_its_turn(parsed(draft.entries)):
            return False
        if draft.parks:
            return True
        ut = bridge.read_status(command_deadline()).ut
        is_in_long_wait = sequencer.pilot.turns.is_in_long_wait(ut) or self._woken_until - ut >= ROOM_FOR_A_TURN
        return (flying.parks or is_in_long_wait) and list(flying.entries) != list(draft.entries)

    def _queue(
        self, bridge: Bridge, journal: Journal, draft: MissionRecord, raise_if_withdrawn: Callable[[], None]
    ) -> UnderWay:
        from server.mission.check import check_after, summary_of
        from server.mission.ending import CHOOSING_VESSEL
        from server.mission.pilot import Pilot
        from server.mission.sharing import owners_in, require_own_vessels

        pilot = Pilot(Link(bridge), lambda _: None, len(draft.entries), draft.is_forced)
        pilot.gathers_science = draft.gathers_science
        steps, flying = parsed(draft.entries), self.open_mission()
        with pilot.changing():
            pilot.await_ready()
            owners = owners_in(pilot.link.status())
            if flying and (vessel_id := flying.places[-1].vessel_id) and flying.kind not in CHOOSING_VESSEL:
                owners[vessel_id] = flying.mission_id
            require_own_vessels(pilot, steps, owners)
            verdict = check_after(pilot, None, 0, steps, 0)
            place = pilot.place().replace(vessel_id=None, delta_v_spent=0)
        raise_if_withdrawn()
        record = replace(draft, places=[place], costs=verdict.costs)
        record = ParkedMission.queue(bridge, journal, pilot.link.status(), record)
        self._wake(bridge, journal, pilot.link.status(), overrides_stop=False)  # The other may have ended meanwhile.
        return UnderWay(brief=MissionBrief(mission_id=record.mission_id, state="parked"), outcome=summary_of(verdict))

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
                "Read it with ksp_mission_wait; ksp_mission_control replaces its steps, parks it or cancels it. "
                "To fly both in turns, give park: true, and begin with a launch of a craft or a switch.",
            )

    def _remember(self, request_id: str | None, started: UnderWay) -> UnderWay:
        if request_id is not None:
            self._starts[request_id] = started
        if len(self._starts) > REMEMBERED_REQUESTS:
            del self._starts[next(iter(self._starts))]
        return started


def ended_mission(journal: Journal, status: BridgeStatus, mission_id: str) -> MissionRecord:
    """For an id that is not an open mission's."""
    saved = journal.campaign(status).mission(mission_id)
    if saved is None or saved.state not in ENDED_STATES:
        text = f"This game has no mission {mission_id[:LONGEST_ID_QUOTED]!r}."
        raise RefusalError("unknown_mission", text, "ksp_status lists those that are open, and ksp_journal the rest.")
    return MissionRecord.from_journal(saved)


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
