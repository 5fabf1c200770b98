"""A vehicle as a point in one plane, under thrust, drag and gravity. The prices of legs through air are flown on it."""

import math
from bisect import bisect
from dataclasses import dataclass

from server.astro.air import Air
from server.itinerary.costs import usual
from server.itinerary.vehicle import Drag, Stage, Vehicle

KILOGRAMS_PER_TONNE = 1000

# Above the speed of sound every shape's drag follows the game's curves alike: as a share of that at Mach 1.4.
MACHS = (0.85, 1.1, 1.4, 2.0, 5.0, 10.0)
DRAG_SHARES = (0.0, 1.12, 1.0, 0.68, 0.68, 0.95)

# Below it, where that has not been measured: for a nose, and for a tail.
SLOW_NOSE = 0.55
SLOW_TAIL = 0.33

# The share of its thrust that an engine is taken to keep, however thick the air.
LEAST_THRUST_SHARE = 0.05


@dataclass(frozen=True)
class Shape:
    """m² of drag over dynamic pressure."""

    fast: float
    slow: float

    @staticmethod
    def of(drag: Drag, is_nose_first: bool) -> "Shape":
        if is_nose_first:
            return Shape(drag.nose_first, drag.slow_nose_first or SLOW_NOSE * drag.nose_first)
        return Shape(drag.tail_first, drag.slow_tail_first or SLOW_TAIL * drag.tail_first)

    def area(self, mach: float) -> float:
        above = bisect(MACHS, mach)
        if above == 0:
            return self.slow
        if above == len(MACHS):
            return self.fast * DRAG_SHARES[-1]
        low, high = (self.fast * DRAG_SHARES[index] or self.slow for index in (above - 1, above))
        return low + (high - low) * (mach - MACHS[above - 1]) / (MACHS[above] - MACHS[above - 1])


class Engines:
    """A vehicle's stages, looked up by the Δv that they would have given in vacuum."""

    def __init__(self, vehicle: Vehicle, is_nose_first: bool, drag: Drag | None = None) -> None:
        """With a `drag`, every stage has that."""
        self._stages = vehicle.stages
        drags = (drag or stage.drag or usual.drag_of(vehicle) for stage in vehicle.stages)
        self._shapes = [Shape.of(each, is_nose_first) for each in drags]
        self._shares = [_shares_of(stage) for stage in vehicle.stages]
        self._starts = [sum(stage.delta_v for stage in vehicle.stages[:index]) for index in range(len(vehicle.stages))]

    def at(self, burnt: float, air: Air, speed: float) -> tuple[float, float, float]:
        """The m/s² of thrust in vacuum, the share of that which the air leaves, and the m/s² of drag.

        Past its last drop it goes on as it was then, so that one which is short still has a price.
        """
        index = bisect(self._starts, burnt) - 1
        stage, shares = self._stages[index], self._shares[index]
        mass = stage.mass_after(burnt - self._starts[index])
        below = min(int(air.atmospheres), len(shares) - 2)
        share = shares[below] + (shares[below + 1] - shares[below]) * (air.atmospheres - below)
        drag = drag_of(self._shapes[index].area(speed / air.sound_speed), mass, air, speed)
        return stage.thrust / mass, max(LEAST_THRUST_SHARE, share), drag


def drag_of(area: float, mass: float, air: Air, speed: float) -> float:
    """m/s²."""
    return air.density * speed * speed * area / (2 * KILOGRAMS_PER_TONNE * mass)


def apoapsis_of(mu: float, radius: float, climb: float, across: float) -> float:
    """Infinite for an open orbit."""
    energy = (climb * climb + across * across) / 2 - mu / radius
    if energy >= 0:
        return math.inf
    return -mu / (2 * energy) * (1 + math.sqrt(max(0.0, 1 + 2 * energy * (radius * across / mu) ** 2)))


def _shares_of(stage: Stage) -> tuple[float, ...]:
    """Of its thrust, at each whole number of atmospheres."""
    if stage.sea_level_share is None:
        return (1.0, usual.SEA_LEVEL_SHARE, *usual.THICK_AIR_SHARES)
    return (1.0, stage.sea_level_share, *stage.thick_air_shares)
