"""Where a vessel is, as nearly as can be told beforehand."""

import math
from dataclasses import dataclass, field, replace

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.kepler import Orbit
from server.astro.vector import NORTH, Vec
from server.astro.windows import mean_radius

# m/s that it may take to round an orbit which is still priced as a circle.
ROUND_ENOUGH = 25.0

# Radians of inclination under which an orbit's plane is the equator's, wherever its nodes lie.
EQUATORIAL = math.radians(0.5)


class Frame:
    """Courses of one frame lie truly to each other. An orbit that is known only by its shape has a frame of its own."""


# The game's own, in which the bodies move.
TRUE_FRAME = Frame()


@dataclass(frozen=True)
class Location:
    body: Body  # That it is at, or that its course is bound for.
    is_landed: bool = False
    course: State | None = None  # None on the ground, and where it cannot be told.
    frame: Frame = field(default_factory=Frame)
    inclination: float | None = None  # On the ground, that of a launch due east. None where it cannot be told.
    is_on_pad: bool = False
    is_in_targets_plane: bool = False  # It has looked ahead to a meeting, and flown into the plane for it.
    plane: Vec | None = NORTH  # The normal that a departure is priced from. None once it has been chosen for one.
    altitude: float | None = None  # Of the ground that it stands on. None where that cannot be told.
    place: tuple[float, float] | None = None  # The latitude and longitude of that ground in degrees, likewise.
    is_at_sea: bool | None = False  # It floats. None where that cannot be told.
    ore: float | None = None  # The abundance in that ground, where it is known.
    is_flying: bool = False  # On wings, at that altitude and over that place.
    is_climbing_out: bool = False  # It is flying, but already as a rocket does on its way to orbit.

    @staticmethod
    def on_ground(
        body: Body, latitude: float | None, altitude: float | None = None, *, is_on_pad: bool = False
    ) -> "Location":
        inclination = None if latitude is None else abs(latitude)
        return Location(body, is_landed=True, inclination=inclination, is_on_pad=is_on_pad, altitude=altitude)

    @staticmethod
    def in_flight(body: Body, altitude: float, place: tuple[float, float] | None) -> "Location":
        return Location(body, is_flying=True, altitude=altitude, place=place)

    def at(self, place: tuple[float, float] | None) -> "Location":
        return replace(self, place=place)

    @staticmethod
    def on_course(course: State) -> "Location":
        """As the game shows it."""
        orbit = course.orbit
        return Location(course.body, course=course, frame=TRUE_FRAME, inclination=orbit.inclination, plane=orbit.normal)

    @staticmethod
    def in_orbit(body: Body, periapsis: float, apoapsis: float, inclination: float | None, ut: float) -> "Location":
        eccentricity = (apoapsis - periapsis) / (apoapsis + periapsis)
        orbit = Orbit.from_elements(body.mu, (periapsis + apoapsis) / 2, eccentricity, inclination or 0)
        plane = orbit.normal if inclination else NORTH
        return Location(body, course=State(body, ut, *orbit.at(ut)), inclination=inclination, plane=plane)

    @property
    def orbit(self) -> Orbit | None:
        """If it is one that lasts: round the body, clear of its air and ground, and inside its sphere."""
        if self.course is None or self.course.body is not self.body:
            return None
        orbit = self.course.orbit
        return orbit if self.body.safe_radius <= orbit.periapsis and orbit.apoapsis < self.body.sphere else None

    @property
    def circle(self) -> float | None:
        """The radius of an orbit that is round enough to be priced as one."""
        if self.orbit is None:
            return None
        radius = mean_radius(self.orbit)
        rounding = self.orbit.eccentricity * math.sqrt(self.body.mu / radius) / 2
        return radius if rounding <= ROUND_ENOUGH else None

    @property
    def is_equatorial(self) -> bool:
        return self.inclination is not None and self.inclination < EQUATORIAL

    def angle_to(self, other: "Location") -> float | None:
        """Between the planes of two orbits, where it can be told."""
        if self.course and other.course and self.frame is other.frame:
            return self.course.orbit.normal.angle_to(other.course.orbit.normal)
        if self.is_in_targets_plane:
            return 0.0
        return self.least_angle_to(other) if self._fixes_angle_with(other) else None

    def least_angle_to(self, other: "Location") -> float:
        if self.inclination is None or other.inclination is None:
            return 0.0
        return abs(self.inclination - other.inclination)

    def _fixes_angle_with(self, other: "Location") -> bool:
        are_known = self.inclination is not None and other.inclination is not None
        return are_known and (self.is_equatorial or other.is_equatorial)
