"""The instruments for a mission, and what brings their results home."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from server.design.catalogue import Catalogue, lightest
from server.design.itineraries.demands import needs_aeroshell
from server.design.itineraries.mission import Mission
from server.design.itineraries.surroundings import Surroundings
from server.design.parts import Part, Ring
from server.itinerary.steps import Flyby, Hop, Land, Maneuver, Orbit, Return, Science, Step, Transfer

GOO, MATERIALS = "mysteryGoo", "mobileMaterialsLab"

# The id of each experiment's part. Those that give most for their cost and mass come first.
NAMES = {
    GOO: "goo",
    "temperatureScan": "thermometer",
    "barometerScan": "barometer",
    MATERIALS: "materials_bay",
    "magnetometer": "magnetometer",
    "seismicScan": "seismometer",
    "gravityScan": "gravimeter",
    "atmosphereAnalysis": "air_sensor",
}

# How many of those a kit has, as it is made leaner.
KIT_SIZES = (len(NAMES), 4, 3, 1)

# Those that are small enough for a capsule's side, and the metres from which they live through its way down.
ON_CAPSULE = (GOO, "temperatureScan", "barometerScan")
HIGHEST_GENTLE_RETURN = 300_000

# Tonnes from which a part on the side comes in a pair, for balance.
HEAVIEST_ALONE = 0.01

# Units of charge for sending the largest result but an air sensor's.
SENDING_CHARGE = 300.0


@dataclass(frozen=True)
class Kit:
    """Each ring comes with its id."""

    on_capsule: Sequence[tuple[str, Ring]] = ()
    on_stage: Sequence[tuple[str, Ring]] = ()  # On the last one. Their results are fetched or sent, as are the bay's.
    bay: Part | None = None
    box: Part | None = None  # It collects results from inside, and comes down on the capsule's nose.
    sends: bool = False

    @property
    def parts(self) -> list[Part]:
        return [*(ring.part for _, ring in (*self.on_capsule, *self.on_stage)), *filter(None, (self.bay, self.box))]

    @property
    def charge(self) -> float:
        return SENDING_CHARGE * self.sends


NO_KIT = Kit()


def kits_for(catalogue: Catalogue, mission: Mission, is_crewed: bool, has_free_nose: bool) -> list[Kit]:
    """The richest first."""
    steps = mission.steps
    returns = any(isinstance(step, Return) for step in steps)
    boxes = catalogue.where(lambda part: part.collects_results and part.stacks and not part.is_command)
    box = lightest(boxes) if returns and has_free_nose else None
    goes_out = is_crewed and mission.reading.eva.allows_anywhere and any(isinstance(step, Orbit) for step in steps)
    # One that ends under parachutes at another world has nothing else left there.
    last_world = None if returns else Surroundings.of(mission, mission.itinerary(), 0).comes_down_at
    is_gentle = not needs_aeroshell(last_world) if last_world else returns and not any(map(_comes_back_fast, steps))
    riders = ON_CAPSULE if is_gentle else ()
    must_send = not (returns and (riders or box or goes_out))
    is_told_to = any(isinstance(step, Science) and step.transmit for step in steps)
    useful = _worth_carrying(mission, stays_as_capsule=last_world is not None)
    wanted = (each for each in useful if each in riders or box or goes_out or must_send)
    found = [(each, part) for each in wanted if (part := instrument_for(catalogue, each))]

    def kit_of(size: int) -> Kit:
        chosen = dict(found[:size])
        rings = {each: (NAMES[each], _ring(part)) for each, part in chosen.items() if each != MATERIALS}
        return Kit(
            on_capsule=[ring for each, ring in rings.items() if each in riders],
            on_stage=[ring for each, ring in rings.items() if each not in riders],
            bay=chosen.get(MATERIALS),
            box=box if size > len(riders) else None,
            sends=must_send or is_told_to,
        )

    kits: list[Kit] = []
    for kit in map(kit_of, (*KIT_SIZES, *[0] * is_crewed)):
        kits += [] if kit in kits else [kit]
    return kits


def _comes_back_fast(step: Step) -> bool:
    is_high = isinstance(step, Orbit | Hop) and (step.altitude or 0) > HIGHEST_GENTLE_RETURN
    return is_high or isinstance(step, Transfer | Flyby | Maneuver)


def _worth_carrying(mission: Mission, stays_as_capsule: bool) -> Iterator[str]:
    kinds = {type(step) for step in mission.steps}
    yield from (GOO, "temperatureScan", "barometerScan", MATERIALS)
    yield from ["magnetometer"] * (Orbit in kinds)
    yield from ["seismicScan"] * (Land in kinds and not stays_as_capsule)
    yield from ["gravityScan"] * (Orbit in kinds)
    # Its results are too large to send.
    yield from ["atmosphereAnalysis"] * (Return in kinds)


def instrument_for(catalogue: Catalogue, experiment: str) -> Part | None:
    parts = catalogue.where(lambda part: experiment in part.experiments)
    return lightest(part for part in parts if (part.stacks if experiment == MATERIALS else part.mounts_on_surface))


def _ring(part: Part) -> Ring:
    return Ring(part, 1 if part.mass <= HEAVIEST_ALONE else 2)
