"""The step `science`."""

import math

from server.astro.refusal import RefusalError, impossible
from server.itinerary.plant import CHARGE
from server.itinerary.results import with_results
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Science
from server.itinerary.worksheet import QUOTED, Worksheet, apply_rule
from server.wire.limits import SENDING_RESERVE

# Those that a kerbal runs outside.
KERBALS_EXPERIMENTS = ("evaReport", "surfaceSample")


def is_kerbals_own(experiment: str | None) -> bool:
    return experiment is not None and experiment.strip().casefold() in map(str.casefold, KERBALS_EXPERIMENTS)


@apply_rule.register
def _science(step: Science, sheet: Worksheet) -> None:
    ship = sheet.ship
    if ship is None:
        return
    parts = ship.parts.values()
    experiments = _experiments_of(ship)
    if not experiments and not any(part.holds_results for part in parts):
        raise impossible("The vessel has no instrument and no crew.", "Design it with science: true.")
    if step.experiment is not None and step.experiment.strip().casefold() not in map(str.casefold, experiments):
        text = f"The vessel has no instrument for {step.experiment[:QUOTED]!r}."
        raise RefusalError("unknown_experiment", text, f"It has: {', '.join(experiments) or 'none'}.")
    if is_kerbals_own(step.experiment):
        _require_outing(step, sheet)
    if step.transmit:
        hint = "Add one, since a pod's own cannot send science. Or leave out transmit, and bring the results home."
        sheet.require_equipment(lambda part: part.radio, "antenna", hint)
        _warn_of_small_batteries(ship, sheet)
    sheet.refit(with_results(ship))


def _warn_of_small_batteries(ship: Ship, sheet: Worksheet) -> None:
    """A result is sent whole, from what the batteries hold."""
    parts, capacity = ship.parts.values(), ship.capacity(CHARGE)
    radio = max((part.radio for part in parts if part.radio), key=lambda each: each.power)
    needs = {
        experiment: math.ceil(mits / radio.packet_mits) * radio.packet_charge / (1 - SENDING_RESERVE)
        for part in parts
        if part.crew or not part.seats
        for experiment, mits in zip(part.experiments, part.result_mits, strict=True)
    }
    if too_large := [experiment for experiment, needed in needs.items() if needed > capacity]:
        sheet.warn(
            f"Results of {', '.join(too_large)} cannot be sent: the batteries hold {capacity:.0f} charge, "
            f"and it takes {math.ceil(max(needs.values()))}. Add batteries."
        )


def _require_outing(step: Science, sheet: Worksheet) -> None:
    rules, location = sheet.reading.eva, sheet.location
    if location.is_flying:
        raise impossible("Nobody can go out of an aircraft in flight.", "Put a land step before it.")
    if not rules.allows_anywhere and not (location.is_landed and location.body is sheet.system.home):
        raise RefusalError("eva_locked", "Nobody may go outside there yet.", "Upgrade the Astronaut Complex.")
    if "sample" not in (step.experiment or "").casefold():
        return
    if not rules.allows_samples:
        raise RefusalError("cannot_run", "Nobody may take samples yet.", "Upgrade Research and Development.")
    if not location.is_landed:
        raise impossible("A sample is taken on the ground.", "Put a land step before it.")


def _experiments_of(ship: Ship) -> list[str]:
    parts = ship.parts.values()
    has_crew = any(part.crew for part in parts)
    mounted = (each for part in parts if has_crew or not part.seats for each in part.experiments)
    return list(dict.fromkeys([*mounted, *(KERBALS_EXPERIMENTS if has_crew else ())]))
