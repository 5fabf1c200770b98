"""Finding a place to come down well inside a biome: level, dry unless it is a sea, and near the equator."""

import math
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from server.astro.bodies import Body
from server.astro.refusal import RefusalError, impossible
from server.itinerary.reading import BiomeSite, Ground
from server.itinerary.steps import Descending, Return, Step
from server.planning.sites import CLOSE_SPOKES, FAR, NEAR, ROUGH_SPOKES, Site, is_under_water, measure
from server.wire.command import Ask
from server.wire.limits import GENTLE_SLOPE
from server.wire.science import ReadBiomeGrid

# The rough look: places along each parallel, and the parallels of a band, a degree apart on each side of the equator.
PLACES = 720
BAND = 3
HIGHEST_LATITUDE = 89

# Of a band's places in the biome: those whose surroundings are looked at, and those whose ground is looked at closely.
CANDIDATES = 24
FINALISTS = 6

# Cells from a place to the edge of the grid on which its surroundings are looked at.
REACH_CELLS = 5

# Metres round a place that should all be of the biome: several times a landing's miss, without air and through it.
CLEARANCE = 1500.0
CLEARANCE_IN_AIR = 15_000.0

# Each fault in m/s: a degree of slope over the gentle, no clearance at all, and a shore in place of dry land.
SLOPE_COST = 60.0
EDGE_COST = 600.0
SEA_COST = 5000.0

# The share of a band's places in a biome that must be under water for it to count as a sea.
SEA_SHARE = 0.8

LONGEST_NAME_QUOTED = 60

Place = tuple[float, float]


class BiomeSites:
    """Those that have been found, by the body's name and the biome as it was given. Each is looked for once."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.known: dict[tuple[str, str], BiomeSite] = {}

    def find(self, body: Body, biome: str) -> BiomeSite:
        if (body.name, biome) not in self.known:
            self.known[body.name, biome] = find_biome_site(self._ask, body, biome)
        return self.known[body.name, biome]

    def for_steps(
        self, steps: Sequence[Step], bodies: Collection[Body], home: Body
    ) -> dict[tuple[Body, str], BiomeSite | RefusalError]:
        """For a `Reading`. Which body a landing is on is the itinerary's to find, so each of those is searched."""
        found: dict[tuple[Body, str], BiomeSite | RefusalError] = {}
        for step in steps:
            if not isinstance(step, Descending) or step.biome is None:
                continue
            for body in [home] if isinstance(step, Return) else bodies:
                try:
                    found[body, step.biome] = self.find(body, step.biome)
                except RefusalError as refusal:
                    found[body, step.biome] = refusal
        return found


def find_biome_site(ask: Ask, body: Body, name: str) -> BiomeSite:
    """The same for the same ground, so that a mission lands where its check priced it."""
    biomes = ask(ReadBiomeGrid(body=body.name, rows=1, columns=1)).biomes
    index = _index_of(name, biomes, body)
    turning = math.sqrt(body.mu / body.low_orbit) * math.radians(1)
    best: tuple[float, BiomeSite] | None = None
    for first in range(0, HIGHEST_LATITUDE, BAND):
        if best and best[0] <= turning * first:
            break
        latitudes = sorted({side * each for each in range(first, first + BAND) for side in (1, -1)}, key=abs)
        places = _best_spread([each for latitude in latitudes for each in _look_along(ask, body, latitude, index)])
        for cost, site in _judged(ask, body, places, index, biomes[index]):
            cost += turning * abs(site.latitude)
            best = min(best or (cost, site), (cost, site), key=lambda each: each[0])
    if best is None:
        raise impossible(f"No ground of {biomes[index]} was found on {body}.", "Give a latitude and a longitude.")
    return best[1]


def wanted_clearance(body: Body) -> float:
    return CLEARANCE_IN_AIR if body.air_depth else min(CLEARANCE, body.radius / 40)


