"""The way to the ground for `land`: its place, and through air, the burns that make its entry cool enough."""

from collections.abc import Sequence

from server.astro.bodies import Body
from server.astro.conics import first_patch
from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.itinerary.entering import landing
from server.itinerary.places import DescendingT, at_site, needs_area, seeks_height, seeks_ore
from server.itinerary.steps import Descending, Land, Step
from server.mission.evidence import Landed, landed
from server.mission.passes import ship_in_flight
from server.mission.pilot import Pilot
from server.mission.ways_down import take_way
from server.planning.areas import find_area
from server.planning.entry import choose_way
from server.planning.ore import find_deposit
from server.wire.guidance import FlyLanding, FlyReentry

SPOT_GIVEN_UP = "It had fallen unguided for too long to reach the chosen place, and landed where it could."


def with_place(pilot: Pilot, step: DescendingT, body: Body) -> DescendingT:
    """One in its biome, if it names a biome."""
    return step if step.biome is None else at_site(step, pilot.biome_sites.find(body, step.biome))


def in_biome(evidence: Landed, step: Descending) -> Landed:
    """With a warning, if it has come down in another biome than the step's."""
    if step.biome is None or "".join(step.biome.split()).casefold() == (evidence.biome or "").casefold():
        return evidence
    missed = f"It came down in {evidence.biome}, and not in the biome that was asked for."
    return evidence.replace(warning=f"{evidence.warning or ''} {missed}".lstrip())


def way_to_land(pilot: Pilot, step: Land, later: Sequence[Step]) -> FlyLanding:
    """Gives the goal that flies the rest."""
    latitude, longitude = step.place or (None, None)
    goal = FlyLanding(latitude=latitude, longitude=longitude, allow_splashdown=step.allow_splashdown)
    vessel = pilot.vessel()
    body = vessel.state.body
    if seeks_ore(step, body, later, pilot.system):
        goal = _to_ore(pilot, step, goal)
    if not (body.air_depth and body.has_surface and vessel.is_in_space):
        return goal
    is_area_wanted = goal.latitude is None and needs_area(step, body, later, pilot.system)
    if is_area_wanted and (area := find_area(pilot.call, body, seeks_height(body, later))):
        goal = goal.replace(latitude=area.latitude, longitude=area.longitude, is_place_rough=True)
    if step.place and _is_falling(pilot):
        return goal  # Guidance will refuse it, so nothing is burnt first.
    foreseen = choose_way(pilot.call, landing(vessel.state, ship_in_flight(pilot), goal.latitude is not None, later))
    if foreseen is None or not foreseen.way.delta_v:
        return goal.replace(as_aimed=bool(foreseen and not foreseen.way.may_deorbit))
    aim = take_way(pilot, foreseen.way)
    return goal.replace(as_aimed=aim.as_aimed, entry_altitude=aim.entry_altitude)


def _to_ore(pilot: Pilot, step: Land, goal: FlyLanding) -> FlyLanding:
    body = pilot.vessel().state.body
    deposit = find_deposit(pilot.call, body)
    if deposit is None and step.rich:
        raise RefusalError("not_surveyed", f"No dry ground of {body} has been surveyed for ore.", "Scan it first.")
    if deposit is None or _is_falling(pilot):
        return goal
    return goal.replace(latitude=deposit.latitude, longitude=deposit.longitude, is_place_rough=bool(body.air_depth))


def come_down(pilot: Pilot, goal: FlyLanding | FlyReentry) -> Landed:
    """A step that is resumed too late for its place still comes down, but fails if that place was asked for."""
    try:
        status = pilot.guide(goal)
    except BridgeError as error:
        is_too_late = error.code == "invalid_target" and goal.latitude is not None and _is_falling(pilot)
        if not (is_too_late and pilot.is_resumed):
            raise
        status = pilot.guide(goal.replace(latitude=None, longitude=None))
    evidence = landed(pilot.state(), status)
    # Nobody asked for a rough place, and no miss of one is reported.
    is_rough = isinstance(goal, FlyLanding) and goal.is_place_rough
    if goal.latitude is None or is_rough or evidence.touchdown.miss_distance is not None:
        return evidence
    hint = "It is at rest. Replace the steps: with orbit and land to get there, or with the later ones to stay."
    raise RefusalError("missed_spot", SPOT_GIVEN_UP, hint)


def _is_falling(pilot: Pilot) -> bool:
    return first_patch(pilot.vessel().state).ending in ("impact", "atmosphere")
