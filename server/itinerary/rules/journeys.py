"""Steps from one body to another: `transfer` and `return`."""

import math
from contextlib import suppress
from dataclasses import replace

from server.astro.aiming import Arrival, arrival_patch
from server.astro.arcs import TransferArc
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.ends import Parking, declination
from server.astro.entry import usual_course
from server.astro.journey import plans_to
from server.astro.plan import LEAD
from server.astro.plane_capture import cheapest_approach, plane_beyond
from server.astro.refusal import RefusalError, impossible
from server.astro.vector import X_AXIS, Vec, northmost
from server.astro.windows import mean_radius
from server.itinerary import legs
from server.itinerary.costs.air import CAPSULE_TOUCHDOWN, canopy_sink
from server.itinerary.entering import HEAT_UNTOLD, USUAL_INCLINATION, coming_home
from server.itinerary.location import TRUE_FRAME, Location
from server.itinerary.lookahead import orbit_to_arrive_for, plane_for_departure, step_to_arrive_for
from server.itinerary.places import require_place
from server.itinerary.rules.descents import LEFT_ASIDE, land_on_wings, line_up, placed
from server.itinerary.rules.flights import require_wheels
from server.itinerary.rules.passes import fly_legs, from_course
from server.itinerary.steps import Meeting, Return, Transfer
from server.itinerary.targets import destination, entry_of, is_homeward, must_park_first
from server.itinerary.wings import lands_on_wings
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule

# A capture that takes time moves the apsides off the nodes, so the turn at the top takes this many times its least.
TURN_ALLOWANCE = 1.2


@apply_rule.register
def _transfer(step: Transfer, sheet: Worksheet) -> None:
    arrival = destination(step, sheet.system)
    _travel(arrival, sheet)
    _turn_plane(arrival, sheet)
    reached = Location.in_orbit(arrival.body, arrival.periapsis, arrival.periapsis, arrival.inclination, sheet.ut)
    has_plane = isinstance(step_to_arrive_for(sheet.later), Meeting) or orbit_to_arrive_for(sheet.later) is not None
    is_aimed = step.inclination is None and has_plane
    plane = _plane_on_arrival(arrival, sheet) if step.inclination is None else reached.plane
    sheet.arrive(replace(reached, is_in_targets_plane=is_aimed, plane=plane))


def _turn_plane(arrival: Arrival, sheet: Worksheet) -> None:
    """Into one that the approach does not allow: that of the inclination, or of the vessel that is to be met."""
    arc = _last_arc(sheet)
    if arc is None or arc.arriving is None:
        return
    heading = arc.arriving.unit
    wanted = (
        _plane_of_target(arrival, sheet) if arrival.inclination is None else plane_beyond(heading, arrival.inclination)
    )
    if wanted is None:
        return
    if arrival.is_by_air:  # The air leaves no ellipse to turn on.
        angle = abs(declination(heading, wanted))
        sheet.fly(legs.OrbitChange(arrival.body, arrival.periapsis, arrival.periapsis, arrival.periapsis, angle))
        return
    turn = cheapest_approach(arrival, heading, arc.periapsis_speed, wanted)[0]
    sheet.fly(legs.Maneuver(arrival.body, turn.apoapsis, TURN_ALLOWANCE * turn.delta_v))


def _plane_of_target(arrival: Arrival, sheet: Worksheet) -> Vec | None:
    meeting = step_to_arrive_for(sheet.later)
    with suppress(RefusalError):  # The meeting is refused for it, under its own number.
        target = sheet.fleet.find(meeting.target) if isinstance(meeting, Meeting) else None
        if target and target.location.body is arrival.body:
            return target.location.plane
    return None


def _last_arc(sheet: Worksheet) -> TransferArc | None:
    return next((each.leg.arc for each in reversed(sheet.legs) if isinstance(each.leg, legs.Corrections)), None)


def _plane_on_arrival(arrival: Arrival, sheet: Worksheet) -> Vec | None:
    """None where the flight chooses it for the next departure."""
    arc = _last_arc(sheet)
    heading = arc.arriving.unit if arc and arc.arriving else X_AXIS
    orbit = Parking(arrival.body, arrival.periapsis, northmost(heading))
    return None if plane_for_departure(orbit, heading, sheet.ut, sheet.later, sheet.system) else orbit.plane


@apply_rule.register
def _return(step: Return, sheet: Worksheet) -> None:
    require_place(step, sheet.system.home, sheet.system)
    step, ground = placed(step, sheet.system.home, sheet)
    if lands_on_wings(step, sheet.ship, sheet.location.is_flying):
        _return_on_wings(step, sheet)
        return
    arrival = entry_of(step, sheet.system.home)
    if not arrival.is_entry:
        raise impossible(f"That periapsis is above the air of {arrival.body}.", "For an orbit, use transfer.")
    hint = "Add one. To come down under power, use transfer and land."
    sheet.require_equipment(lambda part: part.canopy_area, "parachute", hint)
    start = sheet.require_flight()
    _require_crew_kept(sheet)
    if step.place:
        _return_to_place(step, arrival, math.radians(step.place[0]), sheet)
    elif start.course is not None and is_homeward(start.course, arrival):
        _enter(step, arrival, start.course, sheet)
        sheet.fly(legs.Entry(arrival.body, mean_radius(start.orbit) if start.orbit else None))
    else:
        _enter(step, arrival, _travel(arrival, sheet), sheet)
    _warn_of_touchdown(arrival.body, sheet)
    sheet.lose_track_of_fuel()  # The capsule sheds what it does not need.
    is_at_sea = arrival.body.has_ocean and step.site is None and (ground.altitude < 0 if ground else None)
    sheet.arrive(replace(Location.on_ground(arrival.body, latitude=None), is_at_sea=is_at_sea))


