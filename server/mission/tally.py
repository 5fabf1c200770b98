"""The science that a step has gathered, sent and lost, by Core's events."""

from collections.abc import Mapping

from server.wire.command import EventData
from server.wire.events import ScienceGatheredEvent, ScienceLostEvent, ScienceSentEvent
from server.wire.record import Record

# So that every step's evidence fits in one result.
MOST_LISTED = 3


class ScienceSeen(Record):
    results: int = 0  # Experiments that were run.
    best: Mapping[str, float] | None = None  # Of those, by subject, with the value of each if it is recovered.
    sent: int = 0
    earned: float = 0  # By those that were sent.
    lost: float = 0  # The value of results that left the vessel with their parts.


class ScienceOfStep(Record):
    science: ScienceSeen | None = None
    warning: str | None = None


class ScienceTally:
    def __init__(self, earlier: ScienceSeen | None = None) -> None:
        """`earlier` is what the step had done when it was parked."""
        self._earlier = earlier
        self._gathered: list[ScienceGatheredEvent] = []
        self._sent: list[ScienceSentEvent] = []
        self._lost: list[ScienceLostEvent] = []
        self.troubles: list[str] = []  # Why results could not be fetched.

    @property
    def has_sent(self) -> bool:
        return bool(self._sent)

    def take_in(self, event: EventData | None) -> None:
        match event:
            case ScienceGatheredEvent():
                self._gathered.append(event)
            case ScienceSentEvent():
                self._sent.append(event)
            case ScienceLostEvent() if not any(set(event.subjects) <= set(each.subjects) for each in self._lost):
                self._lost.append(event)

    def summary(self, warning: str | None) -> ScienceOfStep:
        """A loss is added to the step's own `warning`."""
        if not (self._gathered or self._sent or self._lost):
            return ScienceOfStep(science=self._earlier)
        earlier = self._earlier or ScienceSeen()
        values = [*(earlier.best or {}).items(), *((each.subject, each.value) for each in self._gathered)]
        best = sorted(values, key=lambda each: -each[1])[:MOST_LISTED]
        seen = ScienceSeen(
            results=earlier.results + len(self._gathered),
            best=dict(reversed(best)) or None,
            sent=earlier.sent + len(self._sent),
            earned=round(earlier.earned + sum(each.value for each in self._sent), 2),
            lost=round(earlier.lost + sum(each.value for each in self._lost), 2),
        )
        if not self._lost:
            return ScienceOfStep(science=seen)
        subjects = [subject for each in self._lost for subject in each.subjects]
        named = ", ".join(subjects[:MOST_LISTED]) + (" and more" if len(subjects) > MOST_LISTED else "")
        loss = f"Results worth {seen.lost:.1f} science left the vessel with their parts: {named}."
        return ScienceOfStep(science=seen, warning=" ".join(filter(None, [warning, loss, *self.troubles[:1]])))
