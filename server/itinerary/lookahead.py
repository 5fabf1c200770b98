"""What later steps ask of an earlier one. The itinerary and the flight both look ahead through these."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from server.astro.aiming import Arrival
from server.astro.arcs import TransferArc, estimate_arcs
from server.astro.bodies import Body, System
from server.astro.ends import Parking
from server.astro.long_burns import Thrust
from server.astro.refusal import RefusalError
from server.astro.vector import NORTH, Vec, northmost
from server.astro.voyages import is_voyage
from server.itinerary.costs.model import price
from server.itinerary.legs import Ascent
from server.itinerary.steps import Flyby, Land, Launch, Meeting, Orbit, Return, Step, Switch, Transfer
from server.itinerary.targets import destination

Journey = Transfer | Return | Flyby

# Seconds before a window at which to take off: the ascent, and a few revolutions to choose the burn from.
BEFORE_WINDOW = 7200.0

# m/s that the plane of a departure must save, for a launch from home or an arrival to be turned into it.
WORTH_A_LAUNCH = 40.0
WORTH_AN_ARRIVAL = 15.0

# m/s of a body's own turning past which a climb waits for the time of day that makes most use of it.
FAST_SPIN = 30.0


@dataclass(frozen=True)
class Outbound:
    """A departure for another planet, whose orbit is to lie in a plane that holds its way out."""

    leaving: Vec
    ut: float

    def plane_through(self, direction: Vec) -> Vec:
        """The prograde one."""
        normal = direction.cross(self.leaving).unit
        return normal * math.copysign(1, normal.z) if normal.length else northmost(self.leaving.unit)


def take_off_ut(
    body: Body, now: float, later: Sequence[Step], system: System, thrust: Thrust | None = None
) -> float | None:
    """When to leave the ground for the next journey's window. None where there is nothing worth waiting for.

    `thrust` is the vessel's, from the ground. A weak engine needs time to raise its orbit by kicks.
    """
    is_climbed_for = departure_to_climb_for(body, now, later, system) is not None
    arcs = _arcs_of(later, Parking(body, body.low_orbit, None if is_climbed_for else NORTH), now, system)
    if not arcs:
        return None
    ut = arcs[0].departure_ut - (wait_for_spin(body) if is_climbed_for else 0)
    if thrust:
        ascent = price(Ascent(body, body.low_orbit)).vacuum_delta_v
        split = arcs[0].split_departure(lambda spent: thrust(ascent + spent))
        ut -= split.duration + BEFORE_WINDOW if split else 0
    return ut - BEFORE_WINDOW if ut - now > 2 * BEFORE_WINDOW else None


def wait_for_spin(body: Body) -> float:
    """The longest that a climb into a departure's plane waits for its time of day."""
    day = abs(body.rotation_period)
    return day / 2 if math.tau * body.radius / day > FAST_SPIN else 0


def departure_to_climb_for(body: Body, now: float, later: Sequence[Step], system: System) -> Outbound | None:
    """Away from home the site may be anywhere, so every such departure is climbed for."""
    worth = WORTH_A_LAUNCH if body is system.home else None
    return _outbound(Parking(body, body.low_orbit), worth, now, later, system)


def plane_for_departure(orbit: Parking, heading: Vec, ut: float, later: Sequence[Step], system: System) -> Vec | None:
    """For an approach on that heading, which would otherwise end in that orbit. None where that serves well enough."""
    outbound = _outbound(orbit, WORTH_AN_ARRIVAL, ut, later, system)
    return outbound.plane_through(heading) if outbound else None


def is_voyage_next(body: Body, later: Sequence[Step], system: System) -> bool:
    """Whether the next errand is a journey to another planet, with no orbit asked for in some plane before it."""
    errand = _next_errand(later)
    if not isinstance(errand, Journey):
        return False
    if any(isinstance(step, Orbit) and step.inclination is not None for step in later[: later.index(errand)]):
        return False
    try:
        return is_voyage(body, _end_of(errand, later, system).body)
    except RefusalError:
        return False  # The journey is refused for it, under its own number.


def flyby_of(step: Flyby, later: Sequence[Step], system: System) -> Arrival:
    """With the arrival that it is to be aimed for, if the next errand has one."""
    body = system.named(step.body)
    radius = body.require_target_orbit(body.low_orbit if step.altitude is None else body.radius + step.altitude)
    errand, onward = _next_errand(later), None
    if isinstance(errand, Journey):
        with suppress(RefusalError):  # It is refused for that under its own number.
            onward = flyby_of(errand, (), system) if isinstance(errand, Flyby) else destination(errand, system)
    return Arrival(body, radius, apoapsis=math.inf, onward=onward)


def leaving_plane(orbit: Parking, arrival: Arrival, ut: float) -> Vec:
    """The orbit's normal. Where that is yet to be chosen, one that holds the way out."""
    if orbit.plane is not None:
        return orbit.plane
    leaving = estimate_arcs(orbit.body, orbit.radius, arrival, ut, None)[0].leaving
    return northmost(leaving.unit) if leaving else NORTH


def meeting_to_climb_for(later: Sequence[Step]) -> Meeting | None:
    """The step whose target's plane a take-off is to climb into."""
    step = _next_errand(later)
    return step if isinstance(step, Meeting) else None


def step_to_arrive_for(later: Sequence[Step]) -> Land | Meeting | None:
    """The step that a transfer is to choose its plane for. That is cheap on the way, and dear once in orbit."""
    # After a launch or a switch, the steps are another vessel's.
    step = next((each for each in later if isinstance(each, Land | Meeting | Journey | Launch | Switch)), None)
    return step if isinstance(step, Land | Meeting) else None


def orbit_to_arrive_for(later: Sequence[Step]) -> Orbit | None:
    """The next step, if it is an orbit whose plane is given."""
    step = later[0] if later else None
    return step if isinstance(step, Orbit) and step.lan is not None else None


def _outbound(orbit: Parking, worth: float | None, ut: float, later: Sequence[Step], system: System) -> Outbound | None:
    """The next departure, if its own plane saves that many m/s against that orbit's."""
    if not is_voyage_next(orbit.body, later, system):
        return None
    arcs = _arcs_of(later, replace(orbit, plane=None), ut, system)
    if not arcs or arcs[0].leaving is None:
        return None
    if worth is not None and _total(_arcs_of(later, orbit, ut, system)) < _total(arcs) + worth:
        return None
    return Outbound(arcs[0].leaving, arcs[0].departure_ut)


def _total(arcs: Sequence[TransferArc]) -> float:
    return sum(arc.total_delta_v for arc in arcs)


def _end_of(errand: Journey, later: Sequence[Step], system: System) -> Arrival:
    if isinstance(errand, Flyby):
        return flyby_of(errand, later[later.index(errand) + 1 :], system)
    return destination(errand, system)


def _arcs_of(later: Sequence[Step], orbit: Parking, now: float, system: System) -> Sequence[TransferArc]:
    """Of the next errand, if that is a journey."""
    step = _next_errand(later)
    if not isinstance(step, Journey):
        return []
    try:
        arrival = _end_of(step, later, system)
        return [] if arrival.body is orbit.body else estimate_arcs(orbit.body, orbit.radius, arrival, now, orbit.plane)
    except RefusalError:
        return []  # The journey is refused for it, under its own number.


def _next_errand(later: Sequence[Step]) -> Step | None:
    """The first step that goes anywhere, or that must not be put off."""
    return next((step for step in later if not step.is_preparation), None)
