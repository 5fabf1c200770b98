"""The journal's flights, to be replayed."""

import math

from server.bridge.errors import BridgeError
from server.dashboard.flight_log import log_of
from server.dashboard.replies import FlightList, ListedFlight, Replay
from server.journal.flight_data import SampleRow
from server.journal.journal import Journal
from server.journal.rows import FlightRow
from server.journal.transaction import Transaction
from server.wire.fields import Document

FLIGHTS_LISTED = 50

# About two to a pixel of the chart.
MOST_SAMPLES = 2400
MOST_EVENTS = 500

UNSHOWN = ("frame", "dynamic_pressure", "angle_of_attack", "attitude_error", "charge")

_COUNTS = (f"(SELECT count(*) FROM {table} WHERE {table}.flight = flights.flight)" for table in ("samples", "events"))
LISTED = f"SELECT *, {' + '.join(_COUNTS)} AS entry_count FROM flights"


def flights(journal: Journal) -> FlightList:
    """The latest first."""
    with journal.store.transaction() as tables:
        recorded = "EXISTS (SELECT 1 FROM samples WHERE samples.flight = flights.flight)"
        sql = f"{LISTED} WHERE {recorded} ORDER BY flight DESC LIMIT ?"
        return FlightList(flights=tables.read(ListedFlight, sql, FLIGHTS_LISTED))


def replay(journal: Journal, number: int) -> Replay:
    with journal.store.transaction() as tables:
        listed = tables.first(ListedFlight, f"{LISTED} WHERE flight = ?", number)
        row = tables.first(FlightRow, "SELECT * FROM flights WHERE flight = ?", number)
        if listed is None or row is None:
            raise BridgeError("not_found", f"The journal has no flight {number}.", "Choose one from the list.")
        events = log_of(tables, row, listed.campaign, MOST_EVENTS)
        return Replay(flight=listed, samples=_samples(tables, number), events=events)


def _samples(tables: Transaction, number: int) -> list[Document]:
    """A long flight is thinned evenly, and keeps its last sample."""
    (count,) = tables.column("SELECT count(*) FROM samples WHERE flight = ?", number)
    stride = max(1, math.ceil(count / MOST_SAMPLES))
    numbered = "SELECT rowid AS id, row_number() OVER (ORDER BY ut) AS place FROM samples WHERE flight = ?"
    kept = f"SELECT id FROM ({numbered}) WHERE (place - 1) % ? = 0 OR place = ?"
    rows = tables.read(
        SampleRow, f"SELECT sample FROM samples WHERE rowid IN ({kept}) ORDER BY ut", number, stride, count
    )
    return [{name: value for name, value in row.sample.to_json().items() if name not in UNSHOWN} for row in rows]
