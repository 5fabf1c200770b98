"""What the player knows of ore, and the best place to mine it."""

from collections.abc import Sequence
from dataclasses import replace

from server.astro.bodies import Body
from server.itinerary.reading import Deposit, Prospects, Reading
from server.itinerary.steps import Land, Mine, Step
from server.planning.sites import CLOSE_SPOKES, FAR, NEAR, ROUGH_SPOKES, Site, is_under_water, measure
from server.wire.command import Ask
from server.wire.limits import MOST_TERRAIN_PLACES
from server.wire.mining import ListEngineers, ReadMining
from server.wire.navigation import Coordinates, ListBodies

# Places on the equator, which every orbit crosses, and the best of them that get a close look.
CANDIDATES = 120
FINALISTS = 16

# Degrees of slope that a lander stands on with ease, and what each one more is worth in abundance.
FLAT = 3.0
SLOPE_COST = 0.02


def find_deposit(ask: Ask, body: Body) -> Deposit | None:
    """None for a body that has not been surveyed, or whose equator is all sea."""
    if not (body.has_surface and ask(ListBodies(body=body.name, ore=True)).surveyed):
        return None
    places = [(0.0, 360 * index / CANDIDATES - 180) for index in range(CANDIDATES)]
    ore = dict(zip(places, known_ore(ask, body, places), strict=True))

    def ore_at(site: Site) -> float:
        return ore[site.latitude, site.longitude] or 0.0

    def demerit(site: Site) -> tuple[float, float]:
        return SLOPE_COST * max(0.0, site.slope - FLAT) - ore_at(site), site.slope

    dry = [site for site in measure(ask, body, places, (NEAR,), ROUGH_SPOKES) if not is_under_water(body, site)]
    finalists = [(site.latitude, site.longitude) for site in sorted(dry, key=demerit)[:FINALISTS]]
    best = min(measure(ask, body, finalists, (NEAR, FAR), CLOSE_SPOKES), key=demerit, default=None)
    return Deposit(best.latitude, best.longitude, best.altitude, ore_at(best)) if best else None


def known_ore(ask: Ask, body: Body, places: Sequence[tuple[float, float]]) -> list[float | None]:
    coordinates = [Coordinates(latitude=north, longitude=east) for north, east in places]
    batches = (coordinates[first : first + MOST_TERRAIN_PLACES] for first in range(0, len(places), MOST_TERRAIN_PLACES))
    replies = (ask(ListBodies(body=body.name, terrain_at=batch, ore=True)) for batch in batches)
    return [row.abundance for reply in replies for row in reply.ore or ()]


def with_prospects(ask: Ask, steps: Sequence[Step], reading: Reading, bodies: Sequence[Body]) -> Reading:
    """For steps that may land on any of those bodies."""
    landings = [step for step in steps if isinstance(step, Land)]
    if not any(isinstance(step, Mine) for step in steps) and not any(step.rich for step in landings):
        return reading
    places = [step.place for step in landings if step.place]
    prospects = Prospects(
        engineers=ask(ListEngineers()).levels,
        deposits={body: deposit for body in bodies if (deposit := find_deposit(ask, body))},
        ore={
            (body, *place): ore
            for body in bodies
            for place, ore in zip(places, known_ore(ask, body, places), strict=True)
            if ore is not None
        },
    )
    vessels = [
        replace(vessel, location=replace(vessel.location, ore=ask(ReadMining()).ore))
        if vessel.name == reading.active and vessel.location.is_landed
        else vessel
        for vessel in reading.vessels
    ]
    return replace(reading, prospects=prospects, vessels=vessels)
