"""How a mission leaves its vessel when it is parked, and takes it up again when it is woken."""

from dataclasses import replace

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.itinerary.steps import Launch, Wait
from server.journal.documents import GivenStep
from server.mission.agenda import appointment_of
from server.mission.interruptions import WENT_BACK, StopPressedError, interrupted
from server.mission.lease import MissionLease
from server.mission.monitor import RESUME, SETTLING
from server.mission.parking import LAST_EARLY, KeptBurn, ParkError
from server.mission.pilot import SHORT_WAIT, Pilot
from server.mission.record import MissionRecord, parsed
from server.mission.tally import ScienceTally
from server.mission.timeline import SAME_MOMENT, as_it_stands
from server.wire.agenda import Appointment, KeepLaunchedCraft
from server.wire.controls import RecoverVessel
from server.wire.guidance import StopGuidance
from server.wire.missions import Moment, ReadTimeline

# Game seconds for which a vessel may take to come to rest, so that the game will leave it.
COMING_TO_REST = 60

OFF_THE_PAD = "taken off the pad, to be launched again when its time comes"


def park(lease: MissionLease, pilot: Pilot, order: ParkError) -> None:
    """It ends at the space centre. A rocket on the pad is put away, so that others can be launched."""
    pilot.turns.is_taking_turns = False
    pilot.call(StopGuidance())
    now = pilot.look()
    pilot.meter.catch_up(now)
    place, spent = pilot.place(), pilot.delta_v
    parking = order.parking.replace(was_resumed=pilot.is_resumed, contracts_ended=pilot.contracts_ended)
    parking = parking.replace(science=pilot.science.summary(None).science)
    launch = _launch_to_repeat(lease.record, pilot) if parking.is_on_pad and now.flight else None
    with pilot.changing():
        if launch:
            pilot.await_scene(pilot.act(RecoverVessel()).scene)
            parking, place = parking.replace(vessel_id=None), pilot.place()
        elif now.scene != "SPACECENTER":
            _leave_flight(pilot)

    def change(record: MissionRecord) -> tuple[MissionRecord, Appointment]:
        if launch:
            index, step = launch
            entries = [*record.entries[:index], step, *record.entries[index + 1 :]]
            record = replace(record.back_at(index), entries=entries, aboard=None)
            record = replace(record, crew=tuple(each for each in record.crew if each.step < index))
        record = replace(record, halt=place, spent=0 if launch else spent, parking=parking)
        return record, appointment_of(record, parking, order.after_ut)

    lease.park(change, OFF_THE_PAD)


def _leave_flight(pilot: Pilot) -> None:
    for _ in range(COMING_TO_REST):
        try:
            pilot.enter_space_center()
            return
        except BridgeError as error:
            if error.code != "cannot_leave_flight":
                raise
        pilot.pause(SETTLING)
    pilot.enter_space_center()


def _launch_to_repeat(record: MissionRecord, pilot: Pilot) -> tuple[int, GivenStep] | None:
    """The step that put the vessel on the pad, with a craft that will still be there; None if more was done since."""
    *done, present = steps = parsed(record.entries[: record.index + 1])
    index = next((index for index in reversed(range(len(steps))) if isinstance(steps[index], Launch)), None)
    if index is None or any(step.kind != "checkpoint" for step in done[index + 1 :]):
        return None
    if isinstance(present, Wait) and present.until_ut is None:
        return None
    given = record.entries[index].to_json()
    if isinstance(given.get("craft"), dict):
        return index, record.entries[index]
    craft = pilot.call(KeepLaunchedCraft()).path or given.get("craft")
    return (index, GivenStep.parse(given | {"craft": craft})) if craft else None


def wake(lease: MissionLease, pilot: Pilot, due_ut: float, *, overrides_stop: bool) -> None:
    """The prelude of a mission whose turn it is. The wait passes at the space centre, where warp has no limit."""
    record = lease.record
    pilot.recall(record)
    now = pilot.await_ready()
    if now.stopped and not overrides_stop:
        raise StopPressedError
    standing = as_it_stands(pilot.call, record, now)
    if standing.index < record.index:
        raise interrupted(WENT_BACK)
    parking = record.parking
    assert parking, "a mission is parked with one"
    pilot.contracts_ended = parking.contracts_ended or pilot.contracts_ended
    pilot.science = ScienceTally(parking.science)
    # Any load since has left the step as it was, or has taken back some of what it did.
    is_whole = _is_in_the_past(pilot, record)
    halt = record.last_seen.replace(ut=now.ut, stretch=standing.last_seen.stretch)
    kept = parking if is_whole else parking.replace(burn=None, next_ut=now.ut)
    lease.change(lambda latest: replace(latest if is_whole else latest.afresh(), halt=halt, parking=kept))
    if now.scene != "SPACECENTER":
        with pilot.changing():
            pilot.enter_space_center()
    pilot.act(RESUME)
    with pilot.turns.waiting_as(kept):
        if due_ut - pilot.look().ut > SHORT_WAIT:
            pilot.warp_to(due_ut)
    if kept.vessel_id:
        _take_vessel(lease, pilot, kept.vessel_id)
    if kept.burn:
        _fly_kept_burn(lease, pilot, kept.burn, kept.next_ut)


def _is_in_the_past(pilot: Pilot, record: MissionRecord) -> bool:
    seen = record.last_seen
    stands = pilot.call(ReadTimeline(moments=[Moment(ut=seen.ut, stretch=seen.stretch)])).standing == 1
    return stands and seen.ut <= pilot.look().ut + SAME_MOMENT


def _take_vessel(lease: MissionLease, pilot: Pilot, vessel_id: str) -> None:
    try:
        pilot.switch_to(vessel_id)
    except BridgeError as error:
        if error.code != "unknown_vessel":
            raise
        text = "The mission's vessel is gone: it was recovered, docked or destroyed while the mission was parked."
        raise RefusalError("wrong_vessel", text, "Restore a checkpoint, replace the steps, or cancel.") from None
    place = pilot.place()
    lease.change(lambda record: replace(record, halt=place))
    pilot.recall(lease.record)


def _fly_kept_burn(lease: MissionLease, pilot: Pilot, burn: KeptBurn, next_ut: float) -> None:
    state = pilot.state()
    if state.ut > next_ut - LAST_EARLY / 2:
        text = (
            f"Step {lease.record.index + 1}: The time of a burn went by for another mission's sake. It was replanned."
        )
        lease.change(lambda record: replace(record, warnings=(*dict.fromkeys([*record.warnings, text]),)))
    elif burn.suits(state.mass) and burn.end_energy is None:
        pilot.burn(burn.node(pilot.system))
    elif burn.suits(state.mass) and burn.end_energy is not None:
        pilot.burn_along_path(burn.node(pilot.system), burn.end_energy)
