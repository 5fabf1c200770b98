"""Vectors in a right-handed frame."""

import math
from collections.abc import Iterator


class Vec:
    """Never changed once made. A frozen dataclass would say so, but takes three times as long to make."""

    __slots__ = ("x", "y", "z")

    def __init__(self, x: float, y: float, z: float) -> None:
        self.x, self.y, self.z = x, y, z

    def __repr__(self) -> str:
        return f"Vec({self.x!r}, {self.y!r}, {self.z!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vec) and (self.x, self.y, self.z) == (other.x, other.y, other.z)

    def __hash__(self) -> int:
        return hash((self.x, self.y, self.z))

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __neg__(self) -> "Vec":
        return Vec(-self.x, -self.y, -self.z)

    def __mul__(self, factor: float) -> "Vec":
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: "Vec") -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: "Vec") -> "Vec":
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    @property
    def unit(self) -> "Vec":
        """Zero stays zero."""
        return self * (1 / (self.length or 1))

    def across(self, axis: "Vec") -> "Vec":
        """The part at right angles to a unit axis."""
        return self - axis * self.dot(axis)

    def turned(self, axis: "Vec", angle: float) -> "Vec":
        """Anticlockwise about a unit axis."""
        return self + self.across(axis) * (math.cos(angle) - 1) + axis.cross(self) * math.sin(angle)

    def angle_to(self, other: "Vec") -> float:
        return math.atan2(self.cross(other).length, self.dot(other))

    def angle_about(self, axis: "Vec", other: "Vec") -> float:
        """From -π to π, anticlockwise as seen down a unit axis."""
        return math.atan2(self.cross(other).dot(axis), self.across(axis).dot(other))


ZERO = Vec(0, 0, 0)
X_AXIS = Vec(1, 0, 0)
NORTH = Vec(0, 0, 1)
AXES = (X_AXIS, Vec(0, 1, 0), NORTH)


def northmost(direction: Vec) -> Vec:
    """The normal of the least inclined plane that holds a unit direction."""
    normal = NORTH.across(direction)
    return normal.unit if normal.length > 1e-9 else X_AXIS


def inclined_normal(direction: Vec, inclination: float, side: int) -> Vec:
    """The normal of one of the two planes (side ±1) that hold a unit direction, as near an inclination as they come."""
    normal = northmost(direction)
    cosine = math.cos(inclination) / max(normal.z, 1e-9)
    return normal.turned(direction, side * math.acos(max(-1.0, min(1.0, cosine))))
