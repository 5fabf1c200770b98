"""What each leg asks of the engines that fly it, besides Δv."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum

from server.astro.air import air_of
from server.astro.bodies import Body
from server.itinerary.costs import hop
from server.itinerary.costs.model import price
from server.itinerary.costs.usual import usual_vehicle
from server.itinerary.legs import Ascent, Capture, Corrections, Departure, Descent, Hop, Leg

# m/s² that a burn in space may be made at, and the least for an electric engine.
GENTLE_ACCELERATION = 1.0
ACCELERATIONS = (GENTLE_ACCELERATION, 1.4, 2.0, 2.8, 4.0, 5.5, 7.5)
ELECTRIC_ACCELERATION = 0.4

# The share of a burn, and the m/s besides, that a weak engine may waste.
MOST_WASTED = 0.05
SLIGHT_WASTE = 10.0
MOST_WASTED_BY_ELECTRIC = 0.6

# Seconds that a player will sit through for one burn.
LONGEST_BURN = 1_500.0

AIRLESS_ASCENT_TWR = 1.8

# Of a hop; and times the acceleration that its speed would take with no air.
HOP_TWR = 1.5
HOP_DRAG_ALLOWANCE = 1.2

# Guidance wants 2.5, and a lander that has saved its margin arrives heavier than planned. The stage under it needs
# less. In strong gravity, so many m/s² more than the weight are enough.
LANDING_TWR, LANDING_EXCESS = 2.7, 8.5
CARRIER_TWR, CARRIER_EXCESS = 2.0, 5.0

# Under parachutes that do the braking.
SOFTENING_TWR = 1.2

# The share of a landing's Δv, with its margin, that the stage under the legs may be counted on for.
CARRIED_SHARE = 0.55


class Parting(IntEnum):
    """What may be dropped at a point of the flight."""

    NOTHING = 0
    BOOSTERS = 1
    ANYTHING = 2


@dataclass(frozen=True)
class Segment:
    """A part of a leg over which the demands on an engine are about the same."""

    share: float = 1.0
    least_acceleration: float = GENTLE_ACCELERATION  # m/s², at its start.
    first_pressure: float = 0.0  # Atmospheres.
    mean_pressure: float = 0.0
    in_air: bool = False  # It climbs through air, so the craft must be slim and steered by gimbals.
    lifts_off: bool = False  # Into air. The drag of the whole climb is reckoned here.
    touches_down: bool = False
    ends_in_aeroshell: bool = False  # The lander then enters between two shields, and this stage is left.
    suits_electric: bool = False
    needs_throttle: bool = False  # It begins a flight, and must end at a given speed.
    is_divisible: bool = True
    ends_with: Parting = Parting.ANYTHING


# A climb through air, with its TWR for the acceleration, and its pressures as shares of that on the ground. At Kerbin
# the third ends near 20 km, below which a stack that parts would flip. The fourth ends near 45 km.
CLIMB = (
    Segment(0.14, 1.35, 1.0, 0.85, in_air=True, lifts_off=True, is_divisible=False, ends_with=Parting.BOOSTERS),
    Segment(0.12, 1.3, 0.6, 0.38, in_air=True, is_divisible=False, ends_with=Parting.BOOSTERS),
    Segment(0.12, 1.25, 0.2, 0.09, in_air=True, is_divisible=False),
    Segment(0.27, 1.1, 0.03, 0.01, in_air=True),
    Segment(0.35, 0.7),
)

# The same through air like Eve's, where it rises slowly and steeply for twice as long.
_DEEP = Segment(in_air=True, is_divisible=False, ends_with=Parting.BOOSTERS)
DEEP_CLIMB = (
    replace(_DEEP, share=0.08, least_acceleration=1.3, first_pressure=1.0, mean_pressure=0.92, lifts_off=True),
    replace(_DEEP, share=0.07, least_acceleration=1.25, first_pressure=0.8, mean_pressure=0.68),
    replace(_DEEP, share=0.07, least_acceleration=1.25, first_pressure=0.57, mean_pressure=0.47),
    replace(_DEEP, share=0.07, least_acceleration=1.2, first_pressure=0.38, mean_pressure=0.3),
    replace(_DEEP, share=0.08, least_acceleration=1.15, first_pressure=0.23, mean_pressure=0.17),
    Segment(0.08, 1.1, 0.12, 0.08, in_air=True, is_divisible=False),
    Segment(0.2, 1.05, 0.05, 0.02, in_air=True),
    Segment(0.35, 0.9),
)

# Atmospheres under which a climb needs no slim shape, and over which it is a deep one.
THIN_AIR = 0.2
DEEP_AIR = 1.5

# m/s: between that of a low orbit at Kerbin and at Eve.
FASTEST_BARE_ENTRY = 2_700.0

# Seconds of its weight that a lander under parachutes has for touching down, and the most that this is of its landing.
SHIELDED_HOVER = 7.0
SHIELDED_SHARE = 0.3

# m/s² of the stage that aims it.
TUG_ACCELERATION = 3.0


def needs_aeroshell(body: Body) -> bool:
    """A lander's engines and legs would not live through an entry from its low orbit."""
    return body.air_depth > 0 and math.sqrt(body.mu / body.low_orbit) > FASTEST_BARE_ENTRY


