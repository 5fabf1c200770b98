"""Maps of biomes, to draw a ground track on.

The game's are read from it, since a mod may have changed them, and are kept for replays. The simulator's are the stock
ones, which come with the server, so that any replay has a map with no game running.
"""

import gzip
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from server.wire.command import Ask
from server.wire.limits import MOST_BIOME_CELLS
from server.wire.record import Record
from server.wire.science import ReadBiomeGrid

FORMAT_VERSION = 1
STOCK_MAPS = Path(__file__).with_name("stock_biomes.json.gz")
KEPT_FOLDER = "biome_maps"

# Half a degree to a cell, which is 5 km on Kerbin.
COLUMNS, ROWS = 720, 360


class BiomeMap(Record):
    format_version: int
    biomes: Sequence[str]  # Empty for a body that has none.
    columns: int
    rows: int
    runs: Sequence[int]  # An index into the biomes, then how many cells have it: row by row from the south-west corner.


NO_MAP = BiomeMap(format_version=FORMAT_VERSION, biomes=(), columns=COLUMNS, rows=ROWS, runs=())


def read_map(ask: Ask, body: str) -> BiomeMap:
    """A strip at a time, so that no frame of the game is held up."""
    step = 360 / COLUMNS
    strip = MOST_BIOME_CELLS // COLUMNS
    grid = ReadBiomeGrid(
        body=body, west=step / 2 - 180, latitude_step=step, longitude_step=step, rows=strip, columns=COLUMNS
    )
    cells: list[int] = []
    for row in range(0, ROWS, strip):
        reply = ask(grid.replace(south=(row + 0.5) * step - 90))
        if not reply.cells:
            return NO_MAP
        cells += reply.cells
    runs = tuple(figure for biome, run in groupby(cells) for figure in (biome, len(list(run))))
    return NO_MAP.replace(biomes=reply.biomes, runs=runs)


def keep_map(home: Path, body: str, biome_map: BiomeMap) -> None:
    """If it cannot be written, a replay has the stock map."""
    with suppress(OSError):
        (home / KEPT_FOLDER).mkdir(parents=True, exist_ok=True)
        _kept_file(home, body).write_text(json.dumps(biome_map.to_json(), separators=(",", ":")), "utf-8")


def recorded_map(home: Path, body: str, is_of_game: bool) -> BiomeMap:
    if is_of_game:
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = BiomeMap.parse(json.loads(_kept_file(home, body).read_bytes()))
            if kept.format_version == FORMAT_VERSION:
                return kept
    stock = _stock_maps().get(body)
    return BiomeMap.parse(stock) if stock else NO_MAP


def _kept_file(home: Path, body: str) -> Path:
    return home / KEPT_FOLDER / f"{quote(body, safe='', errors='replace')}.json"


@cache
def _stock_maps() -> dict[str, dict[str, object]]:
    maps: dict[str, dict[str, object]] = json.loads(gzip.decompress(STOCK_MAPS.read_bytes()))
    return maps
