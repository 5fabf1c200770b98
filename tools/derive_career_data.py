"""Cut the figures of a stock career down to the tables that the simulator embeds.

Usage: python tools/derive_career_data.py STOCK_FOLDER CAREER_FOLDER
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from derive_stock_data import write_table
from stock_parts import Json

# No source gives these presets' settings for CommNet, ore and declining, so each takes its neighbour's.
NEIGHBOURS = {"Easy": "Normal", "Hard": "Moderate"}


def read(path: Path) -> Json:
    table: Json = json.loads(path.read_text(encoding="utf-8"))
    return table


def derive_difficulties(presets: Json) -> Iterator[Json]:
    for name, own in presets.items():
        yield {"name": name, **presets[NEIGHBOURS.get(name, name)], **own}


def derive_facilities(facilities: Json) -> Iterator[Json]:
    for name, figures in facilities.items():
        levels = [dict(zip(figures, values, strict=True)) for values in zip(*figures.values(), strict=True)]
        yield {"name": name, "levels": levels}


def derive_tech(tree: Json) -> Iterator[Json]:
    for name, node in tree.items():
        if node["parts"] or not node["hide_if_empty"]:
            yield {"name": name, **{key: node[key] for key in ("title", "cost", "parents", "needs")}}


def derive_milestones(milestones: Json) -> Iterator[Json]:
    home, away = milestones["home_funds"], milestones["away_funds"]
    for name in home | away:
        yield {"name": name, "home_funds": home.get(name, 0), "away_funds": away.get(name, 0)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stock", type=Path, help="the folder with parts.json and bodies.json")
    parser.add_argument("career", type=Path, help="the folder with career.json and tech-tree.json")
    folders = parser.parse_args()
    career = read(folders.career / "career.json")
    parts = read(folders.stock / "parts.json") | read(folders.stock / "expansion_parts.json")
    bodies = read(folders.stock / "bodies.json")

    write_table("difficulties", derive_difficulties(career["difficulty"]))
    write_table("facilities", derive_facilities(career["facilities"]))
    write_table("tech-tree", derive_tech(read(folders.career / "tech-tree.json")))
    write_table("milestones", derive_milestones(career["milestones"]))
    write_table("entry-costs", ({"name": name, "funds": part.get("entry_cost", 0)} for name, part in parts.items()))
    write_table(
        "recovery-values", ({"name": name, "value": body["science"]["recovery_value"]} for name, body in bodies.items())
    )


if __name__ == "__main__":
    main()
