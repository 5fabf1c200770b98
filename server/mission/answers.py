"""The ways to answer a decision. Each is checked before it changes anything."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import partial

from server.astro.refusal import RefusalError
from server.journal.documents import NO_EVIDENCE, SKIPPED, GivenStep, KeptEvidence
from server.journal.rows import MissionFailure
from server.mission.agenda import ParkedMission
from server.mission.check import CheckSummary, check_after, check_ahead, summary_of
from server.mission.decisions import left_all_as_it_was
from server.mission.ending import CHOOSING_VESSEL
from server.mission.interruptions import StopPressedError
from server.mission.lease import MissionLease, require_room
from server.mission.link import Link
from server.mission.lookout import IMPACT_AHEAD
from server.mission.pilot import Pilot
from server.mission.record import MissionRecord, Place, parsed
from server.mission.sequencer import CHANGING_VESSEL, Sequencer
from server.wire.fields import inline
from server.wire.game import RestoreCheckpoint
from server.wire.record import Record

# Those already flown, and those that replace the rest.
MOST_STEPS_IN_ALL = 128

LONGEST_NAME_QUOTED = 64

# Wall seconds for which an answer waits for a checkpoint to load, so as to give the check of the steps that follow it.
CHECK_PATIENCE_S = 15.0


@dataclass(frozen=True)
class Answer:
    """What a client asks of an open mission."""

    action: str
    steps: Sequence[GivenStep] = ()
    checkpoint: str | None = None
    force: bool = False


class Restored(Record):
    kept_as: str | None  # The checkpoint that holds the game that was replaced.
    check: CheckSummary | None = inline()  # Of new steps, if it has ended in time.


def answer_decision(lease: MissionLease, answer: Answer) -> tuple[Sequencer, CheckSummary | Restored | None]:
    """The sequencer that flies on, and what the client should know of its answer."""
    sequencer = Sequencer.with_new_pilot(lease)
    pilot = sequencer.pilot
    record = lease.record
    pilot.recall(record)
    prelude: Callable[[], None] = sequencer.go_on
    outcome: CheckSummary | Restored | None = None
    checked: Future[CheckSummary | None] = Future()
    if answer.checkpoint is not None:
        name = _known_checkpoint(record, answer.checkpoint)
        outcome = _restore(record, name, pilot, answer)
        prelude = partial(_fly_from_checkpoint, sequencer, lease, name, answer, checked)
    elif record.loss:
        _give_up(lease, record.loss, answer)
        return sequencer, None
    elif answer.action == "replace":
        record, outcome = _with_steps_replaced(record, pilot, answer)
    elif answer.action == "skip":
        record = _after_skip(record, pilot)
    elif answer.action == "resume" and _has_asked_its_question(record):
        record = record.after_step(NO_EVIDENCE, _place_after(record, pilot))
    elif record.decision and record.decision.cause == IMPACT_AHEAD:
        record = replace(record, is_risk_accepted=True)
    elif record.decision and left_all_as_it_was(record.decision):
        prelude = partial(sequencer.go_on, is_undisturbed=True)
    elif record.kind in CHANGING_VESSEL:
        record = record.afresh()  # It goes back to the vessel that it began with, so what it sent no longer counts.
    elif not (record.aim and record.aim.marks):  # A tour stands, whatever has happened on it.
        record = replace(record, aim=None)
    lease.keep(replace(record, phase="planning").answered(), answer.action)
    sequencer.begin(prelude)
    if isinstance(outcome, Restored) and answer.steps and wait([checked], CHECK_PATIENCE_S).done:
        outcome = outcome.replace(check=checked.result())
    return sequencer, outcome


def replace_later_steps(lease: MissionLease | ParkedMission, answer: Answer) -> CheckSummary:
    """While a step is being flown, that one stays. The new ones are checked from where it should end."""
    record = lease.record
    staying = record.index + 1
    entries = _joined(record.entries[:staying], answer.steps)
    pilot = Pilot(Link(lease.bridge), lambda _: None, len(entries), answer.force)
    pilot.recall(record)
    pilot.parked_vessel = lease.appointment.vessel_id if isinstance(lease, ParkedMission) else None
    in_hand = None
    unspent = 0.0
    if record.kind:
        in_hand = parsed(record.entries)[record.index]
        pilot.look()  # The pilot counts what has been spent as it looks.
        unspent = max(0, record.costs[record.index] - pilot.delta_v)
    verdict = check_after(pilot, in_hand, unspent, parsed(answer.steps), staying)

    def change(now: MissionRecord) -> MissionRecord:
        if not now.is_open or now.index != record.index or now.revision != record.revision:
            text = "The step in hand ended while the new ones were checked, so nothing was replaced."
            raise RefusalError("stale_revision", text, "Read the mission with ksp_mission_wait, then decide.")
        return replace(now, entries=entries, costs=[*now.costs[:staying], *verdict.costs], revision=now.revision + 1)

    lease.change(change)
    return summary_of(verdict)


def _restore(record: MissionRecord, name: str, pilot: Pilot, answer: Answer) -> Restored:
    """Refused if the checkpoint of that name is no longer the one that the mission saved."""
    index = record.checkpoints()[name]
    _joined(record.entries[: index + 1], answer.steps)
    reply = pilot.call(RestoreCheckpoint(name=name, sha256=record.evidence[index].sha256))
    return Restored(kept_as=reply.kept_as, check=None)


def _fly_from_checkpoint(
    sequencer: Sequencer, lease: MissionLease, name: str, answer: Answer, checked: Future[CheckSummary | None]
) -> None:
    """New steps can be checked only in the game that has been restored, which may take longer than a call."""
    summary = None
    try:
        sequencer.go_back(name)
        if answer.steps:
            summary = _replace_after_restore(sequencer.pilot, lease, name, answer)
    finally:
        checked.set_result(summary)
    sequencer.go_on()


def _replace_after_restore(pilot: Pilot, lease: MissionLease, name: str, answer: Answer) -> CheckSummary:
    pilot.recall(lease.record)
    try:
        record, summary = _with_steps_replaced(lease.record, pilot, answer)
    except StopPressedError:
        raise
    except RefusalError as error:
        text = f"{name} is restored, but the new steps were refused, and the old ones stand. {error.message}"
        raise RefusalError(error.code, text, error.hint) from None
    lease.keep(replace(record, warnings=tuple(summary.warnings)))
    return summary


def _give_up(lease: MissionLease, loss: MissionFailure, answer: Answer) -> None:
    """No step can be flown or left out once the vessel is gone."""
    if answer.action != "skip":
        saved = ", ".join(lease.record.checkpoints())
        back = f"Retry with a checkpoint ({saved})" if saved else "Revert or restore the game"
        raise RefusalError(loss.cause, loss.reason, f"{back}, or end the mission with skip or cancel.")
    lease.end("failed")


def _after_skip(record: MissionRecord, pilot: Pilot) -> MissionRecord:
    if record.kind is None:
        return record
    cause = {"cause": record.decision.cause} if record.decision else {}
    place = _place_after(record, pilot)
    skipped = KeptEvidence.parse(SKIPPED.to_json() | cause | {"ut": round(place.ut, 2)}).having_spent(record.spent)
    return record.after_step(skipped, place)


def _with_steps_replaced(record: MissionRecord, pilot: Pilot, answer: Answer) -> tuple[MissionRecord, CheckSummary]:
    """The new steps are flown with the vessel that is active now."""
    entries = _joined(record.entries[: record.index], answer.steps)
    pilot.is_forced = answer.force
    pilot.step_count = len(entries)
    verdict = check_ahead(pilot, parsed(answer.steps), record.index)
    costs = [*[0.0] * record.index, *verdict.costs]
    *earlier, present = record.places
    now = pilot.place()
    places = [*earlier, now.replace(ut=present.ut, stretch=present.stretch)]
    changed = replace(record, entries=entries, costs=costs, places=places, halt=now, is_forced=answer.force)
    return replace(changed, aboard=None, given_ut=now.ut).afresh(), summary_of(verdict)


def _has_asked_its_question(record: MissionRecord) -> bool:
    """An `ask` step may also be at a decision for another cause, such as a load."""
    return record.kind == "ask" and record.decision is not None and record.decision.cause == "ask"


def _joined(kept: Sequence[GivenStep], new: Sequence[GivenStep]) -> list[GivenStep]:
    entries = [*kept, *new]
    if len(entries) > MOST_STEPS_IN_ALL:
        text = f"A mission has at most {MOST_STEPS_IN_ALL} steps in all."
        raise RefusalError("too_large", text, "Cancel it, and start one.")
    require_room(entries)
    return entries


def _place_after(record: MissionRecord, pilot: Pilot) -> Place:
    """The mission stays with its vessel, unless the step was one that changes it or the player's to carry out."""
    now = pilot.place()
    if record.kind in (*CHOOSING_VESSEL, *CHANGING_VESSEL, "ask"):
        return now
    return record.places[-1].replace(ut=now.ut, stretch=now.stretch, delta_v_spent=now.delta_v_spent)


def _known_checkpoint(record: MissionRecord, name: str) -> str:
    saved = record.checkpoints()
    for each in saved:
        if each.casefold() == name.strip().casefold():
            return each
    text = f"The mission has saved no checkpoint {name[:LONGEST_NAME_QUOTED]!r}."
    hint = f"It has saved: {', '.join(saved) or 'none'}. Restore any other with ksp_checkpoint."
    raise RefusalError("unknown_checkpoint", text, hint)
