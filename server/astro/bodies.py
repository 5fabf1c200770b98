"""Stars, planets and moons."""

import math
from dataclasses import dataclass, field

from server.astro.kepler import Orbit
from server.astro.refusal import RefusalError, impossible
from server.astro.vector import NORTH, X_AXIS, Vec

WARP_RATES = (1, 5, 10, 50, 100, 1000, 10_000, 100_000)


@dataclass(eq=False, repr=False)
class Body:
    name: str
    mu: float
    radius: float
    sphere: float = math.inf
    rotation_period: float = math.inf
    air_depth: float = 0
    air_density: float = 0  # kg/m³ at sea level
    highest_terrain: float = 0
    lowest_orbit: float = 0  # The least altitude that guidance takes for an orbit.
    has_surface: bool = True
    has_ocean: bool = False
    initial_rotation: float = 0
    warp_altitudes: tuple[float, ...] = ()  # The least for each of WARP_RATES.
    air_pressure: float = 0  # kPa at sea level
    satellites: list["Body"] = field(default_factory=list)
    _course: "tuple[Body, Orbit] | None" = None
    air_layers: tuple[tuple[float, float, float], ...] = ()  # See `astro.air`.

    def __repr__(self) -> str:
        return self.name

    def put_in_orbit(self, parent: "Body", orbit: Orbit) -> None:
        self._course = parent, orbit
        parent.satellites.append(self)

    @property
    def parent(self) -> "Body | None":
        return self._course[0] if self._course else None

    @property
    def orbit(self) -> Orbit:
        if self._course is None:
            raise impossible(f"{self.name} orbits nothing.", "Name a planet or a moon.")
        return self._course[1]

    @property
    def lineage(self) -> list["Body"]:
        """Itself, its parent, and so on up to the star."""
        return [self, *self.parent.lineage] if self.parent else [self]

    @property
    def surface_gravity(self) -> float:
        return self.mu / self.radius**2

    @property
    def safe_radius(self) -> float:
        """Above it an orbit meets neither air nor ground."""
        return self.radius + max(self.air_depth, self.highest_terrain)

    @property
    def low_orbit(self) -> float:
        """The radius of a usual parking orbit: 10 km over the air, or about 7 km over the peaks."""
        altitude = self.air_depth + 10_000 if self.air_depth else round(self.highest_terrain + 7000, -3)
        return min(max(self.radius + altitude, self.safe_radius + 1000), (self.safe_radius + self.sphere) / 2)

    def escape_speed(self, radius: float) -> float:
        return math.sqrt(2 * self.mu / radius)

    def up_at(self, latitude: float, longitude: float, ut: float) -> Vec:
        turn = longitude + self.initial_rotation + math.tau * ut / self.rotation_period
        return X_AXIS.turned(NORTH, turn) * math.cos(latitude) + NORTH * math.sin(latitude)

    def fastest_warp(self, radius: float) -> int:
        limits = zip(WARP_RATES, self.warp_altitudes, strict=False)
        return max((rate for rate, least in limits if radius - self.radius >= least), default=WARP_RATES[-1])

    def require_orbit_at(self, radius: float, *, may_enter_air: bool = False) -> float:
        floor = self.radius + self.highest_terrain if may_enter_air and self.air_depth else self.safe_radius
        if not floor <= radius < self._widest_orbit:
            below = "in the air" if radius > self.radius + self.highest_terrain else "below the highest ground"
            least = floor - self.radius if floor < self.safe_radius else self.lowest_orbit
            raise self._refusal(radius, below if radius < floor else "outside the sphere of influence", least)
        return radius

    def require_target_orbit(self, radius: float) -> float:
        """One that is to be flown to, which guidance keeps somewhat above the air and the peaks."""
        if self.require_orbit_at(radius) < self.radius + self.lowest_orbit:
            raise self._refusal(radius, f"too near the {'air' if self.air_depth else 'peaks'}", self.lowest_orbit)
        return radius

    @property
    def _widest_orbit(self) -> float:
        # Round the star any size is an orbit, but the arithmetic has its limits.
        return min(self.sphere, 1e16)

    def _refusal(self, radius: float, where: str, least_altitude: float) -> RefusalError:
        return impossible(
            f"An altitude of {radius - self.radius:.7g} m is {where} of {self.name}.",
            f"Choose from {math.ceil(least_altitude)} to {self._widest_orbit - self.radius:.0f} m.",
        )


@dataclass(frozen=True)
class System:
    bodies: list[Body]
    home: Body

    def named(self, name: str) -> Body:
        for body in self.bodies:
            if body.name.casefold() == name.strip().casefold():
                return body
        names = ", ".join(body.name for body in self.bodies[:60])
        raise RefusalError("unknown_body", f"There is no body named {name[:60]!r}.", f"The bodies are {names}.")
