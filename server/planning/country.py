"""Finding open country on the equator: ground that a rover can drive away from, whichever way it goes."""

import math
from collections.abc import Sequence
from statistics import mean

from server.astro.bodies import Body
from server.planning.sites import is_under_water, measure, moved
from server.wire.command import Ask

# Places that get a rough look, and the best of them that get a close one.
CANDIDATES = 72
FINALISTS = 8

# For each look: metres from the place at which the ground is sampled, and on how many bearings.
ROUGH_LOOK = ((3000.0,), 3)
CLOSE_LOOK = ((250.0, 1500.0, 3500.0, 5500.0), 8)

# Metres and directions in which a slope is measured. A route is planned on heights this far apart.
SLOPE_BASE = 25.0
SLOPE_SPOKES = 3

# Degrees of slope that water counts as.
WATER = 90.0

Place = tuple[float, float]


def find_open_country(ask: Ask, body: Body) -> Place | None:
    """A latitude and a longitude, in degrees. None where the equator is all sea."""
    places = [(0.0, 360 * index / CANDIDATES - 180) for index in range(CANDIDATES)]
    finalists = _smoothest_first(ask, body, places, *ROUGH_LOOK)[:FINALISTS]
    return next(iter(_smoothest_first(ask, body, finalists, *CLOSE_LOOK)), None)


def _smoothest_first(ask: Ask, body: Body, places: Sequence[Place], reaches: Sequence[float], ways: int) -> list[Place]:
    """Without those that lie in the sea. Squares are summed, since one cliff stops a rover and many hills do not."""
    offsets = [(reach, math.tau * way / ways) for reach in reaches for way in range(ways)]
    points = [point for place in places for point in (place, *(moved(body, place, *each) for each in offsets))]
    sites = measure(ask, body, points, (SLOPE_BASE,), SLOPE_SPOKES)
    size = len(offsets) + 1
    roughness = {}
    for index, place in enumerate(places):
        country = sites[index * size : (index + 1) * size]
        if not is_under_water(body, country[0]):
            roughness[place] = mean((WATER if is_under_water(body, site) else site.slope) ** 2 for site in country)
    return sorted(roughness, key=lambda place: roughness[place])
