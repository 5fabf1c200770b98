"""When the mission that flies makes way for a parked one. It asks before each wait, and whenever one falls due.

Nothing here reads events, since it is asked in the middle of waits that are looking for one.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from server.astro.bodies import System
from server.astro.conics import first_patch
from server.astro.plan import Node
from server.astro.refusal import RefusalError
from server.mission.agenda import ROOM_FOR_A_TURN, next_turn
from server.mission.link import Link
from server.mission.parking import DUE_EARLY, LAST_EARLY, LONG_WAIT, KeptBurn, ParkError, Parking
from server.planning.readings import Vessel
from server.wire.agenda import Appointment, PostponeMission, ReadAgenda
from server.wire.comms import ReadContact
from server.wire.flight import FlightStateReply, ReadFlightState
from server.wire.game import ResumeGame
from server.wire.guidance import ReadGuidance
from server.wire.status import BridgeStatus

MISSION_DUE = "mission_due"

# Game seconds for which a course must stay harmless after its time, if that time may slip.
SLACK = 86_400.0

# Game seconds that a climb, a landing or a docking is expected to hold the game for.
GUIDED = 3600.0

# Game seconds that a probe needs to turn for a burn, before it goes out of touch.
TURN_AHEAD = 300.0

# m/s under which a vessel on the ground may be stopped where it is.
SLOW_ROLL = 25.0


class Turns:
    def __init__(self, link: Link, system: System) -> None:
        self.is_taking_turns = False  # Only a mission's pilot does: not a check's, or a rehearsal's.
        self.parks = False  # In any long wait, though nobody is due.
        self.vessel_id: str | None = None  # The only one that it can be parked with; with None, any.
        self.is_anyone_due = False
        self._link = link
        self._system = system
        self.is_awaited = False  # The wait in hand is one that its client has asked to have over.
        self._wait: tuple[Parking, float] | None = None  # With the seconds for which it then holds the game.

    def is_in_long_wait(self, ut: float) -> bool:
        wait = self._wait
        return wait is not None and wait[0].next_ut - DUE_EARLY - ut >= ROOM_FOR_A_TURN

    def would_park(self, status: BridgeStatus) -> bool:
        wait = self._wait
        return wait is not None and self._parks_as_told(wait[0], status.parked_missions, status.ut)

    @contextmanager
    def waiting(self, ut: float, burn: Node | None = None, end_energy: float | None = None) -> Iterator[None]:
        """Until that time, or for a burn then. Raises ParkError, at once or from within, if it should make way."""
        if not self.is_taking_turns or self._wait:
            yield
            return
        with self._watching(self._need(ut, burn, end_energy)):
            yield

    def waiting_as(self, parking: Parking) -> AbstractContextManager[None]:
        """For what is left of the wait in which it was parked."""
        return self._watching((parking, 0.0), is_woken=True)

    @contextmanager
    def _watching(self, wait: tuple[Parking, float] | None, is_woken: bool = False) -> Iterator[None]:
        self._wait, self.is_awaited = wait, is_woken
        try:
            if not is_woken:
                self._consider(self._link.status().parked_missions, wait)
            yield
        finally:
            self._wait, self.is_awaited = None, False

    def before_guidance(self) -> None:
        """It does not begin what it could not end before another is due, if it can stay as it is."""
        if self.is_taking_turns and not self._wait and (parked := self._link.status().parked_missions):
            need = self._need(self._link.status().ut)
            self._consider(parked, (need[0], GUIDED) if need and need[0].can_slip else None)

    def answer_call(self, is_held: bool) -> None:
        """Another is due. `is_held`: Core holds the clock for it, so that it is now or never."""
        agenda = self._link.call(ReadAgenda())
        self._consider(agenda.parked, self._wait or self._need_in_guidance(agenda.coast_until, is_held))
        if not is_held:
            return
        now = self._link.status().ut
        for other in agenda.parked:
            if other.last_ut is not None and other.last_ut <= now:
                self._put_off(other, now)
        self._link.call(ResumeGame(for_mission=True))

    def _put_off(self, other: Appointment, now: float) -> None:
        if not other.can_slip:
            raise RefusalError(
                MISSION_DUE,
                f"Mission {other.mission_id} must be flown within {max(0, other.next_ut - now):.0f} s, "
                "and this one cannot be left now.",
                f"Choose. To go on with this one, retry with mission_id {other.mission_id}, which lets that time go by "
                "and plans afresh later, then resume. To give this one up, cancel it and call ksp_mission_wait.",
            )
        self._link.call(PostponeMission(mission_id=other.mission_id))

    def _consider(self, parked: Sequence[Appointment], need: tuple[Parking, float] | None) -> None:
        now = self._link.status().ut
        self.is_anyone_due = any(each.due_ut <= now for each in parked)
        if need is None:
            return
        own, seconds = need
        due, last = own.next_ut - DUE_EARLY, own.next_ut - LAST_EARLY
        if self._parks_as_told(own, parked, now):
            raise ParkError(own)
        if not parked:
            return
        first = next_turn(parked, now)
        if first.last_ut is None and due - max(now, first.due_ut) >= ROOM_FOR_A_TURN:
            raise ParkError(own)
        timed = next((each for each in parked if each.last_ut is not None), None)
        if timed is None or timed.last_ut is None or timed.last_ut > own.next_ut + seconds:
            return
        if timed.last_ut < last and now < last:
            raise ParkError(own)
        # Both want the same minutes. One that would only be late gives way; else the other is asked to, when it must.
        if own.can_slip:
            raise ParkError(own, after_ut=timed.next_ut)

    def _parks_as_told(self, own: Parking, parked: Sequence[Appointment], now: float) -> bool:
        is_long = own.next_ut - DUE_EARLY - now >= LONG_WAIT
        return self.parks and is_long and not self.is_awaited and not any(each.flies_on for each in parked)

    def _need(
        self, ut: float, burn: Node | None = None, end_energy: float | None = None
    ) -> tuple[Parking, float] | None:
        """None where the game would not let the vessel be left."""
        state = self._link.call(ReadFlightState())
        vessel = Vessel.of(state, self._system).usable()
        if self.vessel_id not in (None, state.vessel_id) or not (vessel.is_grounded or vessel.is_in_space):
            return None
        seconds = vessel.burn_time(burn.delta_v) if burn else 0.0
        start = ut if end_energy is not None else ut - seconds / 2
        parking = Parking(
            vessel_id=state.vessel_id,
            next_ut=min(start, self.turn_by(state, start)) if burn else start,
            can_slip=_is_safe_until(vessel, ut + SLACK),
            is_on_pad=state.situation == "PRELAUNCH",
            burn=KeptBurn.of(burn, end_energy, state.mass) if burn else None,
        )
        return parking, start - parking.next_ut + seconds

    def turn_by(self, state: FlightStateReply, ut: float) -> float:
        """When a vessel must begin to turn for a burn at that time: earlier, if it will then be out of touch."""
        last_link = self._link.call(ReadContact(ut=ut)).turn_by_ut if state.signal else None
        return ut if last_link is None or last_link >= ut else last_link - TURN_AHEAD

    def _need_in_guidance(self, coast_until: float | None, is_held: bool) -> tuple[Parking, float] | None:
        status = self._link.status()
        if status.scene != "FLIGHT" or not status.ready:
            return None
        state = self._link.call(ReadFlightState())
        if coast_until is not None:
            need = self._need(coast_until)
            return (need[0], GUIDED) if need else None
        is_guided = self._link.call(ReadGuidance()).state == "running"
        is_rolling = state.situation == "LANDED" and state.surface_speed < SLOW_ROLL and not state.requested_throttle
        need = self._need(status.ut) if (is_rolling if is_guided else is_held) else None
        return (need[0], GUIDED) if need and need[0].can_slip else None


def _is_safe_until(vessel: Vessel, ut: float) -> bool:
    """It stays on the ground, or in an orbit that meets nothing."""
    if vessel.is_grounded:
        return True
    state = vessel.state
    is_lasting = state.orbit.is_closed and state.orbit.periapsis > state.body.safe_radius
    return is_lasting and first_patch(state, ut).ending is None
