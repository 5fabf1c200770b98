"""The parts that meet what a contract asks of a vessel."""

import math
from collections.abc import Mapping, Sequence

from server.astro.refusal import RefusalError
from server.contracts.ways import cannot
from server.design.catalogue import Catalogue
from server.design.parts import Part
from server.wire.contracts import ConditionRow

# Of one kind of cabin or tank, above which a larger is taken.
LONGEST_ROW = 6

# The stock experiments of surveys. A kerbal does those that have no instrument.
INSTRUMENTS: Mapping[str, Sequence[str]] = {
    "crewReport": (),
    "evaReport": (),
    "surfaceSample": (),
    "temperatureScan": ("sensorThermometer",),
    "barometerScan": ("sensorBarometer",),
    "seismicScan": ("sensorAccelerometer",),
    "gravityScan": ("sensorGravimeter",),
    "atmosphereAnalysis": ("sensorAtmosphere",),
}


def instrument_for(experiment: str, catalogue: Catalogue) -> list[str]:
    if experiment not in INSTRUMENTS:
        raise cannot(f"The experiment {experiment} is not known.")
    asked = ConditionRow(kind="part", state="unmet", parts=INSTRUMENTS[experiment])
    return [_part_named(asked, catalogue).name] if asked.parts else []


def parts_for(conditions: Sequence[ConditionRow], catalogue: Catalogue) -> list[str]:
    parts = [_part_named(each, catalogue) for each in conditions if each.kind in ("part", "test", "haul")]
    for condition in conditions:
        parts += [system_part(name, catalogue) for name in condition.systems]
        if condition.kind == "resource":
            parts += _tanks(condition.name or "", condition.min or 0, catalogue)
    seats = max((each.min or 0 for each in conditions if each.kind == "seats"), default=0)
    parts += _cabins(seats - sum(part.seats for part in parts), catalogue)
    return [part.name for part in parts]


def _lacking(what: str) -> RefusalError:
    return cannot(f"It takes {what}, and this save has none.", "Action tech, with a part's name, shows the way to it.")


def _part_named(condition: ConditionRow, catalogue: Catalogue) -> Part:
    suited = catalogue.where(lambda part: part.name in condition.parts or bool(part.modules & set(condition.modules)))
    if not suited:
        raise _lacking(f"the part {' or '.join([*condition.parts, *condition.modules])}")
    return suited[0]


def system_part(name: str, catalogue: Catalogue) -> Part:
    # The aerial inside a pod or a probe core does not count.
    aerials = catalogue.where(lambda part: bool(part.antenna) and not part.is_command and part.mounts_on_surface)
    generators = catalogue.fixed_panels or catalogue.folding_panels or catalogue.generators
    known = {"Antenna": ("an antenna", aerials), "Generator": ("a solar panel", generators)}
    known["Dock"] = ("a docking port", catalogue.docking_ports)
    if name not in known:
        raise cannot(f"The designer does not add the system {name} to such a craft.")
    what, parts = known[name]
    if not parts:
        raise _lacking(what)
    return min(parts, key=lambda part: (part.cost, part.name))


def _tanks(resource: str, units: float, catalogue: Catalogue) -> list[Part]:
    holders = [part for part in (*catalogue.tanks, *catalogue.batteries) if part.resources.get(resource)]
    return _row({part.name: part.resources[resource] for part in holders}, units, f"a tank of {resource}", catalogue)


def _cabins(seats: float, catalogue: Catalogue) -> list[Part]:
    return _row({part.name: part.seats for part in catalogue.cabins}, seats, "a crew cabin", catalogue)


def _row(holds: Mapping[str, float], wanted: float, what: str, catalogue: Catalogue) -> list[Part]:
    """The lightest row of one kind of part that holds so much."""
    if wanted <= 0:
        return []
    rows = [[catalogue.by_name[name]] * math.ceil(wanted / amount) for name, amount in holds.items()]
    if not rows:
        raise _lacking(what)
    return min(rows, key=lambda row: (max(LONGEST_ROW, len(row)), sum(part.mass for part in row)))
