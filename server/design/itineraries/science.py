"""Where a mission that is flown for science stops for it."""

from collections.abc import Iterator, Sequence

from server.design.itineraries.mission import Errand
from server.itinerary.steps import Flyby, Hop, Land, Launch, Orbit, Return, Science, Transfer


def with_science(errands: Sequence[Errand]) -> list[Errand]:
    """A step at each new place. Steps that have their own are left as they are."""
    if any(isinstance(each.step, Science) for each in errands):
        return list(errands)
    returns = any(isinstance(each.step, Return) and not each.is_stand_in for each in errands)
    stays_on_pad = any(isinstance(each.step, Return) and each.is_stand_in for each in errands)
    stop = Errand(Science() if returns or stays_on_pad else Science(transmit=True), 0)
    return list(_with_stops(errands, stop))


def _with_stops(errands: Sequence[Errand], stop: Errand) -> Iterator[Errand]:
    has_orbited = False
    for errand in errands:
        yield errand
        step = errand.step
        is_new = isinstance(step, Launch | Hop | Transfer | Flyby | Land | Return)
        # An orbit after a landing is where the vessel has been already.
        is_new = is_new or (isinstance(step, Orbit) and not has_orbited)
        # Sending from the pad would drain the batteries for the climb, and earns little.
        is_wasteful = isinstance(step, Launch) and stop.step != Science()
        if is_new and not (is_wasteful or errand.is_stand_in):
            yield stop
        has_orbited = has_orbited or isinstance(step, Orbit)
