"""The masses, tanks, engines and joints of a vessel or a craft, by which the server follows a mission's fuel."""

from collections.abc import Sequence
from typing import Literal

from server.wire.aircraft import FlightManual
from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Document, Path, Vector, optional
from server.wire.mining import PlantFigures
from server.wire.record import Record

# Where an engine may take a propellant from.
PropellantReach = Literal["own_part", "vessel_evenly", "vessel_by_priority", "crossfeed"]


class ManifestTank(Record):
    resource: str
    amount: float
    capacity: float
    density: float
    locked: bool
    is_fuel: bool = False  # A refuelling moves it.


class ManifestPropellant(Record):
    resource: str
    units_per_tonne: float  # For each tonne of the engine's flow.
    reach: PropellantReach


class ManifestEngine(Record):
    """A rocket engine at full throttle. Propellants that weigh nothing are left out."""

    lit: bool
    thrust: Vector  # In vacuum, on the craft's axes.
    flow: float  # Tonnes a second.
    sea_level_share: float  # Of its thrust, at one atmosphere.
    thick_air_shares: Sequence[float] = ()  # The same at two atmospheres, three, and so on.
    propellants: Sequence[ManifestPropellant]


class ManifestHatch(Record):
    blocked_by: Sequence[str] = ()  # The parts in front of it.
    # Whether rungs lead to it from level ground: of the whole craft, of its lander, and of the cabin's own piece.
    is_climbable_whole: bool = False
    is_climbable_on_legs: bool = False
    is_climbable_alone: bool = False


class ManifestRadio(Record):
    """An antenna that can send results. The most powerful aboard is the one that does."""

    power: float
    packet_mits: float
    packet_charge: float


class ManifestPart(Record):
    """A field that holds its default is left out, since most parts are plain."""

    id: str
    parent_id: str | None
    empty_mass: float  # With no fuel and nobody aboard.
    crossfeed: bool = True
    crossfeeds_parent: bool = True
    stage: int | None = None
    cuts: Sequence[str] = ()  # The parts whose joint to their parent breaks when this one is activated.
    tanks: Sequence[ManifestTank] = ()
    flow_priority: int = 0
    fuel_line_to: str | None = None
    engine: ManifestEngine | None = None
    closed_cycle: ManifestEngine | None = None  # Of a jet that can become a rocket.
    thruster: ManifestEngine | None = None  # Its RCS, pushing the way that the whole craft's pushes hardest.
    fairing_mass: float = 0
    canopy_area: float = 0  # m² of drag area.
    is_deployed: bool = False
    seats: int = 0
    crew_count: int = 0
    crew: Sequence[str] = ()  # A craft has no names until it is launched.
    hatches: Sequence[ManifestHatch] = ()
    port_kind: str | None = None  # That of a claw is "claw".
    docked_as: str | None = None  # Of a port that docked in flight, or a grappled part: the vessel that brought it.
    is_command: bool = False
    is_clamp: bool = False
    is_leg: bool = False
    has_rcs: bool = False
    antenna: str | None = None  # The part's name, if it has one that is whole.
    experiments: Sequence[str] = ()
    result_mits: Sequence[float] = ()  # The size of a result of each of those.
    holds_results: bool = False
    collects_results: bool = False  # From the vessel's other parts, with nobody going outside.
    radio: ManifestRadio | None = None
    plant: PlantFigures | None = None
    drills_short: bool = False  # It is a drill that may not reach the ground.
    survey_charge: float | None = None  # Of an antenna that can send a survey: about the charge that this takes.
    solar_charge: float = 0  # Units a second, facing the Sun at home.
    tracks_sun: bool = False
    steady_charge: float = 0  # Units a second that it always makes. A probe core's is negative.


class ManifestDrag(Record):
    """m² of drag over dynamic pressure, just past the speed of sound, once that stage has fired."""

    stage: int
    nose_first: float
    tail_first: float
    slow_nose_first: float = 0  # The same two at half of the speed of sound.
    slow_tail_first: float = 0


class ManifestReply(Reply):
    name: str
    stage: int  # The one that fired last; for a craft, the number of stages.
    landing_stage: int | None  # The first in which it stands on legs.
    kerbal_mass: float
    parts: Sequence[ManifestPart]  # Parents come before their children.
    drag: Sequence[ManifestDrag]  # For `stage`, `landing_stage`, and the first stages that drop anything.
    path: str | None = None  # Of a craft that was read from the disk.
    aircraft: FlightManual | None = None  # Of one that flies on wings, or will once its stages are gone.


class PartsSource(Record):
    """A vessel or a craft. With none of its fields, the editor's craft."""

    vessel: str | None = optional("A name or id.")
    craft: Document | None = None
    name: str | None = optional("Of a saved craft.")
    path: Path | None = None


class ReadManifest(PartsSource, Command[ManifestReply]):
    declaration = Declaration("ksp_craft_manifest", "reads")


# What stands on the ground with a cabin: all of the craft, the stages down to its legs, or the cabin's own piece.
LandedShape = Literal["whole", "on_legs", "alone"]


class LadderRow(Record):
    part: str
    parent_id: str
    position: Vector  # From the root's.
    rotation: Sequence[float]


class LaddersReply(Reply):
    is_found: bool
    ladders: Sequence[LadderRow]  # From the top down. None if the way is whole already.


class FindLadders(PartsSource, Command[LaddersReply]):
    declaration = Declaration("ksp_craft_ladders", "reads")
    part_id: str  # A cabin.
    standing: LandedShape
    kinds: Sequence[str]  # The names of the ladders to choose from.
    overhang: float = 0  # Metres by which one may be slid past the end of its part.
