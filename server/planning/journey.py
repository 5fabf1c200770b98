"""A journey worked out in full, leg by leg, from the vessel's orbit or from the bodies alone."""

import math
from dataclasses import dataclass, replace

from server.astro.aiming import Arrival
from server.astro.arcs import TransferArc, estimate_arcs
from server.astro.bodies import Body, System
from server.astro.conics import State, first_patch, parked
from server.astro.ejection import ejection_turn
from server.astro.refusal import impossible
from server.astro.route import route
from server.astro.vector import Vec
from server.astro.voyages import is_voyage
from server.astro.windows import mean_radius
from server.bridge.errors import BridgeError, LinkError
from server.planning.readings import Vessel, fetch_system, fetch_vessel
from server.wire.command import Ask


@dataclass(frozen=True)
class Outlook:
    """The bodies, and the vessel if one is being flown."""

    system: System
    ut: float
    vessel: Vessel | None

    @staticmethod
    def read(ask: Ask) -> "Outlook":
        system, ut = fetch_system(ask)
        try:
            return Outlook(system, ut, fetch_vessel(ask, system))
        except LinkError:
            raise
        except BridgeError:  # Core's refusal: this scene has no vessel.
            return Outlook(system, ut, None)

    @property
    def here(self) -> Body:
        return self.vessel.state.body if self.vessel else self.system.home

    def parked_at(self, body: Body) -> State | None:
        """The vessel, if it is in a lasting orbit of that body."""
        vessel = self.vessel
        if vessel is None or vessel.is_grounded or vessel.state.body is not body:
            return None
        return vessel.state if first_patch(vessel.state).ending is None else None


@dataclass(frozen=True)
class SolvedLeg:
    leg: TransferArc
    parking: State | None  # None where the leg goes on from the one before.
    burn_place: Vec | None  # The direction of an ejection burn from the origin's centre.


def solve_legs(parking: State, arrival: Arrival, earliest: float) -> list[SolvedLeg]:
    if parking.body is arrival.body:
        raise impossible(f"{arrival.body} is both the origin and the destination.", "Name two different bodies.")
    if is_voyage(parking.body, arrival.body):
        return _solve_voyage(parking, arrival, earliest)
    solved = []
    for stop in route(parking.body, arrival):
        solved.append(_solve_leg(parking, stop, earliest))
        earliest = solved[-1].leg.arrival_ut
        parking = parked(stop.body, stop.periapsis, earliest)
    return solved


def _solve_voyage(parking: State, arrival: Arrival, earliest: float) -> list[SolvedLeg]:
    """Between planets the window is what counts."""
    origin, normal, radius = parking.body, parking.orbit.normal, mean_radius(parking.orbit)
    first, *later = estimate_arcs(origin, radius, arrival, earliest, normal)
    assert first.leaving is not None
    place = first.leaving.across(normal).turned(normal, -ejection_turn(origin, radius, first.leaving.length))
    return [SolvedLeg(first, parking, place), *(SolvedLeg(arc, None, None) for arc in later)]


def _solve_leg(parking: State, stop: Arrival, earliest: float) -> SolvedLeg:
    leg = TransferArc.planned(parking, stop, earliest)
    return SolvedLeg(leg, parking, None if stop.body.parent is parking.body else parking.orbit.at(leg.departure_ut)[0])


def by_sphere(solved: SolvedLeg) -> list[SolvedLeg]:
    """An arc in parts, each from one body to the next. It takes no burn to pass from one part to another."""
    rest, parts = solved, []
    for index, passed in enumerate(solved.leg.passes):
        course = passed.course
        arc, planet, radius = rest.leg, course.body, max(course.position.length, course.body.safe_radius)
        passing = Arrival(planet, min(radius, 0.99 * planet.sphere), apoapsis=math.inf)
        after = sum(each.delta_v for each in solved.leg.passes[index:])
        before = max(0.0, arc.midcourse_delta_v - after)
        first = replace(arc, arrival=passing, time_of_flight=course.ut - arc.departure_ut, capture_delta_v=0)
        parts.append(replace(rest, leg=replace(first, midcourse_delta_v=before)))
        onward = replace(arc, origin=planet, parking=passing.periapsis, departure_delta_v=0, midcourse_delta_v=after)
        rest = SolvedLeg(replace(onward, departure_ut=course.ut, time_of_flight=arc.arrival_ut - course.ut), None, None)
    return [*parts, rest]
