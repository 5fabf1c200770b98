"""Follows the parts that hold results of experiments, and warns of those that will not reach home whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from server.itinerary import steps
from server.itinerary.prospects import PARTINGS
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Step
from server.itinerary.worksheet import Worksheet

# Parts that a warning names.
MOST_NAMED = 4


def with_results(ship: Ship) -> Ship:
    """Once its instruments have been run."""
    instruments = (part for part in ship.parts.values() if part.experiments and (part.crew or not part.seats))
    filled = [replace(part, holds_results=True) for part in instruments if not part.holds_results]
    return replace(ship, airframe=ship.airframe.with_parts(*filled)) if filled else ship


@contextmanager
def following_results(step: Step, sheet: Worksheet) -> Iterator[None]:
    """Round the rule of any step."""
    is_flown_on = sheet.fleet.active_name is not None and not isinstance(step, PARTINGS)
    before = sheet.ship if is_flown_on else None
    yield
    ship = sheet.ship if sheet.fleet.active_name is not None else None
    if ship and before:
        _warn_of_parts_left(step, before, ship.fully_staged() if isinstance(step, steps.Return) else ship, sheet)
    if ship and sheet.reading.gathers_science:
        ship = with_results(ship)
        sheet.refit(ship)
    if ship and not sheet.later:
        _warn_of_no_way_home(ship, sheet)


def _warn_of_parts_left(step: Step, before: Ship, after: Ship, sheet: Worksheet) -> None:
    left = [part for part in before.parts.values() if part.holds_results and part.id not in after.parts]
    is_met_again = isinstance(step, steps.Undock | steps.Release) and any(
        isinstance(later, steps.Dock | steps.Switch) for later in sheet.later
    )
    can_fetch = sheet.reading.eva.allows_anywhere and any(part.crew for part in after.parts.values())
    if not left or is_met_again or can_fetch or any(part.collects_results for part in after.parts.values()):
        return
    named = ", ".join(part.id for part in left[:MOST_NAMED])
    if not any(part.radio for part in before.parts.values()):
        sheet.warn(f"The results in {named} are lost with their parts. Mount those on what comes home.")
    elif any(isinstance(each, steps.Return) for each in (step, *sheet.later)):
        sheet.warn(f"The results in {named} do not come home, and earn only what sending them first does.")


def _warn_of_no_way_home(ship: Ship, sheet: Worksheet) -> None:
    parts = ship.parts.values()
    has_way = any(part.radio or part.crew or part.canopy_area or part.port_kind for part in parts)
    is_home = sheet.location.is_landed and sheet.location.body is sheet.system.home
    if any(part.holds_results for part in parts) and not (has_way or is_home):
        sheet.warn("Its results earn nothing: it has no antenna, and no way home.")
    elif sheet.reading.gathers_science and not any(part.experiments for part in parts):
        sheet.warn("It has no instrument left to gather science with.")
