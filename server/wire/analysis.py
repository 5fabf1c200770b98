"""Judging a craft, and launching one that passes."""

from collections.abc import Sequence

from server.wire.aircraft import AircraftFigures
from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Document, Path, Vector, optional
from server.wire.limits import MOST_NAMED_CREW
from server.wire.record import Record


class FindingRow(Record):
    code: str
    message: str
    part_ids: Sequence[str]


class FindingLists(Record):
    errors: Sequence[FindingRow]
    warnings: Sequence[FindingRow]


class UnbuiltCraft(Record):
    craft: Document | None = optional("Default: the editor's.")
    path: Path | None = optional("Or this file.")


class StageCountsRow(Record):
    stage: int
    parts: int
    engines: int
    command_modules: int
    decouplers: int


class ValidationSummary(Record):
    part_count: int
    mass: float
    cost: float
    stage_summary: Sequence[StageCountsRow]


class ValidationReply(FindingLists, Reply):
    valid: bool
    summary: ValidationSummary


class ValidateCraft(UnbuiltCraft, Command[ValidationReply]):
    declaration = Declaration("ksp_editor_validate", "reads")


class AnalysedStageRow(Record):
    stage: int
    engines: Sequence[str]
    engine_count: int
    start_mass: float
    end_mass: float
    delta_v_vacuum: float
    delta_v_sea_level: float
    twr_vacuum: float
    twr_sea_level: float
    burn_time: float
    propellant_mass: float
    thrust_vacuum: float
    thrust_sea_level: float
    isp_vacuum: float
    isp_sea_level: float
    cost: float
    stability_full: float
    stability_empty: float
    usable: bool  # Guidance will fire it.


class AnalysisReply(FindingLists, Reply):
    name: str
    body: str
    part_count: int
    total_mass: float
    propellant_mass: float
    total_cost: float
    total_delta_v_vacuum: float
    take_off_twr: float
    center_of_mass: Vector
    center_of_thrust: Vector | None
    center_of_pressure: Vector
    com_above_thrust: bool | None
    stages: Sequence[AnalysedStageRow]
    aircraft: AircraftFigures | None = None
    assumptions: Sequence[str]


class AnalyzeCraft(UnbuiltCraft, Command[AnalysisReply]):
    declaration = Declaration("ksp_editor_analyze", "reads")
    body: str | None = optional("Default: Kerbin.")


class LaunchReply(FindingLists, Reply):
    state: str
    name: str
    next: str
    recovered: Sequence[str] = ()


class LaunchCraft(Command[LaunchReply]):
    declaration = Declaration("ksp_editor_launch", "changes", confirmation="always")
    force: bool | None = optional("Pass the analysis's errors, but never validation's.")
    crew: Sequence[str] | None = optional("Kerbals' names.", maximum=MOST_NAMED_CREW)
