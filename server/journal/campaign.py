"""The journal of one save."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from server.bridge.errors import BridgeError
from server.journal.documents import GivenStep
from server.journal.missions import IS_FLYING, MissionLog, SavedMission
from server.journal.rows import CraftFacts, CraftRow, MissionRow
from server.journal.store import Store
from server.journal.transaction import Transaction


@dataclass(frozen=True)
class Campaign:
    store: Store
    name: str

    def begin_mission(self, steps: Sequence[GivenStep], run_id: str, *, is_parked: bool = False) -> MissionLog:
        """Missions are numbered through the campaign. One that this run of the game left flying is now abandoned."""

        def change(journal: Transaction) -> str:
            abandon = f"UPDATE missions SET state = 'abandoned' WHERE campaign = ? AND run_id = ? AND {IS_FLYING}"
            if not is_parked:
                journal.run(abandon, self.name, run_id)
            (count,) = journal.column("SELECT count(*) FROM missions WHERE campaign = ?", self.name)
            number = str(count + 1)
            state = "parked" if is_parked else "running"
            journal.insert("missions", campaign=self.name, mission_id=number, run_id=run_id, state=state, steps=steps)
            return number

        mission_id = self.store.write(change) or f"unrecorded-{os.urandom(2).hex()}"
        return self.log_of(mission_id)

    def log_of(self, mission_id: str) -> MissionLog:
        return MissionLog(self.store, self.name, mission_id)

    def mission(self, mission_id: str) -> SavedMission | None:
        return self._latest("mission_id = ?", mission_id)

    def latest_mission(self, run_id: str | None = None) -> SavedMission | None:
        return self._latest("run_id = coalesce(?, run_id)", run_id)

    def record_craft(self, name: str, facts: CraftFacts) -> None:
        """Adds to what is known of the craft with that name."""

        def change(journal: Transaction) -> None:
            known = craft_facts(journal, self.name, name)
            journal.insert("craft", campaign=self.name, name=name, facts=known.to_json() | facts.to_json())

        self.store.write(change)

    def add_note(self, text: str) -> None:
        """Unlike the other writes it raises if it fails, since the note is all that its caller wants."""
        with self.store.transaction(writes=True) as journal:
            journal.insert("notes", campaign=self.name, text=text)

    def _latest(self, condition: str, value: str | None) -> SavedMission | None:
        """None too if it cannot be read whole."""
        sql = f"SELECT * FROM missions WHERE campaign = ? AND {condition} ORDER BY rowid DESC LIMIT 1"
        try:
            with self.store.transaction() as journal:
                row = journal.first(MissionRow, sql, self.name, value)
                saved = SavedMission.read(journal, row) if row else None
                return None if journal.has_met_spoilt else saved
        except BridgeError:
            return None


def craft_facts(journal: Transaction, campaign: str, name: str) -> CraftFacts:
    row = journal.first(CraftRow, "SELECT * FROM craft WHERE campaign = ? AND name = ?", campaign, name)
    return row.facts if row else CraftFacts()
