"""The places that the active vessel has passed over, and those that lie under its course."""

import math
from itertools import takewhile

from server.astro.numeric import spread
from server.bridge.errors import BridgeError
from server.dashboard.history import Sighting, latest_flight
from server.dashboard.replies import GroundTrack
from server.journal.flight_data import SampleRow
from server.journal.journal import Journal
from server.view.trajectory import Trajectory
from server.wire.fields import Vector
from server.wire.flight import FlightSection

# The black box takes a sample for each second of play, so this is the last quarter of an hour.
SAMPLES_BEHIND = 900

POINTS_AHEAD = 120
DECIMALS = 4


def ground_track(journal: Journal, game: Sighting, flight: FlightSection, course: Trajectory) -> GroundTrack:
    past = _past(journal, game, flight)
    return GroundTrack(
        vessel_id=flight.vessel_id, body=flight.body, campaign=game.campaign, past=past, ahead=_ahead(course)
    )


def _past(journal: Journal, game: Sighting, flight: FlightSection) -> list[Vector]:
    """Since it came to this body. The page has other ways to say that the journal cannot be read."""
    try:
        with journal.store.transaction() as tables:
            recorded = latest_flight(tables, game.run_id)
            if recorded is None or recorded.vessel_id != flight.vessel_id:
                return []
            sql = "SELECT sample FROM samples WHERE flight = ? AND ut <= ? ORDER BY ut DESC LIMIT ?"
            rows = tables.read(SampleRow, sql, recorded.flight, flight.ut, SAMPLES_BEHIND)
    except BridgeError:
        return []
    here = list(takewhile(lambda sample: sample.body == flight.body, (row.sample for row in rows)))
    return [(each.ut, each.latitude, each.longitude) for each in reversed(here)]


def _ahead(course: Trajectory) -> list[Vector]:
    """Through any nodes, for one revolution of the orbit or of the body, whichever is shorter."""
    now = course.now
    body = now.body
    legs = list(takewhile(lambda leg: leg.patch.body is body, course.legs))
    if not legs:
        return []
    end = min(legs[-1].patch.end_ut, now.ut + now.orbit.period, now.ut + body.rotation_period)
    points = []
    for ut in spread(now.ut, end, POINTS_AHEAD) if math.isfinite(end) else ():
        patch = next((leg.patch for leg in legs if ut <= leg.patch.end_ut), legs[-1].patch)
        up = patch.orbit.at(ut)[0].unit
        meridian = body.up_at(0, 0, ut)
        latitude = math.degrees(math.atan2(up.z, math.hypot(up.x, up.y)))
        longitude = math.degrees(math.atan2(meridian.cross(up).z, meridian.dot(up)))
        points.append((ut, round(latitude, DECIMALS), round(longitude, DECIMALS)))
    return points
