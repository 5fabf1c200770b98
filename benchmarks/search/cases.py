"""What a seed sets out with: a craft and its slips, a place, any fault to come, and a list of steps."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmarks.campaign.fleet import station
from benchmarks.campaign.flight import LATEST_START
from benchmarks.search import crafts
from benchmarks.search.crafts import Draft
from benchmarks.search.plans import HOME, LOW_ORBIT, MOONS, Place, plan
from benchmarks.search.slips import SLIPS
from devtools.mcp_client import JsonObject, McpClient

# How often each start is drawn. A climb from the pad costs several times what the others do.
STARTS = {"pad": 1, "home orbit": 4, "moon orbit": 8, "moon's ground": 2, "near a station": 2}
FLEETS = {"pad": crafts.ORBITERS, "home orbit": crafts.ORBITERS + crafts.LANDERS, "near a station": crafts.FERRIES}

SLIP_COUNTS = (0, 0, 1, 1, 1, 2, 3)
FAULT_SHARE = 0.12

# Of the craft that start in flight with a docking port, the share that is controlled from one.
PORT_SHARE = 0.3

# Degrees along the station's orbit: from 130 m behind it to 130 m ahead.
BESIDE_STATION = (-0.01, -0.003, 0.003, 0.01)


@dataclass(frozen=True)
class Case:
    title: str
    draft: Draft
    scenario: JsonObject
    steps: Sequence[JsonObject]
    control_port: str | None  # The id of a port that the player chooses to control from.


def draw_case(chance: random.Random, open_editor: Callable[[], McpClient]) -> Case:
    (start,) = chance.choices(list(STARTS), list(STARTS.values()))
    entrant = crafts.pick(chance, FLEETS.get(start, crafts.LANDERS))
    draft = crafts.draft_of(entrant, open_editor)
    slips = chance.sample(SLIPS, chance.choice(SLIP_COUNTS))
    for slip in slips:
        slip(draft, chance)
    ut = round(chance.uniform(0, LATEST_START))
    place, vessels = _placed(start, chance, draft)
    ports = draft.named("dockingPort")
    port = chance.choice(ports)["id"] if vessels and ports and chance.random() < PORT_SHARE else None
    oddities = [slip.__name__.replace("_", " ") for slip in slips] + [f"control from {port}"] * (port is not None)
    title = ", ".join([f"{entrant.name} from {start}", *oddities])
    climb: list[JsonObject] = [] if vessels else [{"do": "launch", "craft": draft.craft}, {"do": "orbit"}]
    scenario = {"ut": ut, "vessels": vessels, "faults": _faults(chance, draft, ut)}
    return Case(title, draft, scenario, climb + plan(chance, place, draft), port)


def _placed(start: str, chance: random.Random, draft: Draft) -> tuple[Place, list[JsonObject]]:
    if start == "pad":
        return Place(HOME), []
    vessel = {"craft": draft.craft, "active": True, "stage": _upper_stage(chance, draft)}
    if start == "near a station":
        (other,) = station("dockingPort2")
        orbit = other["orbit"] | {"mean_anomaly": chance.choice(BESIDE_STATION)}
        return Place(HOME, has_station=True), [vessel | {"orbit": orbit}, other]
    body = HOME if start == "home orbit" else chance.choice(MOONS)
    if start == "moon's ground":
        spot = {"latitude": chance.uniform(-90, 90), "longitude": chance.uniform(-180, 180)}
        return Place(body, is_landed=True), [vessel | {"body": body, "landed": spot}]
    low = LOW_ORBIT[body] * chance.uniform(1, 1.5)
    shape = {"periapsis": low, "apoapsis": low * chance.choice((1, 1, 2, 20)), "mean_anomaly": chance.uniform(0, 360)}
    return Place(body), [vessel | {"body": body, "orbit": shape | {"inclination": chance.choice((0, 0, 10, 85))}}]


def _upper_stage(chance: random.Random, draft: Draft) -> int:
    """That of the last engines, or now and then of those before."""
    stages = sorted({int(part["stage"]) for part in draft.having("engine")})
    return chance.choice([*stages[:1] * 2, *stages[:2]])


def _faults(chance: random.Random, draft: Draft, ut: float) -> list[JsonObject]:
    if chance.random() > FAULT_SHARE:
        return []
    victims = {"engine_failure": draft.having("engine"), "leak": draft.having("resources"), "part_lost": draft.parts}
    kind = chance.choice(list(victims))
    nearest_the_root = victims[kind][:12]
    return [{"ut": ut + 10 ** chance.uniform(0, 3.5), "kind": kind, "part_id": chance.choice(nearest_the_root)["id"]}]
