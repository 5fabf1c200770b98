"""For a craft that is too heavy to launch: its lowest stage goes up dry, and tankers fill it in orbit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.design.itineraries.wishes import mission_for
from server.design.launches import Design
from server.design.options import Brief, Option
from server.design.request import Request
from server.design.settling import TOO_HEAVY, Settled, settle
from server.design.stages.stack import Core
from server.design.vessels import docking, ids
from server.itinerary.steps import Dock, Launch, Orbit, Refuel, Release, Step, Transfer, Undock
from server.wire.command import Ask

MOST_TANKERS = 6

# Times the dry mass of the least tanks that would hold a load, since the ballast may be in somewhat larger ones.
TANK_SLACK = 1.25

# What the two vessels are called while they meet.
SHIP = "Ship"
TANKER = "Tanker"

# The index of the step that reaches orbit, after the launch.
TO_ORBIT = 1


def with_tankers(brief: Brief, ask: Ask) -> Design | None:
    """None for a mission that it does not suit."""
    if not brief.plain.reading.may_transfer:
        return None
    *_, option = brief.options()
    launch, parking, *later = option.mission.flown_steps
    leaves = isinstance(parking, Orbit) and any(isinstance(step, Transfer) for step in later[:1])
    if not leaves or not brief.catalogue.docking_ports or brief.payload or option.mission.architecture == "carrier":
        return None
    ship = settle(_launched_dry(brief, option), brief.request.margin, ask)
    tankers = _tankers(brief, ship, ask)
    return Design([ship, *tankers], [launch, parking, *_filling(ship, tankers), *later])


def _launched_dry(brief: Brief, option: Option) -> Option:
    top, *lower = option.sizer.duties
    port_gauge = docking.SMALLEST_GAUGE if top.port_gauge is None else top.port_gauge
    mission = replace(option.mission, refuels_after=TO_ORBIT)
    return brief.option(mission, option.usual, [replace(top, port_gauge=port_gauge), *lower])


def _tankers(brief: Brief, ship: Settled, ask: Ask) -> list[Settled]:
    """As few as can carry the fuel."""
    core = _dry_core(ship)
    refusal = None
    for count in range(1, MOST_TANKERS + 1):
        try:
            return [_tanker(brief, ship, core, ship.rocket.room / count, ask)] * count
        except RefusalError as error:
            if error.code not in TOO_HEAVY:
                raise
            refusal = error
    assert refusal
    raise refusal


def _dry_core(ship: Settled) -> Core:
    return next(firing.core for firing in ship.rocket.firings if ship.rocket.is_dry(firing))


def _tanker(brief: Brief, ship: Settled, core: Core, fuel: float, ask: Ask) -> Settled:
    parking = ship.option.mission.steps[TO_ORBIT]
    assert isinstance(parking, Orbit)
    column = core.tankage.core
    cargo = [each for family in brief.stock.families for each in family if each.propellants == column.propellants]
    mass = fuel + min((each.dry_mass for each in cargo if each.fuel >= fuel), default=math.inf) * TANK_SLACK
    request = Request(altitude=parking.altitude, docks=True, payload_mass=mass, name=TANKER)
    request = request._replace(margin=brief.request.margin, minimize=brief.request.minimize)
    own = replace(brief, request=request, plain=mission_for(request, brief.plain.reading), leanness=0)
    option = next(own.options())
    duties = replace(
        option.sizer.duties[0],
        port_gauge=ship.option.sizer.duties[0].port_gauge,
        cargo=cargo,
        is_cargo_fuel=True,
        is_released=True,  # The decoupler keeps its engines from burning the cargo.
    )
    return settle(own.option(option.mission, option.usual, [duties]), request.margin, ask)


def _filling(ship: Settled, tankers: Sequence[Settled]) -> Iterator[Step]:
    """The launcher's last stage goes first, or it would be filled too."""
    top = ship.option.sizer.duties[0]
    keep = top.cabins[0].id if top.cabins else ids.CORE
    yield Release(part_id=ids.DRY_STAGE_RELEASE)
    for tanker in tankers:
        yield Launch(craft=tanker.rocket.craft, label=SHIP)
        yield tanker.option.mission.steps[TO_ORBIT].replace(inclination=None)
        yield Dock(target=SHIP)
        for resource in sorted(_dry_core(ship).tankage.core.propellants):
            yield Refuel(from_=TANKER, to=SHIP, resource=resource)
        yield Undock(keep=f"{ship.rocket.craft['name']}/{keep}")
