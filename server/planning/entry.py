"""Chooses a way down through air, by Core's forecast of the heat on each."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.entry import Way, periapsis_speed, time_to_air
from server.bridge.errors import BridgeError, LinkError
from server.itinerary.entering import Entering
from server.itinerary.ships.ship import Ship
from server.itinerary.worksheet import QUOTED
from server.wire import entry as wire
from server.wire.command import Ask, Command, ReplyT


@dataclass(frozen=True)
class Foreseen:
    way: Way
    figures: wire.EntryFigures

    @property
    def is_safe(self) -> bool:
        return self.figures.ending == "lands" and self.figures.heat < 1 and not self.figures.is_too_fast

    @property
    def danger(self) -> str:
        """For one that is not safe."""
        body, figures = self.way.course.body, self.figures
        crash = f"It may hit the ground before the air of {body} has slowed it enough for its parachutes to open."
        if figures.heat >= 1:
            part = figures.part_id[:QUOTED]
            burn = f"It may burn up in the air of {body}: {part} could reach {figures.heat:.0%} of its heat limit."
            return f"{burn} {crash}" if figures.is_too_fast else burn
        if figures.is_too_fast:
            return crash
        if figures.ending == "escapes":
            return f"The air of {body} may not catch it."
        return f"It may not be down after {figures.passes} passes through the air of {body}, or while its charge lasts."


def choose_way(ask: Ask, entering: Entering) -> Foreseen | None:
    """The simplest way that is safe, or else the least bad. None for a ship whose shape Core cannot be told."""
    approach = entering.approach
    tried = _forecast(ask, entering, [approach.plain_way()])
    if tried and entering.may_choose:
        others = approach.other_ways()
        while not any(each.is_safe for each in tried) and (ways := next(others, None)) is not None:
            tried += _forecast(ask, entering, ways)
    safe = next((each for each in tried if each.is_safe), None)
    return safe or min(tried, key=lambda each: (each.figures.ending != "lands", each.figures.heat), default=None)


def ask_about(ask: Ask, ship: Ship, body: Body, make: Callable[..., Command[ReplyT]], **more: object) -> ReplyT | None:
    """A forecast for that ship in that body's air. None for a ship whose shape Core cannot be told."""
    origins = [(part.origin, ship.mass_of([part])) for part in ship.parts.values() if part.origin]
    if len(origins) < len(ship.parts) or len({id(origin.source) for origin, _ in origins}) > 1:
        return None
    source = origins[0][0].source
    request = make(
        vessel=source.vessel,
        craft=source.craft,
        name=source.name,
        path=source.path,
        body=body.name,
        parts=[wire.EnteringPart(id=origin.part_id, mass=mass) for origin, mass in origins],
        stage=ship.airframe.stage,
        **more,
    )
    try:
        return ask(request)
    except BridgeError as error:
        if isinstance(error, LinkError) or error.code != "disconnected":
            raise
        return None  # Its pieces have docked in another order than they were built in.


def _forecast(ask: Ask, entering: Entering, ways: list[Way]) -> list[Foreseen]:
    if not ways:
        return []
    reply = ask_about(
        ask,
        entering.ship,
        entering.approach.course.body,
        wire.ForecastEntry,
        is_capsule=entering.is_capsule,
        is_crewed=any(part.crew for part in entering.ship.parts.values()),
        approaches=[_on_the_wire(way) for way in ways],
    )
    return [Foreseen(way, figures) for way, figures in zip(ways, reply.entries, strict=True)] if reply else []


def _on_the_wire(way: Way) -> wire.Approach:
    course = way.course
    is_falling_in_air = time_to_air(course) == 0 and course.position.dot(course.velocity) < 0
    return wire.Approach(
        periapsis=course.orbit.periapsis,
        periapsis_speed=periapsis_speed(course),
        inclination=math.degrees(course.orbit.inclination),
        radius=course.position.length if is_falling_in_air else None,
        may_deorbit=way.may_deorbit,
    )
