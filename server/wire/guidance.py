"""The autopilot: one command for each profile, and its status."""

from typing import Literal

from server.wire.aircraft import AircraftStatus, AirTargets
from server.wire.command import Command, Declaration, Reply
from server.wire.fields import inline, optional, required
from server.wire.limits import LONGEST_HOLD
from server.wire.navigation import SANE_TIMES, NodeComponents, NodeFigures, OrbitFigures
from server.wire.record import Record

Profile = Literal[
    "ascent",
    "hop",
    "orbit",
    "node_burn",
    "landing",
    "reentry",
    "rendezvous",
    "dock",
    "aerobrake",
    "eva",
    "drive",
    "take_off",
    "fly",
    "approach",
]
GuidanceState = Literal["idle", "running", "succeeded", "failed", "stopped"]
FailureCause = Literal[
    "out_of_fuel",
    "control_lost",
    "vessel_lost",
    "timed_out",
    "no_thrust",
    "unreachable",
    "crashed",
    "tipped_over",
    "splashed",
    "overheated",
    "drops_crew",
    "obstructed",
    "no_signal",
    "out_of_charge",
    "fault",
]
DeorbitState = Literal["pending", "complete"]


class OrbitStatus(Record):
    target_apoapsis: float
    target_periapsis: float | None
    inclination: float | None


class NodeBurnStatus(Record):
    node: NodeFigures
    node_delta_v_left: float | None


class TouchdownFigures(Record):
    vertical_speed: float
    horizontal_speed: float
    miss_distance: float | None
    tilt: float
    parts_lost: int


class LandingStatus(Record):
    deorbit_state: DeorbitState
    latitude: float | None
    longitude: float | None
    touchdown: TouchdownFigures | None = None
    warning: str | None = None


class RendezvousStatus(Record):
    target: str
    distance: float | None
    relative_speed: float | None


class EvaStatus(Record):
    kerbal: str
    aboard: str | None = None  # The id of the vessel that was boarded.
    flag: str | None = None  # The id of the one that was planted.


class DriveStatus(Record):
    distance_left: float  # Straight to the place.
    driven: float
    tilt: float
    charge_stops: int


class GoalStatus(Record):
    """A goal's targets, and what has been seen of them. Each kind of goal fills its own."""

    orbit_goal: OrbitStatus | None = inline()
    node_burn: NodeBurnStatus | None = inline()
    landing: LandingStatus | None = inline()
    rendezvous: RendezvousStatus | None = inline()
    eva: EvaStatus | None = inline()
    drive: DriveStatus | None = inline()
    aircraft: AircraftStatus | None = inline()


class Oscillation(Record):
    """Bending that guidance has noticed, and keeps out of the stick."""

    frequency_hz: float
    gain: float  # The share of its usual gains that it now steers with.


class RunStatus(Record):
    profile: Profile
    label: str | None = None
    throttle: float
    pitch: float
    yaw: float
    roll: float
    attitude_error: float
    ignition_hold: bool
    oscillation: Oscillation | None = None
    time_remaining: float | None
    eta_real_s: float | None
    orbit: OrbitFigures | None = None  # While its vessel is the active one, as is the Δv.
    delta_v_spent: float | None = None


class GuidanceReply(GoalStatus, Reply):
    state: GuidanceState
    phase: str | None
    reason: str | None
    cause: FailureCause | None = None
    hint: str | None = None
    run: RunStatus | None = inline()


class GuidanceOptions(Record):
    autostage: bool = True
    min_stage: int | None = optional("The last stage that it may fire.", minimum=0)
    auto_warp: bool = False
    timeout_s: float | None = optional("Of game time, until it gives up.", minimum=0)
    label: str | None = optional("By which a server that takes over knows the run.", for_server=True)


class OrbitTargets(Record):
    target_apoapsis: float | None = optional("Default: 10 km above the air.", minimum=0)
    target_periapsis: float | None = optional("Default: the apoapsis. 0 with ascent flies a suborbital arc.")
    inclination: float | None = optional("Negative launches southward.", minimum=-180, maximum=180)
    max_q: float | None = optional(minimum=1000)
    max_angle_of_attack: float | None = optional(minimum=0, maximum=180)