def _index_of(name: str, biomes: Sequence[str], body: Body) -> int:
    """By its id, in any case and with any spaces."""
    folded = [each.casefold() for each in biomes]
    wanted = "".join(name.split()).casefold()
    if wanted in folded:
        return folded.index(wanted)
    nearest = get_close_matches(wanted[:LONGEST_NAME_QUOTED], folded, n=len(folded) or 1, cutoff=0)
    listed = ", ".join(biomes[folded.index(each)] for each in nearest)
    hint = f"It has: {listed}." if biomes else "It has no biomes at all."
    raise RefusalError("unknown_biome", f"{body} has no biome {name[:LONGEST_NAME_QUOTED]!r}.", hint)


def _look_along(ask: Ask, body: Body, latitude: float, index: int) -> Iterator[tuple[float, Place]]:
    """Each place of the biome, with the metres to the nearer end of its stretch, up to as many as are wanted."""
    step = 360 / PLACES
    grid = ReadBiomeGrid(body=body.name, south=latitude, west=-180, longitude_step=step, rows=1, columns=PLACES)
    spacing = body.radius * math.radians(step) * math.cos(math.radians(latitude))
    for cell, stretch in groupby(enumerate(ask(grid).cells), key=lambda pair: pair[1]):
        columns = [column for column, _ in stretch] if cell == index else []
        for column in columns:
            depth = spacing * (min(column - columns[0], columns[-1] - column) + 1 / 2)
            yield min(depth, 2 * wanted_clearance(body)), (latitude, column * step - 180)


def _best_spread(found: Sequence[tuple[float, Place]]) -> list[Place]:
    """Of those deepest inside, some that are spread evenly."""
    depths = sorted((depth for depth, _ in found), reverse=True)[:CANDIDATES]
    deep = [place for depth, place in found if depth >= depths[-1]]
    return deep[:: math.ceil(len(deep) / CANDIDATES)] if deep else []


def _judged(ask: Ask, body: Body, places: Sequence[Place], index: int, biome: str) -> Iterator[tuple[float, BiomeSite]]:
    """The best of those places, each with what its faults cost."""
    if not places:
        return
    wanted = wanted_clearance(body)
    clearances = {place: _clearance(ask, body, place, index) for place in places}
    rough = measure(ask, body, places, (NEAR,), ROUGH_SPOKES)
    is_sea = sum(is_under_water(body, site) for site in rough) >= SEA_SHARE * len(rough)

    def cost(site: Site) -> float:
        is_wet = is_under_water(body, site)
        steepness = 0 if is_wet else max(0.0, site.slope - GENTLE_SLOPE / 2)
        edge = 1 - clearances[site.latitude, site.longitude] / wanted
        return SLOPE_COST * steepness + EDGE_COST * edge + SEA_COST * (is_wet != is_sea)

    finalists = [(site.latitude, site.longitude) for site in sorted(rough, key=cost)[:FINALISTS]]
    for site in measure(ask, body, finalists, (NEAR, FAR), CLOSE_SPOKES):
        clearance, ground = clearances[site.latitude, site.longitude], Ground(site.altitude, site.slope)
        yield cost(site), BiomeSite(biome, site.latitude, site.longitude, ground, clearance, clearance >= wanted / 2)


def _clearance(ask: Ask, body: Body, place: Place, index: int) -> float:
    """Metres to the nearest ground of another biome, up to as many as are wanted."""
    latitude, longitude = place
    wanted, side = wanted_clearance(body), 2 * REACH_CELLS + 1
    north = math.degrees(wanted / REACH_CELLS / body.radius)
    east = min(360 / side, north / math.cos(math.radians(latitude)))
    grid = ReadBiomeGrid(
        body=body.name,
        south=latitude - REACH_CELLS * north,
        west=longitude - REACH_CELLS * east,
        latitude_step=north,
        longitude_step=east,
        rows=side,
        columns=side,
    )
    foreign = (divmod(number, side) for number, cell in enumerate(ask(grid).cells) if cell != index)
    cells = min((math.hypot(row - REACH_CELLS, column - REACH_CELLS) - 1 for row, column in foreign), default=side)
    return wanted * min(1, max(0, cells) / REACH_CELLS)
