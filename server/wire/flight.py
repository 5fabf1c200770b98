"""The state of the active vessel."""

from collections.abc import Mapping, Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.comms import SignalFigures
from server.wire.controls import ControlsInForce, ResourceAmount
from server.wire.fields import Long, Scalar, Vector, optional
from server.wire.guidance import GuidanceState
from server.wire.navigation import NextSphereRow, OrbitFigures
from server.wire.record import Record

Situation = Literal["PRELAUNCH", "LANDED", "SPLASHED", "FLYING", "SUB_ORBITAL", "ORBITING", "ESCAPING", "DOCKED"]
GROUNDED: tuple[Situation, ...] = ("PRELAUNCH", "LANDED", "SPLASHED")


class EngineCounts(Record):
    count: int
    ignited: int
    flamed_out: int
    thrust: float


class HottestPart(Record):
    part_id: str
    fraction: float  # Of its limit.


class GuidanceBrief(Record):
    state: GuidanceState
    phase: str | None


Stance = Literal["on_ladder", "standing", "swimming", "fallen", "floating"]


class KerbalStatus(Record):
    kerbal: str
    stance: Stance
    jetpack_fuel: float  # The share that is left.
    flags: int  # Still carried.


class FlightSection(Record):
    """All that can be said without walking the part tree."""

    ut: float
    vessel_id: str
    vessel_name: str
    body: str
    situation: Situation
    commandable: bool
    signal: SignalFigures | None = None
    altitude: float
    terrain_altitude: float
    height_agl: float
    latitude: float
    longitude: float
    position: Vector
    velocity: Vector
    orbital_speed: float
    surface_speed: float
    vertical_speed: float
    horizontal_speed: float
    mass: float
    pitch: float
    heading: float
    roll: float
    angle_of_attack: float
    dynamic_pressure: float
    attitude_error: float | None
    stage: int
    requested_throttle: float
    engine_summary: EngineCounts
    resources: Mapping[str, ResourceAmount]
    charge_rate: float | None
    hottest_part: HottestPart | None
    delta_v_spent: float
    orbit: OrbitFigures
    warp_rate: float
    warp_to_ut: float | None
    control_lease_s: float
    guidance: GuidanceBrief
    eva: KerbalStatus | None = None  # If the vessel is a kerbal outside.


class FlightStageRow(Record):
    stage: int
    delta_v_vacuum: float
    burn_time: float
    start_mass: float
    end_mass: float
    thrust_vacuum: float
    usable: bool  # Guidance will fire it.


class EngineRow(Record):
    part_id: str
    stage: int
    ignited: bool
    flameout: bool
    thrust: float
    max_thrust: float
    isp: float


class FlightStateReply(FlightSection, Reply):
    mach: float
    biome: str | None  # That its experiments would name. The Sun and Jool have none.
    next_sphere: NextSphereRow | None
    part_count: int
    crew: Sequence[str]
    crew_count: int
    controls: ControlsInForce
    delta_v_remaining: float
    delta_v_usable: float
    stages: Sequence[FlightStageRow]
    engines: Sequence[EngineRow]
    rcs_burn: FlightStageRow | None = None  # What guidance would burn in place of engines, if none has fuel.


class ReadFlightState(Command[FlightStateReply]):
    declaration = Declaration("ksp_flight_state", "reads")


class TraceReply(Reply):
    columns: Sequence[str]
    rows: Sequence[Sequence[Scalar]]
    next_since: Long
    rows_lost: Long
    rows_left: Long


class ReadTrace(Command[TraceReply]):
    """The black box: a sample of the flight each fifty physics steps."""

    declaration = Declaration("ksp_flight_trace", "reads")
    since: float = optional("Samples from the start of the host.", default=0, minimum=0, maximum=1e15)


class PortRow(Record):
    part_id: str
    offset: Vector  # Of its face from the centre of mass.


class DynamicsReply(Reply):
    """On the vessel's own axes, so that a vector's x, y and z are those of pitch, yaw and roll."""

    ut: float
    angular_velocity: Vector  # rad/s.
    inertia: Vector  # t·m².
    steady_torque: Vector  # kN·m at full stick, as the host reports it: of wheels and RCS.
    gimbal_torque: Vector
    surface_torque: Vector
    ports: Sequence[PortRow]


class ReadDynamics(Command[DynamicsReply]):
    """What guidance steers and docks by, for `doctor` to check."""

    declaration = Declaration("ksp_flight_dynamics", "reads")
