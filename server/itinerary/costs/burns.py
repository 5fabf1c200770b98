"""Burns in orbit."""

import math

from server.astro.arcs import TransferArc
from server.astro.bodies import Body
from server.astro.kepler import apsis_speed
from server.astro.long_burns import robbins_loss, split_capture
from server.itinerary.costs.usual import ORBITER_ACCELERATION, usual_vehicle
from server.itinerary.vehicle import Vehicle

# m/s of trims on a transfer, which take out the error of its first burn.
CORRECTIONS = 10.0

# The share of a burn for another planet or moon that they take besides.
ESCAPE_ERROR = 0.01

# m/s more for each other sphere that it passes through, since a pass magnifies the errors.
CORRECTIONS_OF_A_PASS = 20.0

# m/s to enter and leave a phasing orbit, and for the hops that close the last kilometres.
PHASING_AND_CLOSING = 15.0

# The share of a split burn that it takes to mend its error, which is larger than a short one's.
SPLIT_ERROR = 0.015


def finite_burn(body: Body, radius: float, impulse: float, vehicle: Vehicle | None) -> float:
    """An impulse at that radius, and Robbins's loss for spreading it over an arc: Δv · (ω t)² / 24."""
    vehicle = vehicle or usual_vehicle(ORBITER_ACCELERATION)
    return impulse * (1 + robbins_loss(math.sqrt(body.mu / radius**3) * vehicle.burn_time(impulse)))


def departure(arc: TransferArc, vehicle: Vehicle | None) -> float:
    split = arc.split_departure(vehicle.acceleration_after) if vehicle else None
    if split is None:
        return finite_burn(arc.origin, arc.parking, arc.departure_delta_v, vehicle)
    return split.delta_v * (1 + SPLIT_ERROR)


def capture(arc: TransferArc, vehicle: Vehicle | None) -> float:
    body, radius = arc.arrival.body, arc.arrival.periapsis
    speeds = arc.periapsis_speed, arc.periapsis_speed - arc.capture_delta_v
    # A capture that gains speed, at the top of a climb from another orbit, is never a long one.
    is_braking = speeds[1] > 0.99 * math.sqrt(body.mu / radius)
    split = split_capture(body, radius, speeds, vehicle.acceleration_after) if vehicle and is_braking else None
    if split is None:
        return finite_burn(body, radius, arc.capture_delta_v, vehicle)
    return split.delta_v * (1 + SPLIT_ERROR)


def corrections(arc: TransferArc) -> float:
    of_escape = ESCAPE_ERROR * arc.departure_delta_v if arc.leaving else 0
    return arc.midcourse_delta_v + CORRECTIONS + of_escape + CORRECTIONS_OF_A_PASS * len(arc.passes)


def orbit_change(body: Body, radius: float, periapsis: float, apoapsis: float, turn: float) -> float:
    """From a circle, by the cheaper order of two burns. The plane is turned where the vessel is slowest."""
    circular = math.sqrt(body.mu / radius)

    def by_way_of(first: float, second: float) -> float:
        leaving = apsis_speed(body.mu, radius, first) - circular
        arriving = apsis_speed(body.mu, first, second) - apsis_speed(body.mu, first, radius)
        return abs(leaving) + abs(arriving)

    slowest = min(circular, apsis_speed(body.mu, apoapsis, periapsis))
    turning = 2 * slowest * abs(math.sin(turn / 2))
    return min(by_way_of(periapsis, apoapsis), by_way_of(apoapsis, periapsis)) + turning
