"""The outline of a stack, and an estimate of its drag. Core's own figure takes over once the craft is built."""

from typing import NamedTuple

from server.design.parts import Part, diameter_of, frontal_area

# Drag area just past the speed of sound, for each m² that faces the air.
POINTED = 0.35  # A whole column under a cone.
BLUNT = 2.0  # Besides that, for one with no cone.
LEDGE = 1.5  # Where the stack widens with no adapter.
WAIST = 0.4  # Where it narrows.
FITTING = 0.8  # A leg, a parachute or an engine on its side.


class Shape(NamedTuple):
    length: float = 0.0
    width: float = 0.0  # With all that is on its sides.
    widest: float = 0.0  # The gauge of its core, or of the base of its fairing.
    front: float = 0.0  # m² of that core, or of the fairing.
    rough: float = 0.0  # m² of drag area besides.

    @property
    def drag(self) -> float:
        return POINTED * self.front + self.rough

    def under(self, upper: "Shape") -> "Shape":
        return Shape(
            self.length + upper.length,
            max(self.width, upper.width),
            max(self.widest, upper.widest),
            max(self.front, upper.front),
            self.rough + upper.rough,
        )


def column_shape(gauge: float, length: float, rough: float = 0.0, width: float = 0.0) -> Shape:
    return Shape(length, max(width, diameter_of(gauge)), gauge, frontal_area(gauge), rough)


def step_drag(upper: float, lower: float) -> float:
    """Between two gauges, with no adapter."""
    gained = frontal_area(lower) - frontal_area(upper)
    return LEDGE * gained if gained > 0 else -WAIST * gained


def side_column_drag(gauge: float, cone: Part | None) -> float:
    return frontal_area(gauge) * (POINTED + (0 if cone else BLUNT))


def fitting_drag(part: Part) -> float:
    return FITTING * part.size[0] * part.size[2]
