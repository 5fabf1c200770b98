"""What is known of one mission. Core keeps a copy with the lease, from which another server can go on."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from server.astro.refusal import RefusalError
from server.bridge.records import Telemetry
from server.itinerary.steps import Step, parse_step
from server.journal.documents import NO_EVIDENCE, GivenStep, KeptEvidence
from server.journal.missions import SavedMission
from server.journal.rows import FLYING_STATES, OPEN_STATES, Decision, MissionFailure, MissionState
from server.mission.aim import Aim
from server.mission.parking import Parking
from server.mission.stock import Stock
from server.wire.fields import Document
from server.wire.record import Record

FORMAT_VERSION = 1


class Place(Record):
    """The game between two steps."""

    ut: float
    vessel_id: str | None
    delta_v_spent: float
    stretch: str | None = None  # Of Core's timeline.
    is_outside: bool = False  # The vessel is a kerbal, and ends when they board.

    @staticmethod
    def of(now: Telemetry, stretch: str) -> "Place":
        spent = now.flight.delta_v_spent if now.flight else 0
        is_outside = now.flight is not None and now.flight.eva is not None
        return Place(ut=now.ut, vessel_id=now.vessel_id, delta_v_spent=spent, stretch=stretch, is_outside=is_outside)


class Traveller(Record):
    name: str
    step: int  # The first that began with this kerbal aboard.


class StepProgress(Record):
    step: GivenStep
    state: str
    evidence: KeptEvidence


class StoredMission(Record):
    """A `MissionRecord` as Core's lease holds it."""

    format_version: int
    mission_id: str
    places: Sequence[Place]
    costs: Sequence[float]
    state: MissionState
    phase: str
    revision: int
    decision: Decision | None
    failure: Document  # Empty: a mission that has failed has no lease.
    campaign: str
    is_forced: bool
    labels: Mapping[str, str]
    left_behind: str | None
    attempt: str
    step: int  # How many are done.
    steps: Sequence[StepProgress]
    halt: Place | None = None
    spent: float = 0
    crew: Sequence[Traveller] = ()
    dead: Sequence[str] = ()
    adrift: Sequence[str] = ()
    aboard: Sequence[str] | None = None
    given_ut: float = 0
    loss: MissionFailure | None = None
    warnings: Sequence[str] = ()
    is_risk_accepted: bool = False
    aim: Aim | None = None
    gathers_science: bool = False
    parks: bool = False
    parking: Parking | None = None
    stock: Stock | None = None


def parsed(entries: Sequence[GivenStep]) -> list[Step]:
    return [parse_step(entry.to_json()) for entry in entries]


def failure_of(error: RefusalError) -> MissionFailure:
    return MissionFailure(cause=error.code, reason=error.message, hint=error.hint)


