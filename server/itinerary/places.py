"""Where a step that ends on the ground is to come down. The itinerary and the flight both take it from here."""

import math
from collections.abc import Sequence
from typing import TypeVar

from server.astro.air import THICK_AIR
from server.astro.bodies import Body, System
from server.astro.refusal import RefusalError, impossible
from server.itinerary.reading import BiomeSite
from server.itinerary.steps import Descending, Land, Mine, Orbit, Step

DescendingT = TypeVar("DescendingT", bound=Descending)


def require_place(step: Descending, body: Body, system: System) -> None:
    if (step.latitude is None) != (step.longitude is None):
        raise RefusalError("missing_argument", "A site needs both latitude and longitude.", "Give both, or neither.")
    if step.biome is not None and (step.site is not None or step.latitude is not None):
        raise RefusalError("invalid_argument", "It has both a biome and a place.", "Give one of them.")
    if step.site is None:
        return
    if step.latitude is not None:
        raise RefusalError("invalid_argument", "It has both a site and a latitude.", "Give one of them.")
    if body is not system.home:
        raise impossible(f"The space centre is on {system.home}, and the vessel at {body}.", "Use return.")


def at_site(step: DescendingT, site: BiomeSite) -> DescendingT:
    """With the place that was found for its biome, in place of that."""
    return step.replace(biome=None, latitude=site.latitude, longitude=site.longitude)


def ground_distance(body: Body, start: tuple[float, float], end: tuple[float, float]) -> float:
    """Between two latitudes and longitudes, in degrees."""
    one, other = (body.up_at(math.radians(place[0]), math.radians(place[1]), 0) for place in (start, end))
    return one.angle_to(other) * body.radius


def seeks_height(body: Body, later: Sequence[Step]) -> bool:
    """It is to climb again through thick air, where each kilometre of ground saves hundreds of m/s."""
    return body.air_density > THICK_AIR and any(isinstance(step, Orbit) for step in later)


def needs_area(step: Land, body: Body, later: Sequence[Step], system: System) -> bool:
    """It has no place, and could not count on good ground wherever its fall might end."""
    if step.is_placed or not body.air_depth or not body.has_surface:
        return False
    must_find_land = body.has_ocean and body is not system.home and not step.allow_splashdown
    return must_find_land or seeks_height(body, later)


def seeks_ore(step: Land, body: Body, later: Sequence[Step], system: System) -> bool:
    """It is to land on the richest ground, if the body has been surveyed."""
    errand = next((each for each in later if not each.is_preparation), None)
    is_free = not step.is_placed and not needs_area(step, body, later, system)
    return step.rich or (is_free and isinstance(errand, Mine))
