"""Scanners, drills and converters. Steps send these commands, and no tool offers them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import required
from server.wire.record import Record

MINING = "ksp_mining"

ScannerKind = Literal["survey", "narrow_band", "surface"]


class RecipeRow(Record):
    """Units a second, which the skill and the efficiency multiply. So does the ore's abundance for a drill's output."""

    inputs: Mapping[str, float]
    outputs: Mapping[str, float]
    drills: bool = False
    least_ore: float = 0  # The abundance that a drill needs.
    base_skill: float = 1  # With no engineer aboard.
    skill_per_level: float = 0  # An engineer with no stars counts as one level.
    efficiency: float = 1  # At the temperature where its core settles. It is 0 if that overheats.


class PlantFigures(Record):
    """Of a drill, a converter, a fuel cell, a radiator or a scanner."""

    recipes: Sequence[RecipeRow] = ()
    reach: float = 0  # Metres, of a drill.
    cooling_needed: float = 0  # kW, as is the next.
    cooling: float = 0
    cools_nearby_only: bool = False
    charge_use: float = 0  # Of a radiator.
    scanner: ScannerKind | None = None


class ConverterRow(Record):
    part_id: str
    running: Sequence[int]  # The indices of its recipes.
    core_temperature: float | None


class MiningReply(Reply):
    """Of the active vessel, and the ground under it."""

    surveyed: bool
    biome: str | None
    analysed: bool
    ore: float | None  # The abundance, 0 to 1, as far as it is known.
    converters: Sequence[ConverterRow]


class ReadMining(Command[MiningReply]):
    declaration = Declaration(MINING, "reads", "read", is_default=True)


class RecipeChoice(Record):
    part_id: str
    recipe: int = required(minimum=0)


class RunPlant(Command[MiningReply]):
    """Puts out panels, radiators and drills, runs those recipes, and stops all others."""

    declaration = Declaration(MINING, "changes", "run")
    recipes: Sequence[RecipeChoice]


class StowPlant(Command[MiningReply]):
    """Stops all but the fuel cells, and puts away drills, scanners and radiators."""

    declaration = Declaration(MINING, "discards", "stow")
    dump_ore: bool = False


class ScanForOre(Command[MiningReply]):
    """On the ground it analyses the biome. In orbit it deploys the survey scanner, or once that is out, surveys."""

    declaration = Declaration(MINING, "changes", "scan")


class EngineersReply(Reply):
    levels: Mapping[str, int]  # By name.


class ListEngineers(Command[EngineersReply]):
    """Those at the space centre, and those aboard any vessel."""

    declaration = Declaration(MINING, "reads", "engineers")
