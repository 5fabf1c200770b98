"""Where a mission's steps will take its instruments, as far as can be told without planning them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from server.astro.bodies import Body, System
from server.itinerary import steps
from server.itinerary.steps import Step
from server.wire.science import MissionOutlook, PlaceAhead

# After one of these, the steps are another vessel's.
PARTINGS = (steps.Launch, steps.Switch, steps.Recover)

# Those that leave the vessel where it is, and need no charge to steer.
STAYING = (steps.Science, steps.Wait, steps.Checkpoint, steps.Ask)


def outlook_of(start: PlaceAhead, step: Step, later: Sequence[Step], system: System, gathers: bool) -> MissionOutlook:
    """A mission that `gathers` does so all along its way. Any other does only at its `science` steps."""
    own = list(takewhile(lambda each: not isinstance(each, PARTINGS), later))
    here = start
    visited: list[list[PlaceAhead]] = []
    for each in (step, *own):
        way = list(_way_of(each, here, system))
        here = way[-1] if way else here
        visited.append(way if gathers else [here] if isinstance(each, steps.Science) else [])
    is_recovered = any(isinstance(each, steps.Recover) for each in later[: len(own) + 1])
    return MissionOutlook(
        in_step=visited[0] if gathers else (),
        later=list(dict.fromkeys(place for way in visited[1:] for place in way)),
        returns=is_recovered or any(isinstance(each, steps.Return) for each in (step, *own)),
        flies_on=not all(isinstance(each, STAYING + PARTINGS) for each in (step, *own)),
    )


def _way_of(step: Step, start: PlaceAhead, system: System) -> Iterator[PlaceAhead]:
    """What it passes through. The last is where it ends."""
    body, altitude = system.named(start.body), start.lowest or 0
    match step:
        case steps.Launch():
            yield _ground(system.home)
        case steps.Hop():
            yield from _climb(body, altitude, step.altitude or _low(body))
        case steps.Orbit():
            yield from _climb(body, altitude, step.altitude or step.target_periapsis or _low(body))
        case steps.Transfer() | steps.Flyby():
            goal = system.named(step.body)
            lowest = step.altitude or _low(goal)
            yield PlaceAhead(body=body.name, lowest=altitude)
            yield PlaceAhead(body=goal.name, lowest=lowest)
            if isinstance(step, steps.Transfer):
                yield PlaceAhead(body=goal.name, lowest=lowest, highest=lowest)
        case steps.Land():
            yield PlaceAhead(body=body.name, lowest=0, highest=altitude)
            yield _ground(body, step.biome)
        case steps.Return():
            is_away = body is not system.home
            if is_away:
                yield PlaceAhead(body=body.name, lowest=altitude)
            yield PlaceAhead(body=system.home.name, lowest=0, highest=None if is_away else altitude)
            yield _ground(system.home, step.biome)


def _climb(body: Body, start: float, end: float) -> Iterator[PlaceAhead]:
    yield PlaceAhead(body=body.name, lowest=min(start, end), highest=max(start, end))
    yield PlaceAhead(body=body.name, lowest=end, highest=end)


def _low(body: Body) -> float:
    return body.low_orbit - body.radius


def _ground(body: Body, biome: str | None = None) -> PlaceAhead:
    return PlaceAhead(body=body.name, biome=biome and biome.replace(" ", ""), is_landed=True)
