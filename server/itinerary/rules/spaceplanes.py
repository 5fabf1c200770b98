"""The climb to orbit on wings. It goes by Core's forecast, in the aircraft's flight manual."""

import math

from server.astro.refusal import RefusalError, impossible
from server.itinerary import legs
from server.itinerary.rules.flights import refuse_unless_forced, require_airworthy
from server.itinerary.worksheet import Worksheet

NO_ROCKETS = "It has no rocket with fuel, and jets alone cannot reach orbit."
ADD_ROCKETS = "Add a RAPIER or a rocket engine, and tanks with oxidizer."
HEAT_UNTOLD = "The heat of a climb on wings is not forecast. Try it with ksp_mission_rehearse."


def climbs_on_wings(sheet: Worksheet) -> bool:
    """It flies level, or it is a plane with rockets that can take off."""
    start, manual = sheet.location, sheet.ship.manual if sheet.ship else None
    if start.is_flying:
        return not start.is_climbing_out
    if not (start.is_landed and start.body.air_depth and manual and manual.climb):
        return False
    return not manual.defects and (start.body is sheet.system.home or manual.has_jets)


def climb_on_wings(sheet: Worksheet, inclination: float) -> None:
    """To a low circle. From there on, any engine that can be a rocket is one."""
    body, ship = sheet.location.body, sheet.ship
    require_airworthy(sheet)
    climb = ship.manual.climb if ship and ship.manual else None
    if ship and climb is None:
        refuse_unless_forced(impossible(NO_ROCKETS, ADD_ROCKETS), sheet)
    if ship is None or climb is None or body is not sheet.system.home or not sheet.fleet.active.is_fuel_known:
        sheet.refit(ship and ship.on_rockets())
        sheet.doubt()
        sheet.lose_track_of_fuel()
        return
    sheet.refit((ship if sheet.is_paid_for else ship.after_flying(climb.jet_fuel)).on_rockets())
    if climb.delta_v is None:
        text = f"Its rockets are too weak to keep it climbing, from {climb.jet_speed:.0f} m/s."
        refuse_unless_forced(RefusalError("cannot_fly", text, "Add thrust or wing, or take off mass."), sheet)
        sheet.doubt()
        sheet.lose_track_of_fuel()
        return
    sheet.fly(legs.WingedAscent(body, body.low_orbit, climb.delta_v + _spin_forgone(sheet, inclination)))
    sheet.warn(HEAT_UNTOLD)


def _spin_forgone(sheet: Worksheet, inclination: float) -> float:
    """m/s that it takes besides, for not going the way that the ground turns."""
    body = sheet.location.body
    orbital, ground = math.sqrt(body.mu / body.low_orbit), math.tau * body.radius / body.rotation_period
    through_air = math.hypot(orbital * math.cos(inclination) - ground, orbital * math.sin(inclination))
    return through_air - (orbital - ground)
