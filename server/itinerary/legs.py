"""The kinds of leg that a vessel flies. Each says where it goes; `costs.model.price` says what that takes.

Distances are radii in metres, and angles are in radians.
"""

import math
from dataclasses import dataclass
from typing import Literal

from server.astro.aiming import Arrival
from server.astro.arcs import TransferArc, estimate_arcs
from server.astro.bodies import Body
from server.astro.vector import NORTH, Vec
from server.wire.entry import AerocaptureReply

# How near to a place it is to come down: within some kilometres, or as near as it can.
Aim = Literal["anywhere", "area", "spot"]


@dataclass(frozen=True)
class Ascent:
    """From the ground to a circle. Above the body's low orbit, follow it with an `OrbitChange`."""

    body: Body
    radius: float
    inclination: float = 0.0
    altitude: float | None = None  # Of the ground. None for that which is usual there.


@dataclass(frozen=True)
class Hop:
    """From the ground up a straight path, to pass that radius at that speed."""

    body: Body
    radius: float
    speed: float
    pitch: float
    altitude: float | None = None  # Of the ground. None for that which is usual there.


@dataclass(frozen=True)
class OrbitChange:
    """From a circle to those apsides, in a plane that is `turn` away."""

    body: Body
    radius: float
    periapsis: float
    apoapsis: float
    turn: float = 0.0


@dataclass(frozen=True)
class Departure:
    """The burn that begins a transfer."""

    arc: TransferArc


@dataclass(frozen=True)
class Corrections:
    """All the burns on the way: any turn of the plane, and those that hold a transfer to its aim."""

    arc: TransferArc


@dataclass(frozen=True)
class Capture:
    """The burn that ends a transfer in a circle, or in the ellipse that the next begins from."""

    arc: TransferArc


@dataclass(frozen=True)
class Aerocapture:
    """From a course with that speed at its periapsis, by passes through the air, to a circle."""

    body: Body
    periapsis: float
    speed: float
    radius: float
    inclination: float | None = None
    forecast: AerocaptureReply | None = None  # For the ship that flies it, once Core has been asked.


@dataclass(frozen=True)
class Descent:
    """From a circle to rest on the ground, on engines and whatever air there is."""

    body: Body
    radius: float
    altitude: float | None = None  # Of the ground. None for that which is usual there.
    aim: Aim = "anywhere"


@dataclass(frozen=True)
class Entry:
    """A capsule's fall behind its heat shield, from a circle or from the end of a transfer that dips into the air."""

    body: Body
    radius: float | None = None  # Of the circle; None after a transfer.
    speed: float = 0.0  # At the top of the air, after a transfer.
    aim: Aim = "anywhere"


@dataclass(frozen=True)
class Rendezvous:
    """From a circle to rest beside a vessel in another, whose plane is `turn` away."""

    body: Body
    radius: float
    target_radius: float
    turn: float = 0.0


@dataclass(frozen=True)
class Docking:
    """From rest beside a vessel onto its port, on RCS."""

    body: Body


@dataclass(frozen=True)
class Maneuver:
    """Nodes that a planner has already worked out as impulses, starting at that radius."""

    body: Body
    radius: float
    delta_v: float


@dataclass(frozen=True)
class WingedAscent(Maneuver):
    """A spaceplane's climb to a circle of that radius. Core has forecast the Δv of its rockets, with its losses."""


Transferring = Departure | Corrections | Capture | Aerocapture
Leg = Ascent | Hop | OrbitChange | Transferring | Descent | Entry | Rendezvous | Docking | Maneuver


def journey(
    origin: Body, parking: float, arrival: Arrival, earliest: float, plane: Vec | None = NORTH
) -> tuple[list[Leg], float]:
    """The legs from a circle to the arrival, each transfer at its next window, and the time at which they end."""
    arcs = estimate_arcs(origin, parking, arrival, earliest, plane)
    return [leg for arc in arcs for leg in legs_of(arc)], arcs[-1].arrival_ut


def legs_of(arc: TransferArc) -> list[Leg]:
    return [Departure(arc), Corrections(arc), *_ending_of(arc)]


def _ending_of(arc: TransferArc) -> list[Leg]:
    if arc.arrival.is_flyby:
        return []
    if (stop := arc.arrival).is_by_air:
        return [Aerocapture(stop.body, stop.periapsis, arc.periapsis_speed, stop.periapsis, stop.inclination)]
    return [_entry_after(arc) if arc.arrival.is_entry else Capture(arc)]


def _entry_after(arc: TransferArc) -> Entry:
    body = arc.arrival.body
    top = body.radius + body.air_depth
    gained = 2 * body.mu * (1 / arc.arrival.periapsis - 1 / top)  # In the square of the speed, by vis-viva.
    return Entry(body, speed=math.sqrt(max(0.0, arc.periapsis_speed**2 - gained)))


def turn_to_reach(latitude: float, inclination: float) -> float:
    """The least turn of its plane that takes an orbit over that latitude."""
    return max(0, abs(latitude) - math.asin(math.sin(inclination)))
