"""Sizes a craft for usual costs, prices the mission for that very craft, and sizes it again until the two agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from server.astro.refusal import RefusalError
from server.design.building.assembly import Sized
from server.design.itineraries.budget import BRAKING, Budget, Key
from server.design.options import Option
from server.design.pricing import priced
from server.design.rocket import CONFIRMED_SHARE, Rocket
from server.wire.analysis import FindingRow
from server.wire.command import Ask

# Times that a craft is sized. More fuel makes a lander dearer to land, so each may call for another.
MOST_SIZINGS = 5

# The share of its Δv that a craft may have over what it needs, before it is sized again.
MOST_SURPLUS = 0.02

# m/s by which any step may be short, and the share that is added to a launch which runs dry on paper.
SLIGHT = 15.0
DRY_LAUNCH = 0.12

# The refusals of a budget that is too much for any rocket.
TOO_HEAVY = ("impossible_mission", "over_career_limit", "design_rejected")

THIN_MARGIN = FindingRow(
    code="thin_margin",
    message="This craft's legs cost more than it was sized for, so it has less margin than was asked. Rehearse it.",
    part_ids=[],
)


@dataclass(frozen=True)
class Settled:
    option: Option
    rocket: Rocket
    budget: Budget  # As priced for that very craft.
    warnings: Sequence[FindingRow]


def usual_budget(option: Option, margin: float) -> Budget:
    return Budget.of(option.mission, option.usual, margin)


def settle(option: Option, margin: float, ask: Ask, proposed: list[list[Sized]] | None = None) -> Settled:
    """Where no rocket can carry all that a later sizing asks for, it gives the last that was found, with a warning."""
    sizer, mission = option.sizer, option.mission
    sized_for = usual_budget(option, margin)
    launch = sized_for.lines[0]
    braking: dict[int, float] = {}
    best: Settled | None = None
    is_covered = False
    for sizing in range(MOST_SIZINGS):
        try:
            rocket = sizer.size(sized_for, ask, None if sizing else proposed)
        except RefusalError as refusal:
            if best is None or refusal.code not in TOO_HEAVY:
                raise
            break
        price = priced(rocket, mission, margin, ask)
        if price is None:
            sized_for = sized_for.with_more({launch.key: DRY_LAUNCH * launch.delta_v})
            continue
        own = price.budget.with_braking(mission, braking)
        lacking = own.as_launched().total - sum(map(rocket.delta_v, rocket.firings))
        covers = _covers(sized_for, own) and lacking <= 0 and not (price.lacking_aloft or price.shortfall)
        if covers or not is_covered:
            warnings = [*sizer.warnings(rocket), *price.heat_warnings]
            best = Settled(option, rocket, own, warnings if covers else [*warnings, price.shortfall or THIN_MARGIN])
            is_covered = covers
        is_braked = all(braking.get(step, 0) >= CONFIRMED_SHARE * delta_v for step, delta_v in price.braking.items())
        if covers and is_braked and (sizing or _surplus(sized_for, own) < MOST_SURPLUS * own.total):
            break
        braking |= {step: max(delta_v, braking.get(step, 0)) for step, delta_v in price.braking.items()}
        own = price.budget.with_braking(mission, braking)
        # What it lacks once its legs have their true prices comes of its own fittings, and of the air.
        more = price.lacking_aloft or {launch.key: max(0.0, lacking)}
        sized_for = own.at_least(sized_for).with_more(more) if sizing else own
    if best is None:
        hint = "Ask for more margin, or carry less."
        raise RefusalError("design_rejected", "Each craft that was found would run dry before its steps end.", hint)
    return best


def _net(budget: Budget) -> dict[Key, float]:
    """Each line's allowance, without the drag that the search reckons for itself."""
    lines = (line for line in budget.lines if line.key[1] != BRAKING)
    return {line.key: budget.allowance(replace(line, delta_v=line.delta_v - line.drag_loss)) for line in lines}


def _covers(sized_for: Budget, own: Budget) -> bool:
    """The legs of one step are judged together, since a small one may be off by much of itself."""

    def of_step(step: int, budget: Budget) -> float:
        return sum(delta_v for key, delta_v in _net(budget).items() if key[0] == step)

    steps = {line.step for line in own.lines}
    return all(of_step(step, sized_for) + SLIGHT >= CONFIRMED_SHARE * of_step(step, own) for step in steps)


def _surplus(sized_for: Budget, own: Budget) -> float:
    return sum(_net(sized_for).values()) - sum(_net(own).values())
