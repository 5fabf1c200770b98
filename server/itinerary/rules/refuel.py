"""`refuel`: one docked vessel fills another."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.itinerary.ships.parts import Tank
from server.itinerary.ships.plumbing import DREGS
from server.itinerary.ships.sections import parts_meant
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Refuel
from server.itinerary.vessel import Vessel
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule

# Halvings that find a share of the fuel to a thousandth.
BISECTIONS = 10


@apply_rule.register
def _refuel(step: Refuel, sheet: Worksheet) -> None:
    sheet.require_pumps()
    ship = sheet.ship
    if ship is None:
        return
    donor, receiver = _parts_of(step.from_, sheet), _parts_of(step.to, sheet)
    if donor is None or receiver is None:
        sheet.lose_track_of_fuel()
        return
    if not set(donor).isdisjoint(receiver):
        raise RefusalError("invalid_argument", "from and to are the same vessel.", _choices(sheet.fleet.active))
    sources, sinks = _tanks(ship, donor, step.resource), _tanks(ship, receiver, step.resource)
    if not sinks.keys() & sources.keys():
        text = f"The two have no open tanks for {step.resource[:QUOTED] if step.resource else 'the same fuel'}."
        raise RefusalError("not_transferable", text, "Check from, to and resource. Locked tanks are left alone.")
    if all(ship.contents[tank] <= DREGS for resource in sinks for tank in sources[resource]):
        sheet.warn(f"{step.from_[:QUOTED]} may have nothing left to give by then.")
    kept = kept_share(ship, donor, step)
    if kept == 1:
        sheet.warn(f"{step.from_[:QUOTED]} may have no more than the {step.keep_delta_v:.0f} m/s that it is to keep.")
    for resource, tanks in sinks.items():
        ship = ship.refuelled(sources[resource], tanks, kept)
    sheet.refit(ship)


def kept_share(ship: Ship, donor: Collection[str], step: Refuel) -> float:
    """Of the fuel in the donor's parts, for it to have the step's Δv once it is on its own."""
    if not step.keep_delta_v:
        return 0.0
    airframe = ship.airframe
    root = max((ship.parts[each] for each in sorted(donor)), key=lambda part: (part.is_command, len(part.crew)))
    alone = replace(ship, airframe=airframe.piece(root.id, [joint for joint in airframe.joints if joint.docked_as]))
    given = [tank for tanks in _tanks(ship, donor, step.resource).values() for tank in tanks]
    too_little, enough = 0.0, 1.0
    for _ in range(BISECTIONS):
        share = (too_little + enough) / 2
        left = replace(alone, contents={**ship.contents, **{tank: share * ship.contents[tank] for tank in given}})
        too_little, enough = (share, enough) if left.delta_v < step.keep_delta_v else (too_little, share)
    return enough


def _parts_of(given: str, sheet: Worksheet) -> Collection[str] | None:
    """A docked vessel's, or one part. None for a name that only the game can tell."""
    whole, name = sheet.fleet.active, sheet.fleet.unlabelled(given)
    sections = whole.sections
    if name == whole.name:
        return sections[0].part_ids
    ports = {berth.port for berth in whole.berths if berth.name == name}
    for section in sections:
        if not ports.isdisjoint(section.part_ids):
            return section.part_ids
    for section in sections:
        if section.name.casefold() == name.strip().casefold():
            return section.part_ids
    if parts_meant(sections, given):
        part = sheet.use_part(given)
        return [part.id] if part else None
    # The game adds a word to the name of a vessel that has split from another.
    if len(sections) > 1 and any(name.casefold().startswith(f"{each.name.casefold()} ") for each in sections):
        sheet.warn(f"No vessel {given[:QUOTED]!r} may be docked by then.")
        return None
    raise RefusalError("not_docked", f"No vessel {given[:QUOTED]!r} is docked to this one by then.", _choices(whole))


def _choices(whole: Vessel) -> str:
    names = [section.name for section in whole.sections]
    return f"Choose from: {', '.join(names)}." if len(names) > 1 else "Put a dock step before it."


def _tanks(ship: Ship, part_ids: Collection[str], resource: str | None) -> dict[str, list[Tank]]:
    """By resource: that one, or else every fuel."""
    found: dict[str, list[Tank]] = defaultdict(list)
    for tank in (tank for part_id in part_ids for tank in ship.parts[part_id].tanks if not tank.is_locked):
        is_wanted = tank.is_fuel if resource is None else tank.resource.casefold() == resource.casefold()
        if is_wanted:
            found[tank.resource].append(tank)
    return found
