"""Accounts for every kerbal who has set out on a mission."""

from collections.abc import Iterator, Sequence

from server.astro.refusal import RefusalError
from server.mission.record import MissionRecord
from server.wire.command import Ask
from server.wire.eva import ListKerbalsOutside
from server.wire.flight import GROUNDED
from server.wire.missions import CallCrew, CrewCallReply
from server.wire.record import Record
from server.wire.vessels import ListVessels, VesselRow

# Of the names in one message.
MOST_NAMED = 8

# Steps that are meant to leave a vessel, with whoever is in it; and those that do as they are told, and say who went.
LEAVING = ("launch", "switch", "undock", "release", "recover", "eva", "board")
DROPPING = ("stage", "part_action")


class CrewAccount(Record):
    """Part of a step's evidence."""

    crew_lost: Sequence[str] = ()  # The dead whom no earlier step names.
    crew_left: Sequence[str] = ()  # Alive, in what it has dropped.


def account_for_step(ask: Ask, record: MissionRecord) -> CrewAccount:
    """Once its goal is met. Refuses a step in which a kerbal has died untold, or has parted from the vessel unasked."""
    roll = _roll_call(ask, record)
    if dead := [name for name in roll.dead if name not in record.dead]:
        hint = "Resume, to fly on with the others. The mission can no longer succeed."
        raise RefusalError("crew_lost", f"{_listed(dead)} died.", hint)
    meant = () if record.kind in LEAVING else record.aboard or ()
    left = [name for name in meant if name not in (*roll.aboard, *record.dead)]
    if left and record.kind not in DROPPING:
        text = f"The vessel has lost the part with {_listed(left)} aboard, alive."
        raise RefusalError(
            "crew_left_behind", text, "Find it with ksp_flight_vessels. Replace the steps, or skip this."
        )
    named = {name for seen in record.evidence for name in seen.crew_lost}
    return CrewAccount(crew_lost=tuple(name for name in record.dead if name not in named), crew_left=tuple(left))


def all_dead(ask: Ask, record: MissionRecord) -> tuple[str, ...]:
    """With those already told of, whose names a later recruit may have."""
    return tuple(dict.fromkeys([*record.dead, *_roll_call(ask, record).dead]))


def unaccounted_for(ask: Ask, record: MissionRecord) -> RefusalError | None:
    """What keeps a mission whose steps are all over from being a success."""
    if record.dead:
        return RefusalError("crew_lost", f"{_listed(record.dead)} died on the way.", "ksp_journal gives a post_mortem.")
    if falling := _roll_call(ask, record).falling:
        return left_adrift(falling, "Find it with ksp_flight_vessels, switch to it, and bring it down.")
    return None


def newly_falling(ask: Ask, record: MissionRecord) -> list[str]:
    return [name for name in _roll_call(ask, record).falling if name not in record.adrift]


def left_adrift(names: Sequence[str], hint: str) -> RefusalError:
    return RefusalError("crew_adrift", f"A vessel that nobody flies is falling, with {_listed(names)} aboard.", hint)


def warnings_of_crew_left(ask: Ask, record: MissionRecord) -> list[str]:
    """At its end: those who set out, and are still aboard a vessel other than the one that it flies."""
    left = {each.name for each in record.crew}.difference(record.dead, _roll_call(ask, record).aboard)
    warnings = []
    for vessel in _fleet(ask) if left else ():
        if names := [name for name in vessel.crew if name in left]:
            place = f"{'on' if vessel.situation in GROUNDED else 'above'} {vessel.body}"
            warnings.append(f"It has left {_listed(names)} aboard {vessel.name}, {place}.")
    return warnings[:MOST_NAMED]


def warnings_of_crew_outside(ask: Ask, record: MissionRecord) -> list[str]:
    """Once it is cancelled, nothing brings them back aboard."""
    crew = {each.name for each in record.crew}
    names = [each.kerbal for each in ask(ListKerbalsOutside()).outside if each.kerbal in crew] if crew else []
    return [f"It has left {_listed(names)} outside. Start a mission with the step board."] if names else []


def with_deaths(error: RefusalError, dead: Sequence[str]) -> RefusalError:
    """Guidance names those who died while it flew."""
    untold = [name for name in dead[:MOST_NAMED] if name not in error.message]
    return RefusalError(error.code, f"{error.message} {_listed(untold)} died.", error.hint) if untold else error


def _roll_call(ask: Ask, record: MissionRecord) -> CrewCallReply:
    if not record.crew:
        return CrewCallReply(aboard=(), dead=(), falling=())
    return ask(CallCrew(kerbals=[each.name for each in record.crew]))


def _fleet(ask: Ask) -> Iterator[VesselRow]:
    offset: int | None = 0
    while offset is not None:
        page = ask(ListVessels(include_debris=True, offset=offset))
        yield from page.vessels
        offset = page.next_offset


def _listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
