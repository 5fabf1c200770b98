"""Contracts for kerbals: tourists to take along, and the stranded to fetch."""

import math
from collections.abc import Iterator

from server.astro.bodies import Body
from server.contracts.routes import route
from server.contracts.ways import WAY_HOME, Standing, Way, cannot, of_kind, unmet
from server.itinerary.steps import Land, Launch, Orbit, Rescue, Step
from server.wire.career import Feat
from server.wire.contracts import ContractRow
from server.wire.vessels import VesselRow

# Metres from a wreck on the ground at which its rescuer comes down.
LANDING_GAP = 150.0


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


def rescues(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    """With a pilot, who needs no link to fly. An empty capsule is lighter, for a career that cannot lift two."""
    stranded = next(iter(of_kind(contract, "pick_up")), None)
    if stranded is None or stranded.name is None:
        raise cannot("It names no kerbal.")
    wreck = next((each for each in standing.vessels if stranded.name in each.crew), None)
    if stranded.state == "met":
        raise cannot(f"{stranded.name} has been picked up.", "Bring that vessel home, and recover it.")
    if not standing.limits.eva_anywhere:
        raise cannot("A kerbal may not yet go outside there.", "Upgrade the AstronautComplex.")
    journey = standing.way_to(standing.body_of(stranded))
    # Until it is accepted there is no wreck, and so no meeting to reckon with.
    meeting: list[Step] = [Rescue(target=stranded.name)] if wreck else []
    note = None if wreck else "The plan in the answer to accept adds the rescue itself, and costs a little more."
    if stranded.situation == "LANDED":
        meeting = [_landing_by(wreck, standing.body_of(stranded)), *meeting, Orbit()]
    for crew in (1, None):
        yield Way([Launch(crew=crew), *journey, *meeting, *WAY_HOME], empty_seats=1, note=note)


def _landing_by(wreck: VesselRow | None, body: Body) -> Land:
    if wreck is None or wreck.latitude is None:
        return Land()
    aside = math.copysign(math.degrees(LANDING_GAP / body.radius), wreck.latitude)
    return Land(latitude=round(wreck.latitude - aside, 4), longitude=wreck.longitude)
