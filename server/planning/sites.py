"""Finding flat, dry ground, in a few batches of terrain heights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.refusal import RefusalError, impossible
from server.astro.vector import NORTH, X_AXIS, Vec, northmost
from server.planning.readings import PlainAsk, typed
from server.wire.command import Ask
from server.wire.limits import MOST_TERRAIN_PLACES
from server.wire.navigation import Coordinates, ListBodies

# Places on the equator that get a rough look, and the best of them that get a close one.
CANDIDATES = 64
FINALISTS = 8

# Directions in which the ground is sampled, for each kind of look.
ROUGH_SPOKES = 3
CLOSE_SPOKES = 6

# Metres from a site to where its ground is sampled: about a landing's miss, and well past it.
NEAR = 50.0
FAR = 250.0


@dataclass(frozen=True)
class Site:
    """Degrees. The slope is the steepest from the site to any place sampled round it."""

    latitude: float
    longitude: float
    altitude: float
    slope: float


def survey(ask: Ask, body: Body, latitude: float, longitude: float) -> Site:
    return measure(ask, body, [(latitude, longitude)], (NEAR, FAR), CLOSE_SPOKES)[0]


def flat_site(ask: PlainAsk, body: Body, places: Sequence[tuple[float, float]] | None = None) -> Site:
    """The public twin of `find_flat_site`, which takes a plain function."""
    return find_flat_site(typed(ask), body, places)


def find_flat_site(ask: Ask, body: Body, places: Sequence[tuple[float, float]] | None = None) -> Site:
    """The flattest of some places (latitude, longitude); by default on the equator, which every orbit crosses."""
    if not body.has_surface:
        raise impossible(f"{body} has no surface.", "Choose a body that has one.")
    places = places or [(0.0, 360 * index / CANDIDATES - 180) for index in range(CANDIDATES)]
    dry = [site for site in measure(ask, body, places, (NEAR,), ROUGH_SPOKES) if not is_under_water(body, site)]
    if not dry:
        raise RefusalError("no_solution", f"No dry site was found on {body}.", "Give a latitude and a longitude.")
    finalists = [(site.latitude, site.longitude) for site in sorted(dry, key=_demerit)[:FINALISTS]]
    return min(measure(ask, body, finalists, (NEAR, FAR), CLOSE_SPOKES), key=_demerit)


def is_under_water(body: Body, site: Site) -> bool:
    return body.has_ocean and site.altitude <= 0


def heights_at(ask: Ask, body: Body, places: Sequence[tuple[float, float]]) -> list[float]:
    coordinates = [Coordinates(latitude=north, longitude=east) for north, east in places]
    heights: list[float] = []
    for first in range(0, len(coordinates), MOST_TERRAIN_PLACES):
        batch = coordinates[first : first + MOST_TERRAIN_PLACES]
        heights += ask(ListBodies(body=body.name, terrain_at=batch)).terrain_altitudes or ()
    return heights


def _demerit(site: Site) -> tuple[float, float]:
    """Among equally flat sites the lower wins: it has more air above it."""
    return round(site.slope, 1), site.altitude


def measure(
    ask: Ask, body: Body, places: Sequence[tuple[float, float]], reaches: Sequence[float], spokes: int
) -> list[Site]:
    offsets = [(reach, math.tau * spoke / spokes) for reach in reaches for spoke in range(spokes)]
    points = [point for place in places for point in (place, *(moved(body, place, *each) for each in offsets))]
    heights = heights_at(ask, body, points)
    sites = []
    size = len(offsets) + 1
    for index, place in enumerate(places):
        middle, *ring = heights[index * size : (index + 1) * size]
        steepest = max(abs(height - middle) / reach for height, (reach, _) in zip(ring, offsets, strict=True))
        sites.append(Site(*place, round(middle, 1), round(math.degrees(math.atan(steepest)), 2)))
    return sites


def moved(body: Body, place: tuple[float, float], distance: float, bearing: float) -> tuple[float, float]:
    latitude, longitude = map(math.radians, place)
    up: Vec = X_AXIS.turned(NORTH, longitude) * math.cos(latitude) + NORTH * math.sin(latitude)
    x, y, z = up + northmost(up).turned(up, bearing) * (distance / body.radius)
    return math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x))
