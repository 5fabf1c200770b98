"""Steps that make two vessels of one: `undock` and `release`."""

from dataclasses import replace

from server.astro.refusal import RefusalError
from server.itinerary.ships.parts import Joint, Part
from server.itinerary.ships.sections import parts_meant
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Release, Undock
from server.itinerary.vessel import Vessel
from server.itinerary.worksheet import Worksheet, apply_rule

# Decouplers that a refusal lists.
MOST_LISTED = 8


@apply_rule.register
def _undock(step: Undock, sheet: Worksheet) -> None:
    port = _part_at_joint(step.port, sheet)
    keep = sheet.use_part(step.keep)
    sheet.require_equipment(lambda part: part.port_kind, "docking port", "To fire a decoupler, use a release step.")
    whole = sheet.fleet.active
    joint = _joint_to_part(port.id if port else step.port, whole.ship, sheet)
    near, far = _parted(whole, whole.ship, [joint]) if whole.ship and joint else _parted_blindly(whole)
    keeps_far_side = whole.is_host if step.keep is None else _holds(far, keep)
    _go_on(near, far, keeps_far_side, step.label, sheet)


@apply_rule.register
def _release(step: Release, sheet: Worksheet) -> None:
    if step.part_id is None and not sheet.reading.is_for_design:
        raise RefusalError("missing_argument", "It needs part_id.", "Give the id of a decoupler or a port.")
    separator = _part_at_joint(step.part_id, sheet)
    keep = sheet.use_part(step.keep)
    whole = sheet.fleet.active
    if whole.ship and separator:
        near, far = _parted(whole, whole.ship, _joints_of(separator, whole.ship))
    else:
        near, far = _parted_blindly(whole)
    keeps_far_side = _holds(far, keep)
    if step.label is not None and keeps_far_side:
        near = replace(near, title=step.label, is_offshoot=False)
    elif step.label is not None:
        far = replace(far, title=step.label, is_offshoot=False)
    _go_on(near, far, keeps_far_side, step.label, sheet)
    if sheet.ship and not any(part.is_command for part in sheet.ship.parts.values()):
        sheet.warn("The side that it goes on with has no command part. Give keep, a part on the other side.")


def _go_on(near: Vessel, far: Vessel, keeps_far_side: bool, label: str | None, sheet: Worksheet) -> None:
    fleet = sheet.fleet
    fleet.update(near)
    far = fleet.add(far)
    kept, left = (far, near) if keeps_far_side else (near, far)
    fleet.active_name = left.name
    fleet.switch_to(kept, label)


def _holds(vessel: Vessel, part: Part | None) -> bool:
    return vessel.ship is not None and part is not None and part.id in vessel.ship.parts


def _part_at_joint(given: str | None, sheet: Worksheet) -> Part | None:
    """Two ports that hold each other may bear one id, and either will do."""
    ship = sheet.ship
    if ship is not None and given is not None:
        meant = parts_meant(sheet.fleet.active.sections, given)
        holding = {joint: part_id for part_id in meant for joint in ship.airframe.joints_released_by(part_id)}
        if len(holding) == 1:
            return ship.parts[holding.popitem()[1]]
    return sheet.use_part(given)


def _joint_to_part(named: str | None, ship: Ship | None, sheet: Worksheet) -> Joint | None:
    if ship is None:
        return None
    ports = [part.id for part in ship.parts.values() if part.port_kind and named in (None, part.id)]
    joints = {joint for port in ports for joint in ship.airframe.joints_released_by(port)}
    if len(joints) == 1:
        return joints.pop()
    sheet.warn("Which joint it parts cannot be told. Give port, the id of one that holds something.")
    return None


def _joints_of(separator: Part, ship: Ship) -> list[Joint]:
    joints = ship.airframe.joints_released_by(separator.id)
    if joints and not separator.is_clamp:
        return joints
    holding = (part_id for joint in ship.airframe.joints for part_id in joint.released_by)
    others = [each for each in holding if each in ship.parts and not ship.parts[each].is_clamp]
    hint = f"Give one of: {', '.join(others[:MOST_LISTED])}." if others else "The vessel has none by then."
    raise RefusalError("not_docked", f"{separator.id} is not a decoupler or a port that holds anything.", hint)


def _parted(whole: Vessel, ship: Ship, joints: list[Joint]) -> tuple[Vessel, Vessel]:
    """The root's side, and the other. A stack separator, which lets go of both, is on neither."""
    airframe = ship.airframe
    near = airframe.piece(airframe.root, joints)
    outer_ends = (end for joint in joints for end in joint.ends if end not in near.parts)
    pieces = (airframe.piece(end, joints) for end in outer_ends)
    far = max(pieces, key=lambda piece: (any(part.is_command for part in piece.parts.values()), len(piece.parts)))
    outer = far.root
    offshoot = replace(whole, name=f"{whole.title} {outer}", is_offshoot=True, is_host=False)
    berth = next((each for each in whole.berths if each.port == outer), None)
    if berth is not None:
        near = replace(near, stage=min(near.stage, berth.host_stage))
        far = replace(far, root=berth.root if berth.root in far.parts else outer, stage=min(far.stage, berth.stage))
        offshoot = replace(offshoot, name=berth.name)
    if joints[0].docked_as:
        titles = dict(zip(joints[0].ends, joints[0].docked_as, strict=True))
        offshoot = replace(offshoot, title=titles.pop(outer), is_offshoot=False)
        if offshoot.title == whole.title:
            whole = replace(whole, title=titles.popitem()[1])  # It has borne the other's name.
    near_berths = tuple(each for each in whole.berths if each.port in near.parts)
    far_berths = tuple(each for each in whole.berths if each.port in far.parts and each is not berth)
    return (
        replace(whole, ship=replace(ship, airframe=near), berths=near_berths, is_host=False),
        replace(offshoot, ship=replace(ship, airframe=far), berths=far_berths),
    )


def _parted_blindly(whole: Vessel) -> tuple[Vessel, Vessel]:
    """Where its parts are not known, the last to dock is taken to leave."""
    near = replace(whole, ship=None, berths=whole.berths[:-1], is_host=False)
    if not whole.berths:
        return near, replace(near, is_offshoot=True)
    return near, Vessel(whole.berths[-1].name, whole.berths[-1].title, whole.location)
