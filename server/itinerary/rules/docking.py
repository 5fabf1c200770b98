"""Steps between vessels: `rendezvous` and `dock`."""

from dataclasses import replace

from server.astro.plan import LEAD
from server.astro.refusal import RefusalError, impossible
from server.astro.rendezvous import intercept
from server.astro.windows import mean_radius
from server.itinerary import legs
from server.itinerary.location import Location
from server.itinerary.ships.parts import Part
from server.itinerary.ships.sections import parts_meant
from server.itinerary.steps import Dock, Meeting, Rendezvous
from server.itinerary.vessel import Berth, Vessel
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule

# Metres within which a vessel closes on another directly, with no change of orbit to speak of.
ALONGSIDE = 2000.0

# Ports that a refusal lists.
MOST_LISTED = 4


@apply_rule.register
def _rendezvous(step: Rendezvous, sheet: Worksheet) -> None:
    meet(step, sheet)


@apply_rule.register
def _dock(step: Dock, sheet: Worksheet) -> None:
    target = meet(step, sheet)
    sheet.use_part(step.port, lambda part: sheet.ship and sheet.ship.airframe.free_ports(part.id))
    hint = "Add it, or give ksp_editor_design docking_port: true."
    sheet.require_equipment(lambda part: part.port_kind, "docking port or claw", hint)
    sheet.require_equipment(lambda part: part.has_rcs, "RCS", hint)
    sheet.fly(legs.Docking(sheet.location.body))
    fleet, visitor = sheet.fleet, sheet.fleet.active
    if target is None or target.name == visitor.name:
        sheet.refit(None)
        return
    ports = _ports(step, visitor, target)
    # As in the game, the pair goes by the id of the heavier, whose parts keep theirs. It takes the target's name.
    if ports and visitor.ship and target.ship and target.ship.mass >= visitor.ship.mass:
        pair = replace(_joined(target, visitor, ports[::-1]), is_host=True)
        fleet.remove(visitor)
    else:
        joined = _joined(visitor, target, ports)
        pair = replace(joined, title=target.title, is_offshoot=target.is_offshoot, is_host=False)
        fleet.remove(target)
    fleet.update(pair)
    fleet.active_name = pair.name


def meet(step: Meeting, sheet: Worksheet) -> Vessel | None:
    start = sheet.require_flight()
    target = sheet.fleet.find(step.target)
    if target is None:
        sheet.doubt()
        sheet.arrive(Location(start.body))
        return None
    goal = target.location
    if goal.body is not start.body or goal.is_landed:
        raise impossible(f"The target is not in orbit of {start.body}.", "Put a transfer step first, or name another.")
    if not is_alongside(start, goal, sheet.ut):
        _approach(start, goal, sheet)
    sheet.arrive(goal)
    return target


def is_alongside(start: Location, goal: Location, ut: float) -> bool:
    if start is goal:
        return True  # They have just parted.
    if start.course is None or goal.course is None or start.frame is not goal.frame:
        return False
    return (start.course.on_conic(ut).position - goal.course.on_conic(ut).position).length < ALONGSIDE


def _approach(start: Location, goal: Location, sheet: Worksheet) -> None:
    turn = start.angle_to(goal)
    if start.orbit is None or goal.orbit is None:
        sheet.doubt()
    elif start.circle and goal.circle and turn is not None:
        sheet.fly(legs.Rendezvous(start.body, start.circle, goal.circle, turn))
    elif (delta_v := _intercept_delta_v(start, goal, sheet.ut)) is not None:
        sheet.fly(legs.Maneuver(start.body, start.orbit.periapsis, delta_v))
    else:
        radii = mean_radius(start.orbit), mean_radius(goal.orbit)
        sheet.fly(legs.Rendezvous(start.body, *radii, start.least_angle_to(goal)))
        sheet.doubt()


def _intercept_delta_v(start: Location, goal: Location, ut: float) -> float | None:
    """Where it is known how the two courses lie."""
    if start.course is None or goal.course is None or start.frame is not goal.frame:
        return None
    try:
        return intercept(start.course, goal.course, ut + LEAD).delta_v
    except RefusalError:
        return None


def _ports(step: Dock, visitor: Vessel, target: Vessel) -> tuple[str, str] | None:
    """The vessel's and the target's."""
    if visitor.ship is None or target.ship is None:
        return None
    own = _free_ports(visitor, step.port, "The vessel")
    claw = next((port for port in own if port.is_claw), None)
    if claw and (step.port or not (step.target_port or _fitting(own, target.ship.airframe.free_ports(None)))):
        return claw.id, target.ship.airframe.root  # Which part it takes hold of makes no difference to the fuel.
    far = _free_ports(target, step.target_port, "The target")
    fitting = _fitting(own, far)
    if not fitting:
        text = f"The ports do not fit: the vessel has {_sizes(own)}, and the target has {_sizes(far)}."
        raise impossible(text, "Name other ports, or bring a craft with a port of the target's size, or a claw.")
    return fitting[0]


def _fitting(own: list[Part], far: list[Part]) -> list[tuple[str, str]]:
    return [(port.id, mate.id) for port in own for mate in far if port.port_kind == mate.port_kind and not port.is_claw]


def _free_ports(vessel: Vessel, named: str | None, owner: str) -> list[Part]:
    free = vessel.ship.airframe.free_ports(None) if vessel.ship else []
    meant = free if named is None else [port for port in free if port.id in parts_meant(vessel.sections, named)]
    if not meant:
        which = "" if named is None else f" {named[:QUOTED]!r}"
        hint = (
            f"Its free ports: {', '.join(port.id for port in free)}." if free else "Undock or release something first."
        )
        raise RefusalError("no_free_port", f"{owner} has no free docking port{which} by then.", hint)
    return meant


def _sizes(ports: list[Part]) -> str:
    return ", ".join(f"{port.id} ({port.port_kind})" for port in ports[:MOST_LISTED])


def _joined(host: Vessel, guest: Vessel, ports: tuple[str, str] | None) -> Vessel:
    """The host's port comes first."""
    ship, berth = None, Berth(None, guest.name, guest.title)
    if ports and host.ship and guest.ship:
        near, far = host.ship.airframe, guest.ship.airframe
        ids = near.ids_for(far)
        ship = host.ship.docked(ports[0], guest.ship, ports[1], (host.title, guest.title))
        berth = Berth(ids[ports[1]], guest.name, guest.title, ids[far.root], far.stage, near.stage)
    is_fuel_known = host.is_fuel_known and guest.is_fuel_known
    return replace(host, ship=ship, is_fuel_known=is_fuel_known, berths=(*host.berths, *guest.berths, berth))
