"""Keeps a server's missions, and answers or cancels the one that flies."""

from typing import TYPE_CHECKING

from server.bridge.client import Bridge
from server.journal.journal import Journal
from server.mission.custody import Custody, require_current
from server.mission.link import command_deadline
from server.mission.news import News
from server.mission.record import MissionRecord
from server.mission.reports import UnderWay, brief_of
from server.mission.rota import Rota
from server.mission.starting import Starter
from server.wire.game import ResumeGame
from server.wire.record import Record

if TYPE_CHECKING:
    from server.mission.answers import Answer


class Executive(Custody):
    """What flies is imported on first use, so that a call that only looks at a mission does not load the planners."""

    def __init__(self) -> None:
        self.news = News(self)
        self.rota = Rota(self, self.news)
        self.starter = Starter(self, self.news, self.rota)
        super().__init__(self.rota.after_rest)

    def cancel(self, bridge: Bridge, journal: Journal, revision: int | None) -> MissionRecord:
        """The mission sends nothing after this. What guidance is doing is the caller's to stop."""
        held_before = self.lease
        lease = self.take_charge(bridge, journal, "cancel", revision)
        if self.sequencer:
            self.sequencer.close()
        if self.sequencer and lease is held_before and not lease.record.decision:
            lease.note_spent(self.sequencer.pilot.delta_v)
        lease.end("cancelled")
        self.news.told = lease
        return lease.record

    def direct(self, bridge: Bridge, journal: Journal, answer: "Answer", revision: int | None) -> UnderWay:
        """Every action of `ksp_mission_control` but `cancel`."""
        from server.mission.answers import answer_decision, replace_later_steps
        from server.mission.sequencer import Sequencer

        with self.directing:
            held_before = self.lease
            lease = self.take_charge(bridge, journal, answer.action, revision, answer.checkpoint is not None)
            successor = None
            if lease is not held_before:
                successor = Sequencer.with_new_pilot(lease)
                self.sequencer = successor
                if lease.record.decision:
                    successor.review()  # The game may have changed while no server looked.
                    require_current(lease.record, revision)

            outcome: Record | None = None
            if lease.record.decision:
                earlier = self.sequencer
                self.sequencer, outcome = answer_decision(lease, answer)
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
