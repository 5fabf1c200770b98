"""What a craft needs for the steps in which a kerbal goes outside: free seats, and a way up from the ground."""

from collections.abc import Iterator

from server.design.catalogue import Catalogue
from server.design.itineraries.mission import Mission
from server.design.itineraries.surroundings import ends_as_capsule
from server.design.request import GOING_OUT, Request
from server.itinerary.hatches import needs_ladder
from server.itinerary.itinerary import Itinerary
from server.itinerary.rules.eva import stranded_in
from server.itinerary.steps import Launch, Rescue, Science
from server.wire.manifest import LandedShape


def with_seats_for_rescues(request: Request, mission: Mission, catalogue: Catalogue) -> Request:
    """With no crew, a probe core flies it. Where none is unlocked, a pilot does."""
    rescued = sum(_rescued(mission))
    if not rescued:
        return request
    is_crew_set = any(isinstance(step, Launch) and step.crew_count is not None for step in mission.steps)
    crew = request.crew or int(not (catalogue.probe_cores or is_crew_set))
    return request._replace(crew=crew, empty_seats=max(request.empty_seats, rescued))


def _rescued(mission: Mission) -> Iterator[int]:
    for name in (step.target or "" for step in mission.steps if isinstance(step, Rescue)):
        target = next((each for each in mission.reading.vessels if each.answers_to(name)), None)
        yield len(stranded_in(target, name)) if target else 1


def steps_out_on_ground(mission: Mission, itinerary: Itinerary, vessel: int) -> bool:
    """Its hatch must then stay clear of the columns round the lander, even where no ladder is needed."""
    return any(
        errand.vessel == vessel
        and isinstance(errand.step, (*GOING_OUT, Rescue))
        and planned.active is not None
        and planned.vessels[planned.active].location.is_landed
        for errand, planned in zip(mission.errands, itinerary.steps, strict=True)
    )


def climbs(mission: Mission, itinerary: Itinerary, vessel: int, takes_samples: bool = False) -> list[LandedShape]:
    """The shapes in which the vessel stands where a kerbal must climb to its hatch, the smallest first."""
    shapes: set[LandedShape] = set()
    is_capsule = False
    for index, (errand, planned) in enumerate(zip(mission.errands, itinerary.steps, strict=True)):
        if errand.vessel != vessel or planned.active is None:
            continue
        is_capsule = is_capsule or ends_as_capsule(mission, itinerary, index)
        place = planned.vessels[planned.active].location
        is_sampling = takes_samples and isinstance(errand.step, Science) and place.body is not mission.home
        if (
            (is_sampling or isinstance(errand.step, (*GOING_OUT, Rescue)))
            and place.is_landed
            and needs_ladder(place.body)
        ):
            shapes.add("whole" if place.is_on_pad else "alone" if is_capsule else "on_legs")
    order: tuple[LandedShape, ...] = ("alone", "on_legs", "whole")
    return [shape for shape in order if shape in shapes]
