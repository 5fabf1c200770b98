"""Finds the best craft for one mission and any budget: the search proposes, and Core's analysis judges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from server.astro.refusal import RefusalError
from server.design.building.assembly import Sized, assemble
from server.design.building.blueprint import Blueprint
from server.design.building.ladders import add_ladders
from server.design.catalogue import Catalogue
from server.design.itineraries.budget import Budget, Line
from server.design.itineraries.mission import Mission
from server.design.objective import Objective, Thrift, growth
from server.design.parts import cost_of, count_of, diameter_of, frontal_area, mass_of
from server.design.queries import Review, fetch_review
from server.design.rocket import Rocket
from server.design.shortfall import OverLimitsError, PartsFallShortError
from server.design.stages import shape
from server.design.stages.clusters import Stock
from server.design.stages.search import search
from server.design.stages.stack import Stack
from server.design.stages.timeline import Load, Timeline
from server.design.stages.workshop import Workshop
from server.design.vessels.head import Duties, add_head
from server.wire.analysis import FindingRow
from server.wire.command import Ask

# Sizes of fins that are tried on a rocket that would flip.
FIN_STEPS = 4

# How many times the rest a career's broken limit counts for, tried in turn.
SEVERITIES = (1.0, 8.0)

# Times the worth of the best rocket up to which a runner-up is preferred, if it alone has no warning.
RUNNER_UP = 1.3

# Tonnes that are allowed for the decoupler between two vessels.
JOINT_MASS = 0.04


@dataclass(frozen=True)
class Sizer:
    mission: Mission
    duties: Sequence[Duties]  # For each of its roles.
    stock: Stock
    objective: Objective
    is_patient: bool  # Electric engines may be used.
    name: str
    aim: str

    @property
    def catalogue(self) -> Catalogue:
        return self.stock.catalogue

    def propose(self, budget: Budget, objective: Objective | None = None) -> list[list[Sized]]:
        """Whole craft, the best first. They differ in the lowest vessel alone."""
        objective, budget = objective or self.objective, budget.as_launched()
        above: list[Sized] = []
        finalists: list[Sized] = []
        for index, (role, duties) in enumerate(zip(self.mission.roles, self.duties, strict=True)):
            above += finalists[:1]
            own, is_lowest = budget.of_vessel(index), index == len(self.duties) - 1
            given = sum(budget.allowance(line) for line in budget.lines if line.step < (role.leaves_at or 0))
            thrift = Thrift(objective, growth(own.total + given))
            load_at = partial(_load, above if is_lowest else [])
            timeline = Timeline(own, load_at, self._refuels_after(is_lowest))
            sunlight = duties.surroundings.sunlight if self.is_patient and not duties.cabins else 0
            clusters = self.stock.clusters(sunlight)
            workshop = Workshop(self.catalogue, self.stock.families, clusters, timeline, objective, 0, is_lowest, given)
            workshop = replace(workshop, drives=duties.surroundings.drives)
            top = self._top(duties, thrift, is_carrier=index > 0)
            finalists = [Sized(role, duties, thrift, timeline, stack) for stack in search(top, workshop)]
        return [[*above, lowest] for lowest in finalists]

    def size(self, budget: Budget, ask: Ask, proposed: list[list[Sized]] | None = None) -> Rocket:
        """`proposed` saves a search, where one has been made for this very budget."""
        tried: list[Rocket] = []
        finalists = proposed or self.propose(budget)
        for severity in (*SEVERITIES, None):
            for rocket in self._reviewed(finalists, budget, ask):
                if not rocket.fault and not self.warnings(rocket) and rocket.is_steady:
                    return rocket
                tried.append(rocket)
            if sound := [each for each in tried if not each.fault]:
                return min(sound, key=lambda each: (len(self.warnings(each)), each.instability))
            refused = [each.review for each in tried if each.review.broken_limits]
            if not refused:
                hint = "Mend the payload if the fault is in it, or ask for less."
                raise RefusalError(
                    "design_rejected", f"No design passed the analysis. The best: {tried[0].fault}", hint
                )
            if severity is not None:
                broken = [finding.code for review in refused for finding in review.broken_limits]
                finalists = self._within(budget, self.objective.against(broken, refused[0].analysis, severity))
        raise _over_limits(refused)

    def warnings(self, rocket: Rocket) -> list[FindingRow]:
        """Without those that its architecture is meant to get."""
        expected = {
            # In the stage that tankers fill, or in an engine that is only carried.
            "no_propellant": self.mission.refuels_after is not None
            or any(part.engine for part in self.duties[0].parts),
            "no_way_to_land_crew": self.mission.architecture == "two_ships",  # They come home in the other.
            "hatch_blocked": bool(self.duties[0].payload),  # That is the player's own.
        }
        return [finding for finding in rocket.review.findings if not expected.get(finding.code)]

    def _within(self, budget: Budget, objective: Objective) -> list[list[Sized]]:
        try:
            return self.propose(budget, objective)
        except PartsFallShortError:
            return []  # The mission can be flown, as the first search showed; only not so sparingly.

    def _refuels_after(self, is_lowest: bool) -> int | None:
        return self.mission.refuels_after if is_lowest else None

    def _top(self, duties: Duties, thrift: Thrift, is_carrier: bool) -> Stack:
        plan = Blueprint.under(duties.payload, first_stage=0) if duties.payload else Blueprint()
        head = add_head(plan, duties, self.catalogue, thrift)
        loose = [*head.power, *(ring for ring, _ in head.equipment), *([head.thrusters] if head.thrusters else [])]
        loose += head.mining
        width = max(diameter_of(plan.widest), duties.payload.width if duties.payload else 0)
        on_sides = [each for each in plan.placed if each.copies > 1]
        rough = sum(each.copies * shape.fitting_drag(each.part) for each in on_sides)
        rough += sum(ring.count * shape.fitting_drag(ring.part) for ring in head.mining)
        if head.is_blunt and not duties.is_covered:
            rough += shape.BLUNT * frontal_area(1) * (width / diameter_of(1) if duties.payload else 1) ** 2
        standing_out = [*(each.part for each in on_sides), *(ring.part for ring in head.mining)]
        width += 2 * max((min(part.size) for part in standing_out), default=0)
        return Stack(
            above=None,
            layer=None,
            node=0,
            mass=plan.mass + mass_of(loose) + JOINT_MASS * is_carrier,
            cost=plan.cost + cost_of(loose),
            parts=sum(each.copies for each in plan.placed) + count_of(loose),
            shape=shape.column_shape(plan.widest, plan.top - plan.bottom, rough, width),
            center=plan.center - plan.bottom,
            gauge=plan.gauge,
            torque=head.torque,
        )

    def _reviewed(self, finalists: list[list[Sized]], budget: Budget, ask: Ask) -> Iterator[Rocket]:
        """Each with growing fins, until it no longer flips or there are no larger ones."""
        description = f"Designed to {self.aim}, on {budget.total:,.0f} m/s with margin."
        is_sound = False
        for vessels in finalists:
            if is_sound and vessels[-1].stack.worth > RUNNER_UP * finalists[0][-1].stack.worth:
                return
            last = None
            for fin_step in range(FIN_STEPS):
                blueprint, firings = assemble(vessels, self.catalogue, fin_step)
                if blueprint.entries == last:
                    break
                last = list(blueprint.entries)
                has_way_up = add_ladders(blueprint, self.duties, self.catalogue, ask)
                craft = blueprint.to_json(self.name, description)
                rocket = Rocket(craft, vessels, firings, fetch_review(ask, craft), has_way_up)
                is_sound |= rocket.fault is None
                yield rocket
                if rocket.is_steady:
                    break


def _load(riders: Sequence[Sized], line: Line) -> Load:
    aboard = [each.stack for each in riders if line.step < (each.role.leaves_at or 0)]
    outline = shape.Shape()
    for stack in aboard:
        outline = stack.shape.under(outline)
    return Load(sum(stack.mass for stack in aboard), outline)


def _over_limits(refused: list[Review]) -> RefusalError:
    def excess(review: Review) -> tuple[int, float]:
        analysis, broken = review.analysis, review.broken_limits
        measures = {"over_part_limit": analysis.part_count, "cannot_afford": analysis.total_cost}
        return len(broken), measures.get(broken[0].code, analysis.total_mass)

    broken = min(refused, key=excess).broken_limits
    return OverLimitsError(" ".join(finding.message for finding in broken), [finding.code for finding in broken])
