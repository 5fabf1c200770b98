"""Contracts for kerbals: tourists to take along, and the stranded to fetch."""

import math
from collections.abc import Iterator

from server.astro.bodies import Body
from server.contracts.routes import route
from server.contracts.ways import Standing, Way, cannot, of_kind, unmet
from server.itinerary.steps import Launch
from server.wire.career import Feat
from server.wire.contracts import ContractRow


def tours(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    """All at once, and then fewer. A tourist cannot fly, so a pilot goes too."""
    tourists = [each.name for each in unmet(of_kind(contract, "tour")) if each.name]
    visits = unmet(of_kind(contract, "visit"))
    aboard = {name: each.name for each in standing.vessels for name in each.crew if name in tourists}
    waiting = [name for name in tourists if name not in aboard]
    if not waiting:
        raise cannot(f"Its tourists are aboard {', '.join(sorted(set(aboard.values())))}.", "Fly on, and recover it.")
    pilot = standing.at_hand("Pilot", 1)
    for count in dict.fromkeys([len(waiting), math.ceil(len(waiting) / 2), 1]):
        party = waiting[:count]
        feats: dict[Body, set[Feat]] = {}
        for visit in visits:
            if visit.name in party and visit.feat:
                feats.setdefault(standing.body_of(visit), set()).add(visit.feat)
        note = f"This takes {count} of {len(tourists)}. Then ask for the plan again." if party != tourists else None
        yield Way([Launch(crew=[*pilot, *party]), *route(feats, standing, comes_home=True)], note=note)
