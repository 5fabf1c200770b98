"""Steps that leave the course as it is: staging, work on parts, transfers within a vessel, and stops."""

import re
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.itinerary.coasts import warn_of_coast
from server.itinerary.rules.flights import hold_course
from server.itinerary.ships import seating
from server.itinerary.ships.airframe import Airframe
from server.itinerary.ships.parts import Part, Tank
from server.itinerary.ships.plumbing import DREGS
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Ask, Checkpoint, PartAction, Stage, TestPart, TransferCrew, TransferResource, Wait
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule
from server.wire.limits import FILE_NAME_PATTERN

# The names and labels of a part's menu that do to it what its stage would, and those that stop an engine.
ACTIVATIONS = ("activate", "activate engine", "decouple", "decouple node", "deploy", "deploy chute", "deployfairing")
SHUTDOWNS = ("shutdown", "shutdown engine")


@apply_rule.register
def _stage(step: Stage, sheet: Worksheet) -> None:
    ship = sheet.ship
    if ship is not None:
        _separate(ship, ship.airframe.next_stage, ship.airframe.staged(), sheet)


def _separate(ship: Ship, fired: list[Part], after: Airframe, sheet: Worksheet) -> None:
    """The vessel goes on with that airframe. Each piece that it leaves is a vessel, if it has control or crew."""
    before = ship.airframe.with_parts(*(part.activated() for part in fired))
    cut = [joint for part in fired for joint in before.joints_released_by(part.id)]
    aboard = set(after.parts)
    for end in (end for joint in cut for end in joint.ends):
        if end in aboard:
            continue
        piece = replace(before.piece(end, cut), stage=after.stage)
        aboard.update(piece.parts)
        if any(part.crew for part in piece.parts.values()):
            sheet.warn("It drops a part with a crew aboard. To keep them, put a transfer_crew before it.")
        if any(part.is_command or part.crew for part in piece.parts.values()):
            vessel = sheet.fleet.active
            name = f"{vessel.title} {end}"
            sheet.fleet.add(replace(vessel, name=name, ship=replace(ship, airframe=piece), is_offshoot=True))
    sheet.refit(ship.reshaped(after))


@apply_rule.register
def _part_action(step: PartAction, sheet: Worksheet) -> None:
    if (step.action is None) == (step.field is None):
        raise RefusalError("missing_argument", "It needs an action, or a field and a value.", "Give one of them.")
    part = sheet.use_part(step.part_id)
    ship = sheet.ship
    if part is None or ship is None:
        return
    # An action may be given with its module, as in ModuleEngines.Shutdown.
    action = (step.action or "").rpartition(".")[2].strip().casefold()
    is_separator = bool(ship.airframe.joints_released_by(part.id))
    if action in ACTIVATIONS:
        _separate(ship, [part], ship.airframe.activated([part]), sheet)
    elif action in SHUTDOWNS and part.engine:
        sheet.refit(ship.reshaped(ship.airframe.with_parts(replace(part, engine=replace(part.engine, is_lit=False)))))
    elif part.engine or is_separator or part.port_kind or "crossfeed" in action:
        sheet.lose_track_of_fuel()


@apply_rule.register
def _test_part(step: TestPart, sheet: Worksheet) -> None:
    """A decoupler is tested by firing it."""
    part, ship = sheet.use_part(step.part_id), sheet.ship
    if part and ship and ship.airframe.joints_released_by(part.id):
        _separate(ship, [part], ship.airframe.activated([part]), sheet)


@apply_rule.register
def _transfer_resource(step: TransferResource, sheet: Worksheet) -> None:
    def tank_in(part_id: str, other: str) -> Tank | None:
        return _tank(sheet.use_part(part_id, lambda part: other not in (part_id, part.id)), step.resource)

    sheet.require_pumps()
    source, sink = tank_in(step.from_, step.to), tank_in(step.to, step.from_)
    ship = sheet.ship
    if ship is None:
        return
    if source is None or sink is None:
        sheet.warn(f"One of the two parts may have no tank for {step.resource[:QUOTED]}.")
        sheet.lose_track_of_fuel()
    elif source.density > 0:
        most = min(ship.contents[source], sink.capacity - ship.contents[sink])
        if step.amount is not None and step.amount > most + DREGS:
            sheet.warn(f"Only about {most:.0f} units could be moved. Leave out amount to move all that fits.")
        sheet.refit(ship.pumped(source, sink, most if step.amount is None else min(step.amount, most)))


def _tank(part: Part | None, resource: str) -> Tank | None:
    tanks = part.tanks if part else ()
    return next((tank for tank in tanks if tank.resource.casefold() == resource.casefold()), None)


@apply_rule.register
def _transfer_crew(step: TransferCrew, sheet: Worksheet) -> None:
    if (step.kerbal is None) == (step.from_ is None):
        raise RefusalError("missing_argument", "It needs kerbal or from.", "Give a kerbal's name, or a part's id.")
    source = sheet.use_part(step.from_, lambda part: part.crew)
    to_part = sheet.use_part(step.to_part, lambda part: part.seats)
    ship = sheet.ship
    if to_part is None or ship is None:
        return
    found = seating.cabin_of(ship, step.kerbal) if step.kerbal else (source, 0) if source and source.crew else None
    if found is None:
        sheet.warn(f"{(step.kerbal or 'The kerbal to be moved')[:QUOTED]} may not be aboard by then.")
        return
    cabin, seat = found
    if cabin.id == to_part.id:
        return
    if len(to_part.crew) >= to_part.seats:
        sheet.warn(f"{to_part.id} may have no free seat by then.")
        return
    sheet.refit(seating.moved(ship, step.kerbal, cabin, seat, to_part))


@apply_rule.register
def _wait(step: Wait, sheet: Worksheet) -> None:
    if (step.seconds is None) == (step.until_ut is None):
        raise RefusalError("invalid_argument", "It needs seconds or until_ut.", "Give one of them.")
    sheet.fleet.require_active()  # Time passes only in flight.
    end = max(sheet.ut + (step.seconds or 0), step.until_ut or 0)
    warn_of_coast(sheet, end)
    if sheet.location.is_flying:
        hold_course(end - sheet.ut, sheet)
    sheet.ut = end


@apply_rule.register
def _checkpoint(step: Checkpoint, sheet: Worksheet) -> None:
    if sheet.fleet.active_name is not None and sheet.location.is_flying:
        raise RefusalError("cannot_save", "The game does not save an aircraft in flight.", "Put it after the landing.")
    if not re.fullmatch(FILE_NAME_PATTERN, step.name.strip()):
        raise RefusalError(
            "invalid_argument", "No file can have that name.", "Give up to 64 letters, digits and spaces."
        )


@apply_rule.register
def _ask(step: Ask, sheet: Worksheet) -> None:
    """It costs nothing, and may stand anywhere."""
