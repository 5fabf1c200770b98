"""What the page is sent."""

from collections.abc import Sequence

from server.journal.flight_data import LoggedEvent
from server.journal.rows import CallRow, FlightOutcome
from server.wire.agenda import Appointment
from server.wire.career import Balance
from server.wire.command import Failure
from server.wire.contracts import ContractRow
from server.wire.editor import EditorSection
from server.wire.fields import Document, inline
from server.wire.flight import FlightSection
from server.wire.game import Backend, LeaseSummary, Scene
from server.wire.guidance import GuidanceState
from server.wire.record import Record


class GameBrief(Record):
    backend: Backend
    save: str | None
    scene: Scene
    paused: bool
    ut: float


class CraftPictures(Record):
    name: str
    built: int
    total: int
    picture: str  # Its path, as is the inset.
    inset: str


class VehiclePanel(Record):
    craft: CraftPictures | None
    stages: Sequence[Record]  # The editor's rows, or the flight's.
    flight: FlightSection | None = None
    biome: str | None = None
    trajectory: str | None = None


class CareerPanel(Balance):
    nodes_researched: int
    contracts: Sequence[ContractRow]  # The active ones.


class MissionPanel(Record):
    mission: Document | None  # Its record, as it is stored.
    lease: LeaseSummary | None


class GamePanels(Record):
    game: GameBrief
    editor: EditorSection | None
    mission: MissionPanel | None = inline()
    career: CareerPanel | None = None
    parked: Sequence[Appointment] = ()
    vehicle: VehiclePanel | None = inline()
    delay: str | None = None  # Why the panels that are missing could not be read.


class RecentCalls(Record):
    calls: Sequence[CallRow]
    journal_problem: str | None = None


class PageState(Record):
    panels: GamePanels | None = inline()
    problem: Failure | None = None  # Why there are no panels.
    recent: RecentCalls | None = inline()


class ListedFlight(Record):
    flight: int
    campaign: str
    craft: str
    outcome: FlightOutcome | None
    start_ut: float
    last_ut: float
    at: str


class FlightList(Record):
    flights: Sequence[ListedFlight]


class Replay(Record):
    flight: ListedFlight | None = inline()
    samples: Sequence[Document]
    events: Sequence[LoggedEvent]


class Stopped(Record):
    paused: bool
    guidance: GuidanceState


class Refusal(Record):
    error: Failure
