"""From a request to craft that Core has confirmed, and the steps that fly them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.design.advice import advised
from server.design.building.assembly import Sized
from server.design.itineraries.mining import name_in_steps, with_engineer, with_reserves
from server.design.itineraries.wishes import PARACHUTE_AIR
from server.design.launches import Design
from server.design.options import Brief, Option, left_again
from server.design.refuelling import with_tankers
from server.design.settling import THIN_MARGIN, TOO_HEAVY, settle, usual_budget
from server.design.shortfall import PartsFallShortError
from server.design.two_ships import with_two_ships
from server.wire.analysis import FindingRow
from server.wire.command import Ask

# Times less that a craft which parts and docks must weigh or cost, to be preferred to one that flies whole: for a
# request that says what to minimize, and for one that does not, whose player may fly it by steps of their own.
WORTH_DOCKING = 1.1
WORTH_SURPRISING = 1.5

# Tonnes on the pad up to which such a player gets a craft that flies whole, whatever another would weigh.
MODEST_MASS = 600.0


def design(brief: Brief, ask: Ask) -> Design:
    """With as many of its instruments as the save's parts, limits and funds allow."""
    request = brief.request._replace(name=brief.request.name or name_in_steps(brief.plain))
    mission = with_reserves(with_engineer(brief.plain, request, ask), request.margin)
    brief = replace(brief, request=request, plain=mission)
    *richer, leanest = (replace(brief, leanness=index) for index in range(len(brief.kits)))
    for each in richer:
        try:
            found = design_without_advice(each, ask)
        except RefusalError as refusal:
            if refusal.code not in TOO_HEAVY:
                raise
        else:
            # No instrument is worth a thin margin, or a career's launching tankers.
            has_tankers = any(ship.option.mission.refuels_after is not None for ship in found.launches)
            is_thin = any(THIN_MARGIN in ship.warnings for ship in found.launches)
            if not (brief.career and (has_tankers or is_thin)):
                return _noting_left_out(found, each)
    return _noting_left_out(_with_advice(leanest, ask), leanest)


def _noting_left_out(found: Design, brief: Brief) -> Design:
    carried = brief.kits[brief.leanness].parts
    titles = ", ".join(part.title for part in brief.kits[0].parts if part not in carried)
    message = f"No one launch within the save's parts, limits and funds could also carry: {titles}."
    warning = FindingRow(code="fewer_instruments", message=message, part_ids=[])
    return replace(found, warnings=[*found.warnings, warning]) if titles else found


def _with_advice(brief: Brief, ask: Ask) -> Design:
    try:
        return design_without_advice(brief, ask)
    except RefusalError as error:
        if not isinstance(error, PartsFallShortError) and error.code != "over_career_limit":
            raise
        raise advised(error, brief, ask) from None


def design_without_advice(brief: Brief, ask: Ask) -> Design:
    """The first way that will do. A refusal is that of the first which could have suited the mission."""
    refusals: list[RefusalError] = []
    ways: list[Callable[[Brief, Ask], Design | None]] = [_in_one_launch, with_tankers]
    # Only a lander that flies alone can have shields, and without them it may never slow enough for its parachutes.
    is_thick = any(body.air_density >= PARACHUTE_AIR for body in left_again(brief.plain.itinerary()))
    for way in [with_two_ships, *ways] if is_thick else [*ways, with_two_ships]:
        try:
            if found := way(brief, ask):
                return found
        except RefusalError as refusal:
            if refusal.code not in TOO_HEAVY:
                raise
            refusals.append(refusal)
    over_limits = (each for each in refusals if each.code == "over_career_limit")
    raise next(over_limits, refusals[0])


def _in_one_launch(brief: Brief, ask: Ask) -> Design:
    refusals: list[RefusalError] = []
    for option, proposed in _ranked(brief, list(brief.options()), refusals):
        try:
            ship = settle(option, brief.request.margin, ask, proposed)
        except RefusalError as refusal:
            if refusal.code not in TOO_HEAVY:
                raise
            refusals.insert(0, refusal)
        else:
            return Design([ship], option.mission.flown_steps)
    raise refusals[0]


def _ranked(
    brief: Brief, options: Sequence[Option], refusals: list[RefusalError]
) -> list[tuple[Option, list[list[Sized]]]]:
    """Each with its finalists, the best first. Those that have none add to the `refusals`, the latest first."""
    found = []
    is_free = bool(brief.request.minimize or brief.request.steps)
    for option in options:
        try:
            proposed = option.sizer.propose(usual_budget(option, brief.request.margin))
        except PartsFallShortError as refusal:
            refusals.insert(0, refusal)
            continue
        found.append((option, proposed))
        if not is_free and proposed[0][-1].stack.mass < MODEST_MASS:
            break
    handicap = WORTH_DOCKING if is_free else WORTH_SURPRISING

    def worth(candidate: tuple[Option, list[list[Sized]]]) -> float:
        option, (best, *_) = candidate
        riders = sum(option.sizer.objective.per_fund * each.stack.cost for each in best[:-1])
        return (best[-1].stack.worth + riders) * (1 if option is options[0] else handicap)

    return sorted(found, key=worth)
