"""The forecast of a drive, for a vessel or a craft as it will be by then."""

from collections.abc import Sequence

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import required
from server.wire.manifest import PartsSource
from server.wire.navigation import Coordinates


class DriveForecastReply(Reply):
    is_searching: bool = False  # The ground is read a slice at a time: ask again until this is false.
    distance: float | None = None  # Of the route, in metres. None where the start was not given.
    warnings: Sequence[str] = ()


class ForecastDrive(PartsSource, Command[DriveForecastReply]):
    """Refused as the drive itself would be."""

    declaration = Declaration("ksp_drive_forecast", "reads")
    search_id: str = required("The caller's own, and the same for each slice.", maximum=100)
    body: str
    part_ids: Sequence[str] = required("Those of the source that are left by then.", minimum=1)
    mass: float = required(minimum=1e-9)
    places: Sequence[Coordinates] = required("Its start, if that is known, and its end.", minimum=1, maximum=2)
