"""The best stacks that the search has found, for each node of the timeline."""

import math
from collections.abc import Hashable

from server.design.itineraries.demands import Parting
from server.design.objective import EXCHANGE_RATE, growth
from server.design.stages.stack import Boosters, Core, Stack
from server.design.stages.workshop import Workshop
from server.itinerary.costs import air

# Times its worth that a stack counts for, for each kind of part that it needs researched.
RESEARCH_PENALTY = 3.0

# The share of its drag that counts against a stack which a fairing may yet cover.
UNCOVERED_DRAG = 0.3


class Frontier:
    """A beam search. Stacks compete only with those on which the same stages could follow."""

    def __init__(self, workshop: Workshop, tolerance: float, width: int) -> None:
        """It goes on with up to `width` stacks at a node, each within `tolerance` times the worth of the best."""
        self._workshop, self._tolerance, self._width = workshop, tolerance, width
        timeline, objective = workshop.timeline, workshop.objective
        nodes = range(timeline.last + 1)
        self._growths = [growth(timeline.total - covered + workshop.delta_v_below) for covered in timeline.covered]
        self._loads = [timeline.load(node).mass for node in nodes]
        self._per_tonne = [objective.worth(1, 0, 0, 0, grows_by) for grows_by in self._growths]
        self._per_fund = objective.per_fund
        self._bare: list[dict[Hashable, Stack]] = [{} for _ in nodes]
        self._flanked: list[dict[Hashable, Stack]] = [{} for _ in nodes]
        self._ceilings = [math.inf for _ in nodes]
        climbs = [span.line.body for span in timeline.spans if span.segment.lifts_off]
        self._unit_drag_loss = air.drag_loss(climbs[-1], 1, 1) if climbs and climbs[-1] else 0.0

    def admits(self, node: int, mass: float, cost: float) -> bool:
        """Whether a stack of at least that mass and cost is worth working out."""
        return self._plain_worth(node, mass, cost) <= self._ceilings[node]

    def bare(self, node: int) -> list[Stack]:
        """For another stage to go under; at the last node, whole vessels. The best comes first."""
        return self._best(self._bare[node], self._width)

    def flanked(self, node: int) -> list[Stack]:
        """For boosters to go round. There are more, since a core that is too strong here may need fewer of them."""
        return self._best(self._flanked[node], 2 * self._width)

    def offer(self, stack: Stack) -> None:
        workshop, node, core = self._workshop, stack.node, stack.core
        assert core
        stack.worth = self._worth(stack)
        if node == workshop.timeline.last:
            if workshop.is_launched or core.cluster.is_open_below:
                self._keep(self._bare[node], _kind_of_rocket(stack), stack)
                self._lower_ceiling(stack)
            return
        # Boosters high on a rocket would only be dragged through the air.
        is_mid_climb = bool(stack.boosters) and workshop.timeline.spans[node].segment.in_air
        if self._takes_a_stage(stack) and workshop.timeline.parting(node) is Parting.ANYTHING and not is_mid_climb:
            self._keep(self._bare[node], (stack.shape.widest, stack.gauge, stack.is_wide, stack.is_faired), stack)
            self._lower_ceiling(stack)
        has_landed = core.footing or any(ring.footing for ring in stack.boosters)
        if not (core.cluster.sides or core.cluster.radial or core.cluster.panels or has_landed):
            rings = tuple((each.count, each.engine) for each in stack.boosters)
            self._keep(self._flanked[node], (core.cluster, rings, stack.is_faired), stack)

    def _takes_a_stage(self, stack: Stack) -> bool:
        """One that takes none must not crowd out its rivals, as a heavy stage on a narrow nuclear engine would."""
        assert stack.core
        timeline = self._workshop.timeline
        changes_here = stack.node in (timeline.shielded, timeline.refuelled)
        return stack.core.cluster.is_open_below and (changes_here or self._workshop.is_borne(stack))

    def _best(self, rivals: dict[Hashable, Stack], count: int) -> list[Stack]:
        ranked = sorted(rivals.values(), key=lambda stack: stack.worth)
        return [stack for stack in ranked if self.admits(stack.node, stack.mass, stack.cost)][:count]

    def _lower_ceiling(self, stack: Stack) -> None:
        ceiling = self._tolerance * self._plain_worth(stack.node, stack.mass, stack.cost)
        self._ceilings[stack.node] = min(self._ceilings[stack.node], ceiling * RESEARCH_PENALTY ** len(stack.locked))

    @staticmethod
    def _keep(rivals: dict[Hashable, Stack], kind: Hashable, stack: Stack) -> None:
        if kind not in rivals or stack.worth < rivals[kind].worth:
            rivals[kind] = stack

    def _plain_worth(self, node: int, mass: float, cost: float) -> float:
        return self._per_tonne[node] * (mass + self._loads[node]) + self._per_fund * cost

    def _worth(self, stack: Stack) -> float:
        workshop = self._workshop
        mass = stack.mass + self._loads[stack.node]
        grows_by = self._growths[stack.node]
        if stack.node < workshop.timeline.last:
            is_final = workshop.out_of_air is not None and stack.node > workshop.out_of_air
            drag = workshop.outline(stack, stack.node).drag * (1 if is_final else UNCOVERED_DRAG)
            grows_by *= math.exp(self._unit_drag_loss * math.sqrt(drag / (mass * grows_by)) / EXCHANGE_RATE)
        worth = workshop.objective.worth(mass, stack.cost, stack.parts, stack.shape.length, grows_by)
        penalty = stack.penalty if workshop.objective.values_simplicity else 1
        return worth * penalty * RESEARCH_PENALTY ** len(stack.locked)


def _kind_of_rocket(stack: Stack) -> Hashable:
    """So that the finalists differ."""

    def kind(layer: Core | Boosters | None) -> Hashable:
        return layer.is_solid if isinstance(layer, Boosters) else layer and layer.cluster.engine

    return stack.is_faired, kind(stack.layer), kind(stack.above.layer if stack.above else None)
