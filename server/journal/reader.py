"""What the journal says of a campaign: a briefing, and the record of a mission, a craft or a kerbal."""

from collections.abc import Sequence
from difflib import get_close_matches

from server.bridge.errors import BridgeError
from server.journal.campaign import craft_facts
from server.journal.flight_data import LoggedEvent
from server.journal.missions import OF_MISSION, SavedMission
from server.journal.rows import OPEN_STATES, CraftRow, DecisionRow, FlightRow, MissionRow, NoteRow, StepRow
from server.journal.summaries import (
    Briefing,
    CraftHistory,
    DecisionSummary,
    FlightSummary,
    KerbalHistory,
    MissionHistory,
    MissionOutline,
    StepSummary,
    Totals,
    UnfinishedMission,
)
from server.journal.transaction import Transaction
from server.wire.events import GuidanceFinishedEvent, SphereChangedEvent
from server.wire.record import RecordT

# A briefing is read at the start of every conversation, so it holds only the latest of each kind.
MOST_BRIEFED = 5
MOST_CRAFT_BRIEFED = 10
MOST_NOTES = 10
NOTES_BYTES = 8000

MOST_FLIGHTS_LISTED = 40
MOST_NAMES_OFFERED = 5
LONGEST_NAME_QUOTED = 80

NO_LIMIT = -1  # As SQLite writes it.

# The tables whose rows belong to a campaign and have a time.
DATED_TABLES = ("missions", "flights", "craft", "notes")

HOW_TO_RESUME = "Read ksp_status. If this flight still stands, ksp_mission_control can resume it."


def latest_campaign(journal: Transaction) -> str | None:
    entries = " UNION ALL ".join(f"SELECT campaign, at FROM {table}" for table in DATED_TABLES)
    names = journal.column(f"SELECT campaign FROM ({entries}) ORDER BY at DESC LIMIT 1")
    return names[0] if names else None


