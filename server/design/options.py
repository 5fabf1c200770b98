"""The architectures that could meet a request, each with the duties of its vessels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from server.astro.bodies import Body
from server.astro.refusal import RefusalError
from server.design.catalogue import Catalogue
from server.design.itineraries.architectures import with_satellites, with_separate_lander
from server.design.itineraries.demands import THIN_AIR, needs_aeroshell
from server.design.itineraries.mining import mining_for, scanners_for
from server.design.itineraries.mission import Mission
from server.design.itineraries.outings import climbs, steps_out_on_ground, with_seats_for_rescues
from server.design.itineraries.surroundings import Surroundings
from server.design.objective import Objective
from server.design.request import Request
from server.design.sizer import Sizer
from server.design.stages.clusters import Stock
from server.design.stages.tanks import Column
from server.design.vessels import docking, ids
from server.design.vessels.cabins import Cabin, capsule_cabins, lander_cabins
from server.design.vessels.equipment import parts_named
from server.design.vessels.head import Duties
from server.design.vessels.instruments import NO_KIT, Kit, kits_for
from server.design.vessels.payload import Payload
from server.design.vessels.rig import scanning_parts
from server.itinerary.costs.air import atmospheres
from server.itinerary.itinerary import Itinerary
from server.itinerary.legs import Ascent
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Dock, Drive, Hop, Land, Meeting, Recover, Release, Return, Science, Step
from server.wire.status import CareerStatus


@dataclass(frozen=True)
class Option:
    sizer: Sizer
    usual: Itinerary  # For vessels that are usual on each leg.

    @property
    def mission(self) -> Mission:
        return self.sizer.mission


@dataclass(frozen=True)
class Brief:
    """A request, and what there is to meet it with."""

    request: Request
    plain: Mission
    catalogue: Catalogue
    payload: Payload | None = None
    career: CareerStatus | None = None
    leanness: int = 0  # Which of its kits it carries.

    @cached_property
    def stock(self) -> Stock:
        return Stock(self.catalogue)

    @cached_property
    def cabins(self) -> list[Cabin]:
        request = with_seats_for_rescues(self.request, self.plain, self.catalogue)
        return capsule_cabins(self.catalogue, request) if request.seats else []

    @cached_property
    def kits(self) -> list[Kit]:
        request = self.request
        if not request.does_science:
            return [NO_KIT]
        is_nose_taken = self.payload or request.docks or any(isinstance(s, Dock | Release) for s in self.plain.steps)
        return kits_for(self.catalogue, self.plain, is_crewed=request.crew > 0, has_free_nose=not is_nose_taken)

    @property
    def _takes_samples(self) -> bool:
        """Where no ladder is researched, a kerbal stays at the hatch."""
        has_ladder = any("RetractableLadder" in part.modules for part in self.catalogue.ladders)
        return has_ladder and self.plain.reading.eva.allows_anywhere

    def options(self) -> Iterator[Option]:
        """The simplest first."""
        if any(isinstance(step, Release) for step in self.plain.steps):
            yield self._carrier()
            return
        usual = self.plain.itinerary()
        if body := next(filter(needs_aeroshell, left_again(usual)), None):
            text = f"The landing on {body} fails: only a lander that flies alone can enter its air and leave again."
            hint = "Give a crew and no payload, and the way home is sent ahead of them. Or leave out the return."
            raise RefusalError("impossible_mission", text, hint)
        yield self.option(self.plain, usual, [self.ship(self.plain, usual, 0)])
        # Only a kerbal outside can carry results from a lander to its ship.
        strands_results = self.request.does_science and not self.plain.reading.eva.allows_anywhere
        if self.request.crew and self.catalogue.docking_ports and not (self.request.payload_mass or strands_results):
            yield from self._separate_lander(usual)

    def option(self, mission: Mission, usual: Itinerary, duties: Sequence[Duties]) -> Option:
        request = self.request
        is_patient = request.minimize == "mass"
        objective = Objective.of(request.minimize)
        name, aim = self._words(usual)
        duties = [replace(each, has_commnet=bool(self.career and self.career.commnet)) for each in duties]
        return Option(Sizer(mission, duties, self.stock, objective, is_patient, name, aim), usual)

    def ship(self, mission: Mission, usual: Itinerary, vessel: int) -> Duties:
        request, home = self.request, mission.home
        surroundings = Surroundings.of(mission, usual, vessel)
        steps = mission.steps_of(vessel)
        meetings = [step for step in steps if isinstance(step, Dock)]
        docks = request.docks or bool(meetings)
        stays_whole = docks or any(isinstance(step, Land) for step in steps)
        ballast = 0 if mission.architecture == "carrier" else request.payload_mass
        return Duties(
            surroundings,
            cabins=self.cabins,
            # A crew can always come down, even where the mission does not bring them home.
            comes_down_at=surroundings.comes_down_at or (home if self.cabins and home.air_depth else None),
            port_gauge=_port_gauge(mission, meetings) if docks else None,
            docks=docks,
            ballast=ballast,
            cargo=self._cargo,
            # The decoupler under the editor's craft also keeps the stages from burning its fuel.
            is_released=bool(self.payload) or (ballast > 0 and not stays_whole),
            payload=self.payload,
            parts=[*parts_named(self.catalogue, request.parts), *scanning_parts(self.catalogue, scanners_for(usual))],
            mining=mining_for(mission, usual, surroundings.sunlight, request.margin),
            has_claw=_has_no_port(mission, meetings),
            keeps_parts=_works_on_parts_at_home(steps),
            climbs=climbs(mission, usual, vessel, self._takes_samples) if self.cabins else (),
            steps_out=steps_out_on_ground(mission, usual, vessel),
            kit=self.kits[self.leanness],
        )

    def rover(self, mission: Mission) -> Duties:
        """One that never leaves the ground, so it needs no parachute and no nose."""
        duties = self.ship(mission, mission.itinerary(), 0)
        return replace(duties, comes_down_at=None, is_released=False, is_covered=True)

    @property
    def _cargo(self) -> list[Column]:
        """Tanks of anything rare would make dear ballast."""
        plain = {
            part.engine.propellants for part in self.catalogue.engines if part.engine and not part.engine.charge_draw
        }
        return [column for family in self.stock.families for column in family if column.propellants in plain]

    def _carrier(self) -> Option:
        if self.payload or self.request.docks or any(isinstance(step, Dock) for step in self.plain.steps):
            text = "Satellites ride on the nose, where the editor's craft or a docking port would be."
            raise RefusalError("invalid_argument", text, "Design the two apart.")
        mission = with_satellites(self.plain, self.cabins[0].id if self.cabins else ids.CORE)
        usual = mission.itinerary()
        last = len(mission.roles) - 1
        duties = [self._satellite(mission, usual, index) for index in range(last)]
        return self.option(mission, usual, [*duties, replace(self.ship(mission, usual, last), is_covered=True)])

    def _satellite(self, mission: Mission, usual: Itinerary, index: int) -> Duties:
        surroundings = Surroundings.of(mission, usual, index)
        return Duties(
            surroundings,
            comes_down_at=surroundings.comes_down_at,
            ballast=self.request.payload_mass,
            cargo=self._cargo,
            relays=bool(self.catalogue.relays),
            core_id=f"satellite_{ids.CORE}_{index + 1}",
            is_covered=index > 0,
        )

    def _separate_lander(self, direct: Itinerary) -> Iterator[Option]:
        landings = [
            each.vessels[each.active].location.body
            for each in direct.steps
            if each.active and isinstance(each.step, Land)
        ]
        if not landings:
            return
        cabins = lander_cabins(self.catalogue, self.request, climbs_through_air=atmospheres(landings[0]) >= THIN_AIR)
        mission = with_separate_lander(self.plain, self.cabins, cabins)
        if mission is None:
            return
        usual = mission.itinerary()
        ship = replace(self.ship(mission, usual, 0), port_gauge=docking.SMALLEST_GAUGE, kit=NO_KIT)
        lander = Duties(
            Surroundings.of(mission, usual, 1),
            cabins=cabins,
            is_boarded_later=True,
            port_gauge=docking.SMALLEST_GAUGE,
            port_id=ids.LANDER_PORT,
            docks=True,
            is_covered=True,
            climbs=climbs(mission, usual, 1, self._takes_samples),
            steps_out=steps_out_on_ground(mission, usual, 1),
            kit=replace(self.kits[self.leanness], box=None),
        )
        yield self.option(mission, usual, [ship, lander])

    def _words(self, usual: Itinerary) -> tuple[str, str]:
        """The craft's name, and what it is for."""
        home = self.plain.home
        places = [each.vessels[each.active].location for each in usual.steps if each.active]
        body = next((place.body for place in reversed(places) if place.body is not home), home)
        steps = self.plain.steps
        if not any(place.orbit for place in places) and any(isinstance(step, Hop) for step in steps):
            return self.request.name or f"{body} Hopper", f"hop on {body}"
        lands = any(isinstance(step, Land) for step in steps)
        aim = f"{'land on' if lands else 'orbit'} {body}"
        aim += " and come home" if any(isinstance(step, Return) for step in steps) else ""
        kind = "Carrier" if any(isinstance(step, Release) for step in steps) else "Lander" if lands else "Orbiter"
        if any(isinstance(step, Drive) for step in steps):
            kind, aim = "Rover", aim.replace("land on", "land and drive on")
        return self.request.name or (f"{self.payload.name} Launcher" if self.payload else f"{body} {kind}"), aim


