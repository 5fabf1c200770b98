"""Parts and fuel aboard a vessel, which may be several that have docked."""

import re
from collections.abc import Collection

from server.grader.history import Section, Vessel
from server.grader.progress import Progress, Step

# The share of its tanks by which a vessel may miss being full or empty, since thrusters and engines go on drawing.
FILL_SLACK = 0.005

MADE_OF_ORE = ("LiquidFuel", "Oxidizer", "MonoPropellant")


def _stem(name: str) -> str:
    """Without the suffix that tells it from a namesake, after a docking."""
    return re.sub(r"(~\d+)+$", "", name)


def parts_meant(vessel: Vessel | None, given: str) -> set[str]:
    """The ids of the parts that an id may mean, which may be given as Vessel/id."""
    meant = {given}
    for section in vessel.sections if vessel else ():
        prefix = f"{section.name}/"
        own = given[len(prefix) :] if given.casefold().startswith(prefix.casefold()) else given
        meant |= {own} if own in section.parts else {part for part in section.parts if _stem(part) == own}
    return meant


def is_refuelled(now: Progress, step: Step) -> bool:
    """Of each fuel, the receiver is full or the donor is empty. One that is not full has just gained some."""
    vessel = now.vessel
    if vessel is None:
        return False
    donor, receiver = _parts_of(step["from"], now, vessel), _parts_of(step["to"], now, vessel)
    given, taken = _stores(vessel, donor, step), _stores(vessel, receiver, step)
    if not (donor and taken) or donor & receiver:
        return False
    unfilled = [name for name, (held, room) in taken.items() if held < (1 - FILL_SLACK) * room]
    has_more = any(held > FILL_SLACK * room for name, (held, room) in given.items() if name in unfilled)
    if has_more and not step.get("keep_delta_v"):
        return False
    earlier = now.timeline[max(0, now.index - 1)].vessels.get(vessel.id)
    before = _stores(earlier, receiver, step) if earlier else {}
    return not unfilled or any(taken[name][0] > held for name, (held, _) in before.items() if name in taken)


def is_mined(vessel: Vessel, step: Step) -> bool:
    """The tanks are full: of the step's resource, or else of each fuel that can be made of ore."""
    stores = _stores(vessel, [tank.part for tank in vessel.tanks], step)
    wanted = [store for name, store in stores.items() if "resource" in step or name in MADE_OF_ORE]
    return bool(wanted) and all(held >= (1 - FILL_SLACK) * room for held, room in wanted)


def _parts_of(given: str, now: Progress, vessel: Vessel) -> set[str]:
    """Of the docked vessel that a label, an id or a name means; or else of one part."""
    vessel_id = now.left.get(given, given)
    if vessel_id == vessel.id and vessel.sections:
        return set(vessel.sections[0].parts)
    for moment in reversed(now.timeline[: now.index + 1]):
        for docking in moment.happened("docked", to=vessel_id):
            return set(docking.parts)
    return next((set(each.parts) for each in vessel.sections if _is_named(each, given)), parts_meant(vessel, given))


def _is_named(section: Section, name: str) -> bool:
    return section.name.casefold() == name.strip().casefold()


def _stores(vessel: Vessel, parts: Collection[str], step: Step) -> dict[str, tuple[float, float]]:
    """What those parts hold and could hold, of the step's resource or else of each fuel."""
    stores: dict[str, tuple[float, float]] = {}
    for tank in vessel.tanks:
        is_wanted = tank.resource.casefold() == step["resource"].casefold() if "resource" in step else tank.is_fuel
        if is_wanted and tank.part in parts:
            held, room = stores.get(tank.resource, (0, 0))
            stores[tank.resource] = held + tank.amount, room + tank.capacity
    return stores
