"""The probe of CommNet."""

from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight.flight import Flight
from server.doctor.flight.gauge import near
from server.wire.comms import ListLinks

# The game may use a ground station that Core does not count on.
STRENGTH_TOLERANCE = 0.05


def strength(flight: Flight) -> Iterator[Finding]:
    """It tells most far from home, where the strength is well under 1."""
    state = flight.pilot.state()
    rows = flight.pilot.call(ListLinks()).links
    reckoned = next((row.strength for row in rows if row.vessel_id == state.vessel_id), 1.0)
    shown = state.signal.strength if state.signal else 0
    subject = "Signal, and by Core's reckoning"
    yield near("sphere", subject, 100 * shown, 100 * reckoned, 100 * STRENGTH_TOLERANCE, "%").about("signal_strength")
