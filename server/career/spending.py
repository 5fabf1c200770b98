"""What a career's science and funds are best spent on."""

from collections.abc import Callable, Collection, Iterator
from itertools import takewhile

from server.career.outlook import Outlook, Suggestion, career_call
from server.career.ventures import Venture
from server.wire.career import Facility, TechRow, UpgradeRow

# The stock nodes that take a career farthest, in order, with what each brings. The rest follow by their price.
FIRST_RESEARCH = {
    "basicRocketry": "a liquid engine",
    "engineering101": "a decoupler and a thermometer",
    "survivability": "a heat shield, legs and a barometer",
    "generalRocketry": "larger tanks",
    "advRocketry": "an engine for vacuum",
    "stability": "fins and radial decouplers",
    "basicScience": "a battery and the materials bay",
    "generalConstruction": "struts and a cabin",
    "fuelSystems": "large tanks and fuel lines",
    "electrics": "solar panels and a probe core",
    "flightControl": "steering fins and a reaction wheel",
    "heavyRocketry": "large engines",
    "landing": "stronger legs and a large parachute",
    "miniaturization": "a small docking port",
    "advExploration": "ladders that fold",
    "advFuelSystems": "larger tanks and RCS",
    "electronics": "a seismometer and a magnetometer",
    "heavierRocketry": "the largest engines for 2.5 m",
    "advLanding": "the strongest legs, and a wide heat shield",
    "advElectrics": "panels that track the Sun",
    "specializedConstruction": "a wide fairing",
    "nuclearPropulsion": "a nuclear engine",
    "largeElectrics": "panels and batteries for the outer planets",
    "scienceTech": "an air sensor",
    "advScienceTech": "a gravimeter",
    "veryHeavyRocketry": "engines for the heaviest launches, and for Eve",
    "highPerformanceFuelSystems": "the largest tanks",
    "hypersonicFlight": "an aerospike",
}

# The buildings that limit a rocket, in the combinations that are tried.
SITE_UPGRADES: tuple[tuple[Facility, ...], ...] = (
    ("LaunchPad",),
    ("VehicleAssemblyBuilding",),
    ("LaunchPad", "VehicleAssemblyBuilding"),
)

# Funds that an upgrade leaves, so that a failed launch or two do not end the career.
RESERVE = 50_000

# Bought only with this many times their price in hand, besides that of the next laboratory.
COMFORTS: tuple[Facility, ...] = ("MissionControl", "TrackingStation")
AMPLE = 4

LABORATORY: Facility = "ResearchAndDevelopment"


def research(outlook: Outlook) -> Suggestion | None:
    """It saves for the most useful node, and does not spend on a cheaper one meanwhile."""
    science = outlook.career.science or 0
    nodes: dict[str, TechRow] = {}
    for node in _wanted(outlook):
        if node.id in nodes:
            continue
        if node.cost > science:
            break
        science -= node.cost
        nodes[node.id] = node
    if not nodes:
        return None
    gains = (FIRST_RESEARCH.get(node.id) or f"{len(node.parts)} parts" for node in nodes.values())
    calls = [career_call("research", name) for name in nodes]
    return Suggestion(do=f"Research {', '.join(nodes)}", why=f"For {'; '.join(gains)}.", calls=calls)


def purchase(outlook: Outlook) -> Suggestion | None:
    """The entry costs of the most useful nodes. Half of the funds stay, for the craft."""
    unbought = outlook.career.unbought or {}
    order = [*(name for name in FIRST_RESEARCH if name in unbought), *unbought]
    if not order or unbought[order[0]] > (outlook.career.funds or 0) / 2:
        return None
    do = f"Buy the parts of {order[0]} for {unbought[order[0]]:.0f} funds"
    return Suggestion(do=do, why="They cannot be used until then.", calls=[career_call("buy", order[0])])


