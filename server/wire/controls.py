"""Flying by hand: the controls, staging, warp and parts' menus."""

from collections.abc import Mapping, Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Document, Scalar, inline, optional
from server.wire.game import Scene
from server.wire.guidance import GuidanceState
from server.wire.record import Record

SasMode = Literal[
    "stability_assist",
    "prograde",
    "retrograde",
    "normal",
    "antinormal",
    "radial_out",
    "radial_in",
    "target",
    "anti_target",
    "maneuver",
]
WarpMode = Literal["rails", "physics"]

AXIS = optional(minimum=-1, maximum=1)


class ControlsInForce(Record):
    throttle: float
    pitch: float
    yaw: float
    roll: float
    translate_forward: float
    translate_right: float
    translate_up: float
    wheel_throttle: float = 0
    wheel_steering: float = 0
    sas: bool
    rcs: bool
    gear: bool
    brakes: bool
    lights: bool
    sas_mode: SasMode
    action_groups_on: Sequence[str]
    lease_remaining_s: float


class ControlsReply(ControlsInForce, Reply):
    pass


class SetControls(Command[ControlsReply]):
    declaration = Declaration("ksp_flight_set_controls", "changes")
    throttle: float | None = optional(minimum=0, maximum=1)
    pitch: float | None = AXIS
    yaw: float | None = AXIS
    roll: float | None = AXIS
    translate_forward: float | None = AXIS
    translate_right: float | None = AXIS
    translate_up: float | None = AXIS
    wheel_throttle: float | None = AXIS
    wheel_steering: float | None = AXIS
    sas: bool | None = None
    rcs: bool | None = None
    gear: bool | None = None
    brakes: bool | None = None
    lights: bool | None = None
    sas_mode: SasMode | None = None
    action_groups: Document | None = optional('Groups 1 to 10, as {"1":true}.', lock="numbered_action_groups")
    lease_s: float = optional(default=10, minimum=0.02, maximum=3600)


class StagedReply(Reply):
    stage: int
    previous_stage: int
    activated: Sequence[str]


class FireStage(Command[StagedReply]):
    declaration = Declaration("ksp_flight_stage", "discards")


class WarpReply(Reply):
    rate_index: int
    rate: float
    mode: WarpMode
    limited_by: str | None = None
    to_ut: float | None = None
    next: str | None = None


class SetWarp(Command[WarpReply]):
    declaration = Declaration("ksp_flight_warp", "changes")
    rate_index: int | None = optional(minimum=0, maximum=7)
    to_ut: float | None = optional("Or warp to this time, then wait for the event flight.warp.finished.", minimum=0)
    mode: WarpMode | None = optional("Default: physics in the air, else rails.")


class AbortReply(Reply):
    abort_fired: bool
    guidance: GuidanceState
    throttle: float


class AbortFlight(Command[AbortReply]):
    declaration = Declaration("ksp_flight_abort", "discards", confirmation="always")


class RecoveryReply(Reply):
    vessel_id: str
    crew: Sequence[str]
    scene: Scene


class RecoverVessel(Command[RecoveryReply]):
    declaration = Declaration("ksp_flight_recover", "discards", confirmation="always")


class ResourceAmount(Record):
    amount: float
    capacity: float


class VesselPartRow(Record):
    part_id: str
    part: str
    parent_id: str | None
    stage: int | None
    vessel: str | None = None  # Where several are docked, the one that brought it.
    resources: Mapping[str, float] | None = None  # The units that it holds.


class VesselPartsPage(Record):
    parts: Sequence[VesselPartRow]
    total: int
    offset: int
    next_offset: int | None


class PartActionRow(Record):
    name: str
    module: str
    label: str


class FieldRange(Record):
    min: float
    max: float | None


class PartFieldRow(Record):
    name: str
    module: str
    label: str
    value: Scalar
    settable: bool
    range: FieldRange | None = inline()


class PartMenuRows(Record):
    part: str
    title: str
    actions: Sequence[PartActionRow]
    fields: Sequence[PartFieldRow]
    resources: Mapping[str, ResourceAmount]
    note: str | None = None  # Why it has no actions, or fewer than in the game.


class PartActionReply(Reply):
    """With no part, the vessel's parts. With one, its menu, unless the action has parted it from the vessel."""

    page: VesselPartsPage | None = inline()
    part_id: str | None = None
    aboard: bool | None = None
    menu: PartMenuRows | None = inline()


class UsePartMenu(Command[PartActionReply]):
    declaration = Declaration("ksp_flight_part_action", "discards", reads_without=("action", "field"))
    part_id: str | None = None
    action: str | None = None
    field: str | None = None
    value: Scalar | None = optional("For the field.")
    offset: int | None = optional("In the list of parts.", minimum=0)
