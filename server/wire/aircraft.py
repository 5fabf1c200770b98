"""What is known of an aircraft: before it flies, and from guidance as it does."""

from collections.abc import Sequence

from server.wire.fields import Vector, optional
from server.wire.record import Record


class WingedClimb(Record):
    """A plane's way from the runway to a low orbit, due east."""

    jet_fuel: float  # Tonnes that its jets burn, to leave it at that speed and that altitude.
    jet_speed: float
    jet_altitude: float
    delta_v: float | None  # That its rockets then need, in vacuum. None if they cannot keep it climbing.
    delta_v_aboard: float  # That they then have.


class AircraftFigures(Record):
    """At sea level and with the fuel that it has, unless a name says otherwise. None for what it cannot do."""

    stall_speed: float | None
    approach_speed: float | None
    take_off_speed: float | None
    take_off_run: float | None
    landing_run: float | None
    center_of_lift: Vector
    lift_behind_mass: float  # Metres. Below 0 it must be steered all the time.
    lift_behind_mass_empty: float
    glide_ratio: float | None
    cruise_altitude: float | None  # At which it has that speed and that range.
    cruise_speed: float | None
    range: float  # Metres.
    ceiling: float | None
    to_orbit: WingedClimb | None = None  # Of one with rockets.


class CruiseRow(Record):
    """Level flight at one height."""

    altitude: float
    slowest: float
    cruise: float
    fastest: float
    mileage: float  # Metres for a tonne of fuel at its cruise, and then at its fastest.
    mileage_at_fastest: float


class Defect(Record):
    """Why an aircraft cannot take off, or cannot land."""

    code: str
    message: str
    stops_landing: bool = False


class FlightManual(Record):
    """What a mission's check needs of an aircraft, on the home planet."""

    fuel: float  # Tonnes that its engines can reach, of those resources.
    fuels: Sequence[str]
    has_jets: bool
    cruise: Sequence[CruiseRow]  # From sea level up to its ceiling.
    defects: Sequence[Defect]
    climb: WingedClimb | None = None  # None for one with no rockets, and for a shuttle.


class AirTargets(Record):
    altitude: float | None = optional("To fly at.", minimum=0, sane_range=(0, 1_000_000))
    speed: float | None = optional(minimum=1, sane_range=(1, 10_000))


class AircraftStatus(Record):
    stall_speed: float | None  # Here and now, by the lift that has been measured.
    target_altitude: float | None = None
    target_heading: float | None = None
    target_speed: float | None = None
    distance_to_go: float | None = None
    limited_by: str | None = None  # The guard that is overruling a target, such as terrain or stall.
