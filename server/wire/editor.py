"""Building a craft, reading it back and saving it."""

from collections.abc import Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Failure, Reply
from server.wire.fields import Document, Long, Path, Quaternion, Vector, optional, required
from server.wire.limits import LONGEST_CRAFT_DESCRIPTION, LONGEST_CRAFT_NAME
from server.wire.record import Record

EditorMode = Literal["VAB", "SPH"]
JobState = Literal["running", "completed", "failed"]
BuildSpeed = Literal["visible", "fast"]


class JobReply(Reply):
    job_id: str
    state: JobState
    completed: int
    total: int
    event_cursor: Long  # From before the job began.
    kept_copy: str | None = None
    failure: Failure | None = None


class EditorSection(Record):
    editor_mode: EditorMode
    part_count: int
    job: JobReply | None


class NewCraft(Command[JobReply]):
    declaration = Declaration("ksp_editor_new", "discards")
    name: str | None = optional(sane_range=(0, LONGEST_CRAFT_NAME))
    description: str | None = optional(sane_range=(0, LONGEST_CRAFT_DESCRIPTION))
    editor_mode: EditorMode | None = None


class ApplyCraft(Command[JobReply]):
    declaration = Declaration("ksp_editor_apply_craft", "discards")
    craft: Document = required(
        '{"name":"A","parts":[{"id":"pod","part":"mk1pod.v2"},{"id":"tank","part":"fuelTank","parent_id":"pod",'
        '"place":"below"}]}. place: above, below, or side with height and symmetry. Stages are worked out. '
        "See ksp_help craft."
    )
    parts_per_frame: int | None = optional(minimum=1, maximum=16, usual=4)
    speed: BuildSpeed | None = optional()


class EditReply(JobReply):
    added: Sequence[str]
    removed: Sequence[str]


class EditCraft(Command[EditReply]):
    declaration = Declaration("ksp_editor_edit", "changes")
    operations: Sequence[Document] = required(
        'Each like {"op":"remove","part_id":"fin"}, or {"op":"add"} with a part\'s fields. Also move, rotate, set, '
        "set_stage, auto_stage, undo and more: see ksp_help operations.",
        minimum=1,
        maximum=256,
    )


class ReadJob(Command[JobReply]):
    declaration = Declaration("ksp_editor_job_status", "reads")
    job_id: str | None = optional("Default: the latest.")


class CraftReply(Reply):
    craft: Document
    part_count: int
    truncated: bool = False
    next_offset: int | None = None
    hint: str | None = None


class ReadCraft(Command[CraftReply]):
    declaration = Declaration("ksp_editor_get_craft", "reads")
    root_id: str | None = optional("Only this part and those below it.")
    offset: int | None = optional("A next_offset.", minimum=0)


class LoadCraft(Command[JobReply]):
    declaration = Declaration("ksp_editor_load", "discards")
    name: str | None = optional("Of a saved craft.")
    path: Path | None = optional("Of a .craft or craft JSON file.")


class CraftSavedReply(Reply):
    path: str
    name: str
    part_count: int


class SaveCraft(Command[CraftSavedReply]):
    declaration = Declaration("ksp_editor_save", "discards")
    name: str | None = optional("Default: as last saved, else the craft's own.", sane_range=(0, LONGEST_CRAFT_NAME))
    overwrite: bool = False


class PartShapeRow(Record):
    id: str
    part: str
    category: str
    position: Vector
    rotation: Quaternion
    box_center: Vector
    box_size: Vector
    top_size: int | None
    bottom_size: int | None
    is_wing: bool
    is_engine: bool
    is_clamp: bool
    is_leg: bool
    is_solid: bool
    stage: int | None
    drop_stage: int
    target_id: str | None
    shell: Sequence[Sequence[float]]  # A fairing's rings, each a height and a radius.


class ShapeReply(Reply):
    name: str
    editor_mode: EditorMode
    built: int
    mass: float
    center_of_mass: Vector | None
    center_of_thrust: Vector | None
    parts: Sequence[PartShapeRow]


class ReadShape(Command[ShapeReply]):
    """Each part's box and stage, in the editor or in flight, for the server to draw."""

    declaration = Declaration("ksp_craft_shape", "reads")
