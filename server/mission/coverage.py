"""Adds to a planned step what Core foresees of a probe's link where it burns."""

import math
from collections.abc import Sequence
from dataclasses import replace

from server.astro.bodies import Body
from server.astro.conics import parked
from server.astro.refusal import RefusalError
from server.astro.vector import ZERO, Vec
from server.itinerary.itinerary import PlannedStep
from server.itinerary.location import Location
from server.mission.pilot import NO_SIGNAL, Pilot
from server.wire.comms import ForecastLinks, LinkPoint, ListLinks

# Moments at which an orbit, or a place on the ground, is looked at.
SAMPLES = 24

# Game seconds for which a landing waits for a link at its place, and metres above the sea at which that is looked for.
LONGEST_WAIT = 43_200.0
CLEAR_OF_HILLS = 3000.0

# The share of an orbit of home that may pass between the ground stations with nothing said.
USUAL_GAPS = 0.5

WITH_NO_LINK = "With none, a probe has only SAS and full throttle"


class Coverage:
    """For one check, so that each body's shadow is told of once."""

    def __init__(self, pilot: Pilot) -> None:
        self._pilot = pilot
        career = pilot.link.career()
        self._rules = pilot.call(ListLinks()).rules if career and career.commnet else None
        self._told: set[tuple[Body, bool]] = set()
        self._seen: set[Body] = set()

    def with_signal(self, step: PlannedStep) -> PlannedStep:
        """Where the save requires a signal, a step that can have none is refused unless it is forced."""
        vessel = step.vessels[step.active] if step.active else None
        if not (self._rules and vessel and vessel.ship and step.delta_v) or vessel.crew:
            return step
        antennas = [part.antenna for part in vessel.ship.parts.values() if part.antenna]
        texts = []
        start = step.begins_at
        # A probe that is in flight already: no step has brought it there. It may leave much later, so it is let try.
        if start and start.course and start.body is not vessel.location.body and start.body not in self._seen:
            texts.append(self._warning(step, start, start.course.ut, antennas, may_refuse=False))
        texts.append(self._warning(step, vessel.location, step.ut, antennas, may_refuse=not self._pilot.is_forced))
        return replace(step, warnings=[*step.warnings, *filter(None, texts)])

    def _warning(
        self, step: PlannedStep, place: Location, ut: float, antennas: Sequence[str], *, may_refuse: bool
    ) -> str | None:
        self._seen.add(place.body)
        points = _points_at(place, ut)
        if not points or (place.body, place.is_landed) in self._told:
            return None
        forecast = self._pilot.call(ForecastLinks(antennas=antennas, points=points))
        dark = forecast.strengths.count(0) / len(points)
        if dark == 1:
            text: str | None = self._out_of_touch(step, place, ut, forecast.range, may_refuse)
        else:
            text = self._in_shadow(place, dark)
        if text:
            self._told.add((place.body, place.is_landed))
        return text

    def _out_of_touch(self, step: PlannedStep, place: Location, ut: float, reach: float, may_refuse: bool) -> str:
        distance = _distance(place.body, self._pilot.system.home, ut)
        if distance > reach:
            text = f"No signal at {place.body}: it is {distance / 1e6:,.0f} Mm away, "
            text += f"and the antennas reach {reach / 1e6:,.0f}."
            mend = "Fit a stronger antenna, upgrade the tracking station, or send a relay first."
        else:
            text = f"No signal {'at that place on' if place.is_landed else 'in that orbit of'} {place.body}."
            mend = "Send a relay first, or choose another."
        if self._rules and self._rules.signal_required and may_refuse:
            hint = f"{mend} To fly it all the same, give force: true."
            raise RefusalError(NO_SIGNAL, f"Step {step.number}: {text} This save's probes need one.", hint)
        return f"{text} {WITH_NO_LINK}, so its burns may fail. {mend}"

    def _in_shadow(self, place: Location, dark: float) -> str | None:
        is_required = bool(self._rules and self._rules.signal_required)
        usual = USUAL_GAPS if place.body is self._pilot.system.home and not is_required else 0
        if place.is_landed or dark <= usual:
            return None
        outcome = "cannot be flown" if is_required else "is flown on SAS at full throttle, less exactly"
        return f"No signal for {dark:.0%} of its orbit of {place.body}. A burn there {outcome}. A relay would mend it."


def _points_at(place: Location, ut: float) -> Sequence[LinkPoint]:
    """Round its orbit, or at its place on the ground while a landing would wait. With neither known, a low orbit."""
    body = place.body
    if place.is_landed and place.place:
        latitude, longitude = map(math.radians, place.place)
        radius = body.radius + (place.altitude or 0) + CLEAR_OF_HILLS
        times = [ut + LONGEST_WAIT * index / SAMPLES for index in range(SAMPLES)]
        spots = [body.up_at(latitude, longitude, time) * radius for time in times]
    elif place.is_landed:
        return ()
    else:
        course = place.course if place.course and place.orbit and place.orbit.is_closed else None
        course = course or parked(body, body.low_orbit, ut)
        times = [ut + course.orbit.period * index / SAMPLES for index in range(SAMPLES)]
        spots = [course.on_conic(time).position for time in times]
    return [
        LinkPoint(body=body.name, position=(spot.x, spot.y, spot.z), ut=time)
        for spot, time in zip(spots, times, strict=True)
    ]


def _distance(body: Body, home: Body, ut: float) -> float:
    def from_star(start: Body) -> Vec:
        return sum((each.orbit.at(ut)[0] for each in start.lineage if each.parent), ZERO)

    return (from_star(body) - from_star(home)).length
