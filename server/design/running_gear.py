"""The wheels of a rover, on four arms that stand out from its lowest tank or its hull."""

import math
from collections.abc import Iterator, Sequence

from server.design.building.blueprint import Blueprint, Placed, nearest_hold
from server.design.catalogue import Catalogue
from server.design.fittings import LEG_STRENGTH, LOWEST_HIP, Gear, Stance
from server.design.parts import Part, Ring

WHEELS = 4

# Degrees round the hull at which the arms stand. Each of the first two has a mirror image.
ARM_ANGLES = (45, 225, 135, 315)

# Times the slope that a lander must stand on, that a rover must: it also turns and brakes there.
STEADIER = 1.3

# Metres under its engine, of which its springs may use half.
GROUND_CLEARANCE = 0.4

# The share of its weight with which its motors must push, to take it up the steepest slope that its tyres allow.
LEAST_DRIVE = 0.65

# The most pieces in one arm, since a longer chain would sag.
MOST_PIECES = 6

# The most metres of an arm, or else the hull's width. A hull that needs longer ones is too tall for a rover.
LONGEST_ARM = 1.7


def wheeled_gear(catalogue: Catalogue, mass: float, gravity: float, stance: Stance, tilt: float) -> Gear | None:
    """The lightest that stands on a slope of `STEADIER` times `tilt` radians."""
    if stance.columns or WHEELS % (stance.engines_round or WHEELS):
        return None  # They would be in the arms' way.
    found = [
        gear
        for wheel in catalogue.road_wheels
        if _carries(wheel, mass, gravity)
        for spar in catalogue.spars
        for gear in _shortest(wheel, spar, mass, stance, STEADIER * tilt)
    ]

    def burden(gear: Gear) -> tuple[bool, float]:
        return any(ring.part.is_locked for ring in gear.rings), sum(ring.mass for ring in gear.rings)

    return min(found, key=burden, default=None)


def add_wheels(plan: Blueprint, holders: Sequence[Placed], gear: Gear, level: float) -> None:
    assert gear.arms
    holder, height = nearest_hold(holders, level)
    plan.reserve(ARM_ANGLES, level - gear.legs.part.size[1], level + gear.arms.part.width / 2)
    for angle in ARM_ANGLES[:2]:
        piece = plan.mirrored(holder, "arm", gear.arms.part, angle, height)
        for _ in range(gear.arms.count // WHEELS - 1):
            piece = plan.on_face(piece, "arm", gear.arms.part, "above")
        plan.on_face(piece, "road_wheel", gear.legs.part, "bottom")


def _carries(wheel: Part, mass: float, gravity: float) -> bool:
    assert wheel.road_wheel
    laden = mass + WHEELS * wheel.mass
    is_strong = WHEELS * wheel.road_wheel.drive_force >= LEAST_DRIVE * laden * gravity
    return is_strong and mass <= LEG_STRENGTH * wheel.mass * WHEELS


def _shortest(wheel: Part, spar: Part, mass: float, stance: Stance, tilt: float) -> Iterator[Gear]:
    """The shortest arms of that spar that will do, if any will."""
    figures = wheel.road_wheel
    assert figures
    down = figures.down + spar.width / 2
    hip = min(down - stance.nozzle - GROUND_CLEARANCE, stance.height - LOWEST_HIP)
    height = (mass * (stance.center - hip + down) + WHEELS * wheel.mass * down / 2) / (mass + WHEELS * wheel.mass)
    most = min(MOST_PIECES, int(max(LONGEST_ARM, 2 * stance.radius) / spar.length))
    for pieces in range(1, most + 1) if hip >= LOWEST_HIP else ():
        # A wheel hangs from the middle of the last piece. It tips most easily over its leading wheels.
        ahead = (stance.radius + (pieces - 0.5) * spar.length) * math.sqrt(1 / 2)
        if ahead > figures.radius and math.atan2(ahead, height) >= tilt:
            span = 2 * math.hypot(ahead + wheel.size[0], ahead + figures.radius)
            yield Gear(Ring(wheel, WHEELS), hip, Ring(spar, WHEELS * pieces), span)
            return
