"""Whether a kerbal may go out of a vessel, and could get in again. Core has measured the hatches and the ladders."""

from server.astro.bodies import Body
from server.astro.refusal import RefusalError
from server.itinerary.vessel import Vessel
from server.itinerary.worksheet import Worksheet
from server.wire.limits import JETPACK_THRUST, KERBAL_MASS, MOST_HOVER_SHARE
from server.wire.manifest import ManifestHatch

# Parts that a refusal lists.
MOST_LISTED = 4


def needs_ladder(body: Body) -> bool:
    """No jetpack lifts a kerbal there."""
    return body.mu / body.radius**2 > MOST_HOVER_SHARE * JETPACK_THRUST / KERBAL_MASS


def require_unlocked(vessel: Vessel, sheet: Worksheet) -> None:
    home = sheet.system.home
    if not (sheet.reading.eva.allows_anywhere or (vessel.location.is_landed and vessel.location.body is home)):
        text = f"This career allows an EVA only on the ground of {home}."
        raise RefusalError("eva_locked", text, "Upgrade the Astronaut Complex first.")


def require_open_hatch(vessel: Vessel) -> None:
    if vessel.ship is None or vessel.is_kerbal or _open_hatches(vessel):
        return
    parts = vessel.ship.parts
    hatches = [hatch for part in parts.values() for hatch in part.hatches]
    blockers = dict.fromkeys(each for hatch in hatches for each in hatch.blocked_by if each in parts)
    text = f"Every hatch of {vessel.title} is blocked, by {', '.join(list(blockers)[:MOST_LISTED])}."
    hint = "Keep a cabin's side at angle 90 free. The Mk1 Crew Cabin has its doors on its ends, so add a pod."
    raise RefusalError("hatch_blocked", text if hatches else f"{vessel.title} has no cabin with a hatch.", hint)


def require_way_up(vessel: Vessel, sheet: Worksheet) -> None:
    """From the ground, if it stands on any. How a vessel with no legs comes to lie cannot be told."""
    location, ship = vessel.location, vessel.ship
    if ship is None or vessel.is_kerbal or not location.is_landed or not needs_ladder(location.body):
        return
    hatches = _open_hatches(vessel)
    has_legs = any(part.is_leg for part in ship.parts.values())
    text = f"No jetpack lifts a kerbal on {location.body}, and no ladder leads from the ground to a hatch."
    if location.is_on_pad or has_legs:
        if not any(each.is_climbable_whole if location.is_on_pad else each.is_climbable_on_legs for each in hatches):
            hint = "Fit ladders under the hatch, at angle 90; or give ksp_editor_design these steps."
            raise RefusalError("no_way_back", text, hint)
    elif not any(each.is_climbable_alone or each.is_climbable_whole for each in hatches):
        sheet.warn(f"{text} Unless the vessel lies on its side, nobody will go down.")


def _open_hatches(vessel: Vessel) -> list[ManifestHatch]:
    parts = vessel.ship.parts if vessel.ship else {}
    return [hatch for part in parts.values() for hatch in part.hatches if parts.keys().isdisjoint(hatch.blocked_by)]
