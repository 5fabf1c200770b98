"""A kerbal's trip outside for science: a report, a sample, and a round of the instruments."""

from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.itinerary.rules.science import is_kerbals_own
from server.mission.eva import CALMING, go_to_part, outside, why_not_outside
from server.mission.pilot import Pilot
from server.planning.readings import state_of
from server.wire.command import Command
from server.wire.events import ScienceFinishedEvent
from server.wire.flight import GROUNDED
from server.wire.science import (
    DoScience,
    Errand,
    ErrandRow,
    MissionOutlook,
    PlanOuting,
    ReadScienceWork,
    ScienceWorkReply,
)

# Game seconds in which a kerbal can go round the instruments, and the vessel then make ready to come down.
TIME_FOR_ERRANDS = 1800


def work(pilot: Pilot, orders: Command[ScienceWorkReply]) -> ScienceWorkReply:
    """Returns once Core has done all of it."""
    reply = pilot.act(orders)
    while reply.state == "running":
        pilot.note_phase("science")
        pilot.await_event(reply.event_cursor, ScienceFinishedEvent)
        reply = pilot.act(ReadScienceWork())
    pilot.look()  # For the tally.
    return reply


def make_outing(pilot: Pilot, ahead: MissionOutlook, *, runs: bool = True, experiment: str | None = None) -> list[str]:
    """If it is worth it and safe, or the experiment that is still to be run needs it. Says what was left undone."""
    plan = pilot.act(PlanOuting(**vars(ahead), runs=runs, experiment=experiment))
    experiment = experiment if is_kerbals_own(experiment) else None
    if not (plan.gathers or plan.errands or experiment):
        return []
    pilot.pause(CALMING)
    situation = pilot.state().situation
    wants_ground = situation in GROUNDED and (plan.gathers or experiment is not None)
    no_ground = why_not_outside(pilot, plan.kerbal, to_ground=True) if wants_ground else None
    to_ground = wants_ground and no_ground is None
    if not to_ground and (reason := why_not_outside(pilot, plan.kerbal)):
        if experiment:
            raise RefusalError("cannot_run", reason, "Skip the step, or leave out its experiment.")
        return [f"Nobody went outside. {reason}"]
    can_linger = _can_linger(pilot)
    with outside(pilot, plan.kerbal, to_ground=to_ground, cabin=plan.cabin):
        errands = [Errand(part_id=each.part_id, subjects=each.subjects) for each in plan.errands]
        orders = DoScience(sending="never", runs=runs, errands=errands)
        left = _after(plan.errands, work(pilot, orders.replace(experiment=experiment)))
        missed = _run_errands(pilot, orders.replace(runs=False), left) if can_linger else left
    notes = [f"Nobody went down to the ground. {no_ground}"] if no_ground and situation != "PRELAUNCH" else []
    return notes + ([f"{plan.kerbal} could not reach {', '.join(each.part_id for each in missed)}."] if missed else [])


def _run_errands(pilot: Pilot, orders: DoScience, errands: Sequence[ErrandRow]) -> list[ErrandRow]:
    """Gives those that are out of reach."""
    missed: list[ErrandRow] = []
    while errands:
        errand, *errands = errands
        try:
            go_to_part(pilot, errand.part_id, errand.reach)
        except (BridgeError, RefusalError) as error:
            if isinstance(error, LinkError) or error.code != "unreachable":
                raise
            missed.append(errand)
        else:
            reply = work(pilot, orders)
            missed = _after([*missed, errand], reply)
            errands = _after(errands, reply)
    return missed


def _after(errands: Sequence[ErrandRow], reply: ScienceWorkReply) -> list[ErrandRow]:
    return [each for each in errands if each.part_id not in reply.in_reach]


def _can_linger(pilot: Pilot) -> bool:
    """On a path that soon ends in the air or the ground, there is time only for what can be done at the hatch."""
    state = pilot.state()
    if state.situation in GROUNDED:
        return True
    course = state_of(state, state.ut, pilot.system)
    floor = course.body.safe_radius
    if course.position.length <= floor:
        return False
    return course.orbit.next_at_radius(floor, state.ut, rising=False) > state.ut + TIME_FOR_ERRANDS
