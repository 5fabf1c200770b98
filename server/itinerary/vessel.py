"""One vessel of a fleet."""

from dataclasses import dataclass

from server.itinerary.location import Location
from server.itinerary.ships.seating import is_same_kerbal
from server.itinerary.ships.sections import Section, sections_of
from server.itinerary.ships.ship import Ship


@dataclass(frozen=True)
class Berth:
    """What a vessel was before it docked to a heavier one. It is that again when it leaves."""

    port: str | None  # Its own, by the id that it has aboard the pair. None where the ships are not known.
    name: str
    title: str
    root: str = ""
    stage: int = 0
    host_stage: int = 0


@dataclass(frozen=True)
class Vessel:
    name: str  # Its own within the fleet: the game's id, a label, or one made from its title.
    title: str  # What the game calls it.
    location: Location
    ship: Ship | None = None  # None where its parts are not known, as for a craft that is yet to be sized.
    is_fuel_known: bool = True  # False once a step has changed its Δv in a way that cannot be followed.
    is_offshoot: bool = False  # It split from another, so the game adds a word to its title.
    berths: tuple[Berth, ...] = ()
    is_host: bool = False  # The mission docked with it, and goes on with the visitor when they part.
    is_kerbal: bool = False  # Outside.
    outside: tuple[str, ...] = ()  # Those of its crew who were outside when the game was read.

    @property
    def crew(self) -> list[str | None]:
        """None for a kerbal whom the game will choose at the launch."""
        return [name for part in self.ship.parts.values() for name in part.crew] if self.ship else []

    @property
    def sections(self) -> list[Section]:
        """None at all where its parts are not known."""
        return sections_of(self.ship.airframe, self.title) if self.ship else []

    def answers_to(self, text: str) -> bool:
        wanted, title = text.strip().casefold(), self.title.casefold()
        is_titled = wanted.startswith(f"{title} ") if self.is_offshoot else wanted == title
        is_aboard = any(name and is_same_kerbal(name, text) for name in self.crew)
        return text == self.name or is_titled or is_aboard or any(text == berth.name for berth in self.berths)
