"""Burns in orbit."""

import math

from server.astro.arcs import TransferArc
from server.astro.bodies import Body
from server.astro.kepler import apsis_speed
from server.itinerary.costs.usual import ORBITER_ACCELERATION, usual_vehicle
from server.itinerary.vehicle import Vehicle

# m/s of trims on a transfer, which take out the error of its first burn.
CORRECTIONS = 10.0

# m/s more for each planet that it passes on the way to or from a moon, since a pass magnifies the errors.
CORRECTIONS_OF_A_PASS = 20.0

# m/s to enter and leave a phasing orbit, and for the hops that close the last kilometres.
PHASING_AND_CLOSING = 15.0

# Past this share of a burn, Robbins's estimate of its loss no longer holds.
LARGEST_LOSS = 0.5


def finite_burn(body: Body, radius: float, impulse: float, vehicle: Vehicle | None) -> float:
    """An impulse at that radius, and Robbins's loss for spreading it over an arc: Δv · (ω t)² / 24."""
    vehicle = vehicle or usual_vehicle(ORBITER_ACCELERATION)
    arc = math.sqrt(body.mu / radius**3) * vehicle.burn_time(impulse)
    return impulse * (1 + min(LARGEST_LOSS, arc**2 / 24))


def corrections(arc: TransferArc) -> float:
    return arc.midcourse_delta_v + CORRECTIONS + CORRECTIONS_OF_A_PASS * len(arc.passes)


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
