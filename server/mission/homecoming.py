"""The way home, as far as the top of the air: the transfers, and the burns that make the entry cool enough."""

from server.astro.refusal import RefusalError
from server.itinerary.entering import coming_home
from server.itinerary.steps import Return
from server.itinerary.targets import destination, entry_of, is_homeward, must_park_first
from server.mission.passes import ship_in_flight
from server.mission.pilot import Pilot
from server.mission.transfers import fly_journey
from server.mission.ways_down import take_way
from server.planning.entry import Foreseen, choose_way
from server.wire.guidance import FlyReentry

# Of a part's limit. A forecast up to this is over it by less than the forecast's own margin.
WORTH_A_STOP = 1.05


def fly_to_the_air(pilot: Pilot, step: Return) -> FlyReentry:
    """Gives the goal that flies the rest. It takes up a return that is under way."""
    arrival = entry_of(step, pilot.system.home)
    course = pilot.vessel().state
    needs_transfer = must_park_first(course, arrival.body) if step.place else not is_homeward(course, arrival)
    if needs_transfer:
        fly_journey(pilot, destination(step, pilot.system))
    latitude, longitude = step.place or (None, None)
    goal = FlyReentry(latitude=latitude, longitude=longitude)
    ship = ship_in_flight(pilot)
    vessel = pilot.vessel()
    if vessel.is_grounded or vessel.state.body is not arrival.body:
        return goal
    entering = coming_home(step, arrival, vessel.state, ship, vessel.delta_v)
    foreseen = choose_way(pilot.call, entering)
    # A step that is resumed is on its way already, so this stops it only once.
    if foreseen and needs_transfer and not (pilot.is_warned_of_heat or pilot.is_forced):
        _require_as_checked(foreseen)
    way = foreseen.way if foreseen else entering.approach.plain_way()
    aim = take_way(pilot, way)
    altitude = step.altitude if step.place and aim.entry_altitude is None else aim.entry_altitude
    return goal.replace(as_aimed=aim.as_aimed, entry_altitude=altitude)


def _require_as_checked(best: Foreseen) -> None:
    if best.figures.heat > WORTH_A_STOP or best.figures.ending != "lands" or best.figures.is_too_fast:
        hint = "Resume to fly the coolest way that is left, or raise the periapsis and bring fuel."
        raise RefusalError("hot_entry", f"No safe way down is left. {best.danger}", hint)
