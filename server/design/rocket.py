"""A whole craft that the search has found, with what Core makes of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from server.design.building.assembly import Firing, Sized
from server.design.itineraries.budget import Key
from server.design.parts import STANDARD_GRAVITY
from server.design.queries import Review
from server.design.stages.stack import Burn
from server.wire.analysis import AnalysedStageRow
from server.wire.fields import Document

# A little under the 1.35 that the search plans for, since larger fins add mass afterwards.
LEAST_LAUNCH_TWR = 1.3

# The share of a planned Δv that counts as met. Larger fins and a fairing's true mass may take the rest.
CONFIRMED_SHARE = 0.97

# Atmospheres from which a stage that begins there must be stable, and the share of its length that it may lack.
GRIPPING_AIR = 0.1
MOST_INSTABILITY = 0.02


@dataclass(frozen=True)
class Rocket:
    craft: Document
    vessels: Sequence[Sized]  # Top first, as is the next.
    firings: Sequence[Firing]
    review: Review
    has_way_up: bool = True  # Wherever a kerbal must climb to a hatch.

    @property
    def fault(self) -> str | None:
        """Why it cannot be offered."""
        if self.review.errors:
            return self.review.errors[0].message
        if not self.has_way_up:
            return "No ladders can be fitted from its hatch to the ground."
        for firing in self.firings:
            if not self.is_dry(firing) and self.delta_v(firing) < CONFIRMED_SHARE * self._planned_delta_v(firing):
                return f'Stage {firing.stage} has too little Δv for the leg "{self.legs_of(firing)[-1]}".'
        if self.review.analysis.take_off_twr < LEAST_LAUNCH_TWR:
            return f'It has too little thrust for the leg "{self.legs_of(self.firings[-1])[0]}".'
        return None

    @property
    def instability(self) -> float:
        """The share of its length by which the air acts ahead of its centre of mass, at the worst in thick air."""
        lowest = self.vessels[-1]
        spans = lowest.timeline.spans
        launching = [
            each
            for each in self.firings
            if each.vessel is lowest and spans[each.layer.burn.far - 1].line is spans[-1].line
        ]
        in_thick_air = (
            each for each in launching if spans[each.layer.burn.far - 1].segment.first_pressure >= GRIPPING_AIR
        )
        margins = [
            min(row.stability_full, row.stability_empty) for each in in_thick_air for row in self._rows(each)[:1]
        ]
        return max(0.0, -min(margins, default=0)) / (lowest.stack.shape.length + spans[-1].load.shape.length)

    @property
    def is_steady(self) -> bool:
        return self.instability <= MOST_INSTABILITY and not self.review.warns("will_flip")

    @property
    def drag_losses(self) -> dict[Key, float]:
        """What the search has reckoned for each climb through air."""
        burns = (firing.layer.burn for firing in self.firings)
        return {burn.lift_off.line.key: burn.drag_loss for burn in burns if burn.lift_off}

    @property
    def room(self) -> float:
        """Tonnes of fuel that would fill every tank which has the propellants of its dry stage."""
        (propellants,) = {each.core.cluster.figures.propellants for each in self.firings if self.is_dry(each)}
        in_orbit = (
            each for each in self.firings if each.layer.burn.far <= (each.vessel.timeline.refuelled or math.inf)
        )
        alike = (each for each in in_orbit if each.core.cluster.figures.propellants & propellants)
        return sum(each.layer.capacity * (1 if self.is_dry(each) else 1 - each.layer.fill) for each in alike)

    def is_dry(self, firing: Firing) -> bool:
        """It is launched empty, and filled in orbit."""
        stage = [each.layer.burn.far for each in self.firings if each.core is firing.core]
        return firing.vessel.timeline.refuelled in stage

    def delta_v(self, firing: Firing) -> float:
        """In vacuum, by Core's masses, less any vessel that will have left by the end of the burn."""
        if self.is_dry(firing):
            return self._planned_delta_v(firing)
        return sum(_delta_v(row, _gone(firing)) for row in self._rows(firing))

    def end_mass(self, firing: Firing) -> float | None:
        """Tonnes, by Core's masses, as its burn ends. None where Core finds no burn, as in a stage launched dry."""
        masses = [row.end_mass for row in self._rows(firing) if row.delta_v_vacuum]
        return round(min(masses) - _gone(firing), 2) if masses and not self.is_dry(firing) else None

    def legs_of(self, firing: Firing) -> list[str]:
        """In the order flown."""
        burn = firing.layer.burn
        spans = reversed(firing.vessel.timeline.spans[burn.near : burn.far])
        return list(dict.fromkeys(span.line.name for span in spans))

    def _rows(self, firing: Firing) -> list[AnalysedStageRow]:
        """Up to the next burn's stage, since shedding a fairing splits a burn."""
        following = max((each.stage for each in self.firings if each.stage < firing.stage), default=firing.stage - 2)
        return [row for row in self.review.analysis.stages if following < row.stage <= firing.stage]

    @staticmethod
    def _planned_delta_v(firing: Firing) -> float:
        """At the least. In air its fuel gives less than in vacuum, and a slim rocket is spared some of its drag."""
        burn: Burn = firing.layer.burn
        covered = firing.vessel.timeline.covered
        spared = max(0.0, burn.lift_off.line.drag_loss - burn.drag_loss) if burn.lift_off else 0
        return covered[burn.far] - covered[burn.near] - spared


def _gone(firing: Firing) -> float:
    """Tonnes of the vessels that will have left by the end of its burn."""
    return firing.carried - firing.vessel.timeline.spans[firing.layer.burn.near].load.mass


def _delta_v(row: AnalysedStageRow, gone: float) -> float:
    if row.end_mass <= gone:
        return row.delta_v_vacuum
    return STANDARD_GRAVITY * row.isp_vacuum * math.log((row.start_mass - gone) / (row.end_mass - gone))
