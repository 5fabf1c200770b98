"""What befell a flight, in order: its events that a person cares for, its missions' troubles, and why."""

from collections.abc import Iterator

from server.dashboard.replies import LogEntry
from server.journal.diagnosis import diagnose
from server.journal.flight_data import LoggedEvent, SampleRow
from server.journal.post_mortem import DECISION_LEEWAY_S, VESSEL_FAULTS
from server.journal.rows import DecisionRow, FlightRow, StepRow
from server.journal.transaction import Transaction
from server.wire import events

TOLD = tuple(
    each.type
    for each in (
        events.LiftoffEvent,
        events.StageChangedEvent,
        events.FlameoutEvent,
        events.SphereChangedEvent,
        events.TouchdownEvent,
        events.DockedEvent,
        events.UndockedEvent,
        events.BoardedEvent,
        events.RecoveredEvent,
        events.GuidanceFinishedEvent,
        events.ManualOverrideEvent,
        events.LinkLostEvent,
        events.LinkRegainedEvent,
        events.AttitudeLostEvent,
        events.CommandabilityLostEvent,
        events.JointBrokeEvent,
        events.PartLostEvent,
        events.VesselLostEvent,
        events.CrewLostEvent,
        events.ScienceLostEvent,
        events.ContractCompletedEvent,
        events.ContractFailedEvent,
    )
)

# Game seconds of samples from which a fault is explained.
LEAD_UP_S = 15

# Game seconds within which one loss of parts follows another, and is told with it.
SAME_CRASH_S = 3

OF_FLIGHT = "campaign = ? AND mission_id IN (SELECT mission_id FROM mission_flights WHERE flight = ?)"


def log_of(journal: Transaction, flight: FlightRow, campaign: str, most: int) -> list[LogEntry]:
    """The last so many."""
    sql = f"SELECT ut, type, data FROM events WHERE flight = ? AND type IN {TOLD} ORDER BY rowid DESC LIMIT ?"
    logged = [each for each in journal.read(LoggedEvent, sql, flight.flight, most)[::-1] if not _is_a_coast(each)]
    entries = [*_merged(_explained(journal, flight, logged)), *_troubles_of_missions(journal, flight, campaign)]
    return sorted(entries, key=lambda entry: entry.ut)[-most:]


def _is_a_coast(event: LoggedEvent) -> bool:
    """A mission waits by flying a node that is empty."""
    return str(event.data.to_json().get("reason")).startswith("Burnt the node's 0.0 m/s")


def _explained(journal: Transaction, flight: FlightRow, logged: list[LoggedEvent]) -> Iterator[LogEntry]:
    """Only the first fault of each kind has a why, as the rest follow from it."""
    unexplained = set(VESSEL_FAULTS)
    for event in logged:
        why = ""
        if event.type in unexplained:
            unexplained.remove(event.type)
            sql = "SELECT sample FROM samples WHERE flight = ? AND ut BETWEEN ? AND ? ORDER BY ut"
            rows = journal.read(SampleRow, sql, flight.flight, event.ut - LEAD_UP_S, event.ut)
            why = diagnose(event.typed_data(), [row.sample for row in rows])
        yield LogEntry(ut=event.ut, type=event.type, data=event.data.to_json(), why=why)


def _merged(entries: Iterator[LogEntry]) -> list[LogEntry]:
    merged: list[LogEntry] = []
    for entry in entries:
        last = merged[-1] if merged else None
        if last and last.type == entry.type == events.PartLostEvent.type and entry.ut - last.ut < SAME_CRASH_S:
            merged[-1] = last.replace(data={"lost": parts_in(last) + parts_in(entry)})
        else:
            merged.append(entry)
    return merged


def parts_in(loss: LogEntry | LoggedEvent) -> int:
    lost = (loss.data if isinstance(loss, LogEntry) else loss.data.to_json()).get("lost")
    return lost if isinstance(lost, int) else 1


def _troubles_of_missions(journal: Transaction, flight: FlightRow, campaign: str) -> Iterator[LogEntry]:
    """Their times are rounded, so each is put after the events of its second, which caused it."""
    during = f"{OF_FLIGHT} AND ut BETWEEN ? AND ? ORDER BY rowid"
    values = campaign, flight.flight, flight.start_ut - DECISION_LEEWAY_S, flight.last_ut + DECISION_LEEWAY_S
    for row in journal.read(DecisionRow, f"SELECT * FROM decisions WHERE {during}", *values):
        data = {"cause": row.decision.cause, "message": row.decision.message}
        yield LogEntry(ut=(row.ut or 0) + DECISION_LEEWAY_S / 2, type="mission.decision", data=data)
    for step in journal.read(StepRow, f"SELECT * FROM steps WHERE {during}", *values):
        if warning := step.evidence.warning:
            yield LogEntry(ut=(step.ut or 0) + DECISION_LEEWAY_S / 2, type="mission.warning", data={"message": warning})
