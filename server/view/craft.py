"""A craft from the side and from above, to scale, coloured by the stage that drops each part."""

import math
from dataclasses import replace

from server.astro.vector import Vec
from server.view.font import shortened
from server.view.plot import Plot
from server.view.projection import View, outline_of, painted, silhouette
from server.view.scene import Box, Point, Scene, Shape, Text, arc
from server.view.solids import Part
from server.view.style import BLUE, GREEN, INK, MUTED, NIGHT, ORANGE, PINK, VIOLET, YELLOW, count, page
from server.wire.editor import ShapeReply
from server.wire.fields import Document

KEPT = "#c9d3e0"
# From the last to be dropped, so that a part keeps its colour as the stages below it go.
DROPPED = (GREEN, BLUE, ORANGE, VIOLET, PINK, "#5fd6d6", "#e8705f", "#b9c95a")
THRUST = "#ff5fd2"
MOST_ROWS = 8


X, Y, Z = Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)
SIDE, TOP = Box(64, 100, 560, 626), Box(632, 100, 972, 376)
ROCKET = View(SIDE, X, Y, "x (m)", "Side: height (m)"), View(TOP, X, Z, "x (m)", "Top: z (m)")
PLANE = View(TOP, Z, Y, "z (m)", "Side: height (m)"), View(SIDE, X, Z, "x (m)", "Top: z (m)")


def craft_scene(shape: Document) -> Scene:
    """From the reply to `ksp_craft_shape`, as JSON."""
    return draw_craft(ShapeReply.parse(shape))


def draw_craft(shape: ShapeReply) -> Scene:
    if not shape.parts:
        return page(shape.name or "Craft", "no parts yet")
    drawing = CraftDrawing(shape)
    scene = page(shape.name or "Craft", drawing.facts)
    drawing.draw(scene, SIDE, TOP)
    return scene


class CraftDrawing:
    """Of a craft that has parts. One that is being built has its final scale from the first part on."""

    def __init__(self, shape: ShapeReply) -> None:
        self._shape = shape
        parts = self._parts = [Part.of(row) for row in shape.parts]
        ground = replace(ROCKET[0], origin=parts[0].origin)
        floor = min(y for part in parts for _, y in outline_of(part, ground))
        self._origin = ground.origin + Y * floor
        self._views = [replace(each, origin=self._origin) for each in (PLANE if shape.editor_mode == "SPH" else ROCKET)]
        self._outlines = {view: {part.id: outline_of(part, view) for part in parts} for view in self._views}
        self._extents = {view: self._extent(view) for view in self._views}
        stages = sorted({part.drop_stage for part in parts} - {-1}, reverse=True)
        dropped = {stage: DROPPED[(len(stages) - rank) % len(DROPPED)] for rank, stage in enumerate(stages, 1)}
        self._colours = dropped | {-1: KEPT}

    @property
    def facts(self) -> str:
        side, top = self._extents.values()
        size = f"{side.height:.1f} m tall, {top.width:.1f} by {top.height:.1f} m across"
        return f"{count(len(self._parts), 'part')}, {self._shape.mass:,.2f} t, {size}"

    def draw(self, scene: Scene, main: Box, second: Box | None) -> None:
        """The legend goes under the second view, and is left out with it."""
        for view in self._views:
            if box := main if view.box == SIDE else second:
                self._draw_view(scene, view, box)
        if second:
            _legend(scene, second, self._shape, self._parts, self._colours, self._origin)

    def _extent(self, view: View) -> Box:
        shells = (silhouette(part.shell, part, view) for part in self._parts)
        return Box.around([point for outline in (*self._outlines[view].values(), *shells) for point in outline])

    def _draw_view(self, scene: Scene, view: View, box: Box) -> None:
        shape, found = self._shape, self._outlines[view]
        built = {part.id: part for part in self._parts[: shape.built]}
        plot = Plot.to_scale(scene, box, self._extents[view].corners, 18)
        plot.even_axes(view.x_title, view.y_title)
        far_first = sorted(built.values(), key=lambda each: (not each.is_clamp, -each.centre.dot(view.away)))
        # Of the parts that share an outline only the nearest shows, which spares most of a stack seen from above.
        nearest = {frozenset((round(x, 3), round(y, 3)) for x, y in found[part.id]): part.id for part in far_first}
        shown = set(nearest.values())
        for part in (each for each in far_first if each.id in shown):
            for piece in painted(part, found[part.id], view, self._colours[part.drop_stage], plot.scale):
                plot.draw(piece)
            if target := built.get(part.target_id or ""):
                plot.draw(Shape([[view.flat(part.origin), view.flat(target.centre)]], stroke=YELLOW, width=1.2))
        for part in built.values():
            if part.shell:
                plot.draw(Shape([silhouette(part.shell, part, view)], INK, INK, opacity=0.3))
        for centre, mark in ((shape.center_of_thrust, _thrust_mark), (shape.center_of_mass, _mass_mark)):
            if centre:
                scene.add(*mark(plot.pixel(view.flat(Vec(*centre)))))


def _mass_mark(at: Point) -> list[Shape]:
    quarters = [[at, *arc(at, 6, start, start + math.pi / 2)] for start in (0, math.pi)]
    return [Shape([arc(at, 7.5)], YELLOW, NIGHT, 1.5), Shape(quarters, NIGHT)]


def _thrust_mark(at: Point) -> list[Shape]:
    """Wider than the mark of the mass, so that both show when they are in line."""
    return [Shape([arc(at, 10.5)], THRUST, NIGHT, 1.5), Shape([arc(at, 4)], NIGHT)]


def _legend(
    scene: Scene, above: Box, shape: ShapeReply, parts: list[Part], colours: dict[int, str], origin: Vec
) -> None:
    left, y = above.left - 30, above.bottom + 64
    centres = ((shape.center_of_mass, "mass", _mass_mark), (shape.center_of_thrust, "thrust", _thrust_mark))
    for centre, name, mark in centres:
        if centre:
            words = f"Centre of {name}, at a height of {round(centre[1] - origin.y, 1) + 0:.1f} m"
            scene.add(*mark((left + 8, y - 4)), Text((left + 26, y), words, INK))
            y += 25
    stages = list(colours)
    shown = stages if len(stages) <= MOST_ROWS else [*stages[: MOST_ROWS - 1], -1]
    for stage in shown:
        group = [part for part in parts if part.drop_stage == stage]
        lit = sorted({part.stage for part in group if part.is_engine and part.stage is not None}, reverse=True)
        facts = count(len(group), "part") + (f", lit in stage {', '.join(map(str, lit))}" if lit else "")
        scene.add(
            Shape([Box(left + 1, y - 11, left + 15, y + 3).corners], colours[stage]),
            Text((left + 26, y), "Never dropped" if stage < 0 else f"Dropped in stage {stage}", INK),
            Text((left + 168, y), shortened(facts, 13, 210), MUTED),
        )
        y += 21
    if len(shown) < len(stages):
        scene.add(Text((left + 26, y), f"and {count(len(stages) - len(shown), 'more stage')}", MUTED))
