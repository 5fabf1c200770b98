"""The parked missions, which Core keeps: whose turn is next, and how one is read and changed where it lies."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from server.bridge.client import Bridge
from server.journal.journal import Journal
from server.mission.journalling import write_journal
from server.mission.link import command_deadline
from server.mission.parking import DUE_EARLY, LAST_EARLY, LONG_WAIT, Parking
from server.mission.record import MissionRecord
from server.wire.agenda import Appointment, DropMission, ParkMission, ReadAgenda
from server.wire.status import BridgeStatus

# Game seconds that must be free for a mission with no time of its own to be given its turn: a climb, and some laps.
ROOM_FOR_A_TURN = 10_800.0


def appointment_of(record: MissionRecord, parking: Parking, after_ut: float | None = None) -> Appointment:
    """With `after_ut`, it has no time that the clock is held for."""
    return Appointment(
        mission_id=record.mission_id,
        step=record.index + 1,
        do=record.kind or "",
        vessel_id=parking.vessel_id,
        next_ut=parking.next_ut if after_ut is None else max(parking.next_ut, after_ut),
        due_ut=parking.next_ut - DUE_EARLY if after_ut is None else after_ut,
        last_ut=parking.next_ut - LAST_EARLY if after_ut is None else None,
        can_slip=parking.can_slip,
        flies_on=not record.parks,
    )


def next_turn(parked: Sequence[Appointment], ut: float) -> Appointment:
    """The soonest, unless that one can wait and there is no room for it before one that cannot."""
    timed = next((each for each in parked if each.last_ut is not None), None)
    return timed if timed and timed.due_ut - max(ut, parked[0].due_ut) < ROOM_FOR_A_TURN else parked[0]


def is_to_fly_on(status: BridgeStatus) -> bool:
    """Unless all have been told to park and are in long waits, the next is woken without being asked for."""
    return any(each.flies_on or each.due_ut - status.ut < LONG_WAIT for each in status.parked_missions)


def parked_as(status: BridgeStatus, mission_id: str | None) -> Appointment | None:
    return next((each for each in status.parked_missions if each.mission_id == mission_id), None)


class ParkedMission:
    def __init__(self, bridge: Bridge, journal: Journal, status: BridgeStatus, mission_id: str) -> None:
        self.bridge = bridge
        reply = bridge.call(ReadAgenda(mission_id=mission_id), command_deadline())
        self.appointment = next(each for each in reply.parked if each.mission_id == mission_id)
        self.record = replace(MissionRecord.from_stored(reply.record or {}), state="parked", phase="parked")
        self._campaign = replace(journal.campaign(status), name=self.record.campaign)
        self._run_id = status.run_id

    @staticmethod
    def queue(bridge: Bridge, journal: Journal, status: BridgeStatus, record: MissionRecord) -> MissionRecord:
        """A new one, which begins when it is given its turn."""
        campaign = journal.campaign(status)
        log = campaign.begin_mission(record.entries, status.run_id, is_parked=True)
        parking = Parking(vessel_id=None, next_ut=status.ut, can_slip=True)
        record = replace(record, mission_id=log.mission_id, campaign=campaign.name, parking=parking)
        command = ParkMission(appointment=appointment_of(record, parking, status.ut), record=record.to_stored())
        try:
            bridge.call(command, command_deadline())
        except Exception:
            log.end("abandoned")
            raise
        return replace(record, state="parked", phase="parked")

    def change(self, change: Callable[[MissionRecord], MissionRecord]) -> None:
        record = change(self.record)
        self.appointment = self.appointment.replace(flies_on=not record.parks)
        stored = replace(record, state="running").to_stored()
        self.bridge.call(ParkMission(appointment=self.appointment, record=stored), command_deadline())
        self._note(record)

    def cancel(self) -> None:
        self.bridge.call(DropMission(mission_id=self.record.mission_id), command_deadline())
        self._note(self.record.ended("cancelled"))

    def _note(self, record: MissionRecord) -> None:
        self.record = record
        write_journal(self._campaign, self._run_id, record)
