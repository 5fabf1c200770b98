"""The catalogue of parts."""

from collections.abc import Mapping, Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Vector, inline, optional
from server.wire.mining import PlantFigures
from server.wire.record import Record

DecouplerStyle = Literal["stack", "radial", "separator"]


class AttachNodeRow(Record):
    name: str
    position: Vector
    size: int
    switched_off: bool = False  # On a new part. A craft that names the node switches it on.


class EngineFigures(Record):
    thrust_vacuum: float
    thrust_sea_level: float
    isp_vacuum: float
    isp_sea_level: float
    isp_5_atm: float = 0
    throttles: bool
    gimbal: float
    propellants: Sequence[str]
    charge_draw: float | None = None  # Units a second, at full throttle.


class WingFigures(Record):
    lift: float
    steers: bool


class AntennaFigures(Record):
    power: float  # Metres of range to another like it.
    relays: bool
    range: float = 0  # Metres to this save's ground stations.
    combines: float | None = None  # So many together have its power times their number to this exponent.
    must_extend: bool = False
    mits_per_s: float = 0
    charge_per_mit: float = 0


class FootOffset(Record):
    """Metres from where a leg is mounted on an upright tank to its foot."""

    down: float
    out: float


class RoadWheelFigures(Record):
    """Of a wheel that has a motor."""

    down: float  # Metres from where it is mounted to the ground.
    radius: float
    drive_force: float  # kN, at a walking pace.


class PartRow(Record):
    name: str
    title: str
    category: str
    unlocked: bool
    cost: float
    mass: float
    max_temperature: float
    dry_mass: float
    size: Vector
    top_width: float | None = None  # Of an adapter whose nodes are of one size.
    nodes: Sequence[AttachNodeRow]
    surface_attach: bool
    allows_surface_attach: bool
    crash_tolerance: float
    resources: Mapping[str, float] | None = None  # Capacities, in units.
    engine: EngineFigures | None = None
    command: bool = False
    seats: int = 0
    torque: float | None = None
    wing: WingFigures | None = inline()
    rcs_thrust: float | None = None
    decoupler: DecouplerStyle | None = None
    parachute_drag_area: float | None = None
    charge_use: float | None = None
    solar_charge: float | None = None
    generator_charge: float | None = None
    foot: FootOffset | None = None
    road_wheel: RoadWheelFigures | None = None
    antenna: AntennaFigures | None = None
    built_in_range: float | None = None  # That of a command part's own antenna, where CommNet is on.
    plant: PlantFigures | None = None
    fairing_radius: float | None = None  # The most that its panels reach.
    experiments: Sequence[str] = ()
    collects_results: bool = False  # From the other parts of its vessel, with nobody going outside.
    modules: Sequence[str] = ()
    needs_stage: bool = False
    variants: Sequence[str] = ()
    retired: bool = False
    hidden: bool = False


class PartsReply(Reply):
    parts: Sequence[PartRow]
    total: int
    next_offset: int | None
    truncated: bool = False
    hint: str | None = None
    categories: Sequence[str] | None = None


class ListParts(Command[PartsReply]):
    declaration = Declaration("ksp_parts_list", "reads")
    search: str | None = optional("Words in the name or title.", maximum=200)
    category: str | None = optional("Such as Pods, FuelTank or Engine.")
    offset: int | None = optional(minimum=0)
    limit: int = optional(default=20, minimum=1, maximum=100)
    include_hidden: bool | None = optional()
