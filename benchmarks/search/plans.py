"""Random lists of steps. Most steps follow from where the last one ends, and some are plain reckless."""

import random
from dataclasses import dataclass

from benchmarks.search.crafts import Draft
from devtools.mcp_client import JsonObject

HOME, MOONS = "Kerbin", ("Mun", "Minmus")
LOW_ORBIT = {"Kerbin": 80_000, "Mun": 14_000, "Minmus": 13_000}
STATION = "Station"

# The share of steps that take no account of where the vessel is.
ASIDES = 0.35

# The shares that dock with a station that is beside them, that then refuel, and of asides that go to a vessel left.
DOCKING, REFUELLING, SWITCHING = 0.7, 0.7, 0.6

# The label of whatever a step leaves behind. It is also the name of a vessel that is released.
LEFT = "Left"


@dataclass
class Place:
    """Where the vessel should be by then."""

    body: str
    is_landed: bool = False
    has_station: bool = False
    is_docked: bool = False
    is_recovered: bool = False
    other: str | None = None  # A vessel that it could switch to.


def plan(chance: random.Random, place: Place, draft: Draft) -> list[JsonObject]:
    steps: list[JsonObject] = []
    for _ in range(chance.randint(1, 3) + place.has_station):
        if place.is_recovered:
            break
        while chance.random() < ASIDES:
            steps += _aside(chance, place, draft)
        if place.is_docked and chance.random() < REFUELLING:
            donor, receiver = chance.sample([STATION, draft.craft["name"]], 2)
            steps.append({"do": "refuel", "from": donor, "to": receiver})
        steps.append(_onward(chance, place))
    return steps


def _onward(chance: random.Random, place: Place) -> JsonObject:
    """It also moves the place on."""
    if place.has_station:
        place.has_station, place.is_docked = False, chance.random() < DOCKING
        if place.is_docked:
            return {"do": "dock", "target": STATION}
    if place.is_docked:
        place.is_docked, place.other = False, STATION
        return {"do": "undock"}
    if place.is_landed and place.body == HOME:
        place.is_recovered = True
        return {"do": "recover"}
    if place.is_landed:
        place.is_landed = False
        return {"do": "orbit"}
    kinds = {"return": 4, "orbit": 2, "maneuver": 2} | ({"transfer": 1} if place.body == HOME else {"land": 5})
    (kind,) = chance.choices(list(kinds), list(kinds.values()))
    return {"do": kind, **_from_orbit(kind, chance, place)}


def _from_orbit(kind: str, chance: random.Random, place: Place) -> JsonObject:
    altitude = round(LOW_ORBIT[place.body] * chance.uniform(1, 4))
    match kind:
        case "return":
            place.body, place.is_landed = HOME, True
            return {}
        case "transfer":
            place.body = chance.choice(MOONS)
            return {"body": place.body}
        case "land":
            place.is_landed = True
            spot = {"latitude": round(chance.uniform(-90, 90), 1), "longitude": round(chance.uniform(-180, 180), 1)}
            return chance.choice(({}, {}, spot))
        case "orbit":
            return {"altitude": altitude}
    inclination = {"goal": "set_inclination", "inclination": chance.randrange(30)}
    return chance.choice(({"goal": "set_apoapsis", "altitude": altitude}, {"goal": "circularize"}, inclination))


def _aside(chance: random.Random, place: Place, draft: Draft) -> list[JsonObject]:
    if place.other and chance.random() < SWITCHING:
        wanted, place.other = place.other, f"Not {place.other}"
        return [{"do": "switch", "vessel": wanted, "label": place.other}]
    asides: list[JsonObject] = [
        *[{"do": "checkpoint", "name": f"step-{chance.getrandbits(32):x}"}] * 4,
        *[{"do": "wait", "seconds": round(10 ** chance.uniform(0.5, 4))}] * 2,
        {"do": "ask", "message": "Go on?"},
        {"do": "stage"},
        {"do": "maneuver", "goal": "set_periapsis", "altitude": round(LOW_ORBIT[place.body] * chance.uniform(-1, 1))},
        *[{"do": "release"}] * 2,
    ]
    aside = chance.choice(asides)
    return _release(chance, place, draft) if aside["do"] == "release" else [aside]


def _release(chance: random.Random, place: Place, draft: Draft) -> list[JsonObject]:
    """At a late decoupler, or between two ports. Either side may be kept, and a kerbal may change cabins first."""
    last = sorted(draft.having("decoupler"), key=lambda part: part["stage"])[:2]
    joints = [part for part in (*last, *draft.named("dockingPort")) if draft.children_of(part)]
    if not joints:
        return []
    joint = chance.choice(joints)
    keep = chance.choice(({}, {}, {"keep": draft.children_of(joint)[0]["id"]}))
    steps: list[JsonObject] = [{"do": "release", "part_id": joint["id"], "label": LEFT, **keep}]
    if empty := [part for part in draft.having("seats") if part.get("crew") == 0]:
        steps[:0] = chance.choice(([], [{"do": "transfer_crew", "kerbal": "Jebediah", "to_part": empty[0]["id"]}]))
    place.other = LEFT
    return steps + (_aside(chance, place, draft) if chance.random() < SWITCHING else [])
