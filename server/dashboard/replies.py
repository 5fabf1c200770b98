"""What the page is sent."""

from collections.abc import Sequence

from server.journal.rows import CallRow, Decision, FlightOutcome, MissionFailure
from server.wire.agenda import Appointment
from server.wire.career import Balance
from server.wire.command import Failure
from server.wire.contracts import ContractRow
from server.wire.editor import EditorSection
from server.wire.fields import Document, Vector, inline
from server.wire.flight import FlightSection, Situation
from server.wire.game import Backend, Scene
from server.wire.guidance import GuidanceState
from server.wire.navigation import Coordinates, OrbitFigures
from server.wire.record import Record


class GameBrief(Record):
    backend: Backend
    save: str | None
    scene: Scene
    paused: bool
    paused_by: str | None
    stopped: str | None = None
    ut: float


class CraftPicture(Record):
    name: str
    built: int
    total: int
    mass: float
    picture: str  # Its path.


class TargetPanel(Record):
    name: str
    body: str
    situation: Situation
    orbit: OrbitFigures | None
    distance: float | None  # At the same body, as is the speed.
    relative_speed: float | None
    place: Coordinates | None  # On the ground.


class FlightPanel(Record):
    flight: FlightSection
    biome: str | None
    trajectory: str  # Its picture's path.
    course: str  # The same in words.
    target: TargetPanel | None
    aim: Coordinates | None  # Where it is to land, or to drive.
    guidance_warning: str | None  # Of a goal that was missed, or met in spite of something.


class VehiclePanel(Record):
    craft: CraftPicture | None
    stages: Sequence[Record]  # The editor's rows, or the flight's.
    flight: FlightPanel | None = inline()


class CareerPanel(Balance):
    nodes_researched: int
    contracts: Sequence[ContractRow]  # The active ones.


class GamePanels(Record):
    game: GameBrief
    editor: EditorSection | None
    career: CareerPanel | None = None
    parked: Sequence[Appointment] = ()
    vehicle: VehiclePanel | None = inline()
    is_loading: bool = False  # So the panels above are missing.


class StepLine(Record):
    step: Document  # As it was given, with names in place of vessels' ids and of a whole craft. So for the evidence.
    state: str
    evidence: Document
    parts_lost: int = 0


class Setback(Record):
    """A decision that no longer waits."""

    step: int  # From 1.
    cause: str
    message: str
    answer: str | None


class MissionStory(Record):
    mission_id: str
    state: str  # A mission's, or `interrupted` for one that was flying when its game ended.
    steps: Sequence[StepLine]
    decision: Decision | None
    failure: MissionFailure | None
    warnings: Sequence[str]
    setbacks: Sequence[Setback]
    is_unattended: bool = False  # Its lease has lapsed.
    is_past: bool = False  # It is not of the present run of the game.


class LogEntry(Record):
    """An event of a flight, or a decision or a warning of its mission."""

    ut: float
    type: str
    data: Document
    why: str = ""  # What the samples before a fault suggest.


class FlightLog(Record):
    flight: int
    start_ut: float
    entries: Sequence[LogEntry]


class JournalPanels(Record):
    calls: Sequence[CallRow]
    mission: MissionStory | None = None
    earlier_missions: Sequence[MissionStory] = ()  # The latest first.
    log: FlightLog | None = None
    journal_problem: str | None = None


class Problem(Record):
    label: str
    text: str
    is_bad: bool


class PageState(Record):
    panels: GamePanels | None = inline()
    problem: Problem | None = None  # Why there are no panels.
    journal: JournalPanels | None = inline()


class GroundTrack(Record):
    """Each point is a time, a latitude and a longitude."""

    vessel_id: str
    body: str
    campaign: str
    past: Sequence[Vector]
    ahead: Sequence[Vector]  # With no thrust or drag.


class FleetLine(Record):
    name: str
    kind: str
    body: str
    situation: Situation
    orbit: OrbitFigures | None
    crew_count: int
    is_active: bool
    strength: float | None  # None where it needs no link.
    route: Sequence[str]  # The names of its relays, and last of its ground station.


class FleetPanel(Record):
    vessels: Sequence[FleetLine]
    centres: Sequence[str]  # The bodies that the map can be drawn round.
    centre: str
    picture: str
    has_commnet: bool


class ListedFlight(Record):
    flight: int
    campaign: str
    craft: str
    outcome: FlightOutcome | None
    start_ut: float
    last_ut: float
    at: str
    entry_count: int  # Of samples and events. It grows while the flight goes on.


class FlightList(Record):
    flights: Sequence[ListedFlight]


class Replay(Record):
    flight: ListedFlight | None = inline()
    samples: Sequence[Document]
    events: Sequence[LogEntry]


class Stopped(Record):
    paused: bool
    guidance: GuidanceState


class Refusal(Record):
    error: Failure
