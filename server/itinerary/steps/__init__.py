"""A mission's steps, as plain data in altitudes and degrees.

Each kind is declared once, in the module of its subject. The checks of its fields, its words in `ksp_mission_start` and
its row in docs/tools.md come from its class. The tool list imports this package, so it imports no planner.
"""

from collections.abc import Mapping

from server.itinerary.steps.base import LATEST_UT, Step
from server.itinerary.steps.crew import Board, Eva, PlantFlag, Rescue, TransferCrew
from server.itinerary.steps.departures import CraftSource, Crew, Fly, Hop, Launch, Orbit, TakeOff
from server.itinerary.steps.ground import SPACE_CENTER, Descending, Drive, Land, Mine, Recover, Return, Scan
from server.itinerary.steps.journeys import Flyby, GoalName, Maneuver, ManeuverGoal, Transfer
from server.itinerary.steps.parts import PartAction, Science, Stage, TestPart, TransferResource
from server.itinerary.steps.pauses import Ask, Checkpoint, Wait
from server.itinerary.steps.vessels import Dock, Meeting, Refuel, Release, Rendezvous, Switch, Undock

__all__ = [
    "KINDS",
    "LATEST_UT",
    "SPACE_CENTER",
    "Ask",
    "Board",
    "Checkpoint",
    "CraftSource",
    "Crew",
    "Descending",
    "Dock",
    "Drive",
    "Eva",
    "Fly",
    "Flyby",
    "GoalName",
    "Hop",
    "Land",
    "Launch",
    "Maneuver",
    "ManeuverGoal",
    "Meeting",
    "Mine",
    "Orbit",
    "PartAction",
    "PlantFlag",
    "Recover",
    "Refuel",
    "Release",
    "Rendezvous",
    "Rescue",
    "Return",
    "Scan",
    "Science",
    "Stage",
    "Step",
    "Switch",
    "TakeOff",
    "TestPart",
    "Transfer",
    "TransferCrew",
    "TransferResource",
    "Undock",
    "Wait",
    "parse_step",
]

# In the order in which a model is shown them.
_LISTED: tuple[type[Step], ...] = (
    Launch,
    Orbit,
    Hop,
    TakeOff,
    Fly,
    Transfer,
    Flyby,
    Land,
    Return,
    Drive,
    Recover,
    Maneuver,
    Rendezvous,
    Dock,
    Undock,
    Release,
    Refuel,
    Scan,
    Mine,
    Switch,
    Stage,
    TransferResource,
    TransferCrew,
    Eva,
    Board,
    Rescue,
    PlantFlag,
    PartAction,
    TestPart,
    Science,
    Wait,
    Checkpoint,
    Ask,
)

# Each kind of step, by its `do`.
KINDS = {step.kind: step for step in _LISTED}


def parse_step(entry: Mapping[str, object]) -> Step:
    """The entry's fields have been checked."""
    return KINDS[str(entry["do"])].parse(entry)
