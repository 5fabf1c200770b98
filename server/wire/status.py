"""What the bridge answers from its snapshot: the status, and telemetry's header and its section on itself."""

from collections.abc import Sequence
from typing import Literal

from server.wire.agenda import Appointment
from server.wire.fields import Long, Vector, inline
from server.wire.game import Backend, LeaseSummary, Scene
from server.wire.record import Record

# At turn pace the clock runs only while a client waits.
Pace = Literal["realtime", "turn"]


class SnapshotHeader(Record):
    run_id: str
    pace: Pace
    frame: Long
    ut: float
    scene: Scene
    ready: bool
    paused: bool
    paused_by: str | None
    stopped: str | None = None  # From a person's Stop until the game is resumed: a sentence that says so.
    event_cursor: Long


class SiteLimits(Record):
    """A limit that the save does not have is None."""

    max_parts: float | None
    max_mass: float | None
    max_size: Vector | None


class FacilityLimitRows(Record):
    VAB: SiteLimits
    SPH: SiteLimits
    resource_transfer: bool = True
    numbered_action_groups: bool = True
    eva_anywhere: bool = True  # Otherwise only on the home world's surface.
    flags: bool = True
    surface_samples: bool = True


class CareerStatus(Record):
    funds: float | None
    science: float | None
    reputation: float | None = None
    commnet: bool
    facility_limits: FacilityLimitRows


class Fallback(Record):
    """An assumption about the game that has proved wrong, and the second way that the plugin takes."""

    assumption: str  # Its name in docs/game-api.md.
    message: str


class BridgeStatus(SnapshotHeader):
    backend: Backend
    version: str
    game_version: str
    protocol: int
    save: str | None
    game_mode: str | None
    career: CareerStatus | None = inline()  # Left out where a sandbox's rules hold.
    mission_lease: LeaseSummary | None
    parked_missions: Sequence[Appointment] = ()
    capabilities: Sequence[str]
    fallbacks: Sequence[Fallback] = ()
    withheld: Sequence[str] = ()  # By a scored task: tools, commands, and actions as `tool:action`.


class PerformanceSection(Record):
    queue_length: int
    commands_completed: Long
    commands_expired: Long
    last_queue_ms: float
    last_handling_ms: float
    command_time_budget_ms: float
    build_time_budget_ms: float
    max_requests_per_frame: int
    telemetry_interval_ms: float
