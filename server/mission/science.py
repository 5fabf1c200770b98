"""A mission's care of its science: gathering all along, and getting results to safety before their parts are left."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from server.itinerary import steps
from server.itinerary.itinerary import plan_itinerary
from server.itinerary.prospects import outlook_of
from server.itinerary.steps import Step
from server.mission.briefing import take_reading
from server.mission.outing import make_outing, work
from server.mission.pilot import Pilot
from server.wire.events import ScienceLostEvent
from server.wire.flight import GROUNDED
from server.wire.science import (
    DoScience,
    GatherScience,
    MissionOutlook,
    PlaceAhead,
    ReadScienceAboard,
)

# These leave parts behind at once, and the steps that fly may drop any stage.
SEPARATIONS = (steps.Stage, steps.Undock, steps.Release)
FLYING = (steps.Orbit, steps.Hop, steps.Transfer, steps.Flyby, steps.Descending, steps.Maneuver, steps.Meeting)


@contextmanager
def tending_science(pilot: Pilot, step: Step, later: Sequence[Step]) -> Iterator[None]:
    """Round the flying of any step."""
    if isinstance(step, SEPARATIONS + FLYING) and not pilot.is_resumed:
        _secure_results(pilot, step, later)
    if pilot.gathers_science:
        pilot.act(GatherScience(**vars(outlook(pilot, step, later))))
    yield
    # What is under way is finished, since the next step may leave the scene.
    if pilot.gathers_science and not isinstance(step, steps.Science) and pilot.look().flight:
        work(pilot, DoScience(**vars(outlook(pilot, steps.Science(), later))))


def outlook(pilot: Pilot, step: Step, later: Sequence[Step]) -> MissionOutlook:
    flight = pilot.look().flight
    start = PlaceAhead(body=flight.body if flight else pilot.system.home.name, is_landed=True)
    if flight and flight.situation not in GROUNDED:
        start = PlaceAhead(body=flight.body, lowest=flight.altitude, highest=flight.altitude)
    return outlook_of(start, step, later, pilot.system, pilot.gathers_science)


def _secure_results(pilot: Pilot, step: Step, later: Sequence[Step]) -> None:
    """Collects or sends those that the step may leave behind. Core reports what is lost all the same."""
    if not pilot.look().flight:
        return
    results = pilot.act(ReadScienceAboard()).subjects
    leaving = _parts_left_for_good(pilot, step, later) if results and isinstance(step, SEPARATIONS) else []
    is_at_risk = any(row.part_id in leaving or row.dropped_in_stage is not None for row in results)
    if not is_at_risk or (isinstance(step, SEPARATIONS) and not leaving):
        return
    ahead = outlook(pilot, step, later).replace(leaving=leaving)
    orders = DoScience(**vars(ahead), runs=False)
    work(pilot, orders)
    pilot.science.troubles += make_outing(pilot, ahead, runs=False)
    work(pilot, orders.replace(is_last_chance=True))
    # Core reports no loss where the mission goes on with another vessel.
    left = [row for row in pilot.act(ReadScienceAboard()).subjects if row.part_id in leaving and row.value]
    if left:
        pilot.science.take_in(ScienceLostEvent(subjects=[row.id for row in left], value=sum(row.value for row in left)))


def _parts_left_for_good(pilot: Pilot, step: Step, later: Sequence[Step]) -> list[str]:
    """None, if the mission comes back to what it leaves."""
    if not isinstance(step, steps.Stage) and any(isinstance(each, steps.Dock | steps.Switch) for each in later):
        return []
    reading = take_reading(pilot, [step], done=0)
    (planned,) = plan_itinerary([step], reading).steps
    before = next(vessel.ship for vessel in reading.vessels if vessel.name == reading.active)
    after = planned.vessels[planned.active].ship if planned.active else None
    return [part_id for part_id in before.parts if part_id not in after.parts] if before and after else []
