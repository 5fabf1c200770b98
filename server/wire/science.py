"""Experiments, their results, and biomes. A `value` is in science, with the difficulty's multiplier."""

from collections.abc import Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import optional, required
from server.wire.limits import MOST_BIOME_CELLS
from server.wire.record import Record

LONGEST_NAME = 100

ScienceDeed = Literal["ran", "sent", "collected", "discarded", "restored", "processed"]
InstrumentState = Literal["ready", "full", "spent"]
ScienceWorkState = Literal["idle", "running", "done"]

# `as_needed` sends what loses nothing by it, what cannot come home, and what would be thrown away for a better result.
SendingRule = Literal["never", "as_needed", "all"]

# Why results that were to be sent are still aboard. `no_link` and `recharging` may pass by themselves.
SendingObstacle = Literal["no_antenna", "in_air", "no_link", "recharging", "no_charge", "small_batteries"]


class SubjectRow(Record):
    id: str  # The game's.
    value: float  # Of one result that is recovered. For one that has been sent, what it earned.
    transmit_value: float | None = None
    charge: float | None = None  # That sending it takes.
    part: str | None = None  # The kind of instrument that gives it, or "kerbal" for one who is outside.
    part_id: str | None = None
    done: ScienceDeed | None = None
    dropped_in_stage: int | None = None


class SciencePlaceRow(Record):
    situation: str
    biome: str | None = None
    value: float  # Of one result from each instrument.


class SurveyReply(Reply):
    body: str
    subjects: Sequence[SubjectRow]  # The best first, as are the next.
    places: Sequence[SciencePlaceRow]  # The best of each situation is among them.
    total_value: float
    truncated: bool = False
    notes: Sequence[str] = ()


class SurveyScience(Command[SurveyReply]):
    declaration = Declaration("ksp_science", "reads", action="survey", is_default=True)
    body: str | None = optional("Default: here.")


class InstrumentRow(Record):
    part_id: str
    experiment: str
    state: InstrumentState


class LabRow(Record):
    part_id: str
    data: float
    science: float  # That it has made, and not yet sent.
    science_per_day: float  # While it researches, with its present data and scientists. A day is six hours.
    researching: bool


class ScienceAboardReply(Reply):
    subjects: Sequence[SubjectRow]
    total_value: float
    instruments: Sequence[InstrumentRow]
    labs: Sequence[LabRow] = ()
    truncated: bool = False
    notes: Sequence[str] = ()


class ReadScienceAboard(Command[ScienceAboardReply]):
    declaration = Declaration("ksp_science", "reads", action="aboard")


class ScienceWorkReply(Reply):
    state: ScienceWorkState
    subjects: Sequence[SubjectRow]  # What has been done, in its order.
    science_earned: float
    value_aboard: float
    truncated: bool = False
    unsent: SendingObstacle | None = None
    in_reach: Sequence[str] = ()  # For a kerbal outside: the ids of the instruments and containers at hand.
    notes: Sequence[str] = ()  # What was left undone, and why.


class ScienceChoice(Record):
    """With neither, every instrument or result that is worth it. What is named is taken whatever it is worth."""

    experiment: str | None = optional("Such as mysteryGoo.", maximum=LONGEST_NAME)
    part_id: str | None = None


class RunExperiments(ScienceChoice, Command[ScienceWorkReply]):
    declaration = Declaration("ksp_science", "changes", action="run")


class TransmitScience(ScienceChoice, Command[ScienceWorkReply]):
    declaration = Declaration("ksp_science", "discards", action="transmit")


class CollectScience(ScienceChoice, Command[ScienceWorkReply]):
    declaration = Declaration("ksp_science", "changes", action="collect")


class ResetInstruments(ScienceChoice, Command[ScienceWorkReply]):
    """Restores spent instruments, and throws away the result in any that is named."""

    declaration = Declaration("ksp_science", "discards", action="reset")


class UseLab(Command[ScienceWorkReply]):
    """Gives the lab each result that it has not had, starts its research, and sends the science that it has made."""

    declaration = Declaration("ksp_science", "changes", action="lab")


class TakeSample(Command[ScienceWorkReply]):
    """The report of the kerbal who is being flown, and on the ground a sample."""

    declaration = Declaration("ksp_flight_eva", "changes", action="sample")


class PlaceAhead(Record):
    """A span of altitudes at a body. An end that is left out is the ground, or the edge of its sphere."""

    body: str
    lowest: float | None = None
    highest: float | None = None
    is_landed: bool = False  # It is only the ground.
    biome: str | None = None


class MissionOutlook(Record):
    """What Core must know of a mission's later steps, to spend instruments and charge well."""

    in_step: Sequence[PlaceAhead] = ()  # Where the present step will gather.
    later: Sequence[PlaceAhead] = ()
    returns: bool = False
    flies_on: bool = False
    leaving: Sequence[str] = ()  # The ids of parts that the next step leaves for good.


class Errand(Record):
    """A part for a kerbal to go to. A scientist restores it too."""

    part_id: str
    subjects: Sequence[str]  # Of the results to take from it.


class ErrandRow(Record):
    part_id: str
    subjects: Sequence[str]
    reach: float  # Metres.


class OutingReply(Reply):
    kerbal: str | None = None  # Nobody, where the save does not allow it.
    cabin: str | None = None  # The id of theirs, which stays longest.
    gathers: bool = False  # A report or a sample is worth it.
    errands: Sequence[ErrandRow]


class PlanOuting(MissionOutlook, Command[OutingReply]):
    declaration = Declaration("ksp_science_work", "reads", action="outing")
    runs: bool = True  # Otherwise it is only to save results from parts that will be dropped.
    experiment: str | None = None  # It has yet to be run here, whatever it is worth.


class DoScience(MissionOutlook, ScienceChoice, Command[ScienceWorkReply]):
    """All that is worth doing where the vessel is, for a mission."""

    declaration = Declaration("ksp_science_work", "discards", action="start")
    sending: SendingRule = "as_needed"
    runs: bool = True  # Otherwise it only looks after the results that are aboard.
    replaces: bool = True  # Otherwise a full or spent instrument waits, since a kerbal may yet free it.
    is_last_chance: bool = False  # Nobody will go outside for results before their parts are dropped.
    errands: Sequence[Errand] = ()  # For a kerbal outside, who does those that are in reach.


class ReadScienceWork(Command[ScienceWorkReply]):
    declaration = Declaration("ksp_science_work", "reads", action="status")


class GatheringReply(Reply):
    pass


class GatherScience(MissionOutlook, Command[GatheringReply]):
    """From now on, in each new situation and biome, for as long as the mission that is open stays so."""

    declaration = Declaration("ksp_science_work", "discards", action="gather")


class BiomeGridReply(Reply):
    biomes: Sequence[str]  # All of the body's.
    cells: Sequence[int]  # Indices into those, row by row from the south-west corner. Empty where it has none.


class ReadBiomeGrid(Command[BiomeGridReply]):
    """Angles are in degrees."""

    declaration = Declaration("ksp_science_biomes", "reads")
    body: str
    south: float = optional(default=0, minimum=-180, maximum=90)
    west: float = optional(default=0, minimum=-720, maximum=720)
    latitude_step: float = optional(default=0, minimum=0, maximum=180)
    longitude_step: float = optional(default=0, minimum=0, maximum=360)
    rows: int = required(minimum=1, maximum=MOST_BIOME_CELLS)
    columns: int = required(minimum=1, maximum=MOST_BIOME_CELLS)
