"""What the page takes from the journal: the model's calls, the latest missions, and the log of the latest flight."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from server.bridge.errors import BridgeError
from server.dashboard.flight_log import log_of
from server.dashboard.replies import FlightLog, JournalPanels, MissionStory
from server.dashboard.story import as_past, story_of, told_from_journal
from server.journal.journal import Journal
from server.journal.missions import IS_FLYING, OF_MISSION
from server.journal.rows import FlightRow, MissionRow
from server.journal.transaction import Transaction
from server.mission.record import MissionRecord

CALLS_SHOWN = 20
EARLIER_MISSIONS_SHOWN = 3
LOG_ENTRIES_SHOWN = 30


@dataclass(frozen=True)
class Sighting:
    """What was last seen of the game."""

    campaign: str
    run_id: str
    leased: MissionRecord | None = None
    has_lapsed: bool = False
    names: Mapping[str, str] = field(default_factory=dict)  # Of vessels, by their ids.


def journal_panels(journal: Journal, game: Sighting | None) -> JournalPanels:
    """A mission that is open is shown though the journal lacks it, or cannot be read."""
    try:
        calls = journal.last_calls(CALLS_SHOWN)
        with journal.store.transaction() as tables:
            stories = _stories(tables, game)
            panels = JournalPanels(calls=calls, log=_latest_log(tables, game) if game else None)
    except BridgeError as error:
        stories = [story_of(game.leased, game.names)] if game and game.leased else []
        panels = JournalPanels(calls=[], journal_problem=error.message)
    if not stories:
        return panels
    latest = stories[0].replace(is_unattended=bool(game and game.leased and game.has_lapsed))
    return panels.replace(mission=latest, earlier_missions=stories[1 : 1 + EARLIER_MISSIONS_SHOWN])


def _stories(tables: Transaction, game: Sighting | None) -> list[MissionStory]:
    """The one that flies comes first, and then the latest."""
    rows = _latest_missions(tables, game)
    if game is None or game.leased is None:
        return [_story(tables, row, game) for row in rows]
    key = game.leased.campaign, game.leased.mission_id
    own = tables.first(MissionRow, f"SELECT * FROM missions WHERE {OF_MISSION}", *key)
    flying = told_from_journal(tables, own, game.leased, game.names) if own else story_of(game.leased, game.names)
    return [flying, *(_story(tables, row, game) for row in rows if (row.campaign, row.mission_id) != key)]


def _latest_missions(tables: Transaction, game: Sighting | None) -> list[MissionRow]:
    """Of the open save. A simulator that starts again has a new world, so there the earlier ones' count too."""
    order = f"ORDER BY {IS_FLYING} AND run_id = ? DESC, rowid DESC LIMIT {1 + EARLIER_MISSIONS_SHOWN}"
    if game is None:
        return tables.read(MissionRow, f"SELECT * FROM missions {order}", "")
    backend, _, save = game.campaign.partition("/")
    if backend == "simulator" or not save:
        sql = f"SELECT * FROM missions WHERE campaign LIKE ? {order}"
        return tables.read(MissionRow, sql, f"{backend}/%", game.run_id)
    return tables.read(MissionRow, f"SELECT * FROM missions WHERE campaign = ? {order}", game.campaign, game.run_id)


def _story(tables: Transaction, row: MissionRow, game: Sighting | None) -> MissionStory:
    if game and row.run_id == game.run_id:
        return told_from_journal(tables, row, None, game.names)
    return as_past(told_from_journal(tables, row, None, {}))


def latest_flight(tables: Transaction, run_id: str) -> FlightRow | None:
    """The one that the black box is recording, else the last that this run of the game began."""
    recording = "SELECT flight FROM runs WHERE run_id = ?"
    begun = "SELECT max(flight) FROM flights WHERE run_id = ?"
    sql = f"SELECT * FROM flights WHERE flight = coalesce(({recording}), ({begun}))"
    return tables.first(FlightRow, sql, run_id, run_id)


def _latest_log(tables: Transaction, game: Sighting) -> FlightLog | None:
    flight = latest_flight(tables, game.run_id)
    if flight is None:
        return None
    entries = log_of(tables, flight, game.campaign, LOG_ENTRIES_SHOWN)
    return FlightLog(flight=flight.flight, start_ut=flight.start_ut, entries=entries)
