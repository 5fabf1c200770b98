"""The game's own ground for a landing or a drive: grids that grow finer towards the spot."""

import math
from collections.abc import Iterator, Sequence

from server.astro.bodies import System
from server.rehearsal.outcome import Approach, LatLon, Outcome
from server.wire.command import Ask
from server.wire.limits import MOST_TERRAIN_PLACES
from server.wire.navigation import Coordinates, ListBodies
from server.wire.record import Record
from server.wire.science import ReadBiomeGrid

# Degrees along its track over which guidance looks for a spot, when none is chosen. The coarsest grid reaches as far.
SEARCHED = 36

# Metres from the spot to the edge of the finer grids. The first also takes in the approach.
WIDE = 20_000
NEAR = 2500
FINE = 250

# A drive gets up to so many grids along its straight way. Each reaches `TILE` metres, and overlaps the next.
MOST_TILES = 12
TILE = 800
TILE_SPACING = 1.5

# Heights along each side of a grid. At one call a frame, a landing's four grids take the game 100 frames.
SIDE = 40

# Metres between heights within which a grid shows the slope that a lander would stand on.
CLOSE = 200

# A grid fades into the ground under it over the outer tenth of each side, so it is made larger than what it must hold.
FADE_ALLOWANCE = 1.25

# Keeps a degree of longitude from having no length at a pole.
LEAST_COSINE = 1e-6


class TerrainGrid(Record):
    """As a snapshot holds it. Angles are in degrees, and the heights run row by row from the south-west corner."""

    body: str
    south: float
    west: float
    latitude_step: float
    longitude_step: float
    rows: int
    columns: int
    heights: Sequence[float]
    biomes: Sequence[str] = ()
    biome_cells: Sequence[int] = ()  # Indices into those, in the order of the heights.

    def holds(self, place: LatLon) -> bool:
        north = place.latitude - self.south
        east = (place.longitude - self.west) % 360
        return 0 <= north <= (self.rows - 1) * self.latitude_step and east <= (self.columns - 1) * self.longitude_step

    def places(self) -> Iterator[Coordinates]:
        for row in range(self.rows):
            latitude = min(90, self.south + row * self.latitude_step)
            for column in range(self.columns):
                yield Coordinates(latitude=latitude, longitude=_wrapped(self.west + column * self.longitude_step))


def sample(ask: Ask, system: System, approaches: Sequence[Approach]) -> list[TerrainGrid]:
    """The fine grids come last, so that one landing's wide grid does not cover another's spot."""
    grids = [grid for each in approaches for grid in _grids(system.named(each.body).radius, each)]
    return [_with_heights(ask, grid) for grid in sorted(grids, key=lambda grid: -grid.latitude_step)]


def poorest_sources(grids: Sequence[TerrainGrid], system: System, outcomes: Sequence[Outcome]) -> dict[str, str]:
    """By body, the poorest ground that any run came down on."""
    bodies = sorted({body for outcome in outcomes for body in outcome.bodies_landed_on})
    sources = {body: outcomes[0].terrain[body] for body in bodies}
    approaches = [each for outcome in outcomes for each in outcome.approaches]
    for body in {grid.body for grid in grids}:
        own_grids = [grid for grid in grids if grid.body == body]
        radius = system.named(body).radius
        spots = [spot for each in approaches if each.body == body for spot in _spots(radius, each)]
        coarsest = max((_finest_step(own_grids, spot) for spot in spots), default=0)
        if math.isinf(coarsest):
            sources[body] = "partly_sampled"
        elif math.radians(coarsest) * radius > CLOSE:
            sources[body] = "sampled_coarsely"
    return sources


def _spots(radius: float, approach: Approach) -> list[LatLon]:
    """Where the ground matters: at a landing's end, and all along a drive."""
    start, end = approach.track[0], approach.track[-1]
    if not approach.is_drive:
        return [end]
    north, east = end.latitude - start.latitude, _wrapped(end.longitude - start.longitude)
    length = radius * math.radians(math.hypot(north, east * math.cos(math.radians(end.latitude))))
    count = max(1, math.ceil(length / (TILE_SPACING * TILE)))
    shares = (index / count for index in range(count + 1))
    return [LatLon(start.latitude + share * north, _wrapped(start.longitude + share * east)) for share in shares]


def _finest_step(grids: Sequence[TerrainGrid], place: LatLon) -> float:
    """Degrees between the heights of the finest grid that holds it."""
    return min((grid.latitude_step for grid in grids if grid.holds(place)), default=math.inf)


def _grids(radius: float, approach: Approach) -> Iterator[TerrainGrid]:
    spot = approach.track[-1:]
    if approach.is_drive:
        tiles = [(TILE, [each]) for each in _spots(radius, approach)[:MOST_TILES]]
        for metres, places in ((WIDE, approach.track), (NEAR, approach.track), *tiles):
            yield _grid_around(approach.body, places, min(SEARCHED, math.degrees(metres / radius)))
        return
    yield _grid_around(approach.body, spot, SEARCHED)
    for metres, places in ((WIDE, approach.track), (NEAR, spot), (FINE, spot)):
        yield _grid_around(approach.body, places, min(SEARCHED, math.degrees(metres / radius)))


def _grid_around(body: str, places: Sequence[LatLon], reach: float) -> TerrainGrid:
    """It has no heights yet, and reaches so many degrees of arc past the places."""
    spot = places[-1]
    latitudes = [each.latitude for each in places]
    middle_latitude = (max(latitudes) + min(latitudes)) / 2
    half_height = FADE_ALLOWANCE * ((max(latitudes) - min(latitudes)) / 2 + reach)
    south = max(middle_latitude - half_height, -90)
    north = min(middle_latitude + half_height, 90)

    # Counted from the spot, so that a track across 180° stays in one piece.
    easts = [_wrapped(each.longitude - spot.longitude) for each in places]
    middle_longitude = spot.longitude + (max(easts) + min(easts)) / 2
    reach_in_longitude = reach / max(math.cos(math.radians(spot.latitude)), LEAST_COSINE)
    half_width = min(180, FADE_ALLOWANCE * ((max(easts) - min(easts)) / 2 + reach_in_longitude))
    return TerrainGrid(
        body=body,
        south=south,
        west=middle_longitude - half_width,
        latitude_step=(north - south) / (SIDE - 1),
        longitude_step=2 * half_width / (SIDE - 1),
        rows=SIDE,
        columns=SIDE,
        heights=(),
    )


def _with_heights(ask: Ask, grid: TerrainGrid) -> TerrainGrid:
    places = list(grid.places())
    heights: list[float] = []
    for first in range(0, len(places), MOST_TERRAIN_PLACES):
        batch = places[first : first + MOST_TERRAIN_PLACES]
        heights += ask(ListBodies(body=grid.body, terrain_at=batch)).terrain_altitudes or ()
    shape = {name: getattr(grid, name) for name in ReadBiomeGrid.declared}
    mapped = ask(ReadBiomeGrid(**shape))
    return grid.replace(heights=heights, biomes=mapped.biomes, biome_cells=mapped.cells)


def _wrapped(longitude: float) -> float:
    """From -180 up to 180."""
    return (longitude + 180) % 360 - 180
