"""`ksp_moon_landing_plan`: every leg from where the vessel is to the ground of a body, and whether it can fly them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.conics import Patch, State, coast, parked
from server.astro.journey import plans_to
from server.astro.plan import LEAD
from server.astro.refusal import RefusalError, impossible
from server.astro.route import entry_periapsis
from server.astro.windows import mean_radius
from server.itinerary import legs
from server.itinerary.check import SOUND_MARGIN
from server.itinerary.costs.model import price
from server.itinerary.legs import Leg
from server.itinerary.ships.manifest import ship_of
from server.itinerary.vehicle import Vehicle
from server.planning.journey import Outlook, solve_legs
from server.planning.sites import Site, is_under_water
from server.wire.command import Ask
from server.wire.limits import STEEP_SLOPE
from server.wire.manifest import ReadManifest
from server.wire.record import Record
from server.wire.vessels import ListVessels

# Local TWR during the descent: under the first a lander cannot stop, and under the second it wastes much.
LEAST_TWR = 1.1
SOUND_TWR = 2.0

# Places along the descent at which the TWR is looked at, since a stage may end in it.
TWR_SAMPLES = 11

# In radii of a low orbit: a path that falls back from under this apoapsis is a climb, and not an arrival.
HIGHEST_CLIMB = 2.0


class TransferTimes(Record):
    departure_ut: float
    time_of_flight: int


class LandingPlan(Record):
    body: str
    parking_altitude: int
    transfer: TransferTimes | None
    budget: Mapping[str, float]
    total_delta_v: float
    return_delta_v: float
    site: Mapping[str, float]
    delta_v_available: float | None = None
    delta_v_margin: float | None = None
    landing_twr: float | None = None
    can_return: bool | None = None
    verdict: Literal["go", "marginal", "no_go", "unknown"]
    reasons: Sequence[str]
    warnings: Sequence[str]


@dataclass
class _Budget:
    """Legs that are priced in turn, each for the vehicle as the earlier ones leave it."""

    vehicle: Vehicle | None
    lines: dict[str, float] = field(default_factory=dict)
    vacuum_delta_v: float = 0.0

    @property
    def delta_v(self) -> float:
        return sum(self.lines.values())

    def add(self, name: str, *flown: Leg) -> None:
        for leg in flown:
            cost = price(leg, self._vehicle_now())
            self.lines[name] = self.lines.get(name, 0) + cost.delta_v
            self.vacuum_delta_v += cost.vacuum_delta_v

    def _vehicle_now(self) -> Vehicle | None:
        """Once it has run dry, what it lacks is priced for a usual one."""
        if self.vehicle is None or self.vehicle.delta_v <= self.vacuum_delta_v:
            return None
        return self.vehicle.after(self.vacuum_delta_v)


@dataclass(frozen=True)
class Lander:
    vehicle: Vehicle
    behind_parachutes: float = 0.0  # The Δv of stages that guidance fires only once a landing has opened them.


def fetch_lander(ask: Ask, outlook: Outlook, body: Body) -> Lander | None:
    """The vessel in flight. Its drag and its parachutes are read only where there is air to land through."""
    if outlook.vessel is None:
        return None
    if not body.air_depth:
        return Lander(Vehicle(tuple(outlook.vessel.usable().stages)))
    ship = ship_of(ask(ReadManifest(vessel=ask(ListVessels()).active)))
    return Lander(ship.vehicle, ship.under_parachutes().delta_v - ship.delta_v)


def landing_plan(
    outlook: Outlook, lander: Lander | None, body: Body, site: Site, parking_altitude: float | None = None
) -> LandingPlan:
    radius = body.require_orbit_at(body.low_orbit if parking_altitude is None else body.radius + parking_altitude)
    parking = outlook.parked_at(body)
    if parking and parking_altitude is None:
        radius = max(mean_radius(parking.orbit), body.safe_radius)
    budget = _Budget(lander.vehicle if lander else None)
    times = _add_way_there(budget, outlook, Arrival(body, radius))
    turn = legs.turn_to_reach(math.radians(site.latitude), parking.orbit.inclination) if parking else 0
    if turn:
        budget.add("plane_change", legs.OrbitChange(body, radius, radius, radius, turn))
    before_descent = budget.vacuum_delta_v
    budget.add("descent", legs.Descent(body, radius))
    way_home = _way_home(outlook, body)
    plan = LandingPlan(
        body=body.name,
        parking_altitude=round(radius - body.radius),
        transfer=times,
        budget={name: round(delta_v, 1) for name, delta_v in budget.lines.items()},
        total_delta_v=round(budget.delta_v, 1),
        return_delta_v=round(way_home.delta_v, 1),
        site=asdict(site),
        verdict="unknown",
        reasons=["No vessel is in flight. Compare with ksp_editor_analyze."],
        warnings=_warnings(body, site),
    )
    if lander is None:
        return plan
    twr = _least_acceleration(lander.vehicle, before_descent, budget.vacuum_delta_v) / body.surface_gravity
    return _judged(plan, body, lander, budget.vacuum_delta_v, way_home.vacuum_delta_v, twr)


def _warnings(body: Body, site: Site) -> list[str]:
    warnings = []
    if is_under_water(body, site):
        warnings.append("The site is under water.")
    elif site.slope > STEEP_SLOPE:
        warnings.append(f"The ground slopes by {site.slope:.0f}° there. Leave the place out to get a flat one.")
    if body.air_depth:
        warnings.append("The Δv of a powered descent through air varies with the ground and the drag: it errs high.")
    return warnings


def _way_home(outlook: Outlook, body: Body) -> _Budget:
    """For a usual vehicle, since the descent may drop stages."""
    home, budget = outlook.system.home, _Budget(None)
    if body is not home:
        journey, _ = legs.journey(body, body.low_orbit, Arrival(home, entry_periapsis(home)), outlook.ut)
        budget.add("return", legs.Ascent(body, body.low_orbit), *journey)
    return budget


def _add_way_there(budget: _Budget, outlook: Outlook, arrival: Arrival) -> TransferTimes | None:
    """All that is left before the descent. Returns the times of a transfer that is yet to begin."""
    here, body, vessel = outlook.here, arrival.body, outlook.vessel
    start = outlook.parked_at(here)
    if start and here is body:
        wanted = arrival.periapsis
        budget.add("parking_orbit", legs.OrbitChange(body, mean_radius(start.orbit), wanted, wanted))
        return None
    if vessel and not vessel.is_grounded:
        patches = list(coast(vessel.state))
        if start is None or any(patch.body is body for patch in patches):
            _add_rest_of_course(budget, vessel.state, patches, arrival)
            return None
    if start is None:
        if here is body:
            raise impossible(f"The vessel is already on {body}.", "Name another body.")
        budget.add("ascent", legs.Ascent(here, here.low_orbit))
        start = parked(here, here.low_orbit, outlook.ut)
    arcs = [each.leg for each in solve_legs(start, arrival, outlook.ut + LEAD)]
    *cruise, last = (leg for arc in arcs for leg in legs.legs_of(arc))
    budget.add("transfer", *cruise)
    budget.add("capture", last)
    departure_ut = arcs[0].departure_ut
    return TransferTimes(departure_ut=round(departure_ut, 1), time_of_flight=round(arcs[-1].arrival_ut - departure_ut))


def _add_rest_of_course(budget: _Budget, state: State, patches: Sequence[Patch], arrival: Arrival) -> None:
    here, body, ending = state.body, arrival.body, patches[0].ending
    if here is body and ending != "escape" and state.orbit.apoapsis < body.sphere:
        return
    if ending in ("atmosphere", "impact") and state.orbit.apoapsis < HIGHEST_CLIMB * here.low_orbit:
        raise RefusalError("not_in_orbit", "The vessel is neither on the ground nor in orbit.", "Reach orbit first.")
    *corrections, braking = plans_to(state, arrival, state.ut + LEAD)
    place = corrections[0].before if corrections else state
    budget.add(
        "correction", legs.Maneuver(place.body, place.position.length, sum(each.delta_v for each in corrections))
    )
    budget.add("capture", legs.Maneuver(body, braking.after.position.length, braking.delta_v))


def _least_acceleration(vehicle: Vehicle, first: float, last: float) -> float:
    """Between two amounts of Δv spent. Past the end of its fuel, it is that of the last drop."""
    last_drop = vehicle.delta_v * (1 - 1e-9)
    spent = (first + (last - first) * index / (TWR_SAMPLES - 1) for index in range(TWR_SAMPLES))
    return min(vehicle.acceleration_after(min(each, last_drop)) for each in spent)


def _judged(plan: LandingPlan, body: Body, lander: Lander, needed: float, way_home: float, twr: float) -> LandingPlan:
    margin = lander.vehicle.delta_v - needed
    faults: list[str] = []
    doubts: list[str] = []
    if margin < 0:
        faults.append(f"The vessel lacks {-margin:.0f} m/s.")
    elif margin < SOUND_MARGIN * needed:
        doubts.append(f"Only {margin:.0f} m/s would be left.")
    weakness = f"Its TWR on {body} would be {twr:.2f}, where {SOUND_TWR:g} is sound."
    if twr < LEAST_TWR and not body.air_depth:
        faults.append(weakness)
    elif twr < SOUND_TWR:
        doubts.append(weakness)
    verdict = "marginal" if doubts else "go"
    return plan.replace(
        delta_v_available=round(lander.vehicle.delta_v + lander.behind_parachutes, 1),
        delta_v_margin=round(margin, 1),
        landing_twr=round(twr, 2),
        can_return=not faults and margin + lander.behind_parachutes >= way_home,
        verdict="no_go" if faults else verdict,
        reasons=faults + doubts,
    )
