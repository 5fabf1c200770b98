"""Adds to a planned drive what Core foresees of it: whether the wheels will do, and whether there is a way."""

from collections import defaultdict
from dataclasses import replace
from uuid import uuid4

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.itinerary.itinerary import PlannedStep
from server.itinerary.location import Location
from server.itinerary.ships.parts import Origin
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Drive
from server.wire.command import Ask
from server.wire.driving import ForecastDrive
from server.wire.navigation import Coordinates

UNTOLD = "Whether it can drive there cannot be told beforehand, since its parts are not known."


def with_drive(ask: Ask, planned: PlannedStep) -> PlannedStep:
    """Raises RefusalError for a drive that guidance would refuse."""
    step, start = planned.step, planned.sets_out_from
    if not isinstance(step, Drive) or start is None or planned.active is None:
        return planned
    ship = planned.vessels[planned.active].ship
    request = _request(step, start, ship) if ship else None
    if request is None:
        return replace(planned, warnings=[*planned.warnings, UNTOLD])
    try:
        while (reply := ask(request)).is_searching:
            pass
    except LinkError:
        raise
    except BridgeError as error:
        raise RefusalError(error.code, f"Step {planned.number}: {error.message}", error.hint) from None
    return replace(planned, warnings=[*planned.warnings, *reply.warnings])


def _request(step: Drive, start: Location, ship: Ship) -> ForecastDrive | None:
    """None for a ship that has been put together from several."""
    by_source: defaultdict[int, list[Origin]] = defaultdict(list)
    for part in ship.parts.values():
        if part.origin is None:
            return None
        by_source[id(part.origin.source)].append(part.origin)
    if len(by_source) != 1:
        return None
    (origins,) = by_source.values()
    source = origins[0].source
    places = [*([start.place] if start.place else []), (step.latitude, step.longitude)]
    return ForecastDrive(
        vessel=source.vessel,
        craft=source.craft,
        name=source.name,
        path=source.path,
        search_id=uuid4().hex,
        body=start.body.name,
        part_ids=[origin.part_id for origin in origins],
        mass=ship.mass_of(ship.parts.values()),
        places=[Coordinates(latitude=latitude, longitude=longitude) for latitude, longitude in places],
    )
