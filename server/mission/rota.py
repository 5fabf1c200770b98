"""Missions that take turns: waking the next, parking the one that flies, and directing one that is parked."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.bridge.errors import BridgeError
from server.journal.journal import Journal
from server.mission.agenda import ROOM_FOR_A_TURN, ParkedMission, is_to_fly_on, next_turn, parked_as
from server.mission.custody import Custody, ended_mission, require_current
from server.mission.lease import MissionLease
from server.mission.link import command_deadline
from server.mission.news import News
from server.mission.record import MissionRecord
from server.mission.reports import UnderWay, brief_of
from server.wire.agenda import AskToPark, PostponeMission, WakeMission
from server.wire.status import BridgeStatus

if TYPE_CHECKING:
    from server.mission.answers import Answer

# Wall seconds for which the action `park` waits for a mission in a long wait to leave its vessel.
PARKING_PATIENCE_S = 20.0


class Rota:
    def __init__(self, custody: Custody, news: News) -> None:
        self._custody = custody
        self._news = news
        self._woken: tuple[MissionLease, float] | None = None  # The last that was woken, and when it is due.

    def is_in_long_wait(self, ut: float) -> bool:
        """Of the mission that flies."""
        lease, sequencer = self._custody.lease, self._custody.sequencer
        if self._woken and self._woken[0] is lease and self._woken[1] - ut >= ROOM_FOR_A_TURN:
            return True
        return sequencer is not None and sequencer.pilot.turns.is_in_long_wait(ut)

    def fly_next(self, bridge: Bridge, journal: Journal, *, is_asked: bool) -> None:
        """Wakes the parked mission whose turn it is, if none flies. Unasked, it leaves those told to park."""
        with self._custody.directing:
            status = bridge.read_status(command_deadline())
            is_left_alone = status.stopped or status.paused_by == "player"
            if not is_left_alone and (is_asked or is_to_fly_on(status)):
                self.wake(bridge, journal, status, overrides_stop=False)

    def after_rest(self, lease: MissionLease, journal: Journal) -> None:
        """After a failure the game is left as it is, to be looked at or reverted."""
        if lease.record.state in ("parked", "succeeded"):
            with suppress(BridgeError, RefusalError):
                self.fly_next(lease.bridge, journal, is_asked=False)

    def wake(self, bridge: Bridge, journal: Journal, status: BridgeStatus, *, overrides_stop: bool) -> None:
        from server.mission.sequencer import Sequencer

        if status.mission_lease or self._custody.open_mission() or not status.parked_missions:
            return
        turn = next_turn(status.parked_missions, status.ut)
        record = ParkedMission(bridge, journal, status, turn.mission_id).record
        self._news.keep_untold(status)
        bridge.call(WakeMission(mission_id=turn.mission_id), command_deadline())
        lease = self._custody.hold(bridge, journal, record, is_new=False)
        sequencer = self._custody.sequencer = Sequencer.with_new_pilot(lease)
        self._woken = lease, turn.due_ut
        sequencer.begin(partial(sequencer.wake, turn.due_ut, overrides_stop))

    def parked_one_meant(
        self, bridge: Bridge, journal: Journal, action: str, mission_id: str | None
    ) -> ParkedMission | None:
        """Which mission a client means. None for the one that flies, or flew last. It does not guess among several."""
        status = bridge.read_status(command_deadline())
        flying, parked = self._custody.brief(status), status.parked_missions
        if mission_id is None:
            last = self._custody.lease.record.mission_id if self._custody.lease else None
            is_alone = not (parked or self._news.untold)
            if flying and (flying.state == "needs_decision" or action == "resume" or is_alone):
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
            require_current(ended_mission(journal, status, mission_id), None)
        return None

    def direct_parked(
        self, mission: ParkedMission, journal: Journal, answer: "Answer", revision: int | None
    ) -> UnderWay:
        """Any action of `ksp_mission_control` but `cancel`, on a mission that does not fly."""
        from server.mission.answers import replace_later_steps

        bridge, outcome = mission.bridge, None
        with self._custody.directing:
            mission = ParkedMission(bridge, journal, bridge.read_status(command_deadline()), mission.record.mission_id)
            require_current(mission.record, revision)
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
                self.wake(bridge, journal, bridge.read_status(command_deadline()), overrides_stop=True)
            flying = self._custody.open_mission()
            is_woken = flying is not None and flying.mission_id == mission.record.mission_id
            return UnderWay(brief=brief_of(flying if flying and is_woken else mission.record), outcome=outcome)

    def cancel_parked(self, mission: ParkedMission, revision: int | None) -> MissionRecord:
        require_current(mission.record, revision)
        mission.cancel()
        return mission.record

    def park(self, bridge: Bridge, journal: Journal, revision: int | None) -> UnderWay:
        """The mission that flies parks in each long wait from now on: at once, if it is in one."""
        with self._custody.directing:
            lease = self._custody.take_charge(bridge, journal, "park", revision)
            sequencer = self._custody.sequencer
            if lease.record.decision or sequencer is None:
                text = "The mission waits for a decision, and cannot be parked."
                raise RefusalError("invalid_argument", text, "Answer that first, or cancel it.")
            lease.change(lambda record: replace(record, parks=True))
            turns, status = sequencer.pilot.turns, bridge.read_status(command_deadline())
            turns.parks, turns.is_awaited = True, False
            will_park = turns.would_park(status)
            bridge.call(AskToPark(), command_deadline())
        if will_park and sequencer.has_stopped.wait(PARKING_PATIENCE_S) and lease.record.state == "parked":
            self._news.told = lease
        return UnderWay(brief=brief_of(lease.record), outcome=None)
