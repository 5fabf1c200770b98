"""What a probe is, and what it is given to fly with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from server.bridge.client import Bridge
from server.bridge.errors import BridgeError, LinkError
from server.doctor.finding import Finding
from server.doctor.flight import crafts
from server.doctor.flight.gauge import Observation, fault
from server.doctor.flight.sandbox import SandboxLink
from server.mission.link import command_deadline
from server.mission.pilot import Pilot
from server.wire.analysis import AnalysisReply, AnalyzeCraft
from server.wire.command import Command, ReplyT
from server.wire.editor import JobReply, ReadJob
from server.wire.flight import FlightStateReply
from server.wire.game import Scene, TakeSnapshot
from server.wire.record import Record
from server.wire.status import BridgeStatus

# Game seconds for physics to take hold of a vessel, or for a burn to die away.
SETTLING = 3.0


class Place(Enum):
    """Where a probe starts from. Each value ends the sentence "It needs ..."."""

    SPACE_CENTER = "the space centre"
    EDITOR = "the VAB"
    PAD = "the rocket on the pad"
    CLIMBING = "the rocket just off the pad"
    LEANING = "the rocket climbing at a slant"
    ORBIT = "the rocket in orbit"
    APART = "the tug beside the capsule"
    DOCKED = "the tug docked again"
    LANDED = "the capsule on the ground"
    RIG = "the rig on the pad"
    CAREER = "the space centre of a new career"

    @property
    def checkpoint(self) -> str:
        return self.name.lower()


class PartRecord(Record):
    """The fields of a snapshot's part that probes read."""

    id: str
    parent_id: str | None
    parent_node: str | None
    target_id: str | None
    engine_mode: int
    deployed: bool


class VesselRecord(Record):
    id: str
    parts: Sequence[PartRecord]


class AssumptionError(Exception):
    """A refusal that disproves an assumption, and ends its probe."""

    def __init__(self, assumption: str, message: str) -> None:
        super().__init__(message)
        self._assumption = assumption

    def observation(self, check: str) -> Observation:
        return fault(check, str(self)).about(self._assumption)


class UnmeasuredError(Exception):
    """The conditions for a measurement were not met, which says nothing against the game."""


@contextmanager
def disproving(assumption: str, *codes: str) -> Iterator[None]:
    """Inside it, a refusal with one of these codes counts against the assumption. With no codes, any refusal does."""
    try:
        yield
    except BridgeError as error:
        if isinstance(error, LinkError) or (codes and error.code not in codes):
            raise
        raise AssumptionError(assumption, error.message) from None


class Flight:
    def __init__(self, bridge: Bridge, link: SandboxLink) -> None:
        self.bridge = bridge
        self.link = link
        self.pilot = Pilot(link, lambda phase: None, 1, False)
        self.arrivals: dict[Place, FlightStateReply] = {}  # The vessel as it was at each place's checkpoint.
        self.rehearsed_delta_v: float | None = None

    @cached_property
    def analysis(self) -> AnalysisReply:
        """Of the rocket."""
        return self.pilot.call(AnalyzeCraft(craft=crafts.ROCKET))

    def status(self) -> BridgeStatus:
        return self.bridge.read_status(command_deadline())

    def change_scene(self, command: Command[ReplyT], scene: Scene) -> ReplyT:
        with self.pilot.changing():
            reply = self.pilot.act(command)
            self.pilot.await_scene(scene)
        return reply

    def build(self, command: Command[JobReply]) -> None:
        job = self.pilot.act(command)
        while job.state == "running":
            self.pilot.pause(0.2)
            job = self.pilot.call(ReadJob(job_id=job.job_id))
        if job.failure:
            raise BridgeError.of(job.failure)

    def parts_of(self, vessel_id: str) -> dict[str, PartRecord]:
        """By id, in the game's order, whether the vessel is loaded or not."""
        vessels = map(VesselRecord.parse, self.pilot.call(TakeSnapshot(vessels=[vessel_id])).vessels)
        return {part.id: part for vessel in vessels if vessel.id == vessel_id for part in vessel.parts}


@dataclass(frozen=True)
class Probe:
    check: str  # The one that an error belongs to.
    run: Callable[[Flight], Iterable[Finding]]
    needs: Place
    leaves: Place | None  # Where the flight is if it runs to its end; None for nowhere that another starts from.
    is_spare: bool = False  # It runs only if no earlier probe has come to where it leaves the flight.
