"""The way home, as far as the top of the air: the transfers, and the burns that make the entry cool enough."""

from contextlib import suppress

from server.astro.aiming import Arrival
from server.astro.entry import ON_AIM, Way, aiming, braking
from server.astro.refusal import RefusalError, ShortOfDeltaVError
from server.itinerary.entering import coming_home
from server.itinerary.ships.manifest import ship_of
from server.itinerary.steps import Return
from server.itinerary.targets import destination, is_homeward
from server.mission.pilot import Pilot
from server.mission.transfers import fly_journey, fly_transfer, hold_course
from server.planning.entry import Foreseen, choose_way
from server.wire.guidance import FlyReentry
from server.wire.manifest import ReadManifest

# Of a part's limit. A forecast up to this is over it by less than the forecast's own margin.
WORTH_A_STOP = 1.05


def fly_to_the_air(pilot: Pilot, step: Return) -> FlyReentry:
    """Gives the goal that flies the rest. It takes up a return that is under way."""
    arrival = destination(step, pilot.system)
    course = pilot.vessel().state
    needs_transfer = not is_homeward(course, arrival)
    if needs_transfer:
        fly_journey(pilot, arrival)
    source = ReadManifest(vessel=pilot.state().vessel_id)
    ship = ship_of(pilot.call(source), source)
    vessel = pilot.vessel()
    if vessel.is_grounded or vessel.state.body is not arrival.body:
        return FlyReentry()
    entering = coming_home(step, arrival, vessel.state, ship, vessel.delta_v)
    foreseen = choose_way(pilot.call, entering)
    # A step that is resumed is on its way already, so this stops it only once.
    if foreseen and needs_transfer and not (pilot.is_warned_of_heat or pilot.is_forced):
        _require_as_checked(foreseen)
    way = foreseen.way if foreseen else entering.approach.plain_way()
    with suppress(ShortOfDeltaVError):  # The air will take it as it comes.
        _fly_burns(pilot, way)
    return FlyReentry(as_aimed=not way.may_deorbit)


def _require_as_checked(best: Foreseen) -> None:
    if best.figures.heat > WORTH_A_STOP or best.figures.ending != "lands" or best.figures.is_too_fast:
        hint = "Resume to fly the coolest way that is left, or raise the periapsis and bring fuel."
        raise RefusalError("hot_entry", f"No safe way down is left. {best.danger}", hint)


def _fly_burns(pilot: Pilot, way: Way) -> None:
    course = pilot.vessel().state
    body = course.body
    aim = Arrival(body, way.periapsis) if way.periapsis else None
    if aim:
        is_off = abs(course.orbit.periapsis - aim.periapsis) >= ON_AIM * body.air_depth
        if is_off and (plan := aiming(course, aim.periapsis)):
            pilot.burn(plan.nodes[0])
        if way.is_by_low_orbit:
            fly_transfer(pilot, aim)
        elif pilot.vessel().delta_v > 0:
            hold_course(pilot, aim, into_sphere=False)
    vessel = pilot.vessel()
    if way.speed and (plan := braking(vessel.state, way.speed, vessel.delta_v, vessel.burn_time)):
        pilot.burn(plan.nodes[0])
        if aim:
            hold_course(pilot, aim, into_sphere=False)
