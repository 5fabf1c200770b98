"""The steps `take_off` and `fly`, and landings on wings. They go by Core's flight manual of the aircraft."""

import math
from collections.abc import Sequence

from server.astro.refusal import RefusalError, impossible
from server.itinerary.location import Location
from server.itinerary.places import ground_distance
from server.itinerary.steps import SPACE_CENTER, Descending, Fly, Launch, Orbit, Switch, TakeOff
from server.itinerary.worksheet import Worksheet, apply_rule
from server.wire.aircraft import CruiseRow, FlightManual
from server.wire.limits import TERRAIN_CLEARANCE, USUAL_FLIGHT_ALTITUDE

# Metres of cruise that take the same fuel as a metre of climb, a take-off, and the way round to a landing.
CLIMB_COST = 8.0
TAKE_OFF_COST = 5_000.0
PATTERN_COST = 25_000.0

# Shares of the fuel aboard: a leg that takes more is warned of, and then refused. The manual may be that far out.
TIGHT = 0.8
HOPELESS = 1.15

# Metres above the ground at which a take-off ends, and m/s of an aircraft that has no manual.
CLIMB_OUT = 200.0
USUAL_SPEED = 150.0

# m/s: about that of sound, high up.
SUPERSONIC = 300.0

FUEL_UNTOLD = (
    "So high it must fly faster than sound. The fuel for that climb, and for turns hundreds of kilometres wide, is not "
    "foreseen, and it may run out. Try it with ksp_mission_rehearse."
)
NOT_AN_AIRCRAFT = "It needs an aircraft, with wings and landing gear, and this vessel is not one."
DESIGN_ONE = "Have ksp_editor_design make one, with aircraft: true."


@apply_rule.register
def _take_off(step: TakeOff, sheet: Worksheet) -> None:
    if not (sheet.location.is_landed or sheet.location.is_flying):
        raise impossible("The vessel is not on the ground by then.", "Put a land step first.")
    _leave_ground(sheet)
    _warn_if_left_flying(sheet)


@apply_rule.register
def _fly(step: Fly, sheet: Worksheet) -> None:
    _require_course(step)
    if not (sheet.location.is_landed or sheet.location.is_flying):
        raise impossible("The vessel is not flying on wings by then.", "Land it first, or leave this step out.")
    _leave_ground(sheet)
    start, end = sheet.location, step.place
    altitude = step.altitude or (USUAL_FLIGHT_ALTITUDE if end else start.altitude or USUAL_FLIGHT_ALTITUDE)
    if end and step.altitude is not None:
        _require_clearance(step.altitude, end, sheet)
    row = _row_at(altitude, sheet, is_asked=step.altitude is not None)
    if row and row.cruise > SUPERSONIC:
        sheet.warn(FUEL_UNTOLD)
    speed = _speed_for(step.speed, row, sheet)
    distance = (step.seconds or 0) * speed if end is None else _distance(start, end, sheet)
    sheet.ut += distance / speed
    _burn(distance + CLIMB_COST * max(0, altitude - (start.altitude or 0)), row, speed, sheet)
    sheet.arrive(Location.in_flight(start.body, altitude, end))
    _warn_if_left_flying(sheet)


def hold_course(seconds: float, sheet: Worksheet) -> None:
    """Through a wait in the air, where guidance keeps it straight and level."""
    start = sheet.location
    row = _row_at(start.altitude or USUAL_FLIGHT_ALTITUDE, sheet, is_asked=False)
    speed = _speed_for(None, row, sheet)
    _burn(seconds * speed, row, speed, sheet)
    if seconds * speed > PATTERN_COST:
        sheet.arrive(start.at(None))


def refuse_hop_from_wings(sheet: Worksheet) -> None:
    """Guidance would steer it as a rocket, with no thought of lift, and fly it into the ground."""
    if sheet.location.is_flying and not sheet.location.is_climbing_out:
        text = "Guidance cannot begin a hop from level flight on wings."
        hint = "Start this step on the ground, with no take_off, and with rockets that lift its weight."
        refuse_unless_forced(impossible(text, hint), sheet)


def require_airworthy(sheet: Worksheet) -> None:
    """For a flight on wings under power."""
    _require_manual(sheet, is_landing=False)


def require_wheels(sheet: Worksheet) -> None:
    """For a landing on wings."""
    _require_manual(sheet, is_landing=True)


def land_from_flight(step: Descending, sheet: Worksheet) -> None:
    start = sheet.location
    end = SPACE_CENTER if step.site else step.place
    row = _row_at(start.altitude or USUAL_FLIGHT_ALTITUDE, sheet, is_asked=False)
    distance = PATTERN_COST + (_distance(start, end, sheet) if end else 0)
    speed = row.cruise if row else USUAL_SPEED
    sheet.ut += distance / speed
    _burn(distance, row, speed, sheet, may_glide=distance < 2 * PATTERN_COST)
    stand_at(end or start.place, sheet)


def stand_at(place: tuple[float, float] | None, sheet: Worksheet) -> None:
    sheet.arrive(Location.on_ground(sheet.location.body, math.radians(place[0]) if place else None).at(place))


