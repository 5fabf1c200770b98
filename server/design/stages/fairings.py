"""A fairing over all that stands on a stage."""

import math

from server.design.catalogue import Catalogue
from server.design.parts import Part, diameter_of
from server.design.stages.shape import Shape

# A fairing may bulge to this many times its base's width. A wider one would flip the rocket.
MOST_BULGE = 1.9

# Metres that its panels need on each side of what they cover, for parts that the outline does not show.
ROOM = 0.2

# Tonnes and funds for a m² of panels.
PANEL_MASS = 0.012
PANEL_COST = 6.0

# Of its drag area for each m² of front, over that of a pointed column.
BLUNTNESS = 0.2


def base_for(catalogue: Catalogue, gauge: float, covered: Shape) -> Part | None:
    width = covered.width + 2 * ROOM
    bases = (base for base in catalogue.fairings if base.gauge == gauge)
    return next((base for base in bases if width <= min(2 * base.fairing_radius, MOST_BULGE * base.width)), None)


def panel_area(base: Part, covered: Shape) -> float:
    width = _width(base, covered)
    return math.pi * width * (covered.length + width / 2)


def shape_of(base: Part, covered: Shape) -> Shape:
    width = _width(base, covered)
    front = math.pi * width**2 / 4
    return Shape(covered.length + width, width, base.gauge, front, BLUNTNESS * front)


def _width(base: Part, covered: Shape) -> float:
    return max(diameter_of(base.gauge), covered.width + ROOM)