def hire(outlook: Outlook) -> Suggestion | None:
    roster = outlook.roster
    active = sum(each.status != "dead" and each.trait != "Tourist" for each in roster.crew)
    has_room = roster.max_crew is None or active < roster.max_crew
    if not (outlook.lacks_crew and has_room and roster.applicants) or roster.hire_cost > (outlook.career.funds or 0):
        return None
    name = min(roster.applicants, key=lambda each: roster.applicants[each] != "Pilot")
    do = f"Hire {name} for {roster.hire_cost:.0f} funds"
    return Suggestion(do=do, why="Nobody is free to fly.", calls=[career_call("hire", name)])


def advance(outlook: Outlook) -> Suggestion | None:
    """For a career that can make no flight. It takes only a contract with no deadline, which cannot be failed."""
    offers = (each for each in outlook.contracts if each.state == "offered" and each.time_allowed is None)
    best = max(offers, key=lambda each: each.advance, default=None)
    if best is None or not best.advance or not outlook.free_slots:
        return None
    why = f"No flight can be made yet, and its advance is {best.advance:.0f} funds."
    return Suggestion(
        do=f"Accept {best.id}: {best.goal}", why=why, calls=[career_call("accept", best.id, spends=False)]
    )


def upgrade(
    outlook: Outlook, beyond: Venture | None, fits: Callable[[Venture, Collection[Facility]], bool]
) -> Suggestion | None:
    """It saves for the first that is due. `fits` says whether there is a craft once some buildings are no limit."""
    funds = outlook.career.funds or 0
    rows = {row.name: row for row in outlook.career.upgrades if row.cost is not None}
    for facility, why in _due(outlook, beyond, fits):
        if row := rows.get(facility):
            return _upgrade(row, why) if funds >= (row.cost or 0) + RESERVE else None
    saved_for = (rows[LABORATORY].cost or 0) if LABORATORY in rows else 0
    for row in filter(None, map(rows.get, COMFORTS)):
        # A second level of mission control soon pays for itself, in contracts that are met on the way.
        pays = row.name == "MissionControl" and outlook.career.facilities.get(row.name) == 1
        if funds >= AMPLE * (row.cost or 0) + (0 if pays else saved_for):
            return _upgrade(row, "There are funds to spare.")
    return None


def _wanted(outlook: Outlook) -> Iterator[TechRow]:
    """In an order in which they can be researched. One may come twice."""
    for name in FIRST_RESEARCH:
        way = outlook.way_to(name) if name not in outlook.career.researched else ()
        yield from takewhile(lambda node: _is_allowed(node, outlook), way)
    yield from (node for node in outlook.frontier if _is_allowed(node, outlook))


def _is_allowed(node: TechRow, outlook: Outlook) -> bool:
    limit = outlook.career.max_node_cost
    return limit is None or node.cost <= limit


def _due(
    outlook: Outlook, beyond: Venture | None, fits: Callable[[Venture, Collection[Facility]], bool]
) -> Iterator[tuple[Facility, str]]:
    home = outlook.standing.system.home.name
    if not outlook.standing.limits.eva_anywhere and "reach_space" in outlook.career.milestones.get(home, ()):
        yield "AstronautComplex", "Reports from outside are a large share of all science."
    if beyond:
        enough = next((buildings for buildings in SITE_UPGRADES if fits(beyond, buildings)), ())
        yield from ((building, f"It limits the craft for this: {beyond.name}.") for building in enough)
    barred = [node for node in outlook.frontier if not _is_allowed(node, outlook)]
    if barred and len(barred) == len(outlook.frontier):
        yield LABORATORY, "It bars every node that comes next."
    landings = sum("landing" in feats for body, feats in outlook.career.milestones.items() if body != home)
    if landings and barred and not outlook.standing.limits.surface_samples:
        yield LABORATORY, "It allows surface samples, and dearer nodes."
    if landings > len(outlook.standing.system.home.satellites):
        yield "LaunchPad", "Tours of other planets need heavy rockets."


def _upgrade(row: UpgradeRow, why: str) -> Suggestion:
    do = f"Upgrade {row.name} for {row.cost:.0f} funds: {row.gives}"
    return Suggestion(do=do, why=why, calls=[career_call("upgrade", row.name)])
