"""Finding an area near the equator to come down on through air: dry, level, and if need be high."""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean

from server.astro.bodies import Body, System
from server.itinerary.places import needs_area, seeks_height
from server.itinerary.reading import Area
from server.itinerary.steps import Land, Step
from server.planning.sites import heights_at, is_under_water, measure, moved
from server.wire.command import Ask

# The rough look is a grid: so many places along each parallel, and so many parallels on each side of the equator.
PLACES = 720
PARALLELS = 3
SPACING_DEGREES = 360 / PLACES

# Places to either side along a parallel that a capsule may reach, if it cannot correct for the air.
STRIP = 4

# The best of those get a close look: at so many bearings, at so many metres, with slopes over so many metres.
FINALISTS = 32
BEARINGS = 6
RINGS = (1000.0, 2000.0, 3000.0)
SLOPE_BASE = 15.0
SLOPE_SPOKES = 3

# Times steeper than the grid shows that the ground under a lander's feet is taken to be, until it is looked at closely.
HIDDEN_RELIEF = 4.0

# Each fault in m/s. A metre less of height in thick air; a degree of slope; sea at all of the strip, or of the rings.
HEIGHT_COST = 0.5
SLOPE_COST = 150.0
STRIP_COST = 1500.0
RING_COST = 20_000.0

Place = tuple[float, float]


def areas_for(ask: Ask, system: System, steps: Sequence[Step], bodies: Iterable[Body]) -> dict[tuple[Body, bool], Area]:
    """For a `Reading`: those that the steps' landings may need, on any of those bodies."""
    wanted = {
        (body, seeks_height(body, steps[index + 1 :]))
        for body in bodies
        for index, step in enumerate(steps)
        if isinstance(step, Land) and needs_area(step, body, steps[index + 1 :], system)
    }
    return {key: area for key in wanted if (area := find_area(ask, *key))}


def find_area(ask: Ask, body: Body, is_high: bool) -> Area | None:
    """The same for the same ground, so that a mission lands where its check priced it. None where all is sea."""
    rows = range(-PARALLELS - 1, PARALLELS + 2)
    grid = {row: heights_at(ask, body, [_place(row, column) for column in range(PLACES)]) for row in rows}
    rough = sorted(place for row in rows[1:-1] for place in _look_along(body, grid, row, is_high))
    close = [_look_closely(ask, body, place, cost, is_high) for _, cost, place in rough[:FINALISTS]]
    return min(close, key=lambda each: each[0])[1] if close else None


def _place(row: int, column: int) -> Place:
    return row * SPACING_DEGREES, column * SPACING_DEGREES - 180


def _look_along(
    body: Body, grid: dict[int, list[float]], row: int, is_high: bool
) -> Iterator[tuple[float, float, Place]]:
    """Each dry place, with a guess at its whole cost, and the part of that which a closer look will not change."""
    heights = grid[row]
    spacing = math.radians(SPACING_DEGREES) * body.radius
    turning = math.sqrt(body.mu / body.low_orbit) * math.radians(abs(row) * SPACING_DEGREES)
    for column, height in enumerate(heights):
        strip = [heights[(column + offset) % PLACES] for offset in range(-STRIP, STRIP + 1)]
        seas = [body.has_ocean and each <= 0 for each in strip]
        if seas[STRIP]:
            continue
        neighbours = (strip[STRIP - 1], strip[STRIP + 1], grid[row - 1][column], grid[row + 1][column])
        slope = math.degrees(math.atan(HIDDEN_RELIEF * mean(abs(each - height) for each in neighbours) / spacing))
        cost = turning + STRIP_COST * sum(seas) / len(seas)
        yield cost + SLOPE_COST * slope - HEIGHT_COST * height * is_high, cost, _place(row, column)


def _look_closely(ask: Ask, body: Body, place: Place, cost: float, is_high: bool) -> tuple[float, Area]:
    ring = [moved(body, place, reach, math.tau * index / BEARINGS) for reach in RINGS for index in range(BEARINGS)]
    sites = measure(ask, body, [place, *ring], (SLOPE_BASE,), SLOPE_SPOKES)
    lowest = min(site.altitude for site in sites)
    cost += RING_COST * sum(is_under_water(body, site) for site in sites) / len(sites)
    cost += SLOPE_COST * math.sqrt(mean(site.slope**2 for site in sites)) - HEIGHT_COST * lowest * is_high
    return cost, Area(*place, lowest)
