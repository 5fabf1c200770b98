"""Brings the journal up to a mission's record."""

from server.journal.campaign import Campaign
from server.journal.rows import FLYING_STATES
from server.mission.record import MissionRecord


def write_journal(campaign: Campaign, run_id: str, record: MissionRecord, reason: str = "") -> None:
    """Writes whatever it lacks. `reason` is why steps were undone, or how a decision was answered."""
    log = campaign.log_of(record.mission_id)
    saved = campaign.mission(record.mission_id)
    if saved is None:
        # A write that fails is how the result comes to say that the journal is out of use.
        log.replan(record.entries)
        return
    if record.is_flying and saved.state not in FLYING_STATES:
        log.reopen(run_id)
    if len(saved.evidence) > record.index:
        log.undo(record.index, reason)
    if list(saved.steps) != list(record.entries):
        log.replan(record.entries)
    if saved.decision and record.state == "running":
        log.answer(reason)
    for index in range(len(saved.evidence), record.index):
        log.step_done(index, record.entries[index].do, record.evidence[index], record.places[index + 1].ut)
    if record.decision and record.decision != saved.decision:
        log.ask(record.index, record.decision)
    if record.state == "parked":
        log.park()
    if not record.is_open:
        if record.warnings:
            log.warn(record.warnings)
        log.end(record.state, record.failure)
