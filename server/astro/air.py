"""A body's typical air, by altitude."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from server.astro.bodies import Body

KILOPASCALS_PER_ATMOSPHERE = 101.325

# kg/m³. Guidance flies straight up through air that is thicker, and a landing seeks high ground to climb from.
THICK_AIR = 2.0

# Air that Core has not described thins by a steady ratio: so many scale heights in all, at this speed of sound.
SCALE_HEIGHTS = 11.0
SOUND_SPEED = 310.0

# Levels into which each of Core's layers is divided, so that a straight line between two is near enough.
FINENESS = 8

# kPa or kg/m³ that stand for none, since it is the logarithm that runs straight across a layer.
VACUUM = 1e-9


class Air(NamedTuple):
    atmospheres: float
    density: float
    sound_speed: float


class AirColumn:
    def __init__(self, body: Body) -> None:
        layers = body.air_layers or _steady_layers(body)
        levels = [_between(low, high, step / FINENESS) for low, high in pairwise(layers) for step in range(FINENESS)]
        self._levels = [*levels, Air(0, 0, levels[-1].sound_speed)]
        self._spacing = body.air_depth / len(levels)

    def at(self, altitude: float) -> Air:
        index, share = divmod(max(0.0, altitude) / self._spacing, 1)
        if index >= len(self._levels) - 1:
            return self._levels[-1]
        low, high = self._levels[int(index)], self._levels[int(index) + 1]
        return Air(low[0] + (high[0] - low[0]) * share, low[1] + (high[1] - low[1]) * share, low[2])

    def highest_with(self, density: float) -> float:
        """The altitude up to which it is denser than that; zero where it nowhere is."""
        return self._spacing * max((i for i, air in enumerate(self._levels) if air.density > density), default=0)


@lru_cache(maxsize=16)
def air_of(body: Body) -> AirColumn:
    return AirColumn(body)


def _steady_layers(body: Body) -> tuple[tuple[float, float, float], ...]:
    shares = (math.exp(-level) for level in range(round(SCALE_HEIGHTS) + 1))
    return tuple((body.air_pressure * share, body.air_density * share, SOUND_SPEED) for share in shares)


def _between(low: tuple[float, float, float], high: tuple[float, float, float], share: float) -> Air:
    pressure, density, sound_speed = (
        max(below, VACUUM) * math.pow(max(above, VACUUM) / max(below, VACUUM), share)
        for below, above in zip(low, high, strict=True)
    )
    return Air(pressure / KILOPASCALS_PER_ATMOSPHERE, density, sound_speed)
