"""An airframe with the fuel that is in it. It never changes: burning, staging and pumping each give another."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from server.astro.vector import ZERO, Vec
from server.itinerary.ships.airframe import NEVER, Airframe
from server.itinerary.ships.parts import Engine, Part, Tank
from server.itinerary.ships.plumbing import Contents, Plumbing
from server.itinerary.vehicle import Stage, Vehicle
from server.wire.aircraft import FlightManual


@dataclass(frozen=True)
class Ship:
    airframe: Airframe
    contents: Contents
    kerbal_mass: float
    shed: frozenset[str] = frozenset()  # The ids of parts that staging has dropped.

    @property
    def parts(self) -> Mapping[str, Part]:
        return self.airframe.parts

    @property
    def mass(self) -> float:
        return self.mass_of(self.parts.values())

    @property
    def manual(self) -> FlightManual | None:
        """Of an aircraft. Docked to another, it is that of the first."""
        return next((part.manual for part in self.parts.values() if part.manual), None)

    def mass_of(self, parts: Collection[Part]) -> float:
        dry = sum(part.empty_mass + len(part.crew) * self.kerbal_mass for part in parts)
        return dry + sum(self.contents[tank] * tank.density for part in parts for tank in part.tanks)

    @cached_property
    def burns(self) -> "tuple[Burn, ...]":
        """At full throttle and staged as guidance stages, until the fuel that guidance may use is gone."""
        return tuple(_burns(self))

    @property
    def delta_v(self) -> float:
        return sum(burn.stage.delta_v for burn in self.burns)

    @property
    def held_back(self) -> str | None:
        """Why guidance leaves some of its fuel unburnt. None if it leaves none."""
        spent = self.after(math.inf)
        while spent.airframe.may_stage:
            spent = spent.staged()
        airframe = spent.airframe
        if airframe.stage <= 0 or spent.staged().delta_v <= 0:
            return None
        has_parachute = any(part.is_packed_parachute for part in airframe.next_stage)
        harm = "open the parachutes" if has_parachute else "drop the last command part"
        return f"stage {airframe.stage - 1} would {harm}"

    @property
    def has_crossed_engines(self) -> bool:
        """Engines of two docked vessels burn at once, at an angle that is not known. `delta_v` is then the most."""
        return any(burn.is_crossed for burn in self.burns)

    @property
    def vehicle(self) -> Vehicle:
        """As the cost model takes it."""
        stages = tuple(burn.stage for burn in self.burns) or (Stage.unpowered(self.mass),)
        parachute_area = sum(part.canopy_area for part in self.airframe.landing_parachutes)
        lander = self.without_carrier()
        return Vehicle(
            stages,
            parachute_area,
            self.airframe.drag,
            lander=None if lander is self else lander.vehicle,
            capsule=self._capsule if self.airframe.landing_stage is None else None,
            covered_drag=self.under_covers().airframe.drag if self.airframe.has_covers else None,
        )

    @property
    def _capsule(self) -> Vehicle:
        kept = [part for part in self.parts.values() if self.airframe.drop_stages[part.id] == NEVER]
        parachute_area = sum(part.canopy_area for part in kept if part.is_packed_parachute)
        return Vehicle((Stage.unpowered(self.mass_of(kept)),), parachute_area)

    def after(self, delta_v: float) -> "Ship":
        """Once it has spent that much in vacuum, or all that it has."""
        ship = self
        for burn in self.burns:
            if delta_v <= 0:
                break
            ship = burn.ship_after(delta_v)
            delta_v -= burn.stage.delta_v
        return ship

    def after_flying(self, tonnes: float) -> "Ship":
        """Once it has burnt that much of its manual's fuel. Each tank gives the same share."""
        manual = self.manual
        if manual is None or tonnes <= 0:
            return self
        tanks = [tank for tank in self.airframe.tanks if tank.resource in manual.fuels and not tank.is_locked]
        held = max(tonnes, sum(self.contents[tank] * tank.density for tank in tanks))
        contents = {**self.contents, **{tank: self.contents[tank] * (1 - tonnes / held) for tank in tanks}}
        left = manual.replace(fuel=manual.fuel - tonnes)
        parts = {id: replace(part, manual=left) if part.manual is manual else part for id, part in self.parts.items()}
        return replace(self, airframe=replace(self.airframe, parts=parts), contents=contents)

    def on_rockets(self) -> "Ship":
        """With each jet that can become a rocket switched over."""
        parts = {id: replace(part, engine=part.engine or part.closed_cycle) for id, part in self.parts.items()}
        return replace(self, airframe=replace(self.airframe, parts=parts))

    def on_rcs(self) -> "Ship":
        """With its thrusters for engines, and no stage left to fire. Guidance flies it so once no engine has fuel."""
        parts = {part.id: replace(part, engine=part.thruster) for part in self.parts.values()}
        return replace(self, airframe=replace(self.airframe, parts=parts, stage=0, landing_stage=None))

    def reshaped(self, airframe: Airframe) -> "Ship":
        """What that airframe lacks counts as shed."""
        return replace(self, airframe=airframe, shed=self.shed | (self.parts.keys() - airframe.parts.keys()))

    def staged(self) -> "Ship":
        return self.reshaped(self.airframe.staged())

    def under_parachutes(self) -> "Ship":
        """Once a landing has opened them, guidance may fire the stages behind them."""
        return self.reshaped(self.airframe.activated(self.airframe.landing_parachutes))

    def without_carrier(self) -> "Ship":
        """Without the stages under its legs, as far as guidance may drop them."""
        ship = self
        while ship.airframe.has_carrier and ship.airframe.may_stage:
            ship = ship.staged()
        return ship

    def under_covers(self) -> "Ship":
        """As a lander meets the air: without its carrier, but with the last stages if they hold shields."""
        ship = self
        while ship.airframe.has_carrier and ship.airframe.may_stage and ship.airframe.stage > self.airframe.entry_stage:
            ship = ship.staged()
        return ship

    def fully_staged(self) -> "Ship":
        """Without all that guidance may drop from a capsule."""
        ship = self
        while ship.airframe.may_stage:
            ship = ship.staged()
        return ship.reshaped(ship.airframe.without_held_stage())

    def pumped(self, source: Tank, sink: Tank, units: float) -> "Ship":
        contents = dict(self.contents)
        contents[source] -= units
        contents[sink] += units
        return replace(self, contents=contents)

    def refuelled(self, sources: Collection[Tank], sinks: Collection[Tank], kept_share: float = 0.0) -> "Ship":
        """With all of one resource that fits. Each tank gives the same share of its fuel, or fills that of its room."""
        held = sum(self.contents[tank] for tank in sources)
        room = sum(tank.capacity - self.contents[tank] for tank in sinks)
        units = min(held * (1 - kept_share), room)
        if units <= 0:
            return self
        contents = dict(self.contents)
        for tank in sources:
            contents[tank] -= contents[tank] * units / held
        for tank in sinks:
            contents[tank] += (tank.capacity - contents[tank]) * units / room
        return replace(self, contents=contents)

    def filled(self, tanks: Collection[Tank], share: float = 1.0) -> "Ship":
        return replace(self, contents={**self.contents, **{tank: share * tank.capacity for tank in tanks}})

    def open_tanks(self, resource: str) -> list[Tank]:
        return [tank for tank in self.airframe.tanks if tank.resource == resource and not tank.is_locked]

    def held(self, resource: str) -> float:
        return sum(self.contents[tank] for tank in self.open_tanks(resource))

    def capacity(self, resource: str) -> float:
        return sum(tank.capacity for tank in self.open_tanks(resource))

    def docked(self, port: str, guest: "Ship", guest_port: str, names: tuple[str, str] | None = None) -> "Ship":
        """The names are this one's and the guest's."""
        airframe = self.airframe.joined(port, guest.airframe, guest_port, names)
        contents = {tank: each.contents[tank] for each in (self, guest) for tank in each.airframe.tanks}
        return Ship(airframe, contents, self.kerbal_mass, self.shed | guest.shed)


