"""How far a list of steps has got through a timeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from server.grader.history import Moment, Timeline, Vessel

# As `ksp_mission_start` takes it.
Step = Mapping[str, Any]


def is_called(kerbal: str, name: str) -> bool:
    """A kerbal may go by a first name."""
    return f"{kerbal} ".casefold().startswith(f"{name.strip()} ".casefold())


@dataclass(frozen=True)
class Progress:
    timeline: Timeline
    index: int = 0  # Of the moment at which the last step was done.
    flown: str | None = None  # The id of the vessel that the steps fly.
    launched: str | None = None  # The id that the last `launch` took for its own.
    is_guest: bool = False  # It has docked, and goes by its host's id.
    left: Mapping[str | None, str] = field(default_factory=dict)  # Vessels' ids by label, and by None the last left.

    @property
    def moment(self) -> Moment:
        return self.timeline[self.index]

    @property
    def vessel(self) -> Vessel | None:
        return self.moment.vessels.get(self.flown or "")

    def next(self) -> "Progress":
        """One moment on. A vessel that docks is followed into its host, and so is a kerbal who boards."""
        following = replace(self, index=self.index + 1)
        for docking in following.moment.happened("docked", to=self.flown or ""):
            return replace(following, flown=docking.other, is_guest=True)
        for boarding in following.moment.happened("boarded", to=self.flown or ""):
            return replace(following, flown=boarding.other)
        return following

    def going_on_with(self, vessel: str, leaving: str | None, step: Step) -> "Progress":
        left = {} if leaving is None else dict.fromkeys((None, step.get("label")), leaving)
        return replace(self, flown=vessel, is_guest=False, left={**self.left, **left})

    def named(self, name: str | None) -> list[Vessel]:
        """The other vessels that a label, an id or a name may mean. With no name, it is the one last left, or any."""
        others = [each for each in self.moment.vessels.values() if each.id != self.flown]
        if name in self.left:
            return [each for each in others if each.id == self.left[name]]
        titled = [each for each in others if name is None or name.casefold() in (each.id, each.name.casefold())]
        return titled or [each for each in others if any(is_called(kerbal, name or "") for kerbal in each.crew)]
