"""The game's config format, and what a stand-in game is furnished with: the stock bodies, a few parts and a save."""

import json
from typing import get_args

import pytest
from plugin_files import REPOSITORY
from stock_system import DATA

from server.wire.career import Facility

REAL_SAVES = REPOSITORY.parent / "shared" / "real" / "saves"
BODIES = json.loads(DATA.read_bytes())["rows"]


class Node(dict):
    """A block of a config file. A list stands for a key that repeats, of which `parse` keeps the first value."""

    def __init__(self, kind, *blocks, **values):
        super().__init__(values)
        self.kind, self.blocks = kind, list(blocks)

    def all(self, kind):
        return [block for block in self.blocks if block.kind == kind]

    def one(self, kind):
        return self.all(kind)[0]

    def __str__(self):
        listed = {key: value if isinstance(value, list) else [value] for key, value in self.items()}
        values = "".join(f"{key} = {value}\n" for key, each in listed.items() for value in each)
        return f"{self.kind}\n{{\n{values}{''.join(map(str, self.blocks))}}}\n"


def parse(text):
    stack, previous = [Node("")], ""
    for line in map(str.strip, text.splitlines()):
        key, equals, value = map(str.strip, line.partition("="))
        if line == "{":
            stack[-1].blocks.append(Node(previous))
            stack.append(stack[-1].blocks[-1])
        elif line == "}":
            stack.pop()
        elif equals:
            stack[-1].setdefault(key, value)
        previous = line
    return stack[0]


def real_save(name):
    if not (REAL_SAVES / name).exists():
        pytest.skip(f"players' saves are not at {REAL_SAVES}")
    return (REAL_SAVES / name).read_text(encoding="utf-8-sig")


def _body(row):
    orbit = row.get("orbit", {})
    elements = {"SMA": "semi_major_axis_m", "ECC": "eccentricity", "INC": "inclination_deg", "LAN": "lan_deg"}
    elements |= {"LPE": "arg_periapsis_deg", "MNA": "mean_anomaly_at_epoch_rad", "EPH": "epoch_s"}
    return Node(
        "BODY",
        bodyName=row["name"],
        parent=row.get("parent", ""),
        Radius=row["radius_m"],
        gravParameter=row["mu_m3_s2"],
        sphereOfInfluence=row.get("soi_m", 0),
        rotates=True,
        rotationPeriod=row["rotation_period_s"],
        initialRotation=row["initial_rotation_deg"],
        hasSolidSurface=row["has_surface"],
        atmosphere="atmosphere" in row,
        atmosphereContainsOxygen=row.get("atmosphere", {}).get("oxygen", False),
        atmosphereDepth=row.get("atmosphere", {}).get("depth_m", 0),
        timeWarpAltitudeLimits=",".join(map(str, row["timewarp_altitude_limits_m"])),
        **{key: orbit.get(name, 0) for key, name in elements.items()},
    )


def _part(name, mass, *blocks, **values):
    top = Node("NODE", id="top", position="0,0.5,0", orientation="0,1,0", size=1)
    bottom = Node("NODE", id="bottom", position="0,-0.5,0", orientation="0,-1,0", size=1)
    values = {"TechRequired": "start", "category": 0, "cost": 500, "fuelCrossFeed": True} | values
    return Node("PART", top, bottom, *blocks, name=name, title=name, mass=mass, **values)


