"""The kinds of goal. Each says how much of it is met at every moment of a timeline, from 0 to 1."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import accumulate, pairwise
from typing import Protocol

from server.grader.history import Moment, Timeline, Vessel
from server.grader.tasks.conditions import SITUATIONS, Conditions, Span, lead_of
from server.grader.tasks.lineage import holders

# A goal that names no vessel and no kind does not count these.
NOT_CRAFT = ("debris", "flag", "kerbal")


@dataclass(frozen=True)
class Attainment:
    credits: Sequence[float]  # One for each moment.
    crew: Mapping[str, int] = field(default_factory=dict)  # Who was aboard when it was met, from which moment.


@dataclass(frozen=True)
class Case:
    """What a goal is judged on."""

    timeline: Timeline
    start: int  # The first moment at which it counts.
    earlier: Mapping[str, Attainment]  # The goals that are listed before it.

    def crew_of(self, goal: str | None) -> dict[str, int]:
        return dict(self.earlier[goal].crew) if goal else {}


class Objective(Protocol):
    def judge(self, case: Case) -> Attainment: ...


@dataclass(frozen=True)
class Slot:
    """A place in the orbit of another vessel."""

    vessel: str
    lead: Span  # Degrees ahead of it.


@dataclass(frozen=True)
class Vessels:
    """So many vessels meet the conditions at once."""

    conditions: Conditions
    names: Sequence[str] = ()  # The scenario's. With none, any craft may count.
    kind: str | None = None
    count: int = 1
    spacing: float = 0  # Degrees between any two that count.
    docked_to: str | None = None
    slot: Slot | None = None
    aboard: Collection[str] = ()
    crew_of: str | None = None  # A goal, one of whose crew must be aboard.

    def judge(self, case: Case) -> Attainment:
        timeline = case.timeline
        named = [*self.names, self.docked_to, self.slot and self.slot.vessel]
        traces = {name: holders(timeline, name) for name in named if name}
        passengers = _living(timeline, dict.fromkeys(self.aboard, 0))
        veterans = _living(timeline, case.crew_of(self.crew_of))
        credits: list[float] = []
        crew: dict[str, int] = {}
        for index, moment in enumerate(timeline):
            ids = {name: trace[index] for name, trace in traces.items()}
            before = timeline[max(0, index - 1)].vessels
            meeting = [
                vessel
                for vessel in self._candidates(moment, ids)
                if self.conditions.are_met(vessel, before.get(vessel.id))
                and self._is_placed(vessel, moment, ids)
                and passengers[index].intersection(vessel.crew) == set(self.aboard)
                and (self.crew_of is None or veterans[index].intersection(vessel.crew))
            ]
            credits.append(min(1, self._count_spaced(meeting) / self.count))
            if index >= case.start:
                crew = {name: index for vessel in meeting for name in vessel.crew} | crew
        return Attainment(credits, crew)

    def _candidates(self, moment: Moment, ids: Mapping[str, str | None]) -> Iterator[Vessel]:
        chosen = {ids[name] for name in self.names}
        for vessel in moment.vessels.values():
            is_of_kind = vessel.kind == self.kind if self.kind else bool(chosen) or vessel.kind not in NOT_CRAFT
            if is_of_kind and (not chosen or vessel.id in chosen):
                yield vessel

    def _is_placed(self, vessel: Vessel, moment: Moment, ids: Mapping[str, str | None]) -> bool:
        if self.docked_to and ids[self.docked_to] != vessel.id:
            return False
        if self.slot is None:
            return True
        other = moment.vessels.get(ids[self.slot.vessel] or "")
        return other is not None and other.body == vessel.body and self.slot.lead.holds_angle(lead_of(vessel, other))

    def _count_spaced(self, vessels: Sequence[Vessel]) -> int:
        """The most that keep their distance. Taken in order round the orbit, the nearest that will do is best."""
        if not self.spacing:
            return len(vessels)
        most = 0
        for first in vessels:
            kept: list[Vessel] = []
            for vessel in sorted(vessels, key=lambda each: 0 if each is first else lead_of(each, first) % 360):
                if all(abs(lead_of(vessel, other)) >= self.spacing for other in kept):
                    kept.append(vessel)
            most = max(most, len(kept))
        return most


@dataclass(frozen=True)
class Home:
    """Kerbals have come to rest on the home world, alive: those named, and all who met another goal."""

    names: Collection[str] = ()
    crew_of: str | None = None

    def judge(self, case: Case) -> Attainment:
        since = dict.fromkeys(self.names, 0) | case.crew_of(self.crew_of)
        arrived: set[str] = set()
        credits = []
        for index, living in enumerate(_living(case.timeline, since)):
            arrived |= living & _at_home(case.timeline[index]) if index >= case.start else set()
            credits.append(len(arrived & living) / len(since) if since else 0)
        return Attainment(credits)


def _living(timeline: Timeline, since: Mapping[str, int]) -> list[set[str]]:
    """At each moment, those who count by then and have not died since. A dead kerbal's name is given out again."""
    dead: set[str] = set()
    living = []
    for index, moment in enumerate(timeline):
        counted = {name for name, first in since.items() if first <= index}
        dead |= counted & {name for event in moment.happened("destroyed") for name in event.crew}
        living.append(counted - dead)
    return living


def _at_home(moment: Moment) -> set[str]:
    resting = (each for each in moment.vessels.values() if each.body.is_home and SITUATIONS["landed"](each))
    recovered = {name for event in moment.happened("recovered") for name in event.crew}
    return recovered | {name for vessel in resting for name in vessel.crew}


@dataclass(frozen=True)
class Survey:
    """A body has been surveyed for ore."""

    body: str

    def judge(self, case: Case) -> Attainment:
        return Attainment([float(self.body in moment.surveyed) for moment in case.timeline])


@dataclass(frozen=True)
class Science:
    """So many subjects that fit a pattern have earned science, by radio or by recovery."""

    pattern: str
    count: int = 1

    def judge(self, case: Case) -> Attainment:
        credited = (moment.happened("credited") for moment in case.timeline)
        pattern = self.pattern.casefold()
        news = (sum(fnmatchcase(each.subject.casefold(), pattern) for each in events) for events in credited)
        return Attainment([min(1, total / self.count) for total in accumulate(news)])


CAREER_MEASURES = ("funds", "science", "researched", "contracts")


@dataclass(frozen=True)
class Career:
    """A career has gained so much since the start."""

    measure: str
    gain: float

    def judge(self, case: Case) -> Attainment:
        changes = (self._change(before, after) for before, after in pairwise(case.timeline))
        return Attainment([min(1, max(0, total / self.gain)) for total in accumulate(changes, initial=0.0)])

    def _change(self, before: Moment, after: Moment) -> float:
        match self.measure:
            case "funds":
                return (after.career.funds or 0) - (before.career.funds or 0)
            case "science":  # What is spent on research has still been earned.
                return max(0, (after.career.science or 0) - (before.career.science or 0))
            case "researched":
                return after.career.researched - before.career.researched
        return len(after.happened("contract_completed"))
