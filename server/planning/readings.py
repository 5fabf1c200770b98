"""What Core reports, as the planners take it.

Each `fetch_` function takes the wire's `Ask`. Its `read_` twin is the public one, and takes a plain function.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from server.astro.bodies import Body, System
from server.astro.conics import State
from server.astro.kepler import Orbit
from server.astro.refusal import RefusalError
from server.astro.vector import Vec
from server.itinerary.vehicle import Stage, Vehicle
from server.wire.command import Ask, Command, ReplyT
from server.wire.flight import GROUNDED, FlightSection, FlightStateReply, ReadFlightState, Situation
from server.wire.navigation import BodyElements, BodyRow, ListBodies
from server.wire.vessels import ListVessels, VesselRow

# Runs one of Core's commands by its name, on JSON. Planning asks only for those that change nothing.
PlainAsk = Callable[[str, Any], Mapping[str, object]]


def typed(ask: PlainAsk) -> Ask:
    def call(command: Command[ReplyT], /) -> ReplyT:
        return command.reply_type().parse(ask(command.declaration.name, command.arguments()))

    return call


@dataclass(frozen=True)
class Vessel:
    state: State
    situation: Situation
    stages: Sequence[Stage]  # Those that burn anything, in firing order.
    usable_stages: int  # Guidance will fire the first so many.

    @staticmethod
    def of(reply: FlightStateReply, system: System) -> "Vessel":
        listed = [reply.rcs_burn] if reply.rcs_burn else reply.stages
        rows = [row for row in listed if row.delta_v_vacuum > 0 and row.start_mass > row.end_mass]
        stages = [
            Stage.from_delta_v(row.start_mass, row.end_mass, row.thrust_vacuum, row.delta_v_vacuum) for row in rows
        ]
        return Vessel(state_of(reply, reply.ut, system), reply.situation, stages, sum(row.usable for row in rows))

    @property
    def is_grounded(self) -> bool:
        return self.situation in GROUNDED

    @property
    def is_in_space(self) -> bool:
        body = self.state.body
        return not self.is_grounded and self.state.position.length > body.radius + body.air_depth

    @property
    def delta_v(self) -> float:
        return self._vehicle.delta_v

    def usable(self) -> "Vessel":
        """Without the stages that guidance will not fire."""
        return replace(self, stages=self.stages[: self.usable_stages])

    def acceleration_after(self, spent: float) -> float:
        """Zero once all is spent."""
        return self._vehicle.acceleration_after(spent)

    def burn_time(self, delta_v: float, spent: float = 0) -> float:
        """At full thrust, for as much of the burn as there is fuel."""
        return self._vehicle.burn_time(delta_v, spent)

    @property
    def _vehicle(self) -> Vehicle:
        return Vehicle(tuple(self.stages))


def state_of(row: FlightSection | VesselRow, ut: float, system: System) -> State:
    return State(system.named(row.body), ut, Vec(*row.position), Vec(*row.velocity))


def system_of(rows: Sequence[BodyRow], home: str) -> System:
    bodies = {row.name: _body(row) for row in rows}
    for row in rows:
        if row.parent and row.orbit:
            parent = bodies[row.parent]
            bodies[row.name].put_in_orbit(parent, _orbit(parent, row.orbit))
    return System(list(bodies.values()), bodies[home])


def fetch_system(ask: Ask, with_layers: bool = True) -> tuple[System, float]:
    """The bodies, and the time now."""
    page = ask(ListBodies(with_layers=with_layers))
    rows = list(page.bodies)
    while page.next_offset:
        page = ask(ListBodies(offset=page.next_offset, with_layers=with_layers))
        rows += page.bodies
    return system_of(rows, page.home), page.ut


def fetch_vessel(ask: Ask, system: System) -> Vessel:
    return Vessel.of(ask(ReadFlightState()), system)


def fetch_target(ask: Ask, system: System, name: str | None) -> State:
    """Another vessel, by id or name; with none given, the game's target."""
    name = name or ask(ListVessels()).target
    if not name:
        raise RefusalError("missing_argument", "This goal needs a target.", "Give target, a vessel's id or name.")
    reply = ask(ListVessels(vessel=name))
    found = reply.vessels[0]
    if found.vessel_id == reply.active:
        raise RefusalError("invalid_argument", "The target is the active vessel itself.", "Name another vessel.")
    if found.situation in GROUNDED:
        raise RefusalError("impossible_goal", f"{found.name} is on the ground.", "Choose a target in orbit.")
    return state_of(found, reply.ut, system)


def read_system(ask: PlainAsk) -> tuple[System, float]:
    """`ask` may go through the tools, which do not offer the layers of the air."""
    return fetch_system(typed(ask), with_layers=False)


def read_vessel(ask: PlainAsk, system: System) -> Vessel:
    return fetch_vessel(typed(ask), system)


def read_target(ask: PlainAsk, system: System, name: str | None) -> State:
    return fetch_target(typed(ask), system, name)


def _body(row: BodyRow) -> Body:
    air = row.atmosphere
    return Body(
        row.name,
        row.mu,
        row.radius,
        sphere=row.sphere_of_influence or math.inf,
        rotation_period=row.rotation_period or math.inf,
        air_depth=air.depth if air else 0,
        air_density=air.density if air else 0,
        air_pressure=air.pressure if air else 0,
        air_layers=tuple(air.layers) if air else (),
        highest_terrain=row.highest_terrain,
        lowest_orbit=row.lowest_orbit,
        has_surface=row.has_surface,
        has_ocean=row.has_ocean,
        initial_rotation=math.radians(row.initial_rotation),
        warp_altitudes=tuple(row.warp_altitudes),
    )


def _orbit(parent: Body, elements: BodyElements) -> Orbit:
    return Orbit.from_elements(
        parent.mu,
        elements.semi_major_axis,
        elements.eccentricity,
        math.radians(elements.inclination),
        math.radians(elements.lan),
        math.radians(elements.argument_of_periapsis),
        math.radians(elements.mean_anomaly),
        elements.epoch,
    )