class GivenNode(NodeComponents):
    """For a save without nodes. With none of its fields, the first node on the map is meant."""

    ut: float | None = optional(minimum=0, sane_range=SANE_TIMES)


class LandingPlace(Record):
    latitude: float | None = optional("To land on. Default: flat ground.", minimum=-90, maximum=90)
    longitude: float | None = optional(minimum=-360, maximum=360)


class EntryAim(Record):
    """What a mission has chosen of the way down."""

    as_aimed: bool = optional("A path into the air is not lowered.", default=False, for_server=True)
    entry_altitude: float | None = optional("Of the periapsis that the deorbit burn aims for.", for_server=True)
    is_place_rough: bool = optional("Any good ground near the place will do.", default=False, for_server=True)


class RendezvousTarget(Record):
    target: str | None = optional("A vessel's name or id. Default: the one targeted.")


def _starts(profile: Profile) -> Declaration:
    return Declaration("ksp_flight_guidance_start", "discards", profile, selector="profile", confirmation="always")


class FlyAscent(OrbitTargets, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("ascent")


class FlyOrbit(OrbitTargets, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("orbit")


class FlyHop(GuidanceOptions, Command[GuidanceReply]):
    """For the step `hop`, which explains its fields. No tool offers it."""

    declaration = _starts("hop")
    altitude: float = required(minimum=1, maximum=1e12)
    speed: float = required(minimum=0, maximum=1e5)
    pitch: float = required(minimum=30, maximum=90)
    heading: float = required(minimum=0, maximum=360)


class FlyNodeBurn(GivenNode, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("node_burn")
    end_energy: float | None = optional("J/kg. It ignites at ut, and burns along the path until then.", for_server=True)


class FlyLanding(LandingPlace, EntryAim, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("landing")
    allow_splashdown: bool = optional("Default: only for reentry.", default=False)


class FlyReentry(LandingPlace, EntryAim, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("reentry")
    allow_splashdown: bool = True


class FlyAerobrake(GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("aerobrake")
    target_apoapsis: float | None = optional(minimum=0)


class FlyRendezvous(RendezvousTarget, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("rendezvous")
    distance: float = optional("Of a rendezvous.", default=50, minimum=20, maximum=100_000)


class FlyDocking(RendezvousTarget, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("dock")
    port: str | None = optional("A part id to dock with. Default: the best placed.")
    target_port: str | None = None


class FlyDrive(LandingPlace, GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("drive")
    speed: float | None = optional(minimum=0.5)


class FlyTakeOff(GuidanceOptions, Command[GuidanceReply]):
    declaration = _starts("take_off")


class FlyCourse(LandingPlace, AirTargets, GuidanceOptions, Command[GuidanceReply]):
    """To a waypoint. Without one it holds a heading, a height and a speed, until other guidance takes over."""

    declaration = _starts("fly")
    heading: float | None = optional(minimum=0, maximum=360)
    seconds: float | None = optional("After which a hold ends.", minimum=0, maximum=LONGEST_HOLD, for_server=True)


class FlyApproach(LandingPlace, GuidanceOptions, Command[GuidanceReply]):
    """Lands on wheels: on the runway, or on level ground near a place."""

    declaration = _starts("approach")
    anywhere: bool = optional("Level ground will do, if the runway is far.", default=False, for_server=True)


class StartManeuverBurn(GivenNode, GuidanceOptions, Command[GuidanceReply]):
    """The profile `node_burn` under a name of its own."""

    declaration = Declaration("ksp_flight_maneuver_burn_start", "discards", confirmation="always")


class StartSoftLanding(LandingPlace, GuidanceOptions, Command[GuidanceReply]):
    """The profile `landing` under a name of its own."""

    declaration = Declaration("ksp_flight_moon_soft_landing_start", "discards", confirmation="always")
    allow_splashdown: bool = False


class ContinueGuidance(Command[GuidanceReply]):
    """Takes up a run where it was stopped. Refused if it failed, or if the flight has since moved on without it."""

    declaration = Declaration("ksp_flight_guidance_continue", "changes")
    label: str


class ReadGuidance(Command[GuidanceReply]):
    declaration = Declaration("ksp_flight_guidance_status", "reads")


class StopGuidance(Command[GuidanceReply]):
    declaration = Declaration("ksp_flight_guidance_stop", "changes", guard="none")
