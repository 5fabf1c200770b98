"""The least jet that passes Core's analysis and the check of its steps, with fuel in reserve."""

from collections.abc import Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError, impossible
from server.design.aircraft.airframes import BODY, Airframe, airframes, on
from server.design.catalogue import Catalogue, lightest, require
from server.design.parts import Part
from server.design.queries import Review, fetch_review, fetch_ship
from server.design.report import DesignReport, unbudgeted_report
from server.design.request import Request
from server.design.vessels.instruments import GOO, MATERIALS, NAMES, instrument_for
from server.itinerary.itinerary import plan_itinerary
from server.itinerary.reading import Craft, Reading
from server.itinerary.rules.flights import FUEL_UNTOLD
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Drive, Fly, Hop, Land, Launch, Orbit, Science, Step, TakeOff, Transfer
from server.wire.analysis import FindingRow
from server.wire.command import Ask
from server.wire.fields import Document

# The share of its fuel that is to be left.
RESERVE = 0.25

# Those that give something in the air or on the ground.
SURVEY = (GOO, "temperatureScan", "barometerScan", "seismicScan", "atmosphereAnalysis")

# Metres: of the line along its back on which parts are carried, and tonnes of one of those.
BACK = 1.4
HEAVIEST_CARRIED = 0.15

# Findings of an airframe that would fly badly.
UNSOUND = ("long_landing", "lift_ahead_of_mass")

UNPROVEN_RANGE = FindingRow(code="unproven_range", message=FUEL_UNTOLD, part_ids=[])


def is_for_aircraft(request: Request) -> bool:
    return request.has_wings or any(isinstance(step, TakeOff | Fly) for step in request.steps)


def survey_jet(request: Request, reading: Reading, catalogue: Catalogue, ask: Ask, is_built: bool) -> DesignReport:
    _require_jets_work(request, reading)
    steps = _steps(request)
    bay = instrument_for(catalogue, MATERIALS) if request.does_science else None
    carried = _on_its_back(request, catalogue)
    refusal = RefusalError("design_rejected", "No jet is laid out for so many, or of these parts.", "Ask for less.")
    is_any_tried = False
    for airframe in airframes(catalogue, request.seats, bay):
        if locked := _locked(airframe, catalogue):
            if not is_any_tried and refusal.code != "part_missing":
                text = f"A jet needs parts that this save has not unlocked: {', '.join(locked)}."
                refusal = RefusalError("part_missing", text, "Research them with ksp_career; most come with Aviation.")
            continue
        is_any_tried = True
        craft = {
            "name": request.name or "Survey Jet",
            "description": f"Designed to fly on {reading.system.home}.",
            "editor_mode": "SPH",
            "parts": [*airframe.parts, *carried],
        }
        try:
            review = _require_sound(craft, ask)
            doubts = _require_enough(fetch_ship(ask, craft), steps, reading)
        except RefusalError as error:
            refusal = RefusalError(error.code, f"No jet that it can design will do. {error.message}", error.hint)
        else:
            found = unbudgeted_report(airframe.kind, craft, review, steps, is_built)
            return found.replace(warnings=[*review.warnings, *doubts])
    raise refusal


def _require_jets_work(request: Request, reading: Reading) -> None:
    system, steps = reading.system, request.steps
    is_abroad = request.destination is not None and system.named(request.destination) is not system.home
    is_bound_away = is_abroad or request.hops or request.satellites or request.mines or request.docks
    if is_bound_away or any(isinstance(step, Orbit | Hop | Transfer) for step in steps):
        hint = "Give only take_off, fly, land and what is done on the way. For space, design a rocket."
        raise RefusalError("invalid_argument", "The designer's aircraft stay in the air of the home planet.", hint)
    if (request.altitude, request.inclination, request.longitude) != (None, None, None):
        hint = "Give steps in their place, with a fly step for each waypoint and its altitude."
        raise RefusalError("invalid_argument", "altitude, inclination and longitude are those of an orbit.", hint)
    if request.roves or request.plants_flag or any(isinstance(step, Drive) for step in steps):
        raise RefusalError("invalid_argument", "A jet has no driven wheels and no ladder.", "Design a rover for that.")
    if request.payload_mass:
        raise RefusalError("invalid_argument", "A jet carries no ballast.", "Name what it is to carry, in parts.")
    if any(isinstance(step, Launch) and step.crew_count == 0 for step in steps):
        raise RefusalError("invalid_argument", "A jet has no probe core.", "Launch it with a crew.")


