"""The step `drive`."""

from collections.abc import Sequence

from server.itinerary.steps import Drive, Step
from server.mission.evidence import Evidence, figure
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire.guidance import FlyDrive


class Parked(Evidence):
    body: str
    latitude: float
    longitude: float
    miss_distance: float
    driven: int
    tilt: float
    charge_stops: int = 0


@fly_step.register
def _drive(step: Drive, pilot: Pilot, later: Sequence[Step]) -> Parked:
    drive = pilot.guide(FlyDrive(latitude=step.latitude, longitude=step.longitude, speed=step.speed)).drive
    assert drive, "guidance reports every drive"
    state = pilot.state()
    return Parked(
        body=state.body,
        latitude=figure(state.latitude, 4),
        longitude=figure(state.longitude, 4),
        miss_distance=figure(drive.distance_left, 1),
        driven=round(drive.driven),
        tilt=figure(drive.tilt, 1),
        charge_stops=drive.charge_stops,
    )
