"""All that a run needs, as plain data that can go to another computer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from server.itinerary.reading import BiomeSite
from server.itinerary.steps import Launch, Maneuver, Meeting, Step, Switch
from server.journal.documents import GivenStep
from server.mission.crafts import locate_craft
from server.mission.record import MissionRecord, Place, parsed
from server.rehearsal.terrain import TerrainGrid
from server.wire.command import Ask
from server.wire.game import SavedCraftSource, SnapshotReply, TakeSnapshot
from server.wire.record import Record


class _NamedPart(Record):
    part: str


class _PartList(Record):
    """As much of craft JSON as says which of the game's parts it needs."""

    parts: Sequence[_NamedPart]


@dataclass(frozen=True)
class Script:
    entries: Sequence[GivenStep]
    costs: Sequence[float]  # The Δv of each, by the check.
    snapshot: SnapshotReply
    earlier: MissionRecord  # Of an open mission, whose labels and vessels the steps may mean.
    terrain: Sequence[TerrainGrid] = ()
    biome_sites: Mapping[tuple[str, str], BiomeSite] = field(default_factory=dict)  # As the check found them.

    @staticmethod
    def take(ask: Ask, entries: Sequence[GivenStep], costs: Sequence[float], earlier: MissionRecord) -> "Script":
        """With a snapshot of the game that holds every vessel, craft and part that the steps name."""
        steps = parsed(entries)
        crafts = [step.craft for step in steps if isinstance(step, Launch) and step.craft is not None]
        given_whole = [_PartList.parse(craft) for craft in crafts if not isinstance(craft, str)]
        on_disk = [locate_craft(craft) for craft in crafts if isinstance(craft, str)]
        vessels = [*map(_vessel_named_by, steps), *earlier.labels.values(), earlier.left_behind]
        command = TakeSnapshot(
            vessels=[name for name in vessels if name],
            parts=sorted({each.part for craft in given_whole for each in craft.parts}),
            crafts=[SavedCraftSource(name=each.name, path=each.path) for each in on_disk],
        )
        return Script(entries, costs, ask(command), earlier)

    @cached_property
    def steps(self) -> Sequence[Step]:
        return parsed(self.entries)

    def first_record(self, place: Place) -> MissionRecord:
        """The steps follow those that the open mission has done."""
        done = self.earlier.entries[: self.earlier.index]
        return replace(self.earlier, entries=[*done, *self.entries], places=[place])

    def install_crafts(self, folder: Path) -> list[Step]:
        """Writes the craft that were named, as the game read them. Returns the steps, made to launch those files."""
        texts = iter(self.snapshot.crafts)
        steps = list(self.steps)
        for index, step in enumerate(steps):
            if isinstance(step, Launch) and isinstance(step.craft, str):
                path = folder / f"{index}.craft"
                path.write_text(next(texts), "utf-8")
                steps[index] = step.replace(craft=str(path))
        return steps


def _vessel_named_by(step: Step) -> str | None:
    if isinstance(step, Meeting | Maneuver):
        return step.target
    return step.vessel if isinstance(step, Switch) else None
