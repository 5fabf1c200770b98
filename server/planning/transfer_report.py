"""The result of `ksp_flight_transfer_plan`: when to leave and what it costs."""

import math
from collections.abc import Sequence
from dataclasses import replace

from server.astro.aerocapture import RESERVE_SHARE, part_powered
from server.astro.aiming import Arrival
from server.astro.arcs import TransferArc, hohmann_arc, hohmann_of
from server.astro.conics import parked
from server.astro.plan import LEAD
from server.astro.route import entry_periapsis
from server.astro.windows import phase_angle
from server.itinerary.targets import require_air
from server.planning.journey import Outlook, SolvedLeg, by_sphere, solve_legs
from server.planning.reports import degrees
from server.wire.record import Record


class HohmannReport(Record):
    """As if every orbit were a circle, and all in one plane."""

    time_of_flight: int
    departure_delta_v: float
    capture_delta_v: float
    total_delta_v: float
    phase_angle: float | None


class LegReport(Record):
    origin_body: str
    destination_body: str
    parking_altitude: int
    capture_altitude: int
    departure_ut: float
    time_of_flight: int
    departure_delta_v: float
    midcourse_delta_v: float = 0.0
    capture_delta_v: float
    total_delta_v: float
    ejection_angle: float | None
    phase_angle: float | None
    current_phase_angle: float | None
    phase_error: float | None
    hohmann: HohmannReport


class TransferReport(LegReport):
    legs: Sequence[LegReport] | None = None  # Where it goes by way of other bodies.
    warnings: Sequence[str]


def transfer_plan(
    outlook: Outlook,
    destination_body: str,
    origin_body: str | None = None,
    earliest_ut: float | None = None,
    parking_altitude: float | None = None,
    capture_altitude: float | None = None,
    aerocapture: bool = False,
    assists: bool = False,
) -> TransferReport:
    """From the vessel's orbit if it is in one round the origin, and else from the bodies alone."""
    body = outlook.system.named(destination_body)
    origin = outlook.here if origin_body is None else outlook.system.named(origin_body)
    usual = entry_periapsis(body) if body is outlook.system.home and not aerocapture else body.low_orbit
    arrival = Arrival(body, usual if capture_altitude is None else body.radius + capture_altitude, assists=assists)
    if aerocapture and require_air(body) and not arrival.is_entry:
        arrival = replace(arrival, is_by_air=True)
    earliest = max(outlook.ut + LEAD, earliest_ut or 0)
    own = outlook.parked_at(origin) if parking_altitude is None else None
    radius = origin.require_orbit_at(origin.low_orbit if parking_altitude is None else origin.radius + parking_altitude)
    whole = solve_legs(own or parked(origin, radius, outlook.ut), arrival, earliest)
    solved = [part for each in whole for part in by_sphere(each)]
    total = sum(each.leg.total_delta_v for each in solved)
    warnings = []
    if own is None and origin.parent is not solved[0].leg.arrival.body.parent:
        warnings.append("The vessel's place in its parking orbit is assumed: a chance comes once every revolution.")
    if arrival.is_entry:
        warnings.append(f"The arrival is in the air of {body}, so no capture burn is counted.")
    if arrival.is_by_air:
        burn = part_powered(body, arrival.periapsis, solved[-1].leg.periapsis_speed, arrival.periapsis)
        warnings.append(
            f"The capture is for a craft that bears a deep pass, and holds {RESERVE_SHARE:.0%} of what the air takes "
            f"off in reserve. One with no shield may need {burn:.0f} m/s: a mission's check forecasts the craft's own."
        )
    if own and outlook.vessel and total > outlook.vessel.delta_v:
        warnings.append(f"The vessel lacks {total - outlook.vessel.delta_v:.0f} m/s for this.")
    legs = [_leg_report(each, outlook.ut) for each in solved]
    if len(legs) == 1:
        return TransferReport(**vars(legs[0]), warnings=warnings)
    warnings.append("The journey has several legs. The departure and the angles are those of its first.")
    return TransferReport(**vars(legs[0]), legs=legs, warnings=warnings).replace(
        destination_body=legs[-1].destination_body,
        capture_altitude=legs[-1].capture_altitude,
        midcourse_delta_v=round(total - solved[0].leg.departure_delta_v - solved[-1].leg.capture_delta_v, 1) + 0.0,
        capture_delta_v=legs[-1].capture_delta_v,
        time_of_flight=round(solved[-1].leg.arrival_ut - solved[0].leg.departure_ut),
        total_delta_v=round(total, 1),
    )


def _leg_report(solved: SolvedLeg, now: float) -> LegReport:
    arc = solved.leg
    origin, body = arc.origin, arc.arrival.body
    report = LegReport(
        origin_body=origin.name,
        destination_body=body.name,
        parking_altitude=round(arc.parking - origin.radius),
        capture_altitude=round(arc.arrival.periapsis - body.radius),
        departure_ut=round(arc.departure_ut, 1),
        time_of_flight=round(arc.time_of_flight),
        departure_delta_v=round(arc.departure_delta_v, 1),
        midcourse_delta_v=round(arc.midcourse_delta_v, 1),
        capture_delta_v=round(arc.capture_delta_v, 1),
        total_delta_v=round(arc.total_delta_v, 1),
        ejection_angle=_ejection_angle(solved),
        phase_angle=None,
        current_phase_angle=None,
        phase_error=None,
        hohmann=_hohmann_report(arc, now),
    )
    if body is origin.parent:
        return report  # The way down to a parent is open at any phase.
    parking = solved.parking or parked(origin, arc.parking, now)
    chaser = parking.orbit if body.parent is origin else origin.orbit
    at_departure = phase_angle(chaser, body.orbit, arc.departure_ut)
    at_present = phase_angle(chaser, body.orbit, now)
    return report.replace(
        phase_angle=degrees(at_departure),
        current_phase_angle=degrees(at_present),
        phase_error=degrees(math.remainder(at_present - at_departure, math.tau)),
    )


def _ejection_angle(solved: SolvedLeg) -> float | None:
    """How far round the parking orbit the burn lies before the origin's prograde direction."""
    if solved.burn_place is None or solved.parking is None:
        return None
    _, prograde = solved.leg.origin.orbit.at(solved.leg.departure_ut)
    return degrees(solved.burn_place.angle_about(solved.parking.orbit.normal, prograde) % math.tau)


def _hohmann_report(arc: TransferArc, now: float) -> HohmannReport:
    ideal = hohmann_arc(arc.origin, arc.parking, arc.arrival, now)
    phase = hohmann_of(arc.origin, arc.parking, arc.arrival).phase_angle
    return HohmannReport(
        time_of_flight=round(ideal.time_of_flight),
        departure_delta_v=round(ideal.departure_delta_v, 1),
        capture_delta_v=round(ideal.capture_delta_v, 1),
        total_delta_v=round(ideal.departure_delta_v + ideal.capture_delta_v, 1),
        phase_angle=None if arc.arrival.body is arc.origin.parent else degrees(phase),
    )