def _steps(request: Request) -> list[Step]:
    steps = request.steps or (TakeOff(), Land(site="runway"))
    if any(isinstance(step, Launch) and (index or step.craft is not None) for index, step in enumerate(steps)):
        text = "The designer chooses what is launched."
        raise RefusalError("invalid_argument", text, "Give one launch, first and with no craft.")
    return list(steps if isinstance(steps[0], Launch) else [Launch(crew=max(1, request.crew)), *steps])


def _on_its_back(request: Request, catalogue: Catalogue) -> list[Document]:
    found = {NAMES[each]: instrument_for(catalogue, each) for each in SURVEY if request.does_science}
    parts = {part_id: part for part_id, part in found.items() if part}
    parts |= {f"carried_{number}": _carried(name, catalogue) for number, name in enumerate(request.parts, 1)}
    if any(isinstance(step, Science) and step.transmit for step in request.steps):
        fixed = catalogue.where(
            lambda part: (
                bool(part.antenna and part.mounts_on_surface)
                and not (part.is_command or "ModuleDeployableAntenna" in part.modules)
            )
        )
        parts["antenna"] = require(lightest(fixed), "an antenna that need not be unfolded")
    return [
        on(BODY, "top", part_id, part.name, forward=round(BACK * ((index + 0.5) / len(parts) - 0.5), 2))
        for index, (part_id, part) in enumerate(parts.items())
    ]


def _carried(name: str, catalogue: Catalogue) -> Part:
    part = catalogue.by_name.get(name)
    if part is None:
        raise RefusalError("unknown_part", f"There is no part {name!r}.", "Find it with ksp_parts_list.")
    if not part.mounts_on_surface or part.mass > HEAVIEST_CARRIED:
        text = f"A jet carries only light parts that go on a surface, and {part.title} is not one."
        raise RefusalError("design_rejected", text, "Add it to the craft by hand, and check with ksp_editor_analyze.")
    return part


def _locked(airframe: Airframe, catalogue: Catalogue) -> list[str]:
    names = dict.fromkeys(str(each["part"]) for each in airframe.parts)
    return [name for name in names if not (name in catalogue.by_name and catalogue.by_name[name].is_available)]


def _require_sound(craft: Document, ask: Ask) -> Review:
    review = fetch_review(ask, craft)
    for fault in (*review.errors, *(each for each in review.warnings if each.code in UNSOUND)):
        code = "over_career_limit" if review.broken_limits else "design_rejected"
        raise RefusalError(code, fault.message, "Ask for less crew, range or science.")
    return review


def _require_enough(ship: Ship, steps: Sequence[Step], reading: Reading) -> list[FindingRow]:
    """Gives what is left in doubt."""
    # The check only warns of a height that it might just reach.
    ceiling = max((row.altitude for row in ship.manual.cruise), default=0) if ship.manual else 0
    if any(isinstance(step, Fly) and (step.altitude or 0) > ceiling for step in steps):
        raise impossible(f"Its ceiling is about {ceiling:.0f} m.", "Fly lower.")
    planned = plan_itinerary(steps, replace(reading, crafts={1: Craft("jet", ship)})).steps
    ships = [ship, *(vessel.ship for step in planned for vessel in step.vessels.values() if vessel.title == "jet")]
    fuel = [each.manual.fuel for each in ships if each and each.manual]
    if min(fuel) < RESERVE * fuel[0]:
        raise RefusalError("out_of_range", "It would have too little fuel in reserve.", "Fly higher, or less far.")
    return [UNPROVEN_RANGE] if any(FUEL_UNTOLD in step.warnings for step in planned) else []
