"""Steps in which a kerbal goes outside: `eva`, `board`, `rescue` and `plant_flag`.

On paper a kerbal who goes out keeps the seat, since a mission brings everyone back before the vessel is flown again.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError, impossible
from server.itinerary.hatches import require_open_hatch, require_unlocked, require_way_up
from server.itinerary.places import ground_distance
from server.itinerary.rules.docking import is_alongside, meet
from server.itinerary.ships import seating
from server.itinerary.steps import Board, Eva, PlantFlag, Rescue
from server.itinerary.vessel import Vessel
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule
from server.wire.limits import LONGEST_WALK

FAR_WALK = "A kerbal walks at most 2 km to another vessel, so land that near."

# What Core refuses in a plaque, since a save would change it.
UNSTORABLE = re.compile(r"[{}\x00-\x1f\x7f-\x9f\xa8\ud800-\udfff]|//")


@apply_rule.register
def _eva(step: Eva, sheet: Worksheet) -> None:
    if (step.latitude is None) != (step.longitude is None):
        raise RefusalError("missing_argument", "It needs both latitude and longitude.", "Give both, or neither.")
    if step.latitude is not None and not sheet.location.is_landed:
        raise impossible("The vessel is not on the ground by then, so nobody can walk.", "Put a land step before it.")
    if step.latitude is not None and step.longitude is not None:
        _warn_of_long_walk((step.latitude, step.longitude), sheet)
    _go_out(sheet.fleet.active, step.kerbal, sheet)
    require_way_up(sheet.fleet.active, sheet)


def _warn_of_long_walk(end: tuple[float, float], sheet: Worksheet) -> None:
    """It is not refused, since an earlier walk may have ended nearer."""
    start = sheet.location
    if start.place is None:
        sheet.warn("One walk is at most 2 km, and where it starts cannot be told. Give the landing a place near this.")
    elif (distance := ground_distance(start.body, start.place, end)) > LONGEST_WALK:
        sheet.warn(f"That place is {distance / 1000:.1f} km from the vessel, and one walk is at most 2 km.")


@apply_rule.register
def _plant_flag(step: PlantFlag, sheet: Worksheet) -> None:
    if found := UNSTORABLE.search((step.text or "").strip()):
        text = f"The game's saves cannot hold the {found.group()!r} in this plaque."
        raise RefusalError("unstorable_text", text, "Take out any {, }, //, control character or line break.")
    if not sheet.reading.eva.allows_flags:
        raise RefusalError(
            "flags_locked", "This career has not unlocked flags.", "Upgrade the Astronaut Complex first."
        )
    sheet.require_dry_ground()
    _go_out(sheet.fleet.active, step.kerbal, sheet)
    require_way_up(sheet.fleet.active, sheet)


@apply_rule.register
def _board(step: Board, sheet: Worksheet) -> None:
    fleet, own = sheet.fleet, sheet.fleet.active
    if step.target is None:
        return
    target = fleet.find(step.target)
    if target is None:
        sheet.warn(f"Whether {step.target[:QUOTED]!r} can be boarded cannot be told beforehand.")
        fleet.switch_to(fleet.add(Vessel(step.target, step.target, own.location)), None)
    elif target.name != own.name:
        _require_beside(own, target, sheet)
        _go_out(own, step.kerbal, sheet)
        _cross(own, target, [step.kerbal], sheet)
        fleet.switch_to(fleet.vessels[target.name], None)


@apply_rule.register
def _rescue(step: Rescue, sheet: Worksheet) -> None:
    target = sheet.fleet.find(step.target)
    if target and target.name == sheet.fleet.active.name:
        raise impossible("The target is the vessel itself, or is aboard it.", "Name the vessel that is stranded.")
    if target and target.location.is_landed:
        _require_beside(sheet.fleet.active, target, sheet)
    elif not sheet.location.is_landed or target:
        meet(step, sheet)
    if target is None:
        _require_seats(sheet.fleet.active, 1)
        return
    stranded = stranded_in(target, step.target or "")
    for kerbal in stranded:
        _go_out(target, kerbal, sheet)
    _cross(target, sheet.fleet.active, stranded, sheet)


def stranded_in(target: Vessel, name: str) -> list[str | None]:
    """The kerbal of that name, or else the whole crew."""
    if target.ship is None:
        return [None]
    if not target.crew:
        raise impossible(f"Nobody is aboard {target.title} by then.", "Name a vessel with a crew.")
    return [each for each in target.crew if each and seating.is_same_kerbal(each, name)] or target.crew


def _go_out(vessel: Vessel, kerbal: str | None, sheet: Worksheet) -> None:
    if vessel.is_kerbal:
        return
    if not vessel.outside:
        require_unlocked(vessel, sheet)
    location = vessel.location
    if location.is_flying:
        raise impossible("Nobody can go out of an aircraft in flight.", "Put a land step before it.")
    if location.course and location.course.position.length < location.course.body.radius + location.body.air_depth:
        sheet.warn("The vessel may still be in the air by then, where nobody can go out.")
    if vessel.ship is None:
        return
    meant = [each for each in vessel.crew if not (kerbal and each) or seating.is_same_kerbal(each, kerbal)]
    if not meant:
        text = f"{kerbal[:QUOTED]!r} is not aboard by then." if kerbal else "Nobody is aboard by then."
        raise RefusalError("unknown_kerbal", text, "Launch with a crew, and name one of it or nobody.")
    tourists = sheet.reading.eva.tourists
    if all(each and any(seating.is_same_kerbal(each, tourist) for tourist in tourists) for each in meant):
        raise RefusalError("cannot_exit", "A tourist never goes outside.", "Take one of the crew along, and send them.")
    require_open_hatch(vessel)


def _require_beside(own: Vessel, other: Vessel, sheet: Worksheet) -> None:
    here, there = own.location, other.location
    if here.body is not there.body or here.is_landed != there.is_landed:
        place = f"{'on' if there.is_landed else 'in orbit of'} {there.body}"
        mend = "a land step near it" if there.is_landed else "a rendezvous step"
        raise impossible(f"{other.title} is {place}, and the vessel is not.", f"Put {mend} first.")
    if here.is_landed and here is not there:
        sheet.warn(FAR_WALK)
    elif not here.is_landed and not is_alongside(here, there, sheet.ut):
        sheet.warn(f"{other.title} may be out of a jetpack's range by then. Put a rendezvous step first.")


def _require_seats(vessel: Vessel, wanted: int) -> None:
    free = seating.free_seats(vessel.ship) if vessel.ship else wanted
    if free < wanted:
        text = f"{vessel.title} has {free} free seats by then, and needs {wanted}."
        hint = "Launch with a smaller crew, or give ksp_editor_design these steps, and it leaves a seat free."
        raise RefusalError("no_free_seat", text, hint)


def _cross(source: Vessel, sink: Vessel, kerbals: Sequence[str | None], sheet: Worksheet) -> None:
    _require_seats(sink, len(kerbals))
    require_open_hatch(sink)
    require_way_up(sink, sheet)
    left, entered = source.ship, sink.ship
    for kerbal in kerbals:
        left, name = seating.without(left, kerbal or next(iter(source.outside), None)) if left else (None, kerbal)
        entered = entered and seating.with_newcomer(entered, name)
    sheet.fleet.update(replace(sink, ship=entered))
    sheet.fleet.update(replace(source, ship=left))
