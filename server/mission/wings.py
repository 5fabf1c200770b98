"""Landings on wings, for `land` and `return`."""

from server.itinerary.steps import Descending, Return
from server.itinerary.targets import destination, must_park_first
from server.itinerary.wings import lands_on_wings
from server.mission.evidence import Landed, landed
from server.mission.passes import ship_in_flight
from server.mission.pilot import Pilot
from server.mission.transfers import fly_journey
from server.wire.guidance import FlyApproach


def is_on_wings(pilot: Pilot, step: Descending) -> bool:
    if step.site == "runway":
        return True
    is_flying = pilot.state().situation == "FLYING" or pilot.was_flying("approach")
    return (is_flying or isinstance(step, Return)) and lands_on_wings(step, ship_in_flight(pilot), is_flying)


def land_on_wings(pilot: Pilot, step: Descending) -> Landed:
    """From level flight, or from any orbit."""
    vessel = pilot.vessel()
    if isinstance(step, Return) and vessel.is_in_space and must_park_first(vessel.state, pilot.system.home):
        fly_journey(pilot, destination(Return(site="runway"), pilot.system))
    goal = FlyApproach(latitude=step.latitude, longitude=step.longitude, anywhere=step.place is None)
    status = pilot.guide(goal)
    return landed(pilot.state(), status)
