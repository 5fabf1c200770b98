"""Sorts what the recorder reads into flights. A flight is one vessel's, until it is recovered, lost or reverted."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from server.bridge.records import Event
from server.journal.campaign import craft_facts
from server.journal.flight_data import LoggedEvent, Sample
from server.journal.missions import IS_FLYING
from server.journal.rows import FlightOutcome, FlightRow, RunRow
from server.journal.transaction import Transaction
from server.wire.events import (
    BoardedEvent,
    DockedEvent,
    GameLoadedEvent,
    RecoveredEvent,
    SceneChangedEvent,
    UndockedEvent,
    VesselLostEvent,
    VesselSwitchedEvent,
)
from server.wire.flight import FlightSection, FlightStateReply

# After one of these, another vessel may be the active one.
BOUNDARIES = (SceneChangedEvent.type, VesselSwitchedEvent.type, DockedEvent.type, UndockedEvent.type)

# The game's vessels outlive a run of it, and a simulator's do not.
IN_THIS_WORLD = "campaign = ? AND (run_id = ? OR campaign LIKE 'game/%')"

# Game seconds by which the clock must go back to count as a revert: more than the age of a snapshot.
REWIND_S = 0.5

# Decimals that are stored. More would only take room.
DECIMALS = 3


@dataclass(frozen=True)
class Readout:
    """What the recorder has read since it last filed."""

    campaign: str
    run_id: str
    events: Sequence[Event]
    samples: Sequence[Sample]
    vessel: FlightSection | None  # The active one now: its whole state, if it may be a new one.


def file_readout(journal: Transaction, readout: Readout) -> bool:
    """What this or another server has filed already is passed over."""
    _Filing(journal, readout).run()
    return True


class _Filing:
    def __init__(self, journal: Transaction, readout: Readout) -> None:
        self._journal = journal
        self._readout = readout
        self._world = readout.campaign, readout.run_id
        self._filed = journal.first(RunRow, "SELECT * FROM runs WHERE run_id = ?", readout.run_id) or RunRow()
        self._flight = self._read_flight(self._filed.flight)
        self._samples = [each for each in readout.samples if each.frame > self._filed.frame]  # Not yet in a flight.
        self._has_loaded = False  # A save, since the last boundary.

    def run(self) -> None:
        readout, filed = self._readout, self._filed
        events = [each for each in readout.events if each.cursor > filed.event_cursor]
        last_cursor = events[-1].cursor if events else filed.event_cursor
        last_frame = self._samples[-1].frame if self._samples else filed.frame
        # If another server has filed a later reading, this one's vessel may be out of date.
        is_stale = bool(readout.events) and readout.events[-1].cursor < filed.event_cursor

        # The vessel that is active now has been so since the last boundary.
        split = max((index + 1 for index, each in enumerate(events) if each.type in BOUNDARIES), default=0)
        for event in events[:split]:
            self._take(event)
        if readout.vessel and not is_stale:
            self._follow(readout.vessel)
        for event in events[split:]:
            self._take(event)
        self._file_samples(len(self._samples))

        flight = self._flight.flight if self._flight else None
        self._journal.insert("runs", run_id=readout.run_id, event_cursor=last_cursor, frame=last_frame, flight=flight)

    def _take(self, event: Event) -> None:
        if event.type == BoardedEvent.type and isinstance(event.data, BoardedEvent):
            self._end_outing(event.data.kerbal)
        if event.type in BOUNDARIES:
            self._cross_boundary(event)
        elif event.type == GameLoadedEvent.type:
            self._has_loaded = True
        elif self._flight:
            self._file_event(self._flight, event)
            self._extend(self._flight, event.ut)

    def _cross_boundary(self, event: Event) -> None:
        self._file_samples(self._count_samples_before(event.ut))
        if event.type == SceneChangedEvent.type:
            lies_ahead = f"{IN_THIS_WORLD} AND outcome IS NULL AND last_ut > ?"
            sql = f"UPDATE flights SET outcome = 'reverted' WHERE {lies_ahead}"
            self._journal.run(sql, *self._world, event.ut + REWIND_S)
        elif self._flight:
            self._file_event(self._flight, event)
        self._flight = None
        self._has_loaded = False

    def _count_samples_before(self, ut: float) -> int:
        """Events have no frame, so the samples are parted by their time: where it passes this one, or goes back."""
        times = [each.ut for each in self._samples]
        if not (self._has_loaded and self._flight):
            return len(list(takewhile(lambda time: time <= ut, times)))
        (last_filed,) = self._journal.column("SELECT max(ut) FROM samples WHERE flight = ?", self._flight.flight)
        previous = [last_filed or self._flight.start_ut, *times]
        return next((index for index, time in enumerate(times) if time < previous[index]), len(times))

    def _follow(self, vessel: FlightSection) -> None:
        flight = self._flight
        if flight is None or flight.vessel_id != vessel.vessel_id:
            flight = self._open_flight_of(vessel) or self._begin_flight(vessel)
        self._flight = flight
        last = {
            "body": vessel.body,
            "situation": vessel.situation,
            "altitude": vessel.altitude,
            "delta_v_spent": vessel.delta_v_spent,
        }
        sql = "UPDATE flights SET last = ?, last_ut = max(last_ut, ?) WHERE flight = ?"
        self._journal.run(sql, _tidy(last), vessel.ut, flight.flight)
        if isinstance(vessel, FlightStateReply):
            self._board(flight, vessel.crew)
        self._join_open_mission(flight)

    def _join_open_mission(self, flight: FlightRow) -> None:
        mission = f"FROM missions WHERE campaign = ? AND run_id = ? AND {IS_FLYING}"
        link = f"INSERT OR IGNORE INTO mission_flights SELECT ?, mission_id {mission}"
        self._journal.run(link, flight.flight, *self._world)
        naming = f"UPDATE missions SET craft = ? WHERE craft IS NULL AND rowid IN (SELECT rowid {mission})"
        self._journal.run(naming, flight.craft, *self._world)

    def _read_flight(self, number: int | None) -> FlightRow | None:
        return self._journal.first(FlightRow, "SELECT * FROM flights WHERE flight = ?", number)

    def _open_flight_of(self, vessel: FlightSection) -> FlightRow | None:
        sql = f"SELECT * FROM flights WHERE {IN_THIS_WORLD} AND vessel_id = ? AND craft = ? AND outcome IS NULL"
        return self._journal.first(FlightRow, sql, *self._world, vessel.vessel_id, vessel.vessel_name)

    def _begin_flight(self, vessel: FlightSection) -> FlightRow:
        warnings = craft_facts(self._journal, self._readout.campaign, vessel.vessel_name).launch_warnings
        number = self._journal.insert(
            "flights",
            campaign=self._readout.campaign,
            run_id=self._readout.run_id,
            vessel_id=vessel.vessel_id,
            craft=vessel.vessel_name,
            start=_stored_start(vessel, warnings),
            start_ut=vessel.ut,
            last_ut=vessel.ut,
        )
        flight = self._read_flight(number)
        assert flight, "it was written in this transaction"
        return flight

    def _file_samples(self, count: int) -> None:
        samples = self._samples[:count]
        del self._samples[:count]
        if self._flight and samples:
            rows = [(self._flight.flight, each.ut, _stored_sample(each)) for each in samples]
            self._journal.run_for_each("INSERT INTO samples (flight, ut, sample) VALUES (?, ?, ?)", rows)
            self._extend(self._flight, samples[-1].ut)

    def _file_event(self, flight: FlightRow, event: Event) -> None:
        data = _tidy(LoggedEvent.of(event).data.to_json())
        self._journal.insert("events", flight=flight.flight, ut=event.ut, type=event.type, data=data)
        if event.type not in (RecoveredEvent.type, VesselLostEvent.type, DockedEvent.type):
            return
        match event.data:
            case RecoveredEvent(crew=crew):
                self._board(flight, crew)
                self._end(flight, "recovered")
            case VesselLostEvent():
                self._end(flight, "lost")
            case DockedEvent(vessel_id=survivor) if survivor != flight.vessel_id:
                self._end(flight, "docked")

    def _end_outing(self, kerbal: str) -> None:
        """A kerbal outside is a vessel of the kerbal's own name."""
        sql = f"UPDATE flights SET outcome = 'boarded' WHERE {IN_THIS_WORLD} AND craft = ? AND outcome IS NULL"
        self._journal.run(sql, *self._world, kerbal)

    def _board(self, flight: FlightRow, crew: Sequence[str]) -> None:
        for kerbal in crew:
            self._journal.insert("crews", flight=flight.flight, kerbal=kerbal)

    def _extend(self, flight: FlightRow, ut: float) -> None:
        self._journal.run("UPDATE flights SET last_ut = max(last_ut, ?) WHERE flight = ?", ut, flight.flight)

    def _end(self, flight: FlightRow, outcome: FlightOutcome) -> None:
        self._journal.run("UPDATE flights SET outcome = ? WHERE flight = ?", outcome, flight.flight)


