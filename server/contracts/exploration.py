"""Contracts that are met by going somewhere: exploration, science and flags."""

from collections.abc import Iterator

from server.astro.bodies import Body
from server.contracts.outfits import instrument_for, system_part
from server.contracts.routes import BY_A_KERBAL, RETURNS, Feats, feats_in, route
from server.contracts.ways import WAY_HOME, Standing, Way, cannot, unmet
from server.itinerary.steps import Dock, Launch, Rendezvous, Science, Step
from server.wire.career import Feat
from server.wire.contracts import ConditionRow, ContractRow

MEETINGS: set[Feat] = {"rendezvous", "docking"}

# It works anywhere, and its result is small enough for any battery to send.
PROBES_EXPERIMENT = "temperatureScan"

# Of the vessels that could be met.
MOST_TARGETS = 2


def explorations(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    feats: dict[Body, set[Feat]] = {}
    for condition in unmet(contract.conditions):
        feats.setdefault(standing.body_of(condition), set()).update(_feats_for(condition))
    _require_facilities(feats, standing)
    if meeting := next((body for body, there in feats.items() if there & MEETINGS), None):
        yield from _meetings(meeting, "docking" in feats[meeting], standing)
        return
    # A crew needs neither an antenna nor a probe core, which a young career lacks.
    yield Way([Launch(crew=1), *route(feats, standing, comes_home=True)])
    if not feats_in(feats) & BY_A_KERBAL:
        yield _by_probe(feats, standing)


def _by_probe(feats: Feats, standing: Standing) -> Way:
    comes_home = bool(feats_in(feats) & RETURNS)
    reading = Science(experiment=PROBES_EXPERIMENT, transmit=not comes_home)
    parts = []
    if "science" in feats_in(feats):
        parts = [
            *instrument_for(PROBES_EXPERIMENT, standing.catalogue),
            system_part("Antenna", standing.catalogue).name,
        ]
    return Way([Launch(), *route(feats, standing, comes_home, reading)], parts)


def _feats_for(condition: ConditionRow) -> set[Feat]:
    if condition.kind == "flag":
        return {"flag_plant"}
    if condition.kind == "science":
        return {"science", "landing" if condition.situation == "LANDED" else "orbit"}
    return {condition.feat} if condition.feat else set()


def _require_facilities(feats: Feats, standing: Standing) -> None:
    hint = "Upgrade the AstronautComplex."
    for body, there in feats.items():
        is_aloft = "spacewalk" in there or ("surface_eva" in there and body is not standing.system.home)
        if is_aloft and not standing.limits.eva_anywhere:
            raise cannot("A kerbal may not yet go outside there.", hint)
        if "flag_plant" in there and not standing.limits.flags:
            raise cannot("A kerbal may not yet plant a flag.", hint)


def _meetings(body: Body, docks: bool, standing: Standing) -> Iterator[Way]:
    """The game counts only vessels of two launches."""
    there = [each for each in standing.vessels if each.body == body.name and each.situation == "ORBITING"]
    targets = [each.vessel_id for each in there if each.free_ports or not docks]
    journey = standing.way_to(body)
    for target in targets[:MOST_TARGETS]:
        meeting: Step = Dock(target=target) if docks else Rendezvous(target=target)
        yield Way([Launch(), *journey, meeting])
        if not docks:
            yield Way([Launch(crew=1), *journey, meeting, *WAY_HOME])
    note = "This only launches a vessel to meet. Ask for the plan again once it is in orbit."
    if not targets:
        yield Way([Launch(), *journey], docks=docks, note=note)
