"""Bodies, orbits and manoeuvre nodes."""

from collections.abc import Sequence

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Vector, optional, required
from server.wire.limits import MOST_TERRAIN_PLACES
from server.wire.record import Record

# Game seconds, and m/s: far past anything that can be flown, and short of what would overflow an orbit.
SANE_TIMES = (0, 1e12)
SANE_IMPULSES = (-100_000, 100_000)


class OrbitFigures(Record):
    """Apsides are altitudes. What an open orbit lacks is None."""

    apoapsis: float | None
    periapsis: float
    inclination: float
    lan: float
    argument_of_periapsis: float
    eccentricity: float
    semi_major_axis: float | None
    period: float | None
    time_to_apoapsis: float | None
    time_to_periapsis: float | None


class NextSphereRow(Record):
    """The sphere of influence that an orbit enters on this lap, and its path there."""

    body: str
    ut: float
    orbit: OrbitFigures


class AtmosphereFigures(Record):
    depth: float
    pressure: float  # kPa at sea level.
    density: float
    layers: Sequence[Vector] = ()  # Pressure, density and the speed of sound, at even steps from sea level to the top.


class BodyElements(Record):
    semi_major_axis: float
    eccentricity: float
    inclination: float
    lan: float
    argument_of_periapsis: float
    mean_anomaly: float
    epoch: float
    period: float


class BodyRow(Record):
    name: str
    parent: str | None
    radius: float
    mu: float
    surface_gravity: float
    sphere_of_influence: float | None
    rotation_period: float | None
    initial_rotation: float
    has_surface: bool
    has_ocean: bool
    has_oxygen: bool = False
    highest_terrain: float
    lowest_orbit: float  # The least altitude that guidance takes for an orbit.
    atmosphere: AtmosphereFigures | None
    warp_altitudes: Sequence[float]
    orbit: BodyElements | None


class Coordinates(Record):
    latitude: float = required(minimum=-90, maximum=90)
    longitude: float = required(minimum=-360, maximum=360)


class OreRow(Record):
    abundance: float | None  # 0 to 1. None where no scan has shown it.


class BodiesReply(Reply):
    ut: float
    home: str
    bodies: Sequence[BodyRow]
    next_offset: int | None
    terrain_altitudes: Sequence[float] | None = None
    surveyed: bool | None = None
    ore: Sequence[OreRow] | None = None


class ListBodies(Command[BodiesReply]):
    declaration = Declaration("ksp_flight_bodies", "reads")
    body: str | None = optional("Only this one.")
    terrain_at: Sequence[Coordinates] | None = optional(
        "Places on that body whose ground height you want.", maximum=MOST_TERRAIN_PLACES
    )
    offset: int | None = optional(minimum=0, sane_range=(0, 32_767))
    ore: bool = optional("Also the ore there, as far as scanned.", default=False)
    with_layers: bool = optional("The air at each height.", default=False, for_server=True)


class NodeFigures(Record):
    ut: float
    prograde: float
    normal: float
    radial: float
    delta_v: float


class NodeRow(NodeFigures):
    body: str
    time_to_node: float
    orbit: OrbitFigures
    next_sphere: NextSphereRow | None


class NodesReply(Reply):
    nodes: Sequence[NodeRow]


class ListNodes(Command[NodesReply]):
    declaration = Declaration("ksp_flight_maneuver_nodes", "reads", lock="maneuver_nodes")


class NodeComponents(Record):
    prograde: float | None = optional(sane_range=SANE_IMPULSES)
    normal: float | None = optional(sane_range=SANE_IMPULSES)
    radial: float | None = optional("Outward is positive.", sane_range=SANE_IMPULSES)


class NodeAddedReply(Reply):
    node: NodeRow
    orbit: OrbitFigures
    node_count: int


class AddNode(NodeComponents, Command[NodeAddedReply]):
    declaration = Declaration("ksp_flight_add_maneuver_node", "changes", confirmation="always", lock="maneuver_nodes")
    ut: float = required(minimum=0, sane_range=SANE_TIMES)


class NodesClearedReply(Reply):
    removed: int


class ClearNodes(Command[NodesClearedReply]):
    declaration = Declaration(
        "ksp_flight_clear_maneuver_nodes", "discards", confirmation="always", lock="maneuver_nodes"
    )
