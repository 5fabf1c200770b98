"""What a manoeuvre or a tour set out to do. A goal that is half met would be planned otherwise, or refused."""

import math
from collections.abc import Sequence

from server.astro.aiming import Arrival
from server.astro.bodies import System
from server.astro.conics import State
from server.astro.plan import Plan
from server.astro.tours import Mark
from server.astro.vector import ZERO, Vec
from server.wire.fields import Vector
from server.wire.record import Record

# The share of a burn, and the m/s, by which what was spent on it may fall short of the plan.
SHORTFALL_SHARE = 0.01
SHORTFALL = 0.5

# The same share for a second burn, which is worked out afresh.
SECOND_SHARE = 0.2


class Bound(Record):
    body: str
    periapsis: float
    inclination: float | None

    @staticmethod
    def of(stop: Arrival) -> "Bound":
        return Bound(body=stop.body.name, periapsis=stop.periapsis, inclination=stop.inclination)


class KeptMark(Record):
    body: str
    periapsis: float
    is_flyby: bool
    plane: Vector | None
    entry_ut: float | None
    laps: int

    @staticmethod
    def of(mark: Mark) -> "KeptMark":
        arrival, plane = mark.arrival, mark.arrival.plane
        return KeptMark(
            body=arrival.body.name,
            periapsis=arrival.periapsis,
            is_flyby=arrival.is_flyby,
            plane=(plane.x, plane.y, plane.z) if plane else None,
            entry_ut=arrival.entry_ut,
            laps=mark.laps,
        )

    def mark(self, system: System) -> Mark:
        apoapsis, plane = math.inf if self.is_flyby else None, Vec(*self.plane) if self.plane else None
        arrival = Arrival(
            system.named(self.body), self.periapsis, apoapsis=apoapsis, plane=plane, entry_ut=self.entry_ut
        )
        return Mark(arrival, self.laps)


class Aim(Record):
    first_ut: float
    spent_by_first: float  # What the step will have spent when its first burn is over.
    second_delta_v: float | None
    body: str  # With the next three, the course after the last burn.
    ut: float
    position: Vector
    velocity: Vector
    bound_for: Bound | None
    marks: Sequence[KeptMark] = ()  # Of a flyby, or of a transfer with assists.

    @staticmethod
    def of_tour(course: State, marks: Sequence[Mark]) -> "Aim":
        return Aim.of(Plan.burn(course, ZERO), 0, None, has_second=False).replace(marks=[*map(KeptMark.of, marks)])

    @staticmethod
    def of(plan: Plan, spent: float, stop: Arrival | None, has_second: bool) -> "Aim":
        first, after = plan.nodes[0], plan.after
        return Aim(
            first_ut=first.ut,
            spent_by_first=spent + first.delta_v * (1 - SHORTFALL_SHARE) - SHORTFALL,
            second_delta_v=plan.delta_v - first.delta_v if has_second else None,
            body=after.body.name,
            ut=after.ut,
            position=(after.position.x, after.position.y, after.position.z),
            velocity=(after.velocity.x, after.velocity.y, after.velocity.z),
            bound_for=Bound.of(stop) if stop else None,
        )

    def is_under_way(self, ut: float, spent: float) -> bool:
        """Its first burn has been flown, and no second one has been missed."""
        if ut < self.first_ut - 1 or spent < self.spent_by_first:
            return False
        if self.second_delta_v is None or ut < self.ut:
            return True
        return spent >= self.spent_by_first + self.second_delta_v * (1 - SECOND_SHARE)

    def course(self, system: System) -> State:
        return State(system.named(self.body), self.ut, Vec(*self.position), Vec(*self.velocity))

    def tour(self, system: System) -> list[Mark]:
        return [each.mark(system) for each in self.marks]

    def stop(self, system: System) -> Arrival | None:
        bound = self.bound_for
        return Arrival(system.named(bound.body), bound.periapsis, bound.inclination) if bound else None
