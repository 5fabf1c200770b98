"""Cut the stock experiments and biome maps down to what the simulator embeds.

Usage: python tools/derive_science_data.py STOCK_FOLDER CAREER_FOLDER
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from derive_stock_data import DATA, write_table
from stock_parts import Json

# Pixels. A wider map keeps one in two, both ways, which is still twice as fine as its body's height map.
WIDEST_MAP = 2048

EXPERIMENT_FIELDS = ("base_value", "cap", "data_scale", "needs_atmosphere", "situation_mask", "biome_mask")


def read(path: Path) -> Json:
    table: Json = json.loads(path.read_text(encoding="utf-8"))
    return table


def derive_experiments(experiments: Json) -> Iterator[Json]:
    for name, figures in experiments.items():
        yield {"name": name, **{key: figures[key] for key in EXPERIMENT_FIELDS}}


def derive_map(body: str, source: Json, folder: Path) -> Json:
    """Write the body's map, and give the fields that describe it. A pixel is an index into its biomes."""
    width, height = source["width"], source["height"]
    stride = max(1, width // WIDEST_MAP)
    pixels = gzip.decompress((folder / source["file"]).read_bytes())[-width * height :]
    rows = [pixels[row * width : (row + 1) * width : stride] for row in range(0, height, stride)]
    file = f"biomes-{body.lower()}.gz"
    (DATA / file).write_bytes(gzip.compress(b"".join(rows), mtime=0))
    return {"file": file, "width": len(rows[0]), "height": len(rows), "biomes": [b["id"] for b in source["biomes"]]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stock", type=Path, help="the folder with bodies.json")
    parser.add_argument("career", type=Path, help="the folder with science.json and biomes.json")
    folders = parser.parse_args()
    write_table("experiments", derive_experiments(read(folders.career / "science.json")["experiments"]))
    maps = {name: derive_map(name, each, folders.career) for name, each in read(folders.career / "biomes.json").items()}
    bodies = read(folders.stock / "bodies.json").items()
    write_table("body-science", ({"name": name, **body["science"], "map": maps.get(name)} for name, body in bodies))


if __name__ == "__main__":
    main()