@dataclass(frozen=True)
class Burn:
    """A stretch in which the same engines drain the same tanks."""

    ship: Ship  # At its start.
    stage: Stage
    units_per_tonne: Mapping[Tank, float]  # Out of each tank, for a tonne burnt.
    first_dry: Tank  # It ends the burn.
    is_crossed: bool

    def ship_after(self, delta_v: float) -> Ship:
        tonnes = self.stage.start_mass - self.stage.mass_after(delta_v)
        contents = dict(self.ship.contents)
        for tank, units in self.units_per_tonne.items():
            contents[tank] = max(0.0, contents[tank] - units * tonnes)
        if delta_v >= self.stage.delta_v:
            contents[self.first_dry] = 0.0  # Rounding must leave nothing in it, or the burn would begin again.
        return replace(self.ship, contents=contents)


def _burns(ship: Ship) -> Iterator[Burn]:
    plumbing = Plumbing(ship.airframe)
    while True:
        burning = plumbing.burning(ship.contents)
        is_due = not burning or plumbing.has_spent_parts(burning, ship.contents)
        if is_due and ship.airframe.may_stage:
            ship = ship.staged()
            plumbing = Plumbing(ship.airframe)
        elif burning:
            burn = _burn(ship, burning, plumbing.drain_rates(burning, ship.contents))
            yield burn
            ship = burn.ship_after(math.inf)
        else:
            return


def _burn(ship: Ship, burning: Mapping[str, Engine], rates: Mapping[Tank, float]) -> Burn:
    """Until the first tank is dry."""
    by_frame: dict[int, Vec] = defaultdict(lambda: ZERO)
    for engine in burning.values():
        by_frame[engine.frame] += engine.thrust
    thrust = sum(push.length for push in by_frame.values())
    gross = sum(engine.thrust.length for engine in burning.values())
    at_sea_level = sum(engine.thrust.length * engine.sea_level_share for engine in burning.values())
    flow = sum(rate * tank.density for tank, rate in rates.items())
    first_dry = min(rates, key=lambda tank: ship.contents[tank] / rates[tank])
    duration = ship.contents[first_dry] / rates[first_dry]
    mass = ship.mass
    stage = Stage(
        start_mass=mass,
        end_mass=mass - flow * duration,
        thrust=thrust,
        exhaust_speed=thrust / flow,
        sea_level_share=at_sea_level / gross if gross else None,
        thick_air_shares=_thick_air_shares(burning.values()) if gross else (),
        drag=ship.airframe.drag,
    )
    units_per_tonne = {tank: rate / flow for tank, rate in rates.items()}
    return Burn(ship, stage, units_per_tonne, first_dry, is_crossed=len(by_frame) > 1)


def _thick_air_shares(engines: Collection[Engine]) -> tuple[float, ...]:
    thrusts = ([engine.thrust.length * share for share in engine.thick_air_shares] for engine in engines)
    gross = sum(engine.thrust.length for engine in engines)
    return tuple(sum(at_one_pressure) / gross for at_one_pressure in zip(*thrusts, strict=False))
