"""Ladders for a craft that is otherwise whole. Core finds their places, since it has the parts' shapes."""

from collections.abc import Iterator, Sequence

from server.design.building.blueprint import Blueprint
from server.design.catalogue import FIXED_LADDER, Catalogue
from server.design.vessels.head import Duties
from server.wire.command import Ask
from server.wire.manifest import FindLadders

# Decimals that are kept of a ladder's pose.
PLACES = 4

# Metres by which a fixed rung may be slid past the end of its tank, so that rungs alone can cross an engine.
RUNG_OVERHANG = 1.0


def add_ladders(plan: Blueprint, vessels: Sequence[Duties], catalogue: Catalogue, ask: Ask) -> bool:
    """False if they cannot be fitted."""
    kinds = [part.name for part in catalogue.ladders]
    for duties in vessels:
        for shape in duties.climbs:
            craft = plan.to_json("Ladders", "")
            request = FindLadders(craft=craft, part_id=duties.cabins[0].id, standing=shape, kinds=kinds)
            found = next((reply for reply in map(ask, _attempts(request, duties)) if reply.is_found), None)
            if found is None:
                return False
            for row in found.ladders:
                position, rotation = ([round(each, PLACES) for each in own] for own in (row.position, row.rotation))
                plan.pose("ladder", catalogue.by_name[row.part], row.parent_id, position, rotation)
    return True


def _attempts(request: FindLadders, duties: Duties) -> Iterator[FindLadders]:
    """The housing of one folding ladder has the drag of a whole upper stage, which is too much for thick air."""
    if duties.is_shielded and FIXED_LADDER in request.kinds:
        yield request.replace(kinds=[FIXED_LADDER], overhang=RUNG_OVERHANG)
    yield request