def _require_course(step: Fly) -> None:
    if (step.latitude is None) != (step.longitude is None):
        raise RefusalError("missing_argument", "A waypoint needs both latitude and longitude.", "Give both.")
    if step.place is None and step.seconds is None:
        raise RefusalError("missing_argument", "It has nowhere to go.", "Give latitude and longitude, or seconds.")
    if step.place and (step.seconds, step.heading) != (None, None):
        hint = "Give latitude and longitude, or heading and seconds."
        raise RefusalError("invalid_argument", "It has both a waypoint and a hold.", hint)


def _require_manual(sheet: Worksheet, is_landing: bool) -> None:
    body, ship = sheet.location.body, sheet.ship
    if ship is None:
        return
    if ship.manual is None:
        raise impossible(NOT_AN_AIRCRAFT, "Give site: KSC." if is_landing else DESIGN_ONE)
    for defect in ship.manual.defects:
        if defect.stops_landing or not (is_landing or sheet.location.is_flying):
            refuse_unless_forced(RefusalError("cannot_fly", defect.message, "See ksp_editor_analyze."), sheet)
    if not is_landing and body is not sheet.system.home:
        sheet.warn(f"Its range and its ceiling on {body} cannot be told beforehand.")


def refuse_unless_forced(refusal: RefusalError, sheet: Worksheet) -> None:
    if not sheet.reading.is_forced:
        raise refusal
    sheet.warn(refusal.message)


def _leave_ground(sheet: Worksheet) -> None:
    start = sheet.location
    if not start.body.air_depth:
        raise impossible(f"{start.body} has no air to fly in.", "Use hop, or orbit and land.")
    _require_manual(sheet, is_landing=False)
    if start.is_landed:
        row = _row_at(0, sheet, is_asked=False)
        _burn(TAKE_OFF_COST, row, row.cruise if row else USUAL_SPEED, sheet)
        sheet.arrive(Location.in_flight(start.body, (start.altitude or 0) + CLIMB_OUT, start.place))


def _warn_if_left_flying(sheet: Worksheet) -> None:
    ahead = (step for step in sheet.later if isinstance(step, Descending | Orbit | Fly | Launch | Switch))
    following = next(ahead, None)
    if isinstance(following, Launch | Switch):
        raise impossible("The game does not let an aircraft be left in the air.", "Put a land step after this.")
    if following is None:
        sheet.warn("No later step lands it. It will hold its heading and height until its fuel is gone.")


def _require_clearance(altitude: float, place: tuple[float, float], sheet: Worksheet) -> None:
    ground = sheet.reading.ground.get((sheet.location.body, *place))
    lowest = math.ceil(max(0, ground.altitude if ground else 0) + TERRAIN_CLEARANCE)
    if altitude < lowest:
        text = f"An altitude of {altitude:.0f} m is too near the ground at that waypoint."
        raise impossible(text, f"It is above sea level: give at least {lowest}.")


def _distance(start: Location, end: tuple[float, float], sheet: Worksheet) -> float:
    if start.place is None:
        sheet.warn("Where it starts from cannot be told, so nor can whether it has the range.")
        return 0
    return ground_distance(start.body, start.place, end)


def _manual(sheet: Worksheet) -> FlightManual | None:
    return sheet.ship.manual if sheet.ship and sheet.location.body is sheet.system.home else None


def _row_at(altitude: float, sheet: Worksheet, is_asked: bool) -> CruiseRow | None:
    """Of the nearest height at which it can fly level."""
    manual = _manual(sheet)
    rows: Sequence[CruiseRow] = manual.cruise if manual else ()
    if not rows:
        return None
    # The ceiling lies somewhere under the first row that is missing.
    top = rows[-1].altitude
    if is_asked and len(rows) > 1 and altitude > top:
        text = f"Its ceiling is about {top:.0f} m."
        if altitude >= 2 * top - rows[-2].altitude:
            refuse_unless_forced(impossible(text, "Fly lower, or give it stronger jets and more intakes."), sheet)
        sheet.warn(f"{text} It may not reach {altitude:.0f} m.")
    return min(rows, key=lambda row: abs(row.altitude - altitude))


def _speed_for(asked: float | None, row: CruiseRow | None, sheet: Worksheet) -> float:
    if row is None or asked is None:
        return asked or (row.cruise if row else USUAL_SPEED)
    if not row.slowest <= asked <= row.fastest:
        sheet.warn(f"At that height it flies at {row.slowest:.0f} to {row.fastest:.0f} m/s, and will keep within that.")
    return min(max(asked, row.slowest), row.fastest)


def _burn(distance: float, row: CruiseRow | None, speed: float, sheet: Worksheet, may_glide: bool = False) -> None:
    manual, ship = _manual(sheet), sheet.ship
    if manual is None or ship is None or row is None or sheet.is_paid_for or not sheet.fleet.active.is_fuel_known:
        return
    haste = max(0, speed - row.cruise) / (row.fastest - row.cruise) if row.fastest > row.cruise else 0
    mileage = row.mileage + haste * (row.mileage_at_fastest - row.mileage)
    needed = distance / mileage
    if needed > TIGHT * manual.fuel:
        text = f"It takes fuel for about {distance / 1000:.0f} km, and has that for {manual.fuel * mileage / 1000:.0f}."
        if needed > HOPELESS * manual.fuel and not may_glide:
            hint = "Add fuel, or fly higher or less far. To fly it all the same, give force: true."
            refuse_unless_forced(RefusalError("out_of_range", text, hint), sheet)
        sheet.warn(text)
    sheet.refit(ship.after_flying(min(needed, manual.fuel)))
