"""The pictures on the page. Each is drawn for the room that the page has, so its labels are never scaled down."""

import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from server.view import svg
from server.view.craft import CraftDrawing
from server.view.fleet_map import FleetMap
from server.view.scene import Box, Scene
from server.view.style import NIGHT
from server.view.trajectory import Trajectory
from server.wire.editor import ShapeReply

# Pixels. Round a panel, for its title and its axes' labels.
LEFT, TOP, RIGHT, BOTTOM = 54, 24, 12, 44
SMALLEST, LARGEST = 200, 4000

# Pixels of width that two panels need, to stand side by side.
TWO_COLUMNS = 660
MAIN_SHARE = 0.56

# Pixels that a craft's second view takes with its legend, and of that height, the legend's.
SECOND_VIEW_WIDTH, LEGEND_HEIGHT = 410, 230

# A few pages of different sizes may be open at once.
SIZES_KEPT = 4


class Size(NamedTuple):
    width: int
    height: int

    @staticmethod
    def within_limits(width: int, height: int) -> "Size":
        return Size(*(max(SMALLEST, min(each, LARGEST)) for each in (width, height)))


USUAL_SIZE = Size(1000, 680)


@dataclass(frozen=True)
class _Picture:
    subject: object
    version: int
    svg: Callable[[Size], str]


class PictureCache:
    """A picture is drawn when it is first asked for, and not again until its subject changes."""

    def __init__(self) -> None:
        self._pictures: dict[str, _Picture] = {}
        self._versions = itertools.count(time.time_ns() // 1_000_000)  # A page outlives a dashboard.

    def put(self, name: str, subject: object, draw: Callable[[Size], Scene]) -> str:
        """Returns its path, which changes with the subject."""
        picture = self._pictures.get(name)
        if picture is None or picture.subject != subject:
            render = lru_cache(SIZES_KEPT)(lambda size: svg.render(draw(size)))
            picture = self._pictures[name] = _Picture(subject, next(self._versions), render)
        return f"pictures/{name}.svg?version={picture.version}"

    def svg(self, name: str, size: Size) -> str | None:
        return picture.svg(size) if (picture := self._pictures.get(name)) else None


def craft_picture(shape: ShapeReply, size: Size) -> Scene:
    """With little room it has only the main view."""
    drawing = CraftDrawing(shape)
    width, height = size
    scene = Scene(width, height, NIGHT, f"{shape.name}: {drawing.facts}.")
    if width < 2 * SECOND_VIEW_WIDTH or height < 2 * LEGEND_HEIGHT:
        drawing.draw(scene, _panel(0, 0, width, height), None)
    else:
        split = width - SECOND_VIEW_WIDTH
        drawing.draw(scene, _panel(0, 0, split, height), _panel(split, 0, width, height - LEGEND_HEIGHT))
    return scene


def trajectory_picture(course: Trajectory, size: Size) -> Scene:
    """Where it is narrow, the panels stand one above another, and each has the height that was asked for."""
    width, height = size
    count = course.panel_count
    if count == 1 or width < TWO_COLUMNS:
        boxes = [_panel(0, row * height, width, (row + 1) * height) for row in range(count)]
        height *= count
    else:
        split, each = width * MAIN_SHARE, height / (count - 1)
        others = [_panel(split, row * each, width, (row + 1) * each) for row in range(count - 1)]
        boxes = [_panel(0, 0, split, height), *others]
    scene = Scene(width, height, NIGHT, course.facts)
    course.draw(scene, boxes)
    return scene


def fleet_picture(fleet: FleetMap, size: Size) -> Scene:
    scene = Scene(*size, NIGHT, "The fleet and its links.")
    fleet.draw(scene, _panel(0, 0, *size))
    return scene


def _panel(left: float, top: float, right: float, bottom: float) -> Box:
    return Box(round(left) + LEFT, round(top) + TOP, round(right) - RIGHT, round(bottom) - BOTTOM)
