"""Contracts for kerbals: tourists to take along, and the stranded to fetch."""

import math
from collections.abc import Iterator

from server.astro.bodies import Body, System
from server.contracts.routes import route
from server.contracts.ways import WAY_HOME, Standing, Way, cannot, of_kind, unmet
from server.itinerary.location import Location
from server.itinerary.steps import Land, Launch, Orbit, Rescue, Step
from server.itinerary.vessel import Vessel
from server.wire.career import Feat
from server.wire.contracts import ContractRow
from server.wire.vessels import VesselRow

# Metres from a wreck on the ground at which its rescuer comes down.
LANDING_GAP = 150.0

# A wreck that is not there yet is taken to be hard to reach: so many metres over the lowest orbit, and for each level
# of prestige higher by this share of the body's radius, and tilted by so many degrees.
WRECK_CLEARANCE = 40_000.0
WRECK_RISE, WRECK_TILT = 1 / 3, 5.0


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
    meeting: list[Step] = [Rescue(target=stranded.name)]
    note = (
        None
        if wreck
        else "Accept it before you design, as only then is there a wreck. Its orbit is a guess until then."
    )
    if stranded.situation == "LANDED":
        meeting = [_landing_by(wreck, standing.body_of(stranded)), *meeting, Orbit()]
    for crew in (1, None):
        yield Way([Launch(crew=crew), *journey, *meeting, *WAY_HOME], empty_seats=1, note=note)


def expected_wrecks(contract: ContractRow, system: System) -> Iterator[Vessel]:
    """On paper, each under its kerbal's name. The game makes a wreck only once its rescue is accepted."""
    for stranded in unmet(of_kind(contract, "pick_up")):
        if stranded.name and contract.state == "offered":
            body = system.named(stranded.body) if stranded.body else system.home
            height = body.lowest_orbit + WRECK_CLEARANCE + contract.prestige * WRECK_RISE * body.radius
            radius, tilt = body.radius + height, math.radians(contract.prestige * WRECK_TILT)
            yield Vessel(stranded.name, stranded.name, Location.in_orbit(body, radius, radius, tilt, ut=0))


def _landing_by(wreck: VesselRow | None, body: Body) -> Land:
    if wreck is None or wreck.latitude is None:
        raise cannot(f"Where it lies on {body} is known only once it is accepted.", "The plan is made then.")
    aside = math.copysign(math.degrees(LANDING_GAP / body.radius), wreck.latitude)
    return Land(latitude=round(wreck.latitude - aside, 4), longitude=wreck.longitude)