FUEL = Node("RESOURCE", name="LiquidFuel", amount=400, maxAmount=400, flowState=True)
COMMAND = Node("MODULE", name="ModuleCommand")
WHEEL = Node("MODULE", name="ModuleReactionWheel", PitchTorque=5, YawTorque=5, RollTorque=5, authorityLimiter=100)
ENGINE = Node(
    "MODULE",
    Node("PROPELLANT", name="LiquidFuel", ratio=1),
    name="ModuleEngines",
    maxThrust=100,
    maxFuelFlow=100 / 300 / 9.80665,
    atmosphereCurve=300,
    thrustPercentage=100,
    multFlow=1,
    multIsp=1,
    g=9.80665,
)
PROBE_MODULES = [
    Node("MODULE", Node("RESOURCE", name="ElectricCharge", rate=0.025), name="ModuleCommand"),
    Node("MODULE", name="ModuleReactionWheel", PitchTorque=0.1, YawTorque=0.2, RollTorque=0.3),
    Node("MODULE", name="ModuleLiftingSurface", deflectionLiftCoeff=0.7, transformDir="Y"),
]
MOD_ENGINE = Node("MODULE", *ENGINE.blocks, **ENGINE | {"name": "ModuleWarpDrive"})
PARTS = [
    _part("probe", 0.1, *PROBE_MODULES),
    _part("modEngine", 0.5, MOD_ENGINE),
    _part("pod", 1, COMMAND, WHEEL, CrewCapacity=1),
    _part("tank", 0.25, FUEL),
    _part("engine", 0.5, ENGINE),
    _part("port", 0.05, Node("MODULE", name="ModuleDockingNode", nodeType="size1")),
    _part("futureTank", 0.25, FUEL, TechRequired="later", entryCost=1500),
]


def game_data(vessels=()):
    """With a bare part for each that `vessels` carry, which commands them where it does in the save."""
    carried = {part["name"]: part for vessel in vessels for part in vessel.all("PART")}
    commands = {
        name for name, part in carried.items() if any(each["name"] == "ModuleCommand" for each in part.all("MODULE"))
    }
    resources = {"LiquidFuel", "ElectricCharge"} | {
        tank["name"] for part in carried.values() for tank in part.all("RESOURCE")
    }
    blocks = [
        *map(_body, BODIES),
        *(Node("RESOURCE_DEFINITION", name=name, density=0.005) for name in sorted(resources)),
        *PARTS,
        *(_part(name, 0.1, *[COMMAND] * (name in commands)) for name in carried),
    ]
    return "".join(map(str, blocks))


def orbiter(name, number, vessel_type="Ship"):
    """A pod, two tanks and a lit engine, on a circle 80 km over Kerbin's equator, eastward."""
    lit = Node("MODULE", name="ModuleEngines", EngineIgnited=True, thrustPercentage=100)
    stack = [("pod", 1.094, []), ("tank", 0.25, [FUEL]), ("tank", 0.25, [FUEL]), ("engine", 0.5, [lit])]
    parts = [
        Node(
            "PART",
            *blocks,
            name=kind,
            cid=i,
            uid=number * 10 + i,
            mid=number,
            parent=max(i - 1, 0),
            mass=mass,
            position=f"0,{-i},0",
            rotation="0,0,0,1",
            attN=[f"top, {i - 1}", f"bottom, {i + 1 if i < 3 else -1}"],
            crew=[f"{name} Kerman"] * (i == 0),
        )
        for i, (kind, mass, blocks) in enumerate(stack)
    ]
    orbit = Node("ORBIT", SMA=680_000, ECC=0, INC=0, MNA=number, REF=1)
    values = {"pid": f"{number:032x}", "type": vessel_type, "sit": "ORBITING", "alt": 80_000, "stg": 1}
    return Node("VESSEL", orbit, *parts, name=name, rot="0.5,0.5,0.5,0.5", **values)


def saved_game(*scenarios, mode="SANDBOX", vessels=None):
    state = Node("FLIGHTSTATE", *(vessels or [orbiter("Ada", 1), orbiter("Bob", 2)]), UT=1000.5, activeVessel=0)
    return str(Node("GAME", *scenarios, state, Mode=mode))


def career(*blocks, funds=1e6, **levels):
    buildings = [Node(f"SpaceCenter/{name}", lvl=levels.get(name, 1)) for name in get_args(Facility)]
    return saved_game(
        Node("SCENARIO", name="Funding", funds=funds),
        Node("SCENARIO", name="ResearchAndDevelopment", sci=12.3),
        Node("SCENARIO", *buildings, name="ScenarioUpgradeableFacilities"),
        *blocks,
        mode="CAREER",
    )
