"""Every event that Core sends, with its data."""

from collections.abc import Sequence

from server.wire.command import EventData, Failure
from server.wire.comms import SignalFigures
from server.wire.contracts import ConditionRow
from server.wire.flight import Situation
from server.wire.game import Scene
from server.wire.guidance import FailureCause, GuidanceState
from server.wire.record import Record
from server.wire.vessels import Undocking


class FlightPoint(Record):
    altitude: float
    surface_speed: float


class ContactPoint(Record):
    """The speeds are those of the last step in the air."""

    situation: Situation
    altitude: float
    vertical_speed: float
    horizontal_speed: float


class SceneChangedEvent(EventData):
    type = "scene.changed"
    scene: Scene
    previous: Scene | None
    by_player: bool


class GameLoadedEvent(EventData):
    type = "game.loaded"
    save: str
    game_mode: str | None
    previous_ut: float | None  # Where the clock has gone back.


class GamePausedEvent(EventData):
    type = "game.paused"
    by: str | None = None


class GameResumedEvent(EventData):
    type = "game.resumed"


class LeaseLapsedEvent(EventData):
    type = "mission.lease_lapsed"
    mission_id: str | None


class MissionDueEvent(EventData):
    type = "mission.due"
    mission_id: str
    next_ut: float


class ParkRequestedEvent(EventData):
    type = "mission.park_requested"


class StopRequestedEvent(EventData):
    type = "mission.stop_requested"
    mission_id: str | None


class PartAddedEvent(EventData):
    type = "editor.build.part_added"
    job_id: str
    part_id: str
    part: str
    completed: int
    total: int


class BuildCompletedEvent(EventData):
    type = "editor.build.completed"
    job_id: str
    part_count: int


class BuildFailedEvent(EventData):
    type = "editor.build.failed"
    job_id: str
    failure: Failure


class IgnitionHoldEvent(EventData):
    type = "flight.ignition.hold_started"
    stage: int


class AutomaticIgnitionEvent(EventData):
    type = "flight.ignition.automatic"
    stage: int


class EnginesChangedEvent(EventData):
    type = "flight.engine.state.changed"
    ignited: Sequence[str]
    shut_down: Sequence[str]
    flamed_out: Sequence[str]


class FlameoutEvent(EventData):
    type = "flight.flameout"
    part_ids: Sequence[str]
    stage: int


class StageChangedEvent(EventData):
    type = "flight.stage.changed"
    stage: int
    previous: int
    mass: float


class LiftoffEvent(FlightPoint, EventData):
    type = "flight.liftoff"


class TouchdownEvent(ContactPoint, EventData):
    type = "flight.touchdown"


class RecoveredEvent(EventData):
    type = "flight.recovered"
    vessel_id: str
    crew: Sequence[str]


class ApoapsisEvent(FlightPoint, EventData):
    type = "flight.apoapsis.reached"


class PeriapsisEvent(FlightPoint, EventData):
    type = "flight.periapsis.reached"


class SphereChangedEvent(EventData):
    type = "flight.soi.changed"
    body: str
    previous: str


class WarpFinishedEvent(EventData):
    type = "flight.warp.finished"
    to_ut: float | None = None  # All three are given for a warp to a time. Any other may have a `reason`.
    arrived: bool | None = None
    reason: str | None = None


class CommandabilityLostEvent(FlightPoint, EventData):
    type = "flight.commandability_lost"


class LinkLostEvent(SignalFigures, EventData):
    type = "flight.link.lost"


class LinkRegainedEvent(SignalFigures, EventData):
    type = "flight.link.regained"


class AttitudeLostEvent(FlightPoint, EventData):
    type = "flight.attitude_lost"
    angle_of_attack: float
    dynamic_pressure: float


class PartLostEvent(EventData):
    type = "flight.part_lost"
    lost: int
    part_count: int
    burnt_part: str | None = None  # The hottest of them, if heat destroyed it.


class JointBrokeEvent(FlightPoint, EventData):
    type = "flight.joint_broke"
    part_id: str
    parent_id: str


class VesselLostEvent(ContactPoint, EventData):
    type = "flight.vessel_lost"
    delta_v_spent: float = 0
    burnt_part: str | None = None  # The first that heat destroyed.


class CrewLostEvent(EventData):
    type = "flight.crew_lost"
    crew: Sequence[str]


class ManualOverrideEvent(EventData):
    type = "flight.manual_override"
    guidance_phase: str | None


class ControlsReleasedEvent(EventData):
    type = "flight.controls.released"
    reason: str


class PhaseChangedEvent(EventData):
    type = "flight.guidance.phase_changed"
    phase: str
    previous: str | None
    altitude: float


class GuidanceFinishedEvent(EventData):
    type = "flight.guidance.finished"
    state: GuidanceState
    reason: str
    cause: FailureCause | None


class ScienceGatheredEvent(EventData):
    type = "flight.science.gathered"
    subject: str
    value: float
    part_id: str


class ScienceSentEvent(EventData):
    type = "flight.science.sent"
    subject: str
    value: float  # That it earned.


class ScienceLostEvent(EventData):
    type = "flight.science.lost"
    subjects: Sequence[str]  # Whose parts have left the vessel, or been destroyed.
    value: float


class ScienceFinishedEvent(EventData):
    type = "flight.science.finished"


class VesselSwitchedEvent(EventData):
    type = "flight.vessel.switched"
    vessel_id: str
    previous: str


class BoardedEvent(EventData):
    """It follows the switch to that vessel."""

    type = "flight.boarded"
    kerbal: str
    vessel_id: str


class DockedEvent(EventData):
    type = "flight.docked"
    vessel_id: str
    previous: str
    part_count: int


class UndockedEvent(Undocking, EventData):
    type = "flight.undocked"


class ContractNews(Record):
    contract_id: str
    goal: str


class ConditionMetEvent(ContractNews, EventData):
    type = "contract.condition_met"
    condition: ConditionRow


class ContractCompletedEvent(ContractNews, EventData):
    type = "contract.completed"


class ContractFailedEvent(ContractNews, EventData):
    type = "contract.failed"


EVENTS = {kind.type: kind for kind in EventData.__subclasses__()}