def _stored_start(vessel: FlightSection, launch_warnings: Sequence[str] | None) -> object:
    start: dict[str, object] = {"body": vessel.body, "situation": vessel.situation, "mass": vessel.mass}
    stages = []
    if isinstance(vessel, FlightStateReply):
        start |= {"part_count": vessel.part_count, "delta_v_remaining": vessel.delta_v_remaining}
        stages = [
            {
                "stage": each.stage,
                "delta_v_vacuum": each.delta_v_vacuum,
                "start_mass": each.start_mass,
                "thrust_vacuum": each.thrust_vacuum,
            }
            for each in vessel.stages
        ]
    return _tidy(start | {"stages": stages, "launch_warnings": launch_warnings})


def _stored_sample(sample: Sample) -> object:
    """A sample is flat and has no nulls, and Core has rounded all of it but these."""
    fields = sample.to_json()
    for name in fields.keys() & {"latitude", "longitude"}:
        fields[name] = _tidy(fields[name])
    return fields


def _tidy(value: object) -> object:
    """JSON with no null field, and no decimals past those that are stored."""
    if isinstance(value, float):
        return round(value, DECIMALS) + 0.0  # The sum turns -0.0 into 0.0.
    if isinstance(value, dict):
        return {name: _tidy(each) for name, each in value.items() if each is not None}
    if isinstance(value, list):
        return [_tidy(each) for each in value]
    return value
