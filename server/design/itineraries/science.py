"""Where a mission that is flown for science stops for it."""

from collections.abc import Iterator
from dataclasses import replace

from server.design.itineraries.demands import needs_aeroshell
from server.design.itineraries.mission import Errand, Mission
from server.itinerary.steps import Flyby, Hop, Land, Launch, Orbit, Return, Science, Transfer


def with_science(mission: Mission, is_crewed: bool) -> Mission:
    """A step at each new place. Steps that have their own are left as they are."""
    if any(isinstance(step, Science) for step in mission.steps):
        return mission
    return replace(mission, errands=list(_with_stops(mission, is_crewed)))


def _with_stops(mission: Mission, is_crewed: bool) -> Iterator[Errand]:
    returns = any(isinstance(step, Return) for step in mission.steps)
    body, has_orbited = mission.home, False
    for errand in mission.errands:
        yield errand
        match step := errand.step:
            case Launch():
                is_worth_it = returns  # Sending from the pad would drain the batteries for the climb.
            case Orbit():
                is_worth_it, has_orbited = not has_orbited, True
            case Transfer():
                is_worth_it, body = True, mission.reading.system.named(step.body)
            case Land():
                is_worth_it = is_crewed or not needs_aeroshell(body)  # No instrument lives through such an entry.
            case _:
                is_worth_it = isinstance(step, Hop | Flyby | Return)
        if is_worth_it and not errand.is_stand_in:
            yield Errand(Science() if returns else Science(transmit=True), 0)
