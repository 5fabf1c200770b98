"""The steps `take_off` and `fly`."""

from collections.abc import Sequence

from server.itinerary.steps import Descending, Fly, Hop, Orbit, Step, TakeOff
from server.mission.evidence import Evidence, figure
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire.guidance import FlyCourse, FlyTakeOff


class Airborne(Evidence):
    body: str
    latitude: float
    longitude: float
    altitude: float
    surface_speed: float


@fly_step.register
def _take_off(step: TakeOff, pilot: Pilot, later: Sequence[Step]) -> Airborne:
    pilot.guide(FlyTakeOff())
    return _fly_on(pilot, later)


@fly_step.register
def _fly(step: Fly, pilot: Pilot, later: Sequence[Step]) -> Airborne:
    goal = FlyCourse(
        latitude=step.latitude,
        longitude=step.longitude,
        altitude=step.altitude,
        speed=step.speed,
        heading=step.heading,
    )
    if step.seconds is not None:
        # A step that is resumed has flown some of them.
        goal = goal.replace(seconds=max(0, pilot.began().ut + step.seconds - pilot.look().ut))
    pilot.guide(goal)
    return _fly_on(pilot, later, step.speed)


def _fly_on(pilot: Pilot, later: Sequence[Step], speed: float | None = None) -> Airborne:
    """Unless the next step flies it, guidance holds it straight and level until one does."""
    state = pilot.state()
    if not (later and isinstance(later[0], Fly | Descending | Orbit | Hop)):
        pilot.act(FlyCourse(speed=speed, auto_warp=False))
    return Airborne(
        body=state.body,
        latitude=figure(state.latitude, 4),
        longitude=figure(state.longitude, 4),
        altitude=figure(state.altitude, 0),
        surface_speed=figure(state.surface_speed, 1),
    )
