"""Two families of jet, laid out round their centre of mass. Their shapes are those of stock parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, product

from server.design.catalogue import Catalogue
from server.design.parts import Part
from server.wire.fields import Document

COCKPIT, CABIN, TANK, TAIL = "Mark1Cockpit", "MK1CrewCabin", "MK1Fuselage", "airplaneTail"
MOST_CABINS = 2

# What carries instruments, in both families.
BODY = "body"

# Full tanks of fuel.
FUEL_LOADS = (0.25, 0.5, 1, 2)

# Metres ahead of the fuselage's centre of mass.
WING_AHEAD, WHEELS_AHEAD = 0.25, -0.75

# The share of a section's length from its middle within which a part is put on it.
REACH = 0.45


@dataclass(frozen=True)
class Airframe:
    kind: str
    parts: Sequence[Document]


@dataclass(frozen=True)
class _Section:
    id: str
    part: Part
    fill: float = 1

    @property
    def mass(self) -> float:
        return self.part.dry_mass + self.fill * (self.part.mass - self.part.dry_mass)


def on(parent: str, place: str, part_id: str, part: str, **settings: object) -> Document:
    return {"id": part_id, "part": part, "parent_id": parent, "place": place, **settings}


def airframes(catalogue: Catalogue, seats: int, bay: Part | None) -> Iterator[Airframe]:
    """The least first. Their parts may be locked."""
    named = catalogue.by_name
    if not {COCKPIT, CABIN, TANK, TAIL} <= named.keys():
        return
    cabins = -(-max(0, seats - named[COCKPIT].seats) // named[CABIN].seats)
    if cabins > MOST_CABINS:
        return
    for fuel, is_large in product(FUEL_LOADS, (False, True)):
        tanks = [_Section(BODY, named[TANK], min(1, fuel)), *[_Section("tank", named[TANK])] * (fuel > 1)]
        riders = [_Section(f"cabin_{number}", named[CABIN]) for number in range(1, cabins + 1)]
        bays = [_Section("materials_bay", bay)] if bay else []
        sections = [_Section("cockpit", named[COCKPIT]), *riders[:1], *tanks, *riders[1:], *bays]
        yield Airframe("light_jet", _light_jet([*sections, _Section("tail", named[TAIL])], is_large))
    if seats <= 2:
        yield Airframe("fast_jet", _fast_jet())


def _light_jet(sections: Sequence[_Section], is_large: bool) -> list[Document]:
    """Straight wings and small jets on fixed gear. A large one has twice the wing and twice the jets."""
    ends = list(accumulate(-each.part.length for each in sections))
    middles = [end + each.part.length / 2 for end, each in zip(ends, sections, strict=True)]
    center = sum(each.mass * middle for each, middle in zip(sections, middles, strict=True))
    center /= sum(each.mass for each in sections)

    def on_side(ahead: float, part_id: str, part: str, **settings: object) -> Document:
        holders = zip(sections[1:-1], middles[1:-1], strict=True)
        holder, middle = min(holders, key=lambda each: abs(center + ahead - each[1]) - REACH * each[0].part.length)
        room = REACH * holder.part.length
        forward = round(min(max(center + ahead - middle, -room), room), 2)
        return on(holder.id, "right", part_id, part, symmetry="mirror", forward=forward, **settings)

    parts: list[Document] = [{"id": sections[0].id, "part": sections[0].part.name}]
    for before, each in pairwise(sections):
        fuel = {name: each.fill * amount for name, amount in each.part.resources.items()}
        parts.append(on(before.id, "below", each.id, each.part.name, **({"resources": fuel} if each.fill < 1 else {})))
    parts += [
        on_side(WING_AHEAD, "wing", "wingConnector2", up=-0.2, dihedral=3),
        *[on("wing", "right", "outer_wing", "wingConnector2")] * is_large,
        on("wing", "back", "aileron", "StandardCtrlSrf", right=0.9),
        on("tail", "right", "elevator", "tailfin", symmetry="mirror", forward=-1),
        on("tail", "top", "fin", "tailfin", forward=-1),
        on_side(WHEELS_AHEAD, "main_wheel", "GearFixed", up=-0.6),
        on("cockpit", "bottom", "nose_wheel", "GearFree", forward=0.6, up=-0.45),
    ]
    for number, right in enumerate((-1, 0.2)[: 1 + is_large], 1):
        pod = f"nacelle_{number}"
        parts += [
            on("wing", "top", pod, "miniFuselage", right=right, resources={"LiquidFuel": 0}),
            on(pod, "above", f"intake_{number}", "miniIntake"),
            on(pod, "below", f"jet_{number}", "miniJetEngine"),
        ]
    return parts


def _fast_jet() -> list[Document]:
    """A delta on a ramjet, for what is too high for the other."""
    return [
        {"id": "cockpit", "part": "mk2Cockpit.Standard"},
        on("cockpit", "below", BODY, "mk2FuselageShortLiquid"),
        on(BODY, "below", "adapter", "mk2SpacePlaneAdapter", resources={"Oxidizer": 0}),
        on("adapter", "below", "intake", "MK1IntakeFuselage"),
        on("intake", "below", "jet", "turboFanEngine"),
        on("adapter", "right", "wing", "deltaWing", symmetry="mirror", forward=-0.5),
        on("wing", "back", "elevon", "elevon3", right=-0.8),
        on("wing", "back", "aileron", "elevon2", right=1),
        on("intake", "top", "fin", "tailfin"),
        on("wing", "bottom", "main_wheel", "SmallGearBay", right=-1, forward=0.1, up=-0.7),
        on("cockpit", "bottom", "nose_wheel", "SmallGearBay", forward=0.5),
    ]
