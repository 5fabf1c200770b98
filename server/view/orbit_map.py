"""One body's panel of a trajectory."""

import math

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.kepler import Orbit
from server.astro.vector import NORTH, X_AXIS, Vec
from server.view.course import Leg, meetings, moments
from server.view.font import shortened
from server.view.geometry import clip_line, dashes
from server.view.plot import Plot
from server.view.scene import Box, Path, Point, Scene, Shape, Text, arc
from server.view.style import BLUE, FRAME, INK, MUTED, NIGHT, SERIES, YELLOW, distance, duration, mix

# A sphere of influence is brought into view if the course fills this share of it.
NEAR_SPHERE = 0.7


class OrbitMap:
    """It is seen square on to the first orbit there, from its northern side."""

    def __init__(self, scene: Scene, box: Box, body: Body, now: State, legs: list[Leg], target: State | None) -> None:
        self.body, self.now = body, now
        self.target = target if target and target.body is body else None
        self.legs = [leg for leg in legs if leg.patch.body is body]
        normal = self.legs[0].patch.orbit.normal if self.legs else now.orbit.normal
        normal = normal if normal.z >= 0 else -normal
        self.right = X_AXIS.across(normal).unit if abs(normal.x) < 0.9 else NORTH.cross(normal).unit
        self.up = normal.cross(self.right)
        self.lines = [(leg, self._line(leg)) for leg in legs if body in leg.patch.body.lineage]
        points = [point for leg, line in self.lines if not leg.is_aftermath for point in line]
        points += self._ring(self.target.orbit) if self.target and self.target.orbit.apoapsis < body.sphere else []
        reach = max((math.hypot(*point) for point in points), default=0)
        radius = body.sphere if reach > NEAR_SPHERE * body.sphere else body.radius + body.air_depth
        points += [(-radius, -radius), (radius, radius)]
        self.meetings = [(each.body, each.closest_ut) for each in meetings(legs) if each.body.parent is body]
        for moon, ut in self.meetings:
            x, y = self._flat(moon.orbit.at(ut)[0])
            points += [(x - moon.sphere, y - moon.sphere), (x + moon.sphere, y + moon.sphere)]
            points.append(self._flat(moon.orbit.at(now.ut)[0]))
        self.plot = Plot.to_scale(scene, box, points, min(box.width, box.height) / 12)
        self.marks: list[tuple[Point, str, str, float]] = []

    def draw(self, target_name: str) -> None:
        plot, body = self.plot, self.body
        unit, name = map_unit(plot)
        plot.even_axes(f"x ({name})", f"Round {body}, in the orbit's plane: y ({name})", unit)
        for moon in body.satellites:
            plot.draw(Shape([self._ring(moon.orbit)], stroke=FRAME, width=1.2))
        self._globe(body, (0, 0), None)
        met = [moon for moon, _ in self.meetings]
        for moon in body.satellites:
            self._globe(moon, self._flat(moon.orbit.at(self.now.ut)[0]), f"{moon} now" if moon in met else moon.name)
        for moon, ut in self.meetings:
            self._globe(moon, self._flat(moon.orbit.at(ut)[0]), f"{moon} in {duration(ut - self.now.ut)}")
        names, self.marks = self.marks[::-1], []
        if self.target and self.target.orbit.apoapsis < body.sphere:
            plot.draw(Shape([self._ring(self.target.orbit)], stroke=YELLOW, width=1.2, dash=3))
        for leg, line in self.lines:
            self._trace([plot.pixel(point) for point in line], leg)
        if self.now.body is body:
            self._mark(self.now.position, "Vessel", INK, 5)
        if self.target:
            self._mark(self.target.position, target_name, YELLOW, 4, is_needed=True)
        for leg in self.legs:
            if leg.node:
                words = f"Node {leg.burns + 1}: {leg.node.delta_v:,.1f} m/s"
                self._mark(
                    leg.patch.orbit.at(leg.node.ut)[0], words, SERIES[(leg.burns + 1) % len(SERIES)], 4, is_needed=True
                )
        for leg in self.legs[::-1]:
            if not leg.is_aftermath:
                self._apsides(leg)
        for pixel, text, colour, clear in self.marks + names:
            plot.label(pixel, text, colour, clear)

    def _flat(self, position: Vec) -> Point:
        return position.dot(self.right), position.dot(self.up)

    def _ring(self, orbit: Orbit) -> list[Point]:
        return [self._flat(orbit.at(ut)[0]) for ut in moments(orbit, self.now.ut, math.inf)]

    def _line(self, leg: Leg) -> list[Point]:
        patch = leg.patch
        carriers = patch.body.lineage[: patch.body.lineage.index(self.body)]
        is_parked = patch.orbit.apoapsis < patch.body.sphere and not patch.ending
        if carriers and is_parked:
            return []
        times = moments(patch.orbit, patch.start.ut, math.inf if is_parked and not leg.burns else patch.end_ut)
        return [self._flat(sum((each.orbit.at(ut)[0] for each in carriers), patch.orbit.at(ut)[0])) for ut in times]

    def _globe(self, body: Body, at: Point, name: str | None) -> None:
        """The panel's own body has no label, since the title names it."""
        plot, centre = self.plot, self.plot.pixel(at)
        radius, sphere = max(3.0, body.radius * plot.scale), body.sphere * plot.scale
        colour = colour_of(body)
        if radius + 3 < sphere < 5000:
            if name:
                plot.paint(Shape([arc(centre, sphere)], MUTED, opacity=0.07))
            plot.paint(Shape([arc(centre, sphere)], stroke=MUTED, opacity=0.6, dash=4))
        if body.air_depth:
            plot.paint(Shape([arc(centre, (body.radius + body.air_depth) * plot.scale)], BLUE, opacity=0.16))
        plot.paint(Shape([arc(centre, radius)], mix(colour, NIGHT, 0.45 if radius > 40 else 0), colour))
        if radius > 40 and not name:
            plot.scene.add(Text((centre[0], centre[1] + 6), shortened(body.name, 17, radius), MUTED, 17, "middle"))
        else:
            plot.reserve([centre], radius)
        if name:
            self.marks.append((centre, name, MUTED, radius + 4))

    def _trace(self, line: Path, leg: Leg) -> None:
        """An arrowhead a quarter of the way along shows which way it is flown."""
        if leg.is_aftermath:  # Up to the frame: a piece that came back into it would look like another course.
            line = next(iter(clip_line(line, self.plot.box)), [])
        self.plot.paint(Shape([line], stroke=_colour(leg), width=1.3 if leg.is_aftermath else 2))
        self.plot.avoid(line)
        steps = [step for piece in clip_line(line, self.plot.box) for step in dashes(piece, 2)]
        is_long = 2 * sum(math.dist(*step) for step in steps) > 160
        if is_long and leg.patch.body is self.body and not leg.is_aftermath:
            (x, y), (next_x, next_y) = steps[len(steps) // 4]
            turns = (math.atan2(next_y - y, next_x - x) + turn for turn in (0, 2.45, -2.45))
            self.plot.paint(Shape([[(x + 7 * math.cos(a), y + 7 * math.sin(a)) for a in turns]], _colour(leg)))

    def _apsides(self, leg: Leg) -> None:
        patch, orbit = leg.patch, leg.patch.orbit
        for name, ut in (("Pe", orbit.next_periapsis(patch.start.ut)), ("Ap", orbit.next_apoapsis(patch.start.ut))):
            if ut <= patch.end_ut and (position := orbit.at(ut)[0]).length > self.body.radius:
                self._mark(position, f"{name} {distance(position.length - self.body.radius)}", _colour(leg), 3.5)
        end = orbit.at(patch.end_ut)[0]
        if patch.ending in ("impact", "atmosphere") and end.length < self.body.radius + 1:
            self._mark(end, f"Ground in {duration(patch.end_ut - self.now.ut)}", _colour(leg), 3.5)
        elif patch.ending == "escape":
            self._mark(end, f"Leaves in {duration(patch.end_ut - self.now.ut)}", _colour(leg), 3.5)

    def _mark(self, position: Vec, text: str, colour: str, radius: float, is_needed: bool = False) -> None:
        """Unless it is needed, it is left out where an earlier one covers it."""
        pixel = self.plot.pixel(self._flat(position))
        if all(math.dist(pixel, other) > 2 * radius for other, *_ in self.marks) or is_needed:
            self.plot.paint(Shape([arc(pixel, radius)], colour, NIGHT, 1.2))
            self.plot.reserve([pixel], radius)
            self.marks.append((pixel, text, colour, radius + 4))


def map_unit(plot: Plot) -> tuple[float, str]:
    """In metres, and its name."""
    span = plot.x[1] - plot.x[0]
    if span > 5e9:
        return 1e9, "Gm"
    return (1e6, "Mm") if span > 8e6 else (1e3, "km")


def colour_of(body: Body) -> str:
    if body.parent is None:
        return "#f5d06a"
    return "#3b74a8" if body.has_ocean else "#7d8594"


def _colour(leg: Leg) -> str:
    return mix(SERIES[leg.burns % len(SERIES)], NIGHT, 0.4 if leg.is_aftermath else 0)
