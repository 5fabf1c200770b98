"""The transfers of a journey, and when each can start, from the bodies alone."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from server.astro.aiming import Arrival, arrival_patch
from server.astro.bodies import Body
from server.astro.conics import State, parked
from server.astro.ejection import ejection_delta_v
from server.astro.ends import Parking, declination, dive_radius
from server.astro.long_burns import Split, Thrust, split_departure
from server.astro.moons import Hop
from server.astro.plan import Plan
from server.astro.refusal import RefusalError
from server.astro.route import route
from server.astro.tours import Tour, next_tour
from server.astro.transfer import transfer
from server.astro.vector import NORTH, Vec
from server.astro.voyages import Landfall, Voyage, is_voyage, next_voyage
from server.astro.windows import Hohmann, mean_radius

# The way between two moons takes a second or two to find, and the designer prices the same journey for several craft.
REMEMBERED_ARCS = 32

# Of a turn through a moon's whole inclination, at its speed: what a transfer to it takes, wherever its nodes lie.
SHARE_OF_TURN = 0.9


@dataclass(frozen=True)
class Pass:
    """A sphere that an arc coasts through."""

    course: State  # Where it is nearest to that body; or, in a planet's sphere, where it meets or leaves the moon.
    delta_v: float = 0.0  # Of the planned burns from there to the next.


@dataclass(frozen=True)
class TransferArc:
    """From a circle of radius `parking` round the origin to the arrival. Its burns are impulses."""

    origin: Body
    parking: float
    arrival: Arrival
    departure_ut: float  # To or from a moon this is the earliest time asked for: a chance comes every revolution.
    time_of_flight: float
    departure_delta_v: float
    capture_delta_v: float
    periapsis_speed: float  # On arrival, before any capture.
    midcourse_delta_v: float = 0.0  # Planned burns on the way.
    leaving: Vec | None = None  # The velocity at the edge of the origin's sphere, where that is known.
    declination: float = 0.0  # Of that velocity, from the plane of the parking orbit.
    arriving: Vec | None = None  # The velocity at the edge of the arrival's sphere, where that is known.
    is_from_ellipse: bool = False  # It goes on from a dive, and `parking` is the radius of its burn.
    passes: Sequence[Pass] = ()

    @staticmethod
    def planned(parking: State, arrival: Arrival, earliest: float) -> "TransferArc":
        """By the planner that flies it. Round a moon, the sphere is too large to be taken as a point."""
        return TransferArc.of_plan(transfer(parking, arrival, earliest), arrival)

    @staticmethod
    def of_plan(plan: Plan, arrival: Arrival) -> "TransferArc":
        parking = plan.before
        out = plan.nodes[0].applied_to(parking).escaped()
        leaving = out.seen_from(parking.body).velocity if out else None
        patch, first = arrival_patch(plan.after, arrival.body), plan.nodes[0]
        assert patch is not None, "a transfer has been checked to arrive"
        inbound = patch.start.velocity.length, patch.start.position.length
        return TransferArc(
            parking.body,
            mean_radius(parking.orbit),
            arrival,
            first.ut,
            patch.orbit.next_periapsis(patch.start.ut) - first.ut,
            first.delta_v,
            arrival.capture_delta_v(*inbound),
            arrival.periapsis_speed(*inbound),
            plan.delta_v - first.delta_v,
            leaving,
            declination(leaving, parking.orbit.normal) if leaving else 0,
            patch.start.velocity,
        )

    @property
    def total_delta_v(self) -> float:
        return self.departure_delta_v + self.midcourse_delta_v + self.capture_delta_v

    @property
    def arrival_ut(self) -> float:
        return self.departure_ut + self.time_of_flight

    def split_departure(self, thrust: Thrust) -> Split | None:
        """None where one burn does about as well."""
        origin, impulse = self.origin, self.departure_delta_v
        before = math.sqrt(origin.mu / self.parking)
        after = before + impulse
        if self.leaving is not None:
            after = math.sqrt(self.leaving.length**2 + 2 * origin.mu * (1 / self.parking - 1 / origin.sphere))
            before = after - impulse if self.is_from_ellipse else before
        elif self.is_from_ellipse or (self.arrival.body is origin and self.arrival.periapsis < self.parking):
            return None  # A burn at the top of an ellipse, and one that lowers an orbit.
        return split_departure(origin, self.parking, (before, after), thrust, impulse, self.declination)


def estimate_arcs(
    origin: Body, parking: float, arrival: Arrival, earliest: float, plane: Vec | None = NORTH
) -> list[TransferArc]:
    """From a circular orbit of that radius to the arrival, each arc at its next window. Corrections are extra.

    `plane` is the orbit's normal, or None where it will be chosen to suit the departure.
    """
    origin.require_orbit_at(parking)
    if tour := next_tour(Parking(origin, parking, plane), arrival, earliest):
        return list(arcs_of(tour.first) if arrival.is_flyby else _arcs_of_tour(tour))
    arrival = replace(arrival, assists=False)
    if is_voyage(origin, arrival.body):
        return list(arcs_of(next_voyage(Parking(origin, parking, plane), arrival, earliest)))
    arcs = []
    for stop in route(origin, arrival):
        arcs.append(_estimate_arc(origin, parking, stop, earliest, plane))
        origin, parking, earliest, plane = stop.body, stop.periapsis, arcs[-1].arrival_ut, NORTH
    return arcs


def arcs_of(voyage: Voyage) -> Iterator[TransferArc]:
    """The crossing, with an arc before it or after it for a dive."""
    parking, crossing, way = voyage.parking, voyage.crossing, voyage.way_out
    arc = arc_to(voyage.landfall, parking, voyage.leaving, voyage.departure_ut)
    if voyage.landfall.stop.body is crossing.destination:
        arc = replace(arc, time_of_flight=crossing.arrival_ut - arc.departure_ut)
    crossed = replace(arc, midcourse_delta_v=crossing.midcourse_delta_v)
    if way is None:
        yield crossed
    elif way.dive_delta_v is None:
        yield replace(crossed, passes=(Pass(way.course, crossing.midcourse_delta_v), *arc.passes))
    else:
        planet, ut, low = crossing.origin, way.crossing_ut, dive_radius(crossing.origin)
        bottom = Arrival(planet, low, apoapsis=math.inf, onward=arc.arrival)
        speed = way.course.on_conic(ut).velocity.length
        falling = replace(arc, arrival=bottom, time_of_flight=ut - arc.departure_ut, arriving=None, passes=())
        yield replace(falling, capture_delta_v=0, periapsis_speed=speed)
        onward = replace(crossed, origin=planet, parking=low, leaving=crossing.leaving, declination=0)
        onward = replace(onward, departure_ut=ut, time_of_flight=arc.arrival_ut - ut)
        yield replace(onward, departure_delta_v=way.dive_delta_v, is_from_ellipse=True)
    yield from hop_arcs(voyage.landfall)


def _arcs_of_tour(tour: Tour) -> Iterator[TransferArc]:
    (first,) = arcs_of(tour.first)
    whole = arc_to(tour.landfall, tour.first.parking, tour.first.leaving, first.departure_ut)
    passes = [each for each in first.passes if each.course.body is first.origin.parent]
    for flyby in tour.flybys:
        entry, planet = flyby.entry, flyby.entry.body.lineage[-2]
        if entry.body is not planet:
            passes.append(Pass(entry.seen_from(planet)))
        passes.append(Pass(entry.on_conic(entry.orbit.periapsis_ut), flyby.delta_v))
    if passes[-1].course.body is passes[-1].course.body.lineage[-2]:
        passes += whole.passes
    burns = first.midcourse_delta_v + sum(each.delta_v for each in tour.flybys)
    yield replace(whole, midcourse_delta_v=burns, passes=passes)
    yield from hop_arcs(tour.landfall)


def arc_to(landfall: Landfall, parking: Parking, leaving: Vec, departure_ut: float) -> TransferArc:
    stop, entry = landfall.stop, landfall.entry
    inbound, planet = (entry.velocity.length, entry.position.length), stop.body.lineage[-2]
    return TransferArc(
        parking.body,
        parking.radius,
        stop,
        departure_ut,
        entry.orbit.next_periapsis(entry.ut) - departure_ut,
        parking.delta_v(leaving),
        stop.capture_delta_v(*inbound),
        stop.periapsis_speed(*inbound),
        leaving=leaving,
        declination=declination(leaving, parking.plane),
        arriving=entry.velocity,
        passes=() if stop.body is planet else (Pass(entry.seen_from(planet)),),
    )


def hop_arcs(landfall: Landfall) -> Iterator[TransferArc]:
    """From the ellipse of a dive, if there is one."""
    if landfall.hop and landfall.stop.onward:
        yield _hop_arc(landfall.hop, landfall.stop.onward)


def _hop_arc(hop: Hop, arrival: Arrival) -> TransferArc:
    before, speed = hop.before, hop.arriving.length
    return TransferArc(
        before.body,
        before.position.length,
        arrival,
        before.ut,
        hop.arrival_ut - before.ut,
        hop.delta_v,
        arrival.capture_delta_v(speed),
        arrival.periapsis_speed(speed, arrival.body.sphere),
        arriving=hop.arriving,
        is_from_ellipse=True,
    )


@lru_cache(maxsize=REMEMBERED_ARCS)
def _estimate_arc(origin: Body, parking: float, stop: Arrival, earliest: float, plane: Vec | None) -> TransferArc:
    if origin.parent and stop.body is not origin and stop.body.parent is origin.parent:
        with suppress(RefusalError):
            return TransferArc.planned(parked(origin, parking, earliest, plane or NORTH), stop, earliest)
    return hohmann_arc(origin, parking, stop, earliest)


def hohmann_of(origin: Body, parking: float, arrival: Arrival) -> Hohmann:
    body = arrival.body
    if body is origin:
        return Hohmann.between(body.mu, parking, arrival.periapsis)
    if body.parent is origin:
        return Hohmann.between(origin.mu, parking, mean_radius(body.orbit))
    end = arrival.periapsis if body is origin.parent else mean_radius(body.orbit)
    return Hohmann.between(origin.orbit.mu, mean_radius(origin.orbit), end)


def hohmann_arc(origin: Body, parking: float, arrival: Arrival, ut: float) -> TransferArc:
    """As if every orbit were a circle. Its `midcourse_delta_v` allows for a moon's plane."""
    hop = hohmann_of(origin, parking, arrival)
    body = arrival.body
    starts_inside = origin in body.lineage
    departure = hop.leaving_speed if starts_inside else ejection_delta_v(origin, parking, hop.leaving_speed)
    if body in origin.lineage:
        is_falling = arrival.periapsis < (parking if body is origin else mean_radius(origin.orbit))
        speed = math.sqrt(body.mu / arrival.periapsis) + (hop.arriving_speed if is_falling else -hop.arriving_speed)
        capture = 0 if arrival.is_entry else hop.arriving_speed
        if arrival.is_by_air:
            capture = arrival.capture_delta_v(speed, arrival.periapsis)
    else:
        speed = arrival.periapsis_speed(hop.arriving_speed, body.sphere)
        capture = arrival.capture_delta_v(hop.arriving_speed)
    # A moon's own plane is met on the way, where the vessel is about as slow as the moon.
    tilt = math.sin(body.orbit.inclination) if body.parent is origin else 0
    turn = SHARE_OF_TURN * tilt * math.sqrt(origin.mu / mean_radius(body.orbit)) if tilt else 0
    return TransferArc(origin, parking, arrival, ut, hop.time_of_flight, departure, capture, speed, turn)
