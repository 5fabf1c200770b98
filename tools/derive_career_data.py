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

# By their bits in a part test's mask. A part with no mask is a wheel, or else the escape tower.
SITUATIONS = ("LANDED", "SPLASHED", "PRELAUNCH", "FLYING", "SUB_ORBITAL", "ORBITING")
ON_THE_GROUND = 0b101
IN_AIR_OR_ON_THE_PAD = 0b1100
USUAL_MOST_SPEED = 600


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


def derive_part_tests(tests: Json) -> Iterator[Json]:
    """Each list of limits is by prestige, and is for a test in the air of the home world."""
    for name, test in tests.items():
        mask = test.get("situationMask", ON_THE_GROUND if "environments" in test else IN_AIR_OR_ON_THE_PAD)
        rules = test.get("CONSTRAINT", [])
        yield {
            "name": name,
            "has_button": test["useEvent"],
            "situations": [situation for bit, situation in enumerate(SITUATIONS) if mask >> bit & 1],
            "least_speed": limits(rules, "SPEED", "GT", 0),
            "most_speed": limits(rules, "SPEED", "LT", USUAL_MOST_SPEED),
            "least_density": limits(rules, "DENSITY", "GT", 0),
        }


def limits(rules: list[Json], kind: str, test: str, default: float) -> list[float]:
    fitting = [each for each in rules if (each["type"], each.get("test")) == (kind, test)]
    at_home = [each for each in fitting if each.get("body") != "_NotHome"]
    return [
        next((each["value"] for each in at_home if each.get("prestige", prestige) == prestige), default)
        for prestige in ("Trivial", "Significant", "Exceptional")
    ]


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
    write_table("part-tests", derive_part_tests(read(folders.career / "part-tests.json")))
    write_table("entry-costs", ({"name": name, "funds": part.get("entry_cost", 0)} for name, part in parts.items()))
    write_table(
        "recovery-values", ({"name": name, "value": body["science"]["recovery_value"]} for name, body in bodies.items())
    )


if __name__ == "__main__":
    main()
