"""The vessels of a mission on paper: which is flown, what each is called, and where it is."""

from dataclasses import replace
from itertools import chain, count

from server.astro.refusal import RefusalError, impossible
from server.itinerary.reading import Reading
from server.itinerary.vessel import Vessel


class Fleet:
    def __init__(self, reading: Reading) -> None:
        self.vessels = {vessel.name: vessel for vessel in reading.vessels}
        self.active_name = reading.active
        self.surveyed = set(reading.prospects.deposits)  # The bodies, for ore.
        self._labels = dict(reading.labels)
        self._default_target = reading.default_target
        self._refused_names = reading.refused_names
        self._has_grown = False  # A step has left a new vessel, whose name and id only the game knows.

    @property
    def active(self) -> Vessel:
        return self.require_active()

    @property
    def unflown(self) -> set[str]:
        """The names of all but the active vessel."""
        return {name for name in self.vessels if name != self.active_name}

    def require_active(self) -> Vessel:
        if self.active_name is None:
            raise impossible("No vessel is in flight by then.", "Put a launch or switch step before it.")
        return self.vessels[self.active_name]

    def update(self, vessel: Vessel) -> None:
        self.vessels[vessel.name] = vessel

    def add(self, vessel: Vessel) -> Vessel:
        """Its name gains a number if another has it."""
        names = chain([vessel.name], (f"{vessel.name} {number}" for number in count(2)))
        added = replace(vessel, name=next(name for name in names if name not in self.vessels))
        self.update(added)
        self._has_grown |= self.active_name is not None
        return added

    def remove(self, vessel: Vessel) -> None:
        del self.vessels[vessel.name]
        if self.active_name == vessel.name:
            self.active_name = None

    def switch_to(self, vessel: Vessel, label: str | None) -> None:
        """The vessel that was being flown is left behind, under that label."""
        if self.active_name is not None:
            self._default_target = self.active_name
            if label is not None:
                self._labels[label.casefold()] = self.active_name
        self.active_name = vessel.name

    def unlabelled(self, text: str) -> str:
        """The id or the name that a label stands for. Any other text is given back."""
        return self._labels.get(text.casefold(), text)

    def find(self, text: str | None) -> Vessel | None:
        """By label, id or name; with none, the default target. None if it may be one that cannot be foreseen."""
        if text is None:
            if self._default_target is None:
                raise RefusalError("missing_argument", "It needs a target.", "Give target, a vessel's id or name.")
            return self.vessels.get(self._default_target)
        if text.casefold() in self._labels:
            text = self._labels[text.casefold()]
            if text in self.vessels:
                return self.vessels[text]
        named = [vessel for vessel in self.vessels.values() if vessel.answers_to(text)]
        if text in self._refused_names and text not in self._labels.values() and not (named or self._has_grown):
            raise self._refused_names[text]
        # As in the game, a name means the active vessel only if no other has it.
        meant = [vessel for vessel in named if vessel.name != self.active_name] or named
        return meant[0] if len(meant) == 1 else None
