"""What a client is told of a mission. Steps count from 1 here."""

from collections.abc import Iterator, Mapping, Sequence

from server.journal.documents import KeptEvidence
from server.journal.rows import Decision, MissionFailure, MissionState
from server.mission.record import MissionRecord
from server.wire.fields import inline
from server.wire.record import Record
from server.wire.status import BridgeStatus

ANOTHER_SERVER = "another server"


class MissionBrief(Record):
    mission_id: str | None
    state: MissionState
    revision: int | None = None  # While it is open.
    step: int | None = None  # The one in hand, as are `do` and `phase`.
    do: str | None = None
    phase: str | None = None
    delta_v_needed: int = 0  # By the steps after that one.
    owner: str | None = None  # Where it is not this server.


class OpenMission(Record):
    """One of several."""

    mission_id: str | None
    state: MissionState
    step: int | None = None
    do: str | None = None
    next_ut: int | None = None  # When a parked one is next flown, at the earliest.
    vessel_id: str | None = None


class OpenDecision(Record):
    decision: Decision = inline()
    revision: int


class StepReport(Record):
    do: str
    state: str
    evidence: KeptEvidence = inline()


class MissionReport(Record):
    brief: MissionBrief = inline()
    failure: MissionFailure | None = inline()
    decision: OpenDecision | None = None
    warnings: Sequence[str] = ()
    contracts_completed: Mapping[str, str] | None = None
    ut: float | None = None  # When its last step ended, if it has succeeded.
    delta_v: float
    steps: Sequence[StepReport]


class UnderWay(Record):
    """The answer to a call that has set a mission going."""

    brief: MissionBrief = inline()
    outcome: Record | None = inline()  # What the check of new steps found, or what a restore kept.


def brief_of(record: MissionRecord, owner: str | None = None) -> MissionBrief:
    has_step = record.kind is not None
    return MissionBrief(
        mission_id=record.mission_id,
        state=record.state,
        revision=record.revision if record.is_open else None,
        step=record.index + 1 if has_step else None,
        do=record.kind,
        phase=record.phase if has_step else None,
        delta_v_needed=record.delta_v_ahead,
        owner=owner,
    )


def open_missions(flying: MissionBrief | None, status: BridgeStatus) -> list[OpenMission]:
    """Empty unless some are parked."""
    rows = [
        OpenMission(
            mission_id=each.mission_id,
            state="parked",
            step=each.step,
            do=each.do,
            next_ut=round(max(each.next_ut, status.ut)),
            vessel_id=each.vessel_id,
        )
        for each in status.parked_missions
    ]
    if rows and flying and all(row.mission_id != flying.mission_id for row in rows):
        rows.insert(0, OpenMission(mission_id=flying.mission_id, state=flying.state, step=flying.step, do=flying.do))
    return rows


def report_of(record: MissionRecord, owner: str | None = None) -> MissionReport:
    completed = {name: goal for seen in record.evidence for name, goal in (seen.contracts_completed or {}).items()}
    return MissionReport(
        brief=brief_of(record, owner).replace(delta_v_needed=0),
        failure=record.failure,
        decision=OpenDecision(decision=record.decision, revision=record.revision) if record.decision else None,
        warnings=(*record.warnings, *_warnings_of_steps(record)),
        contracts_completed=completed or None,
        ut=round(record.places[-1].ut, 2) if record.state == "succeeded" and record.places else None,
        delta_v=round(sum(seen.delta_v for seen in record.evidence) + record.spent, 1),
        steps=[StepReport(do=row.step.do, state=row.state, evidence=row.evidence) for row in record.progress()],
    )


def _warnings_of_steps(record: MissionRecord) -> Iterator[str]:
    for number, seen in enumerate(record.evidence, 1):
        if seen.state == "skipped":
            yield f"Step {number}: It was skipped, and is not done."
        if seen.warning:
            yield f"Step {number}: {seen.warning}"


def headline_of(record: MissionRecord) -> str:
    """For a notification of progress."""
    return f"step {record.index + 1}, {record.kind}: {record.phase}" if record.kind else record.state