def of_ascent(leg: Ascent) -> tuple[Segment, ...]:
    body = leg.body
    pressure = _pressure(body, leg.altitude)
    if pressure < THIN_AIR:
        return (Segment(1, _acceleration(body, AIRLESS_ASCENT_TWR, LANDING_EXCESS), pressure, pressure / 2),)
    return tuple(
        replace(
            each,
            least_acceleration=each.least_acceleration * body.surface_gravity,
            first_pressure=each.first_pressure * pressure,
            mean_pressure=each.mean_pressure * pressure,
        )
        for each in (DEEP_CLIMB if pressure > DEEP_AIR else CLIMB)
    )


def of_hop(leg: Hop) -> tuple[Segment, ...]:
    """One stage flies it all, since a stack that parts so low in the air would flip."""
    pressure = _pressure(leg.body, leg.altitude)
    least = HOP_TWR * leg.body.surface_gravity + HOP_DRAG_ALLOWANCE * hop.least_acceleration(leg)
    mean = (pressure + _pressure(leg.body, (leg.radius - leg.body.radius) / 4)) / 2
    climb = Segment(1, least, pressure, mean, in_air=True, lifts_off=True, is_divisible=False)
    return (replace(climb, needs_throttle=leg.speed > 0),)


def of_landing(leg: Descent, delta_v: float, is_shielded: bool) -> tuple[Segment, ...]:
    """`delta_v` is all that it is allowed."""
    body = leg.body
    pressure = _pressure(body, leg.altitude)
    final = Segment(1, _acceleration(body, LANDING_TWR, LANDING_EXCESS), touches_down=True, is_divisible=False)
    if body.air_depth:
        least = final.least_acceleration if pressure < THIN_AIR else SOFTENING_TWR * body.surface_gravity
        final = replace(final, least_acceleration=least, first_pressure=pressure, mean_pressure=pressure)
        if not is_shielded:
            return (final,)
        # Its own engines are behind a shield until the parachutes are open, so a tug must aim it.
        own = min(SHIELDED_SHARE, SHIELDED_HOVER * body.surface_gravity / delta_v)
        return Segment(1 - own, TUG_ACCELERATION, is_divisible=False, ends_in_aeroshell=True), replace(final, share=own)
    carried = Segment(CARRIED_SHARE, _acceleration(body, CARRIER_TWR, CARRIER_EXCESS))
    return carried, replace(final, share=1 - CARRIED_SHARE)


def of_burn(leg: Leg) -> tuple[Segment, ...]:
    """The weakest engine at which the cost model finds little waste."""

    def price_at(acceleration: float) -> float:
        return price(leg, usual_vehicle(acceleration)).delta_v

    brisk = price_at(2 * ACCELERATIONS[-1])
    timely = (each for each in ACCELERATIONS if each >= brisk / LONGEST_BURN)
    enough = (each for each in timely if price_at(each) <= brisk * (1 + MOST_WASTED) + SLIGHT_WASTE)
    is_split = isinstance(leg, Departure | Corrections | Capture)  # Other burns are flown whole.
    suits_electric = (
        is_split and price_at(ELECTRIC_ACCELERATION) <= brisk * (1 + MOST_WASTED_BY_ELECTRIC) + SLIGHT_WASTE
    )
    return (Segment(least_acceleration=next(enough, ACCELERATIONS[-1]), suits_electric=suits_electric),)


def _pressure(body: Body, altitude: float | None) -> float:
    """On that ground; where it is not known, at sea level."""
    return air_of(body).at(altitude or 0).atmospheres if body.air_depth else 0.0


def _acceleration(body: Body, twr: float, excess: float) -> float:
    return max(GENTLE_ACCELERATION, min(twr * body.surface_gravity, body.surface_gravity + excess))
