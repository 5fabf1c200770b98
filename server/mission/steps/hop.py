"""`hop`: a steep arc from the ground."""

from collections.abc import Sequence

from server.itinerary.steps import Hop, Step
from server.itinerary.targets import hop_altitude
from server.mission.evidence import Evidence, figure
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire.guidance import FlyHop


class Aloft(Evidence):
    body: str
    altitude: float
    surface_speed: float


@fly_step.register
def _hop(step: Hop, pilot: Pilot, later: Sequence[Step]) -> Aloft:
    altitude = hop_altitude(step, pilot.vessel().state.body)
    pilot.guide(FlyHop(altitude=altitude, speed=step.speed, pitch=step.pitch, heading=step.heading))
    state = pilot.state()
    return Aloft(body=state.body, altitude=figure(state.altitude, 0), surface_speed=figure(state.surface_speed, 1))
