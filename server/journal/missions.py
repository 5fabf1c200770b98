"""One mission's entries. Steps count from 0."""

from collections.abc import Sequence
from dataclasses import dataclass

from server.journal.documents import GivenStep, KeptEvidence
from server.journal.rows import FLYING_STATES, Decision, DecisionRow, MissionFailure, MissionRow, MissionState, StepRow
from server.journal.store import Store
from server.journal.transaction import Transaction
from server.wire.record import Record

IS_FLYING = f"state IN {FLYING_STATES}"
OF_MISSION = "campaign = ? AND mission_id = ?"

# The type of the event that holds a mission's own warnings.
WARNED = "mission.warned"


class MissionWarnings(Record):
    mission_id: str
    warnings: Sequence[str]


class _WarningsRow(Record):
    data: MissionWarnings


def warnings_of(journal: Transaction, row: MissionRow) -> Sequence[str]:
    flights = f"SELECT flight FROM flights JOIN mission_flights USING (flight) WHERE {OF_MISSION}"
    sql = f"SELECT data FROM events WHERE type = ? AND flight IN ({flights}) ORDER BY rowid DESC"
    filed = journal.read(_WarningsRow, sql, WARNED, row.campaign, row.mission_id)
    return next((each.data.warnings for each in filed if each.data.mission_id == row.mission_id), ())


@dataclass(frozen=True)
class SavedMission:
    """A mission as the journal has it."""

    mission_id: str
    state: MissionState
    steps: Sequence[GivenStep]
    evidence: Sequence[KeptEvidence]  # Of the steps that are done and not undone, in order.
    decision: Decision | None  # The one that has no answer yet.
    failure: MissionFailure | None

    @staticmethod
    def read(journal: Transaction, row: MissionRow) -> "SavedMission":
        key = row.campaign, row.mission_id
        standing = f"SELECT * FROM steps WHERE {OF_MISSION} AND undone IS NULL ORDER BY position"
        unanswered = f"SELECT * FROM decisions WHERE {OF_MISSION} AND answer IS NULL ORDER BY rowid DESC"
        evidence = [step.evidence for step in journal.read(StepRow, standing, *key)]
        waiting = journal.first(DecisionRow, unanswered, *key)
        decision = waiting.decision if waiting else None
        return SavedMission(row.mission_id, row.state, row.steps, evidence, decision, row.failure)

    @property
    def steps_left(self) -> tuple[GivenStep, ...]:
        return tuple(self.steps[len(self.evidence) :])


class MissionLog:
    """Each method is one commit."""

    def __init__(self, store: Store, campaign: str, mission_id: str) -> None:
        self.mission_id = mission_id
        self._store = store
        self._campaign = campaign

    def step_done(self, index: int, kind: str, evidence: KeptEvidence, ut: float | None) -> None:
        def change(journal: Transaction) -> None:
            self._insert(journal, "steps", position=index, kind=kind, ut=ut, evidence=evidence)

        self._store.write(change)

    def replan(self, steps: Sequence[GivenStep]) -> None:
        """The whole list, with those that are done."""
        self._store.write(lambda journal: self._set(journal, "steps", steps))

    def undo(self, first_index: int, reason: str) -> None:
        """That step and the later ones stay in the record, marked, and no longer count as done."""
        sql = f"UPDATE steps SET undone = ? WHERE {OF_MISSION} AND undone IS NULL AND position >= ?"
        self._store.write(lambda journal: journal.run(sql, reason, self._campaign, self.mission_id, first_index))

    def ask(self, index: int, decision: Decision) -> None:
        def change(journal: Transaction) -> None:
            self._close_decision(journal, "superseded")
            self._insert(journal, "decisions", position=index, ut=decision.facts.ut, decision=decision)
            self._set(journal, "state", "needs_decision")

        self._store.write(change)

    def answer(self, action: str) -> None:
        def change(journal: Transaction) -> None:
            self._close_decision(journal, action)
            self._set(journal, "state", "running")

        self._store.write(change)

    def park(self) -> None:
        self._store.write(lambda journal: self._set(journal, "state", "parked"))

    def reopen(self, run_id: str) -> None:
        """It was parked; or it was given up when its game ended, and that game has been brought back."""

        def change(journal: Transaction) -> None:
            self._set(journal, "state", "running")
            self._set(journal, "failure", None)
            self._set(journal, "run_id", run_id)

        self._store.write(change)

    def warn(self, warnings: Sequence[str]) -> None:
        """Those of the whole mission, as it ends. They are filed as an event of its last flight."""
        last = f"FROM flights JOIN mission_flights USING (flight) WHERE {OF_MISSION} ORDER BY flight DESC LIMIT 1"
        sql = f"INSERT INTO events SELECT flight, last_ut, ?, ? {last}"
        data = MissionWarnings(mission_id=self.mission_id, warnings=warnings)
        self._store.write(lambda journal: journal.run(sql, WARNED, data, self._campaign, self.mission_id))

    def end(self, state: MissionState, failure: MissionFailure | None = None) -> None:
        def change(journal: Transaction) -> None:
            self._close_decision(journal, state)
            self._set(journal, "state", state)
            if failure:
                self._set(journal, "failure", failure)

        self._store.write(change)

    def _close_decision(self, journal: Transaction, answer: str) -> None:
        sql = f"UPDATE decisions SET answer = ? WHERE {OF_MISSION} AND answer IS NULL"
        journal.run(sql, answer, self._campaign, self.mission_id)

    def _insert(self, journal: Transaction, table: str, **columns: object) -> None:
        journal.insert(table, campaign=self._campaign, mission_id=self.mission_id, **columns)

    def _set(self, journal: Transaction, column: str, value: object) -> None:
        journal.run(f"UPDATE missions SET {column} = ? WHERE {OF_MISSION}", value, self._campaign, self.mission_id)
