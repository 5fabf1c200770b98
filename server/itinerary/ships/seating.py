"""Who sits where."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from server.astro.refusal import impossible
from server.itinerary.ships.parts import Part
from server.itinerary.ships.ship import Ship

# A step may leave it out of a kerbal's name.
SURNAME = " kerman"


def seats_taken(parts: Iterable[Part], crew: int) -> dict[str, int]:
    """How many sit in each cabin, by its id: in command parts first, and nearest the root."""
    cabins = sorted((part for part in parts if part.seats), key=lambda part: not part.is_command)
    taken, left = {}, crew
    for cabin in cabins:
        taken[cabin.id] = min(left, cabin.seats)
        left -= taken[cabin.id]
    if left:
        raise impossible(f"The craft seats {crew - left}, not {crew}.", "Give a smaller crew, or add a cabin.")
    return taken


def seated(ship: Ship, crew: int) -> Ship:
    taken = seats_taken(ship.parts.values(), crew)
    cabins = (replace(ship.parts[part_id], crew=(None,) * number) for part_id, number in taken.items())
    return ship.reshaped(ship.airframe.with_parts(*cabins))


def seated_by_name(ship: Ship, names: Sequence[str]) -> Ship:
    """If they are as many as the craft seated, they take the same seats."""
    if len(names) != sum(len(part.crew) for part in ship.parts.values()):
        ship = seated(ship, len(names))
    waiting = iter(names)
    cabins = sorted((part for part in ship.parts.values() if part.crew), key=lambda part: not part.is_command)
    crewed = [replace(cabin, crew=tuple(islice(waiting, len(cabin.crew)))) for cabin in cabins]
    return ship.reshaped(ship.airframe.with_parts(*crewed))


def is_same_kerbal(one: str, other: str) -> bool:
    return _first_name(one) == _first_name(other)


def cabin_of(ship: Ship, kerbal: str) -> tuple[Part, int] | None:
    """The part and the seat that hold that kerbal, or else one whose name is not yet known."""
    seats = [(part, seat, name) for part in ship.parts.values() for seat, name in enumerate(part.crew)]
    named = [(part, seat) for part, seat, name in seats if name and is_same_kerbal(name, kerbal)]
    unnamed = [(part, seat) for part, seat, name in seats if name is None]
    return next(iter(named + unnamed), None)


def moved(ship: Ship, kerbal: str | None, cabin: Part, seat: int, to_part: Part) -> Ship:
    left = replace(cabin, crew=cabin.crew[:seat] + cabin.crew[seat + 1 :])
    entered = replace(to_part, crew=(*to_part.crew, cabin.crew[seat] or kerbal))
    return ship.reshaped(ship.airframe.with_parts(left, entered))


def free_seats(ship: Ship) -> int:
    return sum(part.seats - len(part.crew) for part in ship.parts.values())


def without(ship: Ship, kerbal: str | None) -> tuple[Ship, str | None]:
    """Once that kerbal has left, or else the first aboard. Gives the name too, if it is known."""
    first = next(((part, 0) for part in ship.parts.values() if part.crew), None)
    found = cabin_of(ship, kerbal) if kerbal else first
    if found is None:
        return ship, kerbal
    cabin, seat = found
    left = replace(cabin, crew=cabin.crew[:seat] + cabin.crew[seat + 1 :])
    return ship.reshaped(ship.airframe.with_parts(left)), cabin.crew[seat] or kerbal


def with_newcomer(ship: Ship, kerbal: str | None) -> Ship:
    """In the free seat that stays aboard longest, if there is any."""
    free = [part for part in ship.parts.values() if len(part.crew) < part.seats]
    cabin = min(free, key=lambda part: ship.airframe.drop_stages[part.id], default=None)
    return ship.reshaped(ship.airframe.with_parts(replace(cabin, crew=(*cabin.crew, kerbal)))) if cabin else ship


def _first_name(name: str) -> str:
    return name.strip().casefold().removesuffix(SURNAME)