def _new_attempt() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True)
class MissionRecord:
    """Never changed, so any thread may read it. Steps count from 0 here, and from 1 in results."""

    mission_id: str
    entries: Sequence[GivenStep]
    evidence: Sequence[KeptEvidence] = ()  # Of the steps that are done.
    places: Sequence[Place] = ()  # Before each step that has begun.
    costs: Sequence[float] = ()  # The Δv foreseen for each step.
    state: MissionState = "running"
    phase: str = "starting"
    revision: int = 1
    decision: Decision | None = None
    failure: MissionFailure | None = None
    campaign: str = ""  # The journal's, which stays though another save is loaded.
    is_forced: bool = False
    gathers_science: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)  # Vessel ids, by the names that steps gave them.
    left_behind: str | None = None
    attempt: str = field(default_factory=_new_attempt)  # Marks the present step's commands.
    halt: Place | None = None  # Where the present step last stopped for a decision.
    given_ut: float = 0  # When it took the place of another, if it did.
    spent: float = 0  # The Δv of the present step, up to there.
    crew: Sequence[Traveller] = ()  # All who have set out.
    aboard: Sequence[str] | None = None  # Those with whom the present step began, once they have been counted.
    dead: Sequence[str] = ()  # Those of them whose death has been told.
    adrift: Sequence[str] = ()  # Those whose fall, in a vessel that nobody flies, has been told.
    loss: MissionFailure | None = None  # How its vessel was destroyed. Only a load takes that back.
    warnings: Sequence[str] = ()  # From a check that ended after its call had been answered, and from its end.
    is_risk_accepted: bool = False  # The present step may coast into air, or among peaks.
    aim: Aim | None = None  # Of the present step, if it is a manoeuvre or a tour.
    parks: bool = False  # It leaves the game to its client in each long wait.
    parking: Parking | None = None  # Where the present step last made way, unless it has stopped since.
    stock: Stock | None = None  # Before the present step, if it mines.

    @property
    def is_open(self) -> bool:
        return self.state in OPEN_STATES

    @property
    def is_flying(self) -> bool:
        return self.state in FLYING_STATES

    @property
    def is_resumed(self) -> bool:
        """The present step has been at a decision."""
        return self.parking.was_resumed if self.parking else self.halt is not None

    @property
    def index(self) -> int:
        """Of the present step."""
        return len(self.evidence)

    @property
    def kind(self) -> str | None:
        """Of the present step, or None once all are done."""
        return self.entries[self.index].do if self.index < len(self.entries) else None

    @property
    def delta_v_ahead(self) -> int:
        """What the steps after the present one should cost."""
        return round(sum(self.costs[self.index + 1 :])) if self.is_open else 0

    @property
    def last_seen(self) -> Place:
        return self.halt or self.places[-1]

    @property
    def beginning(self) -> Place:
        """Of the present step."""
        return self.places[-1].replace(ut=max(self.places[-1].ut, self.given_ut))

    def checkpoints(self) -> dict[str, int]:
        """The index of the step that last saved each."""
        done = enumerate(self._done())
        return {seen.name: index for index, (kind, seen) in done if kind == "checkpoint" and seen.name is not None}

    def host(self) -> str | None:
        """The vessel that the mission last docked with, until it undocks."""
        joints = [seen for kind, seen in self._done() if kind in ("dock", "undock") and seen.vessel_id is not None]
        return joints[-1].target if joints else None

    def progress(self) -> Iterator[StepProgress]:
        for index, step in enumerate(self.entries):
            if index < self.index:
                yield StepProgress(step=step, state=self.evidence[index].state, evidence=self.evidence[index])
            elif index == self.index:
                yield StepProgress(step=step, state=self.state, evidence=NO_EVIDENCE.having_spent(self.spent))
            else:
                yield StepProgress(step=step, state="not_begun", evidence=NO_EVIDENCE)

    def after_step(self, evidence: KeptEvidence, place: Place) -> "MissionRecord":
        done = [*self.evidence, evidence]
        return replace(self, evidence=done, places=[*self.places, place], halt=None, spent=0, aboard=None).afresh()

    def back_at(self, index: int) -> "MissionRecord":
        """After a load, which may have brought back the vessel and the dead."""
        earlier = replace(self, evidence=self.evidence[:index], places=self.places[: index + 1], halt=None, spent=0)
        crew = tuple(each for each in self.crew if each.step <= index)
        aboard = self.aboard if index == self.index else None
        return replace(earlier, crew=crew, aboard=aboard, dead=(), adrift=(), loss=None).afresh()

    def halted_at(self, place: Place) -> "MissionRecord":
        """A load may have led to a time before the present step was given."""
        return replace(self, halt=place, given_ut=min(self.given_ut, place.ut), parking=None)

    def setting_out_with(self, aboard: Sequence[str]) -> "MissionRecord":
        known = {each.name for each in self.crew}
        newcomers = (Traveller(name=name, step=self.index) for name in aboard if name not in known)
        return replace(self, crew=(*self.crew, *newcomers), aboard=aboard if self.aboard is None else self.aboard)

    def back_aboard(self, place: Place) -> "MissionRecord":
        """The present step is that vessel's, though it began at the same moment as before."""
        began = place.replace(ut=self.places[-1].ut, stretch=self.places[-1].stretch)
        return replace(self, places=[*self.places[:-1], began], aboard=None)

    def afresh(self) -> "MissionRecord":
        """At a new attempt of the present step."""
        forgetful = replace(self, is_risk_accepted=False, aim=None, parking=None, stock=None)
        return replace(forgetful, phase="planning", attempt=_new_attempt())

    def asking(self, decision: Decision) -> "MissionRecord":
        return replace(self, state="needs_decision", decision=decision, revision=self.revision + 1)

    def answered(self) -> "MissionRecord":
        return replace(self, state="running", decision=None, revision=self.revision + 1)

    def ended(self, state: MissionState, error: RefusalError | None = None) -> "MissionRecord":
        failure = failure_of(error) if error else self.loss
        if failure:
            failure = failure.replace(crew_lost=tuple(self.dead), step_delta_v=round(self.spent, 1))
        return replace(self, state=state, decision=None, failure=failure)

    def to_stored(self) -> Document:
        stored = StoredMission(
            format_version=FORMAT_VERSION,
            mission_id=self.mission_id,
            places=self.places,
            costs=self.costs,
            state=self.state,
            phase=self.phase,
            revision=self.revision,
            decision=self.decision,
            failure={},
            campaign=self.campaign,
            is_forced=self.is_forced,
            labels=self.labels,
            left_behind=self.left_behind,
            attempt=self.attempt,
            step=self.index,
            steps=list(self.progress()),
            halt=self.halt,
            spent=self.spent,
            crew=self.crew,
            dead=self.dead,
            adrift=self.adrift,
            aboard=self.aboard,
            given_ut=self.given_ut,
            loss=self.loss,
            warnings=self.warnings,
            is_risk_accepted=self.is_risk_accepted,
            aim=self.aim,
            gathers_science=self.gathers_science,
            parks=self.parks,
            parking=self.parking,
            stock=self.stock,
        )
        return stored.to_json()

    @staticmethod
    def from_stored(document: Document) -> "MissionRecord":
        if document.get("format_version") != FORMAT_VERSION:
            text = "The open mission was started by a later release of the server."
            raise RefusalError("version_mismatch", text, "Update this server, or go on with that one.")
        stored = StoredMission.parse(document)
        return MissionRecord(
            mission_id=stored.mission_id,
            entries=[row.step for row in stored.steps],
            evidence=[row.evidence for row in stored.steps[: stored.step]],
            places=stored.places,
            costs=stored.costs,
            state=stored.state,
            phase=stored.phase,
            revision=stored.revision,
            decision=stored.decision,
            campaign=stored.campaign,
            is_forced=stored.is_forced,
            labels=stored.labels,
            left_behind=stored.left_behind,
            attempt=stored.attempt,
            halt=stored.halt,
            spent=stored.spent,
            crew=stored.crew,
            dead=stored.dead,
            adrift=stored.adrift,
            aboard=stored.aboard,
            given_ut=stored.given_ut,
            loss=stored.loss,
            warnings=stored.warnings,
            is_risk_accepted=stored.is_risk_accepted,
            aim=stored.aim,
            gathers_science=stored.gathers_science,
            parks=stored.parks,
            parking=stored.parking,
            stock=stored.stock,
        )

    @staticmethod
    def from_journal(saved: SavedMission) -> "MissionRecord":
        """Enough to report it, and not to fly it."""
        return MissionRecord(
            saved.mission_id,
            saved.steps,
            saved.evidence,
            state=saved.state,
            decision=saved.decision,
            failure=saved.failure,
            spent=saved.failure.step_delta_v if saved.failure else 0,
        )

    def _done(self) -> Iterator[tuple[str, KeptEvidence]]:
        return ((step.do, seen) for step, seen in zip(self.entries, self.evidence, strict=False))
