"""A mission as the page tells it: its steps by name, and every trouble that it has met, though that is over."""

from collections import Counter
from collections.abc import Mapping
from pathlib import PureWindowsPath

from server.dashboard.flight_log import parts_in
from server.dashboard.replies import MissionStory, Setback, StepLine
from server.journal.flight_data import LoggedEvent
from server.journal.missions import OF_MISSION, SavedMission, warnings_of
from server.journal.rows import DecisionRow, MissionRow, StepRow
from server.journal.transaction import Transaction
from server.mission.record import MissionRecord
from server.wire.events import PartLostEvent
from server.wire.fields import Document

# The fields that may hold a vessel's id: of a step, and of its evidence.
GIVEN_VESSELS = ("target", "vessel", "from", "to")
SEEN_VESSELS = ("target", "vessel_id", "other_vessel_id")

CRAFT_FILES = (".craft", ".json")

# Game seconds by which a step's end is rounded.
ROUNDING_S = 0.1


def story_of(record: MissionRecord, names: Mapping[str, str]) -> MissionStory:
    """As far as the record itself tells it. `names` are vessels', by their ids."""
    steps = [
        StepLine(
            step=_named_step(each.step.to_json(), names),
            state=each.state,
            evidence=_named_evidence(each.evidence.to_json(), names),
        )
        for each in record.progress()
    ]
    return MissionStory(
        mission_id=record.mission_id,
        state=record.state,
        steps=steps,
        decision=record.decision,
        failure=record.failure,
        warnings=record.warnings,
        setbacks=(),
    )


def told_from_journal(
    journal: Transaction, row: MissionRow, leased: MissionRecord | None, names: Mapping[str, str]
) -> MissionStory:
    """The copy in the lease rules, if there is one."""
    record = leased or MissionRecord.from_journal(SavedMission.read(journal, row))
    flown = "SELECT vessel_id, craft FROM flights WHERE campaign = ? AND (run_id = ? OR campaign LIKE 'game/%')"
    recorded = {each["vessel_id"]: each["craft"] for each in journal.rows(flown, row.campaign, row.run_id)}
    story = story_of(record, {**recorded, **names})
    losses = _parts_lost_by_step(journal, row)
    decisions = journal.read(DecisionRow, f"SELECT * FROM decisions WHERE {OF_MISSION} ORDER BY rowid", *_key(row))
    return story.replace(
        warnings=record.warnings or warnings_of(journal, row),
        steps=[line.replace(parts_lost=losses[index]) for index, line in enumerate(story.steps)],
        setbacks=[_setback(each) for each in decisions if each.decision != record.decision or each.answer is not None],
    )


def as_past(story: MissionStory) -> MissionStory:
    """Its game is gone, so nothing flies it and no decision waits."""
    flying = ("running", "needs_decision")
    if story.state not in flying:
        return story.replace(is_past=True)
    steps = [line.replace(state="interrupted") if line.state in flying else line for line in story.steps]
    setbacks = list(story.setbacks)
    if decision := story.decision:
        number = next((number for number, line in enumerate(steps, 1) if line.state == "interrupted"), len(steps))
        setbacks.append(Setback(step=number, cause=decision.cause, message=decision.message, answer=None))
    return story.replace(is_past=True, state="interrupted", steps=steps, decision=None, setbacks=setbacks)


def _key(row: MissionRow) -> tuple[str, str]:
    return row.campaign, row.mission_id


def _setback(row: DecisionRow) -> Setback:
    return Setback(step=row.position + 1, cause=row.decision.cause, message=row.decision.message, answer=row.answer)


def _parts_lost_by_step(journal: Transaction, row: MissionRow) -> Counter[int]:
    """A flight may have served other missions before and after, so only the losses of this one's time count."""
    flights = f"SELECT flight FROM flights JOIN mission_flights USING (flight) WHERE {OF_MISSION}"
    sql = f"SELECT ut, type, data FROM events WHERE type = ? AND flight IN ({flights} AND outcome IS NOT 'reverted')"
    losses = journal.read(LoggedEvent, sql, PartLostEvent.type, *_key(row))
    if not losses:
        return Counter()
    done = journal.read(
        StepRow, f"SELECT * FROM steps WHERE {OF_MISSION} AND undone IS NULL ORDER BY position", *_key(row)
    )
    lost: Counter[int] = Counter()
    for loss in losses:
        position = next((step.position for step in done if loss.ut <= (step.ut or 0) + ROUNDING_S), None)
        # When the first step began is not recorded, so a loss before its end may be an earlier mission's.
        if position or (position == 0 and not _follows_another(journal, row)):
            lost[position] += parts_in(loss)
    return lost


def _follows_another(journal: Transaction, row: MissionRow) -> bool:
    """With a vessel that another mission has flown."""
    own = f"SELECT flight FROM flights JOIN mission_flights USING (flight) WHERE {OF_MISSION}"
    sql = f"SELECT 1 FROM mission_flights WHERE CAST(mission_id AS INTEGER) < CAST(? AS INTEGER) AND flight IN ({own})"
    return bool(journal.column(sql, row.mission_id, *_key(row)))


def _named_step(step: Document, names: Mapping[str, str]) -> Document:
    named = {key: names.get(str(value), value) if key in GIVEN_VESSELS else value for key, value in step.items()}
    if craft := step.get("craft"):
        named["craft"] = _name_of_craft(craft)
    return named


def _name_of_craft(craft: object) -> str:
    """A step gives a whole craft, a saved one's name, or a file's path."""
    if isinstance(craft, Mapping):
        return str(craft.get("name") or "an unnamed craft")
    path = PureWindowsPath(str(craft))  # It parts at either kind of slash.
    return path.name if path.suffix.lower() in CRAFT_FILES else str(craft)


def _named_evidence(evidence: Document, names: Mapping[str, str]) -> Document:
    """An id that has no known name is left out, since it would tell a person nothing."""
    return {key: names.get(str(value)) if key in SEEN_VESSELS else value for key, value in evidence.items()}
