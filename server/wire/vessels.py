"""The fleet: listing, targeting and switching vessels, undocking, and moving resources and crew within one."""

from collections.abc import Mapping, Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Vector, optional, required
from server.wire.flight import Situation
from server.wire.game import Scene
from server.wire.limits import LONGEST_CRAFT_NAME
from server.wire.navigation import OrbitFigures
from server.wire.record import Record

VESSELS = "ksp_flight_vessels"

# What the tracking station calls a vessel, in the game's order of rank: a vessel takes the highest kind among its
# parts. A "kerbal" is on EVA, and "deployed" is what one has set on the ground.
VesselKind = Literal[
    "debris",
    "space_object",
    "unknown",
    "probe",
    "relay",
    "rover",
    "lander",
    "ship",
    "plane",
    "station",
    "base",
    "kerbal",
    "flag",
    "deployed",
]


class PlaqueRow(Record):
    text: str
    planted_by: str
    planted_ut: float


class VesselRow(Record):
    vessel_id: str
    name: str
    kind: VesselKind
    body: str
    situation: Situation
    position: Vector
    velocity: Vector
    orbit: OrbitFigures | None
    crew: Sequence[str]
    free_seats: int
    free_ports: Sequence[str]
    latitude: float | None = None  # On the ground, as is the longitude.
    longitude: float | None = None
    distance: float | None = None  # From an active vessel at the same body, as is the speed.
    relative_speed: float | None = None
    plaque: PlaqueRow | None = None  # Of a flag.


class VesselsReply(Reply):
    ut: float
    active: str | None
    target: str | None
    vessels: Sequence[VesselRow]
    debris_count: int
    next_offset: int | None


class ListVessels(Command[VesselsReply]):
    declaration = Declaration(VESSELS, "reads", "list", is_default=True)
    vessel: str | None = optional("A name or id.")
    kind: VesselKind | None = None
    include_debris: bool | None = None
    offset: int | None = optional(minimum=0, sane_range=(0, 32_767))


class TargetReply(Reply):
    target: str | None
    vessels: Sequence[VesselRow]


class TargetVessel(Command[TargetReply]):
    declaration = Declaration(VESSELS, "changes", "target")
    vessel: str | None = None


class SwitchReply(Reply):
    vessel_id: str
    scene: Scene
    ready: bool


class SwitchVessel(Command[SwitchReply]):
    declaration = Declaration(VESSELS, "changes", "switch")
    vessel: str


class RenamedReply(Reply):
    vessel_id: str
    name: str
    previous_name: str


class RenameVessel(Command[RenamedReply]):
    declaration = Declaration(VESSELS, "changes", "rename")
    vessel: str | None = None  # By default, the active one.
    name: str = required(maximum=LONGEST_CRAFT_NAME)


class TerminatedReply(Reply):
    vessel_id: str
    name: str
    crew_lost: Sequence[str]


class TerminateVessel(Command[TerminatedReply]):
    declaration = Declaration(VESSELS, "discards", "terminate", confirmation="always")
    vessel: str


class AvailableCrewReply(Reply):
    names: Sequence[str]
    tourists: Sequence[str] = ()  # Those among them, and those in flight.


class ListAvailableCrew(Command[AvailableCrewReply]):
    """The kerbals whom a launch may name. It is not a tool."""

    declaration = Declaration("ksp_available_crew", "reads")


class Undocking(Record):
    port: str
    vessel_id: str | None
    other_vessel_id: str | None


class UndockReply(Undocking, Reply):
    pass


class UndockPort(Command[UndockReply]):
    declaration = Declaration(VESSELS, "changes", "undock")
    port: str | None = optional("To undock.")
    keep: str | None = optional("A part on the side to go on flying.")


class ReleasePart(Command[UndockReply]):
    """Fires one decoupler, or parts one port, whatever its stage. It is not a tool."""

    declaration = Declaration("ksp_flight_release", "discards")
    part_id: str
    keep: str | None = None


class ResourceMovedReply(Reply):
    resource: str
    moved: float
    from_amount: float
    to_amount: float


class TransferResource(Command[ResourceMovedReply]):
    declaration = Declaration(VESSELS, "changes", "transfer_resource", lock="resource_transfer")
    resource: str
    from_: str = required("A part id; to refuel, a docked vessel.")
    to: str
    amount: float | None = optional("Default: all that fits.", minimum=0)


class RefueledReply(Reply):
    moved: Mapping[str, float]
    unfilled: Sequence[str]  # The resources for which there is still room.
    donor_parts: Sequence[str] | None = None


class RefuelVessel(Command[RefueledReply]):
    declaration = Declaration(VESSELS, "changes", "refuel", lock="resource_transfer")
    from_: str
    to: str
    resource: str | None = None
    kept_share: float = optional("Of what the donor holds.", default=0, minimum=0, maximum=1, for_server=True)
    lists_donor: bool = optional("Gives the ids of its parts.", default=False, for_server=True)


class CrewMovedReply(Reply):
    kerbal: str
    part_id: str
    crew: Sequence[str]


class TransferCrew(Command[CrewMovedReply]):
    declaration = Declaration(VESSELS, "changes", "transfer_crew")
    kerbal: str | None = None
    from_: str | None = optional("A part id; to refuel, a docked vessel.")
    to_part: str
