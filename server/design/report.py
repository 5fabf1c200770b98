"""A design, as `ksp_editor_design` returns it."""

from collections.abc import Sequence

from server.design.building.assembly import Firing
from server.design.launches import Design
from server.design.queries import Review
from server.design.rocket import Rocket
from server.design.stages.stack import Boosters, Core
from server.itinerary.steps import Step
from server.wire.aircraft import AircraftFigures
from server.wire.analysis import FindingRow
from server.wire.fields import Document
from server.wire.record import Record

NOT_IN_STEPS = FindingRow(
    code="craft_not_in_steps",
    message="The craft is too large to be given twice, so the launch step takes the editor's. Design again with build.",
    part_ids=[],
)


class BudgetRow(Record):
    leg: str
    delta_v: int
    reserve: int = 0
    with_margin: int


class StageRow(Record):
    stage: int
    engine: str
    engine_count: int
    delta_v_vacuum: int
    end_mass: float | None = None  # Of all that flies, once its tanks are dry.
    legs: Sequence[str]
    boosters: str | None = None  # What is dropped at the end of it, if the core flies on.


class DesignReport(Record):
    architecture: Sequence[str]
    launches: int
    budget: Sequence[BudgetRow]
    delta_v_needed: int
    delta_v_floor: int
    budget_delta_v: int
    stages: Sequence[StageRow]
    part_count: int
    total_mass: float
    total_cost: int
    warnings: Sequence[FindingRow]
    steps: Sequence[Document]
    craft: Document
    aircraft: AircraftFigures | None = None


def report(design: Design, is_built: bool) -> DesignReport:
    """The first launch of a design that is built takes the editor's craft."""
    rocket = design.launches[0].rocket
    budgets = [each.budget for each in design.launches]
    launched = [each.rocket.review.analysis for each in design.launches]
    warnings = [*design.warnings, *(finding for each in design.launches for finding in each.warnings)]
    rows = [
        BudgetRow(
            leg=line.name,
            delta_v=round(line.delta_v),
            reserve=round(line.reserve),
            with_margin=round(budget.allowance(line)),
        )
        for budget in budgets
        for line in budget.lines
    ]
    first, *later = design.steps
    return DesignReport(
        architecture=_architecture(design),
        launches=len(launched),
        budget=rows,
        delta_v_needed=round(sum(budget.needed for budget in budgets)),
        delta_v_floor=round(sum(line.floor for budget in budgets for line in budget.lines)),
        budget_delta_v=round(sum(budget.total for budget in budgets)),
        stages=[_stage(each.rocket, firing) for each in design.launches for firing in reversed(each.rocket.firings)],
        part_count=launched[0].part_count,
        total_mass=round(sum(each.total_mass for each in launched), 3),
        total_cost=round(sum(each.total_cost for each in launched)),
        warnings=[each for index, each in enumerate(warnings) if each not in warnings[:index]],
        steps=[step_entry(step) for step in (first if is_built else first.replace(craft=rocket.craft), *later)],
        craft=rocket.craft,
    )


def step_entry(step: Step) -> Document:
    return {"do": step.kind, **step.to_json()}


def _architecture(design: Design) -> list[str]:
    mission = design.launches[0].option.mission
    firings = [firing for each in design.launches for firing in each.rocket.firings]
    features = {
        "two_stage_lander": any(map(_is_descent_stage, firings)),
        "refuelling": bool(mission.refuels_after),
        "rover": any(firing.layer.footing and firing.layer.footing.gear.arms for firing in firings),
    }
    return [mission.architecture, *(name for name, is_so in features.items() if is_so)]


def _is_descent_stage(firing: Firing) -> bool:
    """It holds the legs, and is left on the ground or on the way back up."""
    later = firing.vessel.timeline.spans[: firing.layer.burn.near]
    return firing.layer.footing is not None and any(span.line.key[1] == "Ascent" for span in later)


def _stage(rocket: Rocket, firing: Firing) -> StageRow:
    return StageRow(
        stage=firing.stage,
        engine=firing.core.cluster.engine.name,
        engine_count=firing.engine_count,
        delta_v_vacuum=round(rocket.delta_v(firing)),
        end_mass=rocket.end_mass(firing),
        legs=rocket.legs_of(firing),
        boosters=_boosters(firing.layer),
    )


def _boosters(layer: Core | Boosters) -> str | None:
    if isinstance(layer, Core):
        return None
    kind = layer.engine or (layer.column.tanks[0] if layer.is_solid else None)
    return f"{layer.count} {kind.name if kind else 'drop tanks'}"


def unbudgeted_report(
    architecture: str, craft: Document, review: Review, steps: Sequence[Step], is_built: bool
) -> DesignReport:
    """Of a craft that spends no Δv, such as a jet or a rover at home."""
    first, *later = steps
    return DesignReport(
        architecture=[architecture],
        launches=1,
        budget=[],
        delta_v_needed=0,
        delta_v_floor=0,
        budget_delta_v=0,
        stages=[],
        part_count=review.analysis.part_count,
        total_mass=round(review.analysis.total_mass, 3),
        total_cost=round(review.analysis.total_cost),
        warnings=review.warnings,
        steps=[step_entry(step) for step in (first if is_built else first.replace(craft=craft), *later)],
        craft=craft,
        aircraft=review.analysis.aircraft,
    )
