"""The fleet round one body, seen from the north, with each vessel's link to home."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from server.astro.bodies import Body
from server.astro.kepler import Orbit
from server.astro.vector import ZERO, Vec
from server.view.course import moments
from server.view.orbit_map import colour_of, map_unit
from server.view.plot import Plot
from server.view.scene import Box, Point, Scene, Shape, arc
from server.view.style import BLUE, FRAME, GREEN, INK, MUTED, NIGHT, YELLOW, count, mix

NO_SIGNAL = "#ff7a7a"

# The strength under which a link is shown as weak.
WEAK_LINK = 0.25

# Pixels from a moon within which its vessels are counted in its label, since their dots would only cover it.
CROWDED = 9


@dataclass(frozen=True)
class Spot:
    body: Body
    position: Vec  # From that body's centre.


@dataclass(frozen=True)
class MappedVessel:
    name: str
    spot: Spot
    orbit: Orbit | None  # None on the ground.
    is_active: bool
    strength: float | None  # None where it needs no link.
    route: Sequence[Spot]  # Its relays, and last its ground station.


class FleetMap:
    def __init__(self, centre: Body, ut: float, vessels: Sequence[MappedVessel], stations: Sequence[Spot]) -> None:
        self._centre = centre
        self._ut = ut
        self._vessels = vessels
        self._near = [each for each in vessels if centre in each.spot.body.lineage]
        self._stations = [each for each in stations if each.body is centre]

    def draw(self, scene: Scene, box: Box) -> None:
        plot = Plot.to_scale(scene, box, self._extent(), min(box.width, box.height) / 10)
        unit, name = map_unit(plot)
        plot.even_axes(f"x ({name})", f"Round {self._centre}, from the north: y ({name})", unit)
        for moon in self._centre.satellites:
            plot.draw(Shape([self._ring(self._centre, moon.orbit)], stroke=FRAME, width=1.2))
        for body in (self._centre, *self._centre.satellites):
            self._globe(plot, body)
        for vessel in self._near:
            if ring := self._closed_orbit(vessel):
                plot.draw(Shape([ring], stroke=BLUE, opacity=0.8 if vessel.is_active else 0.3))
        self._links(plot)
        for station in self._stations:
            x, y = plot.pixel(self._flat(station))
            plot.paint(Shape([Box(x - 2, y - 2, x + 2, y + 2).corners], MUTED))
        self._marks(plot)

    def _flat(self, spot: Spot) -> Point:
        position = self._from_star(spot.body) - self._from_star(self._centre) + spot.position
        return position.x, position.y

    def _from_star(self, body: Body) -> Vec:
        return sum((each.orbit.at(self._ut)[0] for each in body.lineage[:-1]), ZERO)

    def _ring(self, body: Body, orbit: Orbit) -> list[Point]:
        x, y = self._flat(Spot(body, ZERO))
        positions = (orbit.at(ut)[0] for ut in moments(orbit, self._ut, math.inf))
        return [(x + each.x, y + each.y) for each in positions]

    def _closed_orbit(self, vessel: MappedVessel) -> list[Point]:
        """Empty for one that falls or escapes, or that circles another body and would be too small to see."""
        body, orbit = vessel.spot.body, vessel.orbit
        if orbit is None or body is not self._centre:
            return []
        return self._ring(body, orbit) if orbit.periapsis > body.radius and orbit.apoapsis < body.sphere else []

    def _extent(self) -> list[Point]:
        radius = self._centre.radius + self._centre.air_depth
        points = [(-radius, -radius), (radius, radius)]
        for vessel in self._near:
            points += [self._flat(vessel.spot), *self._closed_orbit(vessel)]
        return points

    def _globe(self, plot: Plot, body: Body) -> None:
        centre = plot.pixel(self._flat(Spot(body, ZERO)))
        radius = max(4.0, body.radius * plot.scale)
        if body.air_depth:
            plot.paint(Shape([arc(centre, (body.radius + body.air_depth) * plot.scale)], BLUE, opacity=0.16))
        plot.paint(Shape([arc(centre, radius)], mix(colour_of(body), NIGHT, 0.45), colour_of(body)))

    def _links(self, plot: Plot) -> None:
        """A hop that several routes share has the colour of the strongest."""
        hops: dict[tuple[Spot, Spot], float] = {}
        for vessel in self._vessels:
            for hop in pairwise([vessel.spot, *vessel.route]):
                hops[hop] = max(hops.get(hop, 0), vessel.strength or 0)
        for hop, strength in hops.items():
            if any(self._centre in end.body.lineage for end in hop):
                colour = GREEN if strength >= WEAK_LINK else YELLOW
                plot.draw(Shape([[self._flat(end) for end in hop]], stroke=colour, width=1.5, opacity=0.85))

    def _marks(self, plot: Plot) -> None:
        labels: list[tuple[Point, str, str]] = []
        apart = list(self._near)
        for moon in self._centre.satellites:
            pixel = plot.pixel(self._flat(Spot(moon, ZERO)))
            crowd = [each for each in apart if math.dist(pixel, plot.pixel(self._flat(each.spot))) < CROWDED]
            crowd = [each for each in crowd if moon in each.spot.body.lineage]
            apart = [each for each in apart if each not in crowd]
            labels.append((pixel, f"{moon}: {count(len(crowd), 'vessel')}" if crowd else moon.name, MUTED))
        for vessel in sorted(apart, key=lambda each: each.is_active):
            pixel = plot.pixel(self._flat(vessel.spot))
            colour = _colour(vessel)
            plot.paint(Shape([arc(pixel, 5 if vessel.is_active else 4)], colour, NIGHT, 1.2))
            labels.insert(0, (pixel, vessel.name, colour))
        plot.reserve([pixel for pixel, _, _ in labels], 4)
        for pixel, text, colour in labels:
            plot.label(pixel, text, colour)


def _colour(vessel: MappedVessel) -> str:
    if vessel.strength == 0:
        return NO_SIGNAL
    return INK if vessel.is_active else BLUE
