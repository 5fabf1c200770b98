"""The rows of the tables in `schema.py`, as they are read."""

from collections.abc import Sequence
from typing import Literal

from server.journal.documents import GivenStep, KeptDocument, KeptEvidence
from server.wire.record import Record

# A mission is `abandoned` when another is begun in the same run of the game while it flies.
MissionState = Literal["running", "needs_decision", "parked", "succeeded", "failed", "cancelled", "abandoned"]
FLYING_STATES: tuple[MissionState, ...] = ("running", "needs_decision")
OPEN_STATES: tuple[MissionState, ...] = (*FLYING_STATES, "parked")

FlightOutcome = Literal["recovered", "lost", "docked", "boarded", "reverted"]


class MissionFailure(Record):
    cause: str
    reason: str
    hint: str
    crew_lost: Sequence[str] = ()
    step_delta_v: float = 0  # What the step that it ended in had spent.


class DecisionFacts(Record):
    """Outside a flight there are only the scene and the time."""

    scene: str | None = None
    body: str | None = None
    situation: str | None = None
    stage: int | None = None
    ut: float | None = None
    altitude: float | None = None
    apoapsis: float | None = None
    periapsis: float | None = None
    delta_v_left: int | None = None
    undone_steps: Sequence[int] = ()
    checkpoints: Sequence[str] = ()
    crew_lost: Sequence[str] = ()
    stop_pressed: bool = False


class Decision(Record):
    cause: str
    message: str
    hint: str
    facts: DecisionFacts
    options: Sequence[str]


class MissionRow(Record):
    campaign: str
    mission_id: str
    run_id: str
    craft: str | None
    state: MissionState
    steps: Sequence[GivenStep]
    failure: MissionFailure | None
    at: str


class StepRow(Record):
    position: int
    kind: str
    ut: float | None
    evidence: KeptEvidence
    undone: str | None  # Why it no longer counts as done.


class DecisionRow(Record):
    position: int
    ut: float | None
    decision: Decision
    answer: str | None


class FlightRow(Record):
    flight: int
    vessel_id: str
    craft: str
    start: KeptDocument  # The vessel when it was first seen.
    start_ut: float
    last: KeptDocument | None
    last_ut: float
    outcome: FlightOutcome | None


class RunRow(Record):
    """How far the black box has read in one run of the game."""

    event_cursor: int = 0
    frame: int = -1
    flight: int | None = None


class CraftFacts(Record):
    path: str | None = None
    part_count: int | None = None
    launch_warnings: Sequence[str] | None = None


class CraftRow(Record):
    name: str
    facts: CraftFacts


class NoteRow(Record):
    at: str
    text: str


class CallRow(Record):
    tool: str
    arguments: str
    seconds: float
    outcome: str  # `ok`, or an error's code.
    at: str
