"""Ladders for a craft that is otherwise whole. Core finds their places, since it has the parts' shapes."""

from collections.abc import Sequence

from server.design.building.blueprint import Blueprint
from server.design.catalogue import Catalogue
from server.design.vessels.head import Duties
from server.wire.command import Ask
from server.wire.manifest import FindLadders

# Decimals that are kept of a ladder's pose.
PLACES = 4


def add_ladders(plan: Blueprint, vessels: Sequence[Duties], catalogue: Catalogue, ask: Ask) -> bool:
    """False if they cannot be fitted."""
    kinds = [part.name for part in catalogue.ladders]
    for duties in vessels:
        for shape in duties.climbs:
            craft = plan.to_json("Ladders", "")
            found = ask(FindLadders(craft=craft, part_id=duties.cabins[0].id, standing=shape, kinds=kinds))
            if not found.is_found:
                return False
            for row in found.ladders:
                position, rotation = ([round(each, PLACES) for each in own] for own in (row.position, row.rotation))
                plan.pose("ladder", catalogue.by_name[row.part], row.parent_id, position, rotation)
    return True
