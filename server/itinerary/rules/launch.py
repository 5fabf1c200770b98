"""Steps that change which vessel is flown: `launch`, `switch` and `recover`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError, impossible
from server.itinerary.location import Location
from server.itinerary.reading import Craft
from server.itinerary.ships.seating import is_same_kerbal, seated, seated_by_name
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import SPACE_CENTER, Launch, Recover, Switch
from server.itinerary.vessel import Vessel
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule

# The name of a craft that has not been read.
UNKNOWN_CRAFT = "craft"

# Kerbals that a refusal lists.
MOST_OFFERED = 8


@apply_rule.register
def _launch(step: Launch, sheet: Worksheet) -> None:
    fleet = sheet.fleet
    if step.craft is None and fleet.active_name is not None and sheet.location.is_on_pad:
        return
    # The pad is taken to be on the equator, as Kerbin's is.
    pad = Location.on_ground(sheet.system.home, latitude=0, is_on_pad=True).at(SPACE_CENTER)
    vessel = Vessel(UNKNOWN_CRAFT, UNKNOWN_CRAFT, pad)
    _require_available(step.crew_names, sheet)
    craft = sheet.reading.crafts.get(sheet.number)
    if isinstance(craft, RefusalError):
        raise craft
    if craft is not None:
        vessel = replace(vessel, name=craft.name, title=craft.name, ship=_crewed(craft.ship, step))
        sheet.warnings += craft.warnings
        _check_crew(0 if step.crew_names else len(vessel.crew), sheet)
        _check_funds(sheet)
    fleet.switch_to(fleet.add(vessel), step.label)


def _crewed(ship: Ship, step: Launch) -> Ship:
    if step.crew_names:
        return seated_by_name(ship, step.crew_names)
    return ship if step.crew_count is None else seated(ship, step.crew_count)


def _require_available(names: Sequence[str], sheet: Worksheet) -> None:
    """Those who were at the space centre, or whom a step has recovered, and whom no launch has taken since."""
    if sheet.reading.available_crew is None:
        return
    aboard = [name for vessel in sheet.fleet.vessels.values() for name in vessel.crew]
    were_aboard = [name for vessel in sheet.reading.vessels for name in vessel.crew if name]
    everyone = dict.fromkeys([*sheet.reading.available_crew, *were_aboard])
    free = [each for each in everyone if not any(name and is_same_kerbal(name, each) for name in aboard)]
    for name in names:
        if not any(is_same_kerbal(name, each) for each in free):
            hint = f"These are free: {', '.join(free[:MOST_OFFERED]) or 'nobody'}. Or give crew as a number."
            raise RefusalError("crew_unavailable", f"No kerbal named {name[:QUOTED]!r} is free to fly by then.", hint)
        free = [each for each in free if not is_same_kerbal(name, each)]
    if names and None in aboard:
        sheet.warn("An earlier launch chooses its own crew, and may take one of these. Name its crew too.")


def _check_crew(wanted: int, sheet: Worksheet) -> None:
    """A later launch is only warned of, since more may be free by then."""
    if (means := sheet.reading.means) is None:
        return

    def count(vessels: Iterable[Vessel]) -> int:
        return sum(name not in means.tourists for vessel in vessels for name in vessel.crew)

    free = max(0, means.crew + count(sheet.reading.vessels) - count(sheet.fleet.vessels.values()))
    if wanted <= free:
        return
    text = f"The craft takes a crew of {wanted}, and the career has {free} free by then."
    hint = "Seat fewer, fly with a probe core, or hire more with ksp_career."
    if sheet.number == 1:
        raise RefusalError("crew_unavailable", text, hint)
    sheet.warn(f"{text} {hint}")


def _check_funds(sheet: Worksheet) -> None:
    """Core has judged each craft alone. The flights before it may earn what is lacking."""
    crafts = (each for number, each in sheet.reading.crafts.items() if number <= sheet.number)
    cost = sum(each.cost for each in crafts if isinstance(each, Craft))
    if (means := sheet.reading.means) and cost > means.funds:
        sheet.warn(f"The launches up to this one cost {cost:.0f} funds, and the career has {means.funds:.0f}.")


@apply_rule.register
def _switch(step: Switch, sheet: Worksheet) -> None:
    fleet = sheet.fleet
    vessel = fleet.find(step.vessel)
    if vessel is None:
        # One that cannot be foreseen has most likely just split from the active one.
        nearby = Location(sheet.location.body, is_landed=sheet.location.is_landed)
        vessel = fleet.add(Vessel(step.vessel, step.vessel, nearby))
    fleet.switch_to(vessel, step.label)


@apply_rule.register
def _recover(step: Recover, sheet: Worksheet) -> None:
    home = sheet.system.home
    if sheet.location.body is not home or sheet.location.orbit is not None or sheet.location.is_flying:
        raise impossible(f"The vessel is not on the ground of {home} by then.", "Put a return step before it.")
    sheet.fleet.remove(sheet.fleet.active)
