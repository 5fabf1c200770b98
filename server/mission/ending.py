"""Whether a mission whose steps are all over has succeeded."""

from server.astro.refusal import RefusalError
from server.itinerary.steps import Flyby, Maneuver, Release, Step, Transfer
from server.mission.crew import unaccounted_for
from server.mission.record import MissionRecord, parsed
from server.wire.command import Ask

# Steps that bring nothing about: none need be made up for, and none makes up for another.
IDLE_KINDS = ("ask", "checkpoint", "wait")

# Work aboard serves a later step, so the success of any makes up for it.
MEANS = ("stage", "part_action", "transfer_resource", "transfer_crew", "refuel", "mine")

# For any other step, one with the same goal is needed, or one of these, which cannot succeed without that goal.
IMPLIED_BY = {"orbit": ("transfer", "rendezvous", "dock"), "rendezvous": ("dock",)}

# After one of these, the steps are another vessel's.
CHOOSING_VESSEL = ("launch", "switch")

# The causes of a decision at which no step has failed.
NO_FAULT = (None, "ask", "interrupted")


def why_it_failed(ask: Ask, record: MissionRecord) -> RefusalError | None:
    return unaccounted_for(ask, record) or goal_missed(record)


def goal_missed(record: MissionRecord) -> RefusalError | None:
    """A step failed and was skipped, and no later one made up for it."""
    steps = list(zip(parsed(record.entries), record.evidence, strict=False))
    for number, (step, seen) in enumerate(steps, 1):
        is_idle = step.kind in IDLE_KINDS and seen.cause != "crew_left_behind"
        if seen.state != "skipped" or seen.cause in NO_FAULT or is_idle:
            continue
        done = [later for later, shown in steps[number:] if shown.state != "skipped" and later.kind not in IDLE_KINDS]
        if not _is_made_up_for(step, done):
            text = f"Step {number}, {step.kind}, failed as {seen.cause} and was skipped. No later step made up for it."
            return RefusalError(str(seen.cause), text, "Read ksp_flight_state, and start a mission from there.")
    return None


def _is_made_up_for(failed: Step, done: list[Step]) -> bool:
    for step in done:
        if failed.kind in MEANS or step.kind in IMPLIED_BY.get(failed.kind, ()) or _goal(step) == _goal(failed):
            return True
        if step.kind in CHOOSING_VESSEL:
            break
    return False


def _goal(step: Step) -> tuple[str | None, ...]:
    """Without its figures, which a second try may well change."""
    match step:
        case Transfer() | Flyby():
            return step.kind, step.body.strip().casefold()
        case Maneuver():
            return step.kind, step.goal
        case Release():
            return step.kind, step.part_id
    return (step.kind,)