class Reader:
    def __init__(self, journal: Transaction, campaign: str) -> None:
        self.journal = journal
        self.campaign = campaign

    def briefing(self) -> Briefing:
        missions = self.latest(MissionRow, "missions", MOST_BRIEFED)
        unfinished = self._unfinished(missions[0]) if missions else None
        return Briefing(
            campaign=self.campaign,
            missions=[self._outline(each) for each in missions],
            flights=self.summarise(self._latest_flights()),
            craft=[each.name for each in self.latest(CraftRow, "craft", MOST_CRAFT_BRIEFED)],
            notes=self._latest_notes(),
            totals=Totals(**{table: self._count(table) for table in DATED_TABLES}),
            unfinished=unfinished,
            next=HOW_TO_RESUME if unfinished else None,
        )

    def mission(self, name: str | None) -> MissionHistory:
        row = self.find_mission(name)
        key = self.campaign, row.mission_id
        steps = self.journal.read(StepRow, f"SELECT * FROM steps WHERE {OF_MISSION} ORDER BY rowid", *key)
        return MissionHistory(
            outline=self._outline(row),
            failure=row.failure,
            steps=tuple(map(_step_summary, steps)),
            steps_left=SavedMission.read(self.journal, row).steps_left,
            decisions=tuple(map(_decision_summary, self.decisions_of(row.mission_id))),
            flights=self.summarise(_without_outings(self.flights_of(row.mission_id))),
        )

    def craft_names(self) -> list[str]:
        sql = "SELECT name FROM craft WHERE campaign = ? UNION SELECT craft FROM flights WHERE campaign = ?"
        return self.journal.column(sql, self.campaign, self.campaign)

    def craft(self, given_name: str) -> CraftHistory:
        name = _matching_name(given_name, self.craft_names(), "craft")
        facts = craft_facts(self.journal, self.campaign, name)
        sql = "SELECT * FROM flights WHERE campaign = ? AND craft = ? ORDER BY flight DESC"
        flights = self.journal.read(FlightRow, sql, self.campaign, name)
        return CraftHistory(
            name=name,
            path=facts.path,
            part_count=facts.part_count,
            launch_warnings=facts.launch_warnings or (),
            as_last_flown=flights[0].start if flights else None,
            flight_count=len(flights),
            flights=self.summarise(flights[:MOST_FLIGHTS_LISTED]),
        )

    def kerbal_names(self) -> list[str]:
        sql = "SELECT DISTINCT kerbal FROM crews JOIN flights USING (flight) WHERE campaign = ?"
        return self.journal.column(sql, self.campaign)

    def kerbal(self, given_name: str) -> KerbalHistory:
        name = _matching_name(given_name, self.kerbal_names(), "kerbal")
        sql = "SELECT * FROM flights JOIN crews USING (flight) WHERE campaign = ? AND kerbal = ? ORDER BY flight DESC"
        flights = _without_outings(self.journal.read(FlightRow, sql, self.campaign, name))
        listed = self.summarise(flights[:MOST_FLIGHTS_LISTED])
        return KerbalHistory(name=name, flight_count=len(flights), flights=listed)

    def summarise(self, flights: Sequence[FlightRow]) -> tuple[FlightSummary, ...]:
        return tuple(map(self.flight, flights))

    def flight(self, row: FlightRow) -> FlightSummary:
        def column(sql: str) -> tuple[str, ...]:
            return tuple(self.journal.column(sql, row.flight))

        entries = [each.typed_data() for each in self.events_of(row, SphereChangedEvent.type)]
        bodies = [each.body for each in entries if isinstance(each, SphereChangedEvent)]
        guidance = self.events_of(row, GuidanceFinishedEvent.type)
        return FlightSummary(
            flight=row.flight,
            craft=row.craft,
            outcome=row.outcome or "open",
            duration=round(row.last_ut - row.start_ut),
            crew=column("SELECT kerbal FROM crews WHERE flight = ? ORDER BY kerbal"),
            missions=column("SELECT mission_id FROM mission_flights WHERE flight = ?"),
            visited=tuple(dict.fromkeys(bodies)),
            last_seen=None if row.outcome else row.last,
            last_guidance=guidance[-1].data if guidance else None,
        )

    def find_mission(self, name: str | None) -> MissionRow:
        """With no name, the latest."""
        rows = self.latest(MissionRow, "missions")
        if not rows:
            raise BridgeError("not_found", "This campaign has no mission.", "The briefing lists its flights.")
        if not name:
            return rows[0]
        by_id = {each.mission_id: each for each in rows}
        return by_id[_matching_name(name, list(by_id), "mission")]

    def flights_of(self, mission_id: str) -> list[FlightRow]:
        sql = f"SELECT * FROM flights JOIN mission_flights USING (flight) WHERE {OF_MISSION} ORDER BY flight"
        return self.journal.read(FlightRow, sql, self.campaign, mission_id)

    def decisions_of(self, mission_id: str) -> list[DecisionRow]:
        sql = f"SELECT * FROM decisions WHERE {OF_MISSION} ORDER BY rowid"
        return self.journal.read(DecisionRow, sql, self.campaign, mission_id)

    def events_of(self, flight: FlightRow, event_type: str | None = None) -> list[LoggedEvent]:
        sql = "SELECT * FROM events WHERE flight = ? AND type = coalesce(?, type) ORDER BY rowid"
        return self.journal.read(LoggedEvent, sql, flight.flight, event_type)

    def latest(self, kind: type[RecordT], table: str, most: int = NO_LIMIT) -> list[RecordT]:
        sql = f"SELECT * FROM {table} WHERE campaign = ? ORDER BY rowid DESC LIMIT ?"
        return self.journal.read(kind, sql, self.campaign, most)

    def _latest_flights(self) -> list[FlightRow]:
        sql = "SELECT * FROM flights WHERE campaign = ? AND outcome IS NOT 'boarded' ORDER BY rowid DESC LIMIT ?"
        return self.journal.read(FlightRow, sql, self.campaign, MOST_BRIEFED)

    def _count(self, table: str) -> int:
        # As in the list of flights, a kerbal's walk outside is none.
        listed = " AND outcome IS NOT 'boarded'" if table == "flights" else ""
        (count,) = self.journal.column(f"SELECT count(*) FROM {table} WHERE campaign = ?{listed}", self.campaign)
        return int(count)

    def _unfinished(self, row: MissionRow) -> UnfinishedMission | None:
        if row.state not in OPEN_STATES:
            return None
        saved = SavedMission.read(self.journal, row)
        return UnfinishedMission(mission_id=row.mission_id, steps_left=saved.steps_left, decision=saved.decision)

    def _outline(self, row: MissionRow) -> MissionOutline:
        return MissionOutline(
            mission_id=row.mission_id,
            state=row.state,
            craft=row.craft,
            at=row.at,
            plan=", ".join(f"{step.do} {step.body}" if step.body else step.do for step in row.steps),
            steps_done=len(SavedMission.read(self.journal, row).evidence),
            cause=row.failure.cause if row.failure else None,
        )

    def _latest_notes(self) -> list[NoteRow]:
        notes = []
        room = NOTES_BYTES
        for note in self.latest(NoteRow, "notes", MOST_NOTES):
            room -= len(note.text.encode())
            if room < 0:
                break
            notes.append(note)
        return notes


def _without_outings(flights: Sequence[FlightRow]) -> list[FlightRow]:
    """A kerbal's own flights that ended aboard again would crowd out the vessels'."""
    return [each for each in flights if each.outcome != "boarded"]


def _step_summary(row: StepRow) -> StepSummary:
    ut = None if row.ut is None else round(row.ut)
    return StepSummary(step=row.position + 1, do=row.kind, ut=ut, evidence=row.evidence, undone=row.undone)


def _decision_summary(row: DecisionRow) -> DecisionSummary:
    decision = row.decision
    return DecisionSummary(step=row.position + 1, answer=row.answer, cause=decision.cause, message=decision.message)


def _matching_name(given: str, names: Sequence[str], kind: str) -> str:
    """In any letter case, or by a beginning that only one name has. A number must be whole: 1 is not 12."""
    wanted = given.strip().casefold()
    for name in names:
        if name.casefold() == wanted:
            return name
    begun = [name for name in names if name.casefold().startswith(wanted) and not wanted.isdecimal()]
    if len(begun) == 1:
        return begun[0]
    quoted = given[:LONGEST_NAME_QUOTED]
    offered = begun or get_close_matches(quoted, names) or names
    hint = f"It has {', '.join(offered[:MOST_NAMES_OFFERED])}." if offered else "It has none yet."
    raise BridgeError("not_found", f"The journal has no single {kind} named {quoted!r}.", hint)
