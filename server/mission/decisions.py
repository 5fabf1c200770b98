"""What a decision says."""

from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.bridge.records import Telemetry
from server.journal.rows import Decision, DecisionFacts
from server.mission.evidence import figure
from server.mission.interruptions import StopPressedError
from server.mission.record import MissionRecord
from server.wire.flight import FlightStateReply

AFTER_A_QUESTION = ("resume", "replace", "cancel")
AFTER_A_FAULT = ("resume", "retry", "skip", "replace", "cancel")
AFTER_A_LOSS = ("skip", "cancel")
FROM_A_CHECKPOINT = ("retry", "replace")

# The causes with which a game that froze for a while stops a mission.
SILENCES = ("no_answer", "expired", "outcome_unknown")


def facts_of_scene(now: Telemetry) -> DecisionFacts:
    return DecisionFacts(scene=now.scene, ut=figure(now.ut, 0))


def facts_of_flight(state: FlightStateReply) -> DecisionFacts:
    return DecisionFacts(
        body=state.body,
        situation=state.situation,
        stage=state.stage,
        ut=figure(state.ut, 0),
        altitude=figure(state.altitude, 0),
        apoapsis=figure(state.orbit.apoapsis, 0),
        periapsis=figure(state.orbit.periapsis, 0),
        delta_v_left=round(state.delta_v_remaining),
    )


def decision_on(error: RefusalError, record: MissionRecord, facts: DecisionFacts, undone: Sequence[int]) -> Decision:
    """`undone` holds the indices of the steps that a load or a revert has taken back."""
    is_question = error.code == "ask"
    checkpoints = tuple(record.checkpoints())
    hint = error.hint
    if checkpoints and not is_question:
        hint += " To go back to a checkpoint, retry with its name."
    options: Sequence[str] = AFTER_A_QUESTION if is_question else AFTER_A_FAULT
    if record.loss:
        options = (*FROM_A_CHECKPOINT, *AFTER_A_LOSS) if checkpoints else AFTER_A_LOSS
    facts = facts.replace(
        undone_steps=tuple(index + 1 for index in undone),
        checkpoints=checkpoints,
        crew_lost=tuple(record.dead),
        stop_pressed=isinstance(error, StopPressedError),
    )
    return Decision(cause=error.code, message=error.message, hint=hint, facts=facts, options=options)


def left_all_as_it_was(decision: Decision) -> bool:
    """Its cause only held the step up. Whatever has changed since the step began is the step's own doing."""
    return decision.facts.stop_pressed or decision.cause in SILENCES


def has_lost_vessel(now: Telemetry) -> bool:
    return now.scene == "FLIGHT" and now.ready and now.vessel_id is None