def _return_on_wings(step: Return, sheet: Worksheet) -> None:
    home, start = sheet.system.home, sheet.require_flight()
    require_wheels(sheet)
    is_at_home = start.is_flying and start.body is home
    if not is_at_home and (start.course is None or must_park_first(start.course, home)):
        _travel(destination(Return(site="runway"), sheet.system), sheet)
        sheet.arrive(Location.in_orbit(home, home.low_orbit, home.low_orbit, None, sheet.ut))
    land_on_wings(step, sheet)


def _return_to_place(step: Return, arrival: Arrival, latitude: float, sheet: Worksheet) -> None:
    home, course = arrival.body, sheet.location.course
    if course is None or must_park_first(course, home):
        _travel(destination(step, sheet.system), sheet)
        # Its plane is not known. For a place off the equator, the worst is that it lies in the equator's.
        inclination = 0 if abs(latitude) > LEFT_ASIDE else None
        sheet.arrive(Location.in_orbit(home, home.low_orbit, home.low_orbit, inclination, sheet.ut))
    start = sheet.location
    if start.orbit is None:
        raise impossible("It is on its way down by then, too late to aim for a place.", "Leave the place out.")
    if start.circle is None:
        sheet.doubt()
    radius = line_up(sheet, mean_radius(start.orbit), latitude, can_trim_low=False)
    _enter(step, arrival, start.course, sheet)
    sheet.fly(legs.Entry(home, radius, aim="spot"))


def _require_crew_kept(sheet: Worksheet) -> None:
    """Before the air, guidance fires every stage that it may."""
    if sheet.ship is None:
        return
    capsule = sheet.ship.airframe
    while capsule.may_stage:
        capsule = capsule.staged()
    dropped = [part for part in sheet.ship.parts.values() if part.crew and part.id not in capsule.parts]
    if not dropped:
        return
    text = f"The crew in {dropped[0].id[:QUOTED]} would be dropped before the air"
    free_seats = sum(part.seats - len(part.crew) for part in capsule.parts.values())
    if free_seats < sum(len(part.crew) for part in dropped):
        hint = "Put the cabin above the last decoupler, with the parachutes, or seat fewer kerbals."
        raise impossible(f"{text}, and what stays has too few seats for them.", hint)
    # They may yet change seats by hand, at an `ask`.
    sheet.warn(f"{text}, so the mission will stop there. Move them first, with transfer_crew.")


def _warn_of_touchdown(body: Body, sheet: Worksheet) -> None:
    """By what truly comes down: with its fuel, and any stage that guidance may not drop."""
    if sheet.ship is None:
        return
    capsule = sheet.ship.fully_staged()
    area = sum(part.canopy_area for part in capsule.parts.values())
    if not area:
        sheet.warn("Its parachutes would be dropped before the air, with a stage. Put one on the cabin.")
    elif (sink := canopy_sink(body, capsule.mass, area)) > CAPSULE_TOUCHDOWN:
        text = f"Its parachutes would bring {capsule.mass:.1f} t down at {sink:.0f} m/s, which may wreck it."
        sheet.warn(f"{text} Add parachutes, or a decoupler under the cabin, for {CAPSULE_TOUCHDOWN:.0f} m/s or less.")


def _enter(step: Return, arrival: Arrival, course: State | None, sheet: Worksheet) -> None:
    ship = sheet.ship
    if ship is None:
        return
    if course is None:
        sheet.warn(HEAT_UNTOLD)
        return
    sheet.entering = coming_home(step, arrival, course, ship, ship.delta_v if sheet.fleet.active.is_fuel_known else 0)


def _travel(arrival: Arrival, sheet: Worksheet) -> State | None:
    """Gives the course on which it comes to the air, if it does and that can be told."""
    start = sheet.require_flight()
    if start.is_flying:
        raise impossible(f"The vessel is flying in the air of {start.body} by then.", "Land it, and go to orbit first.")
    if start.circle is not None:
        return _from_circle(start.body, start.circle, arrival, sheet)
    if start.course is None:
        sheet.doubt()
        return None
    if arrival.is_by_air and start.course.body is arrival.body:
        fly_legs(sheet, from_course(start.course, arrival))
        return None
    if start.orbit is not None and start.frame is not TRUE_FRAME:
        sheet.doubt()  # The cost depends on which way the ellipse lies.
    try:
        plans = list(plans_to(start.course, arrival, max(sheet.ut, start.course.ut) + LEAD))
    except RefusalError:
        sheet.doubt()  # By the time it is flown the course may be another.
        return None
    for plan in plans:
        sheet.ut = plan.after.ut
        if arrival.is_by_air and plan is plans[-1]:
            fly_legs(sheet, from_course(plan.before, arrival))
        else:
            sheet.fly(legs.Maneuver(plan.before.body, plan.before.position.length, plan.delta_v))
    if not arrival.is_entry:
        return None
    sheet.fly(legs.Entry(arrival.body))
    patch = arrival_patch(plans[-1].after if plans else start.course, arrival.body)
    return patch.start if patch else None


def _from_circle(body: Body, radius: float, arrival: Arrival, sheet: Worksheet) -> State | None:
    known = sheet.location.inclination if body is arrival.body else None
    flown, sheet.ut = legs.journey(body, radius, arrival, sheet.ut, sheet.location.plane)
    fly_legs(sheet, *flown)
    if not isinstance(flown[-1], legs.Entry):
        return None
    inclination = USUAL_INCLINATION if known is None else known
    return usual_course(arrival.body, arrival.periapsis, flown[-1].speed, inclination, sheet.ut)
