"""CommNet: a vessel's signal, the fleet's links, and the links that there will be."""

from collections.abc import Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Vector, optional
from server.wire.record import Record

# Partial is a probe's SAS, staging and full throttle; a crew with no pilot loses only its nodes.
ControlState = Literal["full", "partial", "none"]


class SignalFigures(Record):
    strength: float  # 0 to 1, and 1 wherever CommNet is off.
    control: ControlState


class CommFigures(Record):
    station_power: float
    range_modifier: float
    occlusion_vacuum: float
    occlusion_atmosphere: float
    extra_stations: bool
    signal_required: bool


class StationRow(Record):
    name: str
    latitude: float
    longitude: float


class LinkRow(Record):
    vessel_id: str
    name: str
    strength: float
    range: float  # Metres from a ground station, with the antennas that work now.
    relays: bool = False
    via: Sequence[str] = ()  # The ids of the relays on its way home, the nearest first.
    station: str | None = None


class LinksReply(Reply):
    rules: CommFigures | None  # None where CommNet is off, and then there are no rows.
    stations: Sequence[StationRow]
    links: Sequence[LinkRow]
    next_offset: int | None


class ListLinks(Command[LinksReply]):
    declaration = Declaration("ksp_flight_vessels", "reads", "links")
    offset: int | None = optional(minimum=0, sane_range=(0, 32_767))


class LinkPoint(Record):
    body: str
    position: Vector
    ut: float


class LinkForecastReply(Reply):
    strengths: Sequence[float]  # At each point.
    range: float  # Metres from a ground station.


class ForecastLinks(Command[LinkForecastReply]):
    """For a vessel that need not exist yet, with all its antennas out. It is not a tool."""

    declaration = Declaration("ksp_link_forecast", "reads")
    antennas: Sequence[str] = optional("A part's name for each.", default=())
    points: Sequence[LinkPoint] = ()


class ContactReply(Reply):
    is_needed: bool  # It cannot be steered without a link.
    next_ut: float | None  # When it can next be steered; None if not within two days.
    turn_by_ut: float | None  # The end of its last chance to turn before `ut`.


class ReadContact(Command[ContactReply]):
    """Of the active vessel, if it coasts. It is not a tool."""

    declaration = Declaration("ksp_flight_contact", "reads")
    ut: float | None = None
