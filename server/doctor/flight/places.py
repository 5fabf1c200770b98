"""Brings the flight to where a probe starts: by flying there, by a revert, or from a checkpoint."""

from collections.abc import Callable, Iterator, Sequence

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.doctor.finding import Finding
from server.doctor.flight.flight import SETTLING, AssumptionError, Flight, Place, UnmeasuredError
from server.doctor.flight.gauge import fault
from server.doctor.flight.probes import hops
from server.wire.game import EnterSpaceCenter, EnterVab, RestoreCheckpoint, RevertToLaunch, SaveCheckpoint

# A checkpoint is saved on first coming to each of these.
KEPT = (Place.SPACE_CENTER, Place.PAD, Place.ORBIT, Place.APART, Place.RIG, Place.CAREER)


class UnreachedError(Exception):
    """Its text says what went wrong on the way; it is empty where there was no way to try."""


class Places:
    def __init__(self, flight: Flight) -> None:
        self._flight = flight
        self._saved: set[Place] = set()
        self.visited: set[Place | None] = set()
        self.present: Place | None = None

    def arrive(self, place: Place | None) -> Iterator[Finding]:
        """Yields a failure if the place's checkpoint cannot be saved, but the flight is there all the same."""
        is_new = place not in self.visited
        self.visited.add(place)
        self.present = place
        if place is None or place not in KEPT or not is_new:
            return
        pilot = self._flight.pilot
        if pilot.look().flight:
            pilot.pause(SETTLING)
            self._flight.arrivals[place] = pilot.state()
        try:
            pilot.act(SaveCheckpoint(name=place.checkpoint))
            self._saved.add(place)
        except BridgeError as error:
            yield fault("restore", f"No checkpoint of {place.value} was saved. {error.message}")

    def reach(self, place: Place) -> None:
        if place is self.present:
            return
        troubles = []
        for way in self._ways_to(place):
            try:
                way(place)
            except LinkError:
                raise
            except (RefusalError, BridgeError, AssumptionError, UnmeasuredError) as error:
                self.present = None
                troubles.append(str(error))
            else:
                self.present = place
                return
        raise UnreachedError(" ".join(troubles))

    def _ways_to(self, place: Place) -> Sequence[Callable[[Place], None]]:
        """The quickest first."""
        direct = {
            Place.SPACE_CENTER: self._enter_space_center,
            Place.EDITOR: self._enter_editor,
            Place.CLIMBING: self._lift_off,
            Place.LEANING: self._lean,
        }
        ways: list[Callable[[Place], None]] = [direct[place]] if place in direct else []
        if place is Place.PAD and place in self.visited and Place.RIG not in self.visited:
            ways.append(self._revert)
        if place in self._saved:
            ways.append(self._restore)
        if place in self._flight.arrivals:
            ways.append(self._stay)
        return ways

    def _enter_space_center(self, _: Place) -> None:
        if self._flight.pilot.await_ready().scene != "SPACECENTER":
            self._flight.change_scene(EnterSpaceCenter(), "SPACECENTER")

    def _enter_editor(self, _: Place) -> None:
        if self._flight.pilot.await_ready().scene != "EDITOR":
            self.reach(Place.SPACE_CENTER)
            self._flight.change_scene(EnterVab(), "EDITOR")

    def _lift_off(self, _: Place) -> None:
        self.reach(Place.PAD)
        hops.lift_off(self._flight.pilot)

    def _lean(self, _: Place) -> None:
        self.reach(Place.CLIMBING)
        hops.lean(self._flight.pilot)

    def _revert(self, _: Place) -> None:
        self._flight.change_scene(RevertToLaunch(), "FLIGHT")
        self._flight.pilot.pause(SETTLING)

    def _restore(self, place: Place) -> None:
        is_in_flight = place in self._flight.arrivals
        restore = RestoreCheckpoint(name=place.checkpoint)
        self._flight.change_scene(restore, "FLIGHT" if is_in_flight else "SPACECENTER")
        self._flight.pilot.pause(SETTLING)

    def _stay(self, place: Place) -> None:
        """Where nothing will load, a vessel that is still much as it was will do."""
        now, then = self._flight.pilot.state(), self._flight.arrivals[place]
        if (now.body, now.situation, now.part_count) != (then.body, then.situation, then.part_count):
            raise RefusalError("elsewhere", f"The vessel is {now.situation} at {now.body}.", "")
