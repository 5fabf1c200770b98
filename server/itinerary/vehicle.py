"""A vessel as its costs depend on it: its stages, and what the air can take hold of. Masses are in tonnes."""

import math
from dataclasses import dataclass, replace

# Steps in which a burn's time is summed.
BURN_SLICES = 50


@dataclass(frozen=True)
class Drag:
    """m² of drag over dynamic pressure, just past the speed of sound, and at half of it. Zero where not known."""

    nose_first: float
    tail_first: float
    slow_nose_first: float = 0.0
    slow_tail_first: float = 0.0


@dataclass(frozen=True)
class Stage:
    """One burn of one set of engines. The masses are those of the whole vessel."""

    start_mass: float
    end_mass: float
    thrust: float  # kN in vacuum.
    exhaust_speed: float  # m/s in vacuum.
    sea_level_share: float | None = None  # Of that thrust, in one atmosphere. None where it is not known.
    full_mass: float | None = None  # With its tanks full. None where it is not known.
    engines: frozenset[str] = frozenset()  # Part ids.
    thick_air_shares: tuple[float, ...] = ()  # Of its thrust in two atmospheres, three, and so on.
    drag: Drag | None = None  # None for that of the whole vehicle.

    @staticmethod
    def from_delta_v(start_mass: float, end_mass: float, thrust: float, delta_v: float) -> "Stage":
        """As Core reports a stage, in vacuum."""
        return Stage(start_mass, end_mass, thrust, delta_v / math.log(start_mass / end_mass))

    @staticmethod
    def unpowered(mass: float) -> "Stage":
        return Stage(mass, mass, thrust=0, exhaust_speed=0, full_mass=mass)

    @property
    def delta_v(self) -> float:
        return self.exhaust_speed * math.log(self.start_mass / self.end_mass)

    @property
    def burn_time(self) -> float:
        return (self.start_mass - self.end_mass) * self.exhaust_speed / self.thrust if self.thrust else 0

    def mass_after(self, delta_v: float) -> float:
        """By the rocket equation, and never less than when it is empty."""
        if delta_v >= self.delta_v:
            return self.end_mass
        return self.start_mass * math.exp(-delta_v / self.exhaust_speed)

    def carrying(self, load: float) -> "Stage":
        full_mass = None if self.full_mass is None else self.full_mass + load
        return replace(self, start_mass=self.start_mass + load, end_mass=self.end_mass + load, full_mass=full_mass)


@dataclass(frozen=True)
class Vehicle:
    """Every Δv here is in vacuum."""

    stages: tuple[Stage, ...]  # In firing order, and never empty: the last is kept when it is spent.
    parachute_area: float | None = None  # m² of drag area that a landing opens. None for a usual load.
    drag: Drag | None = None  # None for that of a usual craft of its mass.
    lander: "Vehicle | None" = None  # What is left without the stages under its legs, if it has such stages.
    capsule: "Vehicle | None" = None  # What is left of one with no legs, once it has dropped all that it can.
    covered_drag: Drag | None = None  # Of a lander that keeps shields on in the air, with them.

    @property
    def mass(self) -> float:
        return self.stages[0].start_mass

    @property
    def delta_v(self) -> float:
        return sum(stage.delta_v for stage in self.stages)

    @property
    def best_acceleration(self) -> float:
        return max(stage.thrust / stage.end_mass for stage in self.stages)

    def after(self, delta_v: float) -> "Vehicle":
        """Without the stages that this spends."""
        left = self.delta_v - delta_v
        if self.lander and left <= self.lander.delta_v:
            return self.lander.after(self.lander.delta_v - left)
        first, *later = self.stages
        if later and delta_v >= first.delta_v:
            return replace(self, stages=tuple(later)).after(delta_v - first.delta_v)
        return self.at_mass(first.mass_after(delta_v))

    def at_mass(self, mass: float) -> "Vehicle":
        """With as much fuel in its first stage as makes that mass, or with none."""
        first, *later = self.stages
        return replace(self, stages=(replace(first, start_mass=max(mass, first.end_mass)), *later))

    def refilled(self) -> "Vehicle | None":
        """None where the size of its tanks is not known."""
        full_mass = self.stages[0].full_mass
        return None if full_mass is None else self.at_mass(full_mass)

    def carrying(self, load: float) -> "Vehicle":
        return replace(self, stages=tuple(stage.carrying(load) for stage in self.stages))

    def acceleration_after(self, spent: float) -> float:
        """At full thrust. Zero once all is spent."""
        for stage in self.stages:
            if spent < stage.delta_v:
                return stage.thrust / stage.mass_after(spent)
            spent -= stage.delta_v
        return 0

    def burn_time(self, delta_v: float, spent: float = 0) -> float:
        """At full thrust, for as much of the burn as there is fuel."""
        step = delta_v / BURN_SLICES
        accelerations = (self.acceleration_after(spent + step * (index + 0.5)) for index in range(BURN_SLICES))
        return sum(step / acceleration for acceleration in accelerations if acceleration)