def left_again(itinerary: Itinerary) -> list[Body]:
    """The bodies that it takes off from, after its launch."""
    return [each.leg.body for each in itinerary.legs if isinstance(each.leg, Ascent)][1:]


def _works_on_parts_at_home(steps: Sequence[Step]) -> bool:
    """Something is done between its return and its recovery."""
    home = next((index for index, step in enumerate(steps) if isinstance(step, Return)), len(steps))
    return any(not isinstance(step, Recover | Science) for step in steps[home + 1 :])


def _targets(mission: Mission, meetings: Sequence[Meeting]) -> list[Ship]:
    """Those that the game has shown."""
    named = (step.target for step in meetings if step.target)
    return [each.ship for name in named for each in mission.reading.vessels if each.answers_to(name) and each.ship]


def _has_no_port(mission: Mission, meetings: Sequence[Meeting]) -> bool:
    """Of some target, so that it must be grabbed."""
    return any(all(port.is_claw for port in ship.airframe.free_ports(None)) for ship in _targets(mission, meetings))


def _port_gauge(mission: Mission, meetings: Sequence[Meeting]) -> float:
    """That of a free port on the first target, where the game has shown one."""
    ports = [port for ship in _targets(mission, meetings) for port in ship.airframe.free_ports(None)]
    sizes = {int(size[0]) for port in ports if (size := re.search(r"\d", port.port_kind or ""))}
    return docking.STATION_GAUGE if not sizes or docking.STATION_GAUGE in sizes else min(sizes)
