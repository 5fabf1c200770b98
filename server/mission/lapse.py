"""What a mission whose server has gone has come to, since nobody has brought its record up to date."""

from dataclasses import replace

from server.bridge.records import Telemetry
from server.journal.rows import Decision, DecisionFacts
from server.mission.decisions import AFTER_A_LOSS, decision_on, facts_of_scene, has_lost_vessel
from server.mission.interruptions import WENT_BACK, interrupted, vessel_lost
from server.mission.record import MissionRecord
from server.mission.timeline import as_it_stands, has_loaded, has_lost_time
from server.wire.command import Ask

LAPSED = Decision(
    cause="lease_lapsed",
    message="The server that was flying this mission has gone silent.",
    hint="Take it over with ksp_mission_control, action resume.",
    facts=DecisionFacts(),
    options=("resume", "cancel"),
)


def after_lapse(ask: Ask, record: MissionRecord, now: Telemetry) -> MissionRecord:
    """It changes nothing. A decision that has become a new one has the revision that a takeover will give it."""
    decision = record.decision
    if now.ready and (has_loaded(ask, record) or has_lost_time(record, now)):
        standing = as_it_stands(ask, record, now)
        news = decision_on(interrupted(WENT_BACK), standing, facts_of_scene(now), range(standing.index, record.index))
        if decision:
            return standing.asking(news)
        return _waiting(standing, LAPSED.replace(facts=DecisionFacts(undone_steps=news.facts.undone_steps)))
    if has_lost_vessel(now) and not (decision and decision.cause == "vessel_lost"):
        gone, facts = vessel_lost(), facts_of_scene(now)
        lost = Decision(cause=gone.code, message=gone.message, hint=gone.hint, facts=facts, options=AFTER_A_LOSS)
        return record.asking(lost) if decision else _waiting(record, lost)
    if decision is None and now.stopped:
        decision = LAPSED.replace(message=f"{now.stopped} {LAPSED.message}", facts=DecisionFacts(stop_pressed=True))
    return _waiting(record, decision or LAPSED)


def _waiting(record: MissionRecord, decision: Decision) -> MissionRecord:
    return replace(record, state="needs_decision", decision=decision)
