"""From steps to an itinerary: the legs that each vessel of a fleet flies."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import server.itinerary.rules  # noqa: F401 - It registers the rules.
from server.astro.refusal import RefusalError
from server.itinerary.coasts import warn_of_crews_left
from server.itinerary.entering import Entering
from server.itinerary.fleet import Fleet
from server.itinerary.location import Location
from server.itinerary.reading import Reading
from server.itinerary.results import following_results
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Step
from server.itinerary.vessel import Vessel
from server.itinerary.worksheet import PricedLeg, Worksheet, apply_rule


@dataclass(frozen=True)
class PlannedStep:
    number: int
    step: Step
    legs: Sequence[PricedLeg]
    discarded: float  # The Δv in stages that it drops before they are spent.
    is_told: bool  # Its cost and the fuel for it are both known.
    warnings: Sequence[str]
    ut: float  # At its end. Only waits, transfers and manoeuvres move the clock.
    vessels: Mapping[str, Vessel]  # By name, at its end.
    active: str | None
    entering: Entering | None = None  # Of a step that comes down through air.
    sets_out_from: Location | None = None  # Of a drive.
    begins_at: Location | None = None  # Of the vessel that was active before it.

    @property
    def delta_v(self) -> float:
        """As a flight reports it spent."""
        return sum(each.cost.delta_v for each in self.legs)

    @property
    def available(self) -> float | None:
        """The Δv that the vessel can spend on it, in vacuum. None for a step with no legs, and for unknown fuel."""
        at_start = self.legs[0].available if self.legs else None
        return None if at_start is None else at_start - self.discarded


@dataclass(frozen=True)
class Itinerary:
    steps: Sequence[PlannedStep]

    @property
    def legs(self) -> list[PricedLeg]:
        return [leg for step in self.steps for leg in step.legs]

    def legs_of(self, vessel: str) -> list[PricedLeg]:
        return [leg for leg in self.legs if leg.vessel == vessel]


def plan_itinerary(steps: Sequence[Step], reading: Reading) -> Itinerary:
    """Raises RefusalError for a step that cannot be flown. Whether the Δv suffices is for `check` to judge."""
    return Itinerary(list(Planner(reading).follow(steps)))


class Planner:
    """Flies steps on paper, one at a time."""

    def __init__(self, reading: Reading, done: int = 0) -> None:
        """The steps are numbered on from `done`."""
        self._reading = reading
        self._fleet = Fleet(reading)
        self._ut = reading.ut
        self._number = done

    def follow(self, steps: Sequence[Step]) -> Iterator[PlannedStep]:
        for index, step in enumerate(steps):
            sheet = self._next_sheet(steps[index + 1 :])
            unflown = self._fleet.unflown
            begins_at = self._fleet.active.location if self._fleet.active_name else None
            try:
                with following_results(step, sheet):
                    apply_rule(step, sheet)
            except RefusalError as error:
                raise RefusalError(error.code, f"Step {sheet.number}: {error.message}", error.hint) from None
            warn_of_crews_left(sheet, unflown)
            self._ut = sheet.ut
            yield PlannedStep(
                number=sheet.number,
                step=step,
                legs=sheet.legs,
                discarded=sheet.discarded,
                is_told=sheet.is_told,
                warnings=sheet.warnings,
                ut=sheet.ut,
                vessels=dict(self._fleet.vessels),
                active=self._fleet.active_name,
                entering=sheet.entering,
                sets_out_from=sheet.sets_out_from,
                begins_at=begins_at,
            )

    def finish(self, step: Step, unspent: float, later: Sequence[Step]) -> None:
        """Moves past a step that is being flown, and has about that much Δv still to spend."""
        sheet = self._next_sheet(later)
        sheet.is_paid_for = True
        # One that is refused by now, as a landing is on the ground, is as good as done.
        with suppress(RefusalError):
            if unspent and sheet.ship:
                sheet.refit(sheet.ship.after(unspent))
            apply_rule(step, sheet)
        self._ut = sheet.ut

    def refit(self, change: Callable[[Ship], Ship]) -> None:
        """Between two steps, for a designer that has left out those which would bring the change about."""
        vessel = self._fleet.active
        self._fleet.update(replace(vessel, ship=vessel.ship and change(vessel.ship)))

    def _next_sheet(self, later: Sequence[Step]) -> Worksheet:
        self._number += 1
        return Worksheet(self._reading, self._fleet, self._ut, self._number, later)
