"""What the search spares. It ranks rockets that are not yet whole, by what each should come to on the pad."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from server.design.parts import Part, Ring
from server.design.request import Spared
from server.wire.analysis import AnalysisReply

# m/s of Δv that a factor of e in mass buys, stages' dead weight included.
EXCHANGE_RATE = 2_400.0

# A mass ratio of e to this power is past any rocket, and a far larger one would overflow.
LARGEST_EXPONENT = 50.0

# What a tonne of plain stages costs.
FUNDS_PER_TONNE = 220.0

# Even the lightest rocket is not worth any price, or any number of parts. A tonne on the pad is worth these, to a
# player who asks for the least mass, and to one who does not say.
DEAREST_TONNE, USUAL_TONNE = 30_000.0, 2_000.0
MOST_PARTS_A_TONNE = 20.0

# A rocket with fewer parts, or a shorter one, may be much heavier.
LIMITED_BREADTH = 1.6

# Metres: about the height of a rocket that a small pad refuses.
USUAL_HEIGHT = 20.0


def growth(delta_v: float) -> float:
    """Tonnes on the pad, for each that is given so much Δv."""
    return math.exp(min(LARGEST_EXPONENT, delta_v / EXCHANGE_RATE))


@dataclass(frozen=True)
class Objective:
    """Each weight is what one unit counts for, in the whole rocket on the pad."""

    per_tonne: float
    per_fund: float
    per_part: float
    per_metre: float = 0.0
    values_simplicity: bool = True
    breadth: float = 1.0  # Times as far from the lightest and cheapest stacks as the search usually looks.

    @staticmethod
    def of(spared: Spared | None) -> "Objective":
        if spared == "cost":
            return Objective(per_tonne=0, per_fund=1, per_part=0)
        return Objective(
            per_tonne=1, per_fund=1 / (DEAREST_TONNE if spared else USUAL_TONNE), per_part=1 / MOST_PARTS_A_TONNE
        )

    def against(self, broken: Sequence[str], refused: AnalysisReply, severity: float) -> "Objective":
        """For a career whose limits have refused that craft. What is limited then counts `severity` times the rest."""
        whole = severity * self.worth(refused.total_mass, refused.total_cost, refused.part_count)
        return replace(
            self,
            per_tonne=self.per_tonne + whole / refused.total_mass * ("over_mass_limit" in broken),
            per_fund=self.per_fund + whole / max(1, refused.total_cost) * ("cannot_afford" in broken),
            per_part=self.per_part + whole / refused.part_count * ("over_part_limit" in broken),
            per_metre=whole / USUAL_HEIGHT * ("over_size_limit" in broken),
            breadth=LIMITED_BREADTH,
            values_simplicity="over_mass_limit" not in broken,
        )

    def worth(self, mass: float, cost: float, parts: int, length: float = 0, grows_by: float = 1) -> float:
        """Less is better. Stages are still to go under it, which make it `grows_by` times as heavy."""
        funds = cost + FUNDS_PER_TONNE * mass * (grows_by - 1)
        worth = self.per_tonne * mass * grows_by + self.per_fund * funds
        return worth + self.per_part * parts + self.per_metre * length


@dataclass(frozen=True)
class Thrift:
    """Chooses among parts for the top of a rocket, where a tonne counts for many."""

    objective: Objective
    grows_by: float

    def burden(self, rings: Iterable[Ring]) -> tuple[int, float]:
        """Parts that are still to be researched come last."""
        rings = list(rings)
        worth = sum(self.objective.worth(ring.mass, ring.cost, ring.count, 0, self.grows_by) for ring in rings)
        return sum(ring.part.is_locked for ring in rings), worth

    def best(self, parts: Iterable[Part]) -> Part | None:
        return min(parts, key=lambda part: self.burden([Ring(part, 1)]), default=None)
