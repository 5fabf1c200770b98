"""The craft that are launched. All their parts are stock."""

from collections.abc import Sequence

from server.wire.fields import Document

# Ids that probes ask for.
POD, NOSE_PORT, PARACHUTE, CABIN, SIDE_PORT = "pod", "nose_port", "parachute", "cabin", "side_port"
FULL_TANK, EMPTY_TANK, LEG, STRUT, TWO_MODE_ENGINE = "full_tank", "empty_tank", "leg", "strut", "rapier"
DRILL, CLAW = "drill", "claw"
WHEEL, INTAKE = "front_wheel", "intake"


def _on(parent: str, place: str, part_id: str, part: str, **settings: object) -> Document:
    return {"id": part_id, "part": part, "parent_id": parent, "place": place, **settings}


def _face_to_face(parent: str, part_id: str, part: str) -> Document:
    return {"id": part_id, "part": part, "parent_id": parent, "parent_attach_node": "top", "attach_node": "top"}


def _upright_on_back_of(parent: str, part_id: str, part: str) -> Document:
    return {"id": part_id, "part": part, "parent_id": parent, "parent_attach_node": "bottom", "attach_node": "bottom"}


def _craft(name: str, parts: Sequence[Document]) -> Document:
    return {"name": name, "parts": list(parts)}


# A capsule on two stages, with a tug on its nose. The tug has a kerbal, so it needs no signal. It is the lesser vessel
# and docks by a port in its side, so that the vessel being flown is absorbed, and a surface joint is turned round.
ROCKET = _craft(
    "KspMcp Doctor",
    [
        {"id": POD, "part": "mk1pod.v2"},
        _on(POD, "side", PARACHUTE, "parachuteRadial", symmetry=2, stage=0),
        _on(POD, "above", NOSE_PORT, "dockingPort2"),
        _face_to_face(NOSE_PORT, "tug_port", "dockingPort2"),
        _upright_on_back_of("tug_port", CABIN, "landerCabinSmall"),
        _on(CABIN, "above", "cone", "noseCone"),
        _on(CABIN, "side", SIDE_PORT, "dockingPort2", angle=90, symmetry=2),
        _on(CABIN, "side", "rcs", "RCSblock.01.small", angle=45, symmetry=4),
        _on(POD, "below", "shield", "HeatShield1", resources={"Ablator": 80}),
        _on("shield", "below", "release", "Decoupler.1", stage=1),
        _on("release", "below", "upper_tank", "fuelTank.long"),
        _on("upper_tank", "side", "panel", "solarPanels5", symmetry=4),
        _on("upper_tank", "below", "upper_engine", "liquidEngine3.v2", stage=2),
        _on("upper_engine", "below", "interstage", "Decoupler.1", stage=2),
        _on("interstage", "below", "adapter", "adapterSize2-Size1"),
        _on("adapter", "below", "tank", "Rockomax16.BW"),
        _on("tank", "side", "fin", "R8winglet", height=-0.3, symmetry=4),
        _on("tank", "below", "engine", "engineLargeSkipper.v2", stage=3, thrust_limit=0.7),
    ],
)

# A probe that only stands on the pad, with the parts that the rocket has no use for. Its legs do not reach the ground.
RIG = _craft(
    "KspMcp Doctor Rig",
    [
        {"id": "core", "part": "probeStackSmall"},
        _on("core", "below", "battery", "batteryBank"),
        _on("core", "above", CLAW, "GrapplingDevice"),
        _on("battery", "below", "ore_tank", "SmallTank"),
        _on("ore_tank", "side", DRILL, "RadialDrill", height=-0.4, symmetry=2),
        _on("ore_tank", "side", "radiator", "foldingRadMed", angle=90, symmetry=2),
        _on("ore_tank", "below", EMPTY_TANK, "fuelTankSmall", resources={"LiquidFuel": 0, "Oxidizer": 0}),
        _on(EMPTY_TANK, "side", LEG, "miniLandingLeg", symmetry=2),
        _on(EMPTY_TANK, "side", STRUT, "strutConnector", angle=90, target_id=FULL_TANK),
        _on(EMPTY_TANK, "below", TWO_MODE_ENGINE, "RAPIER", engine_mode="ClosedCycle"),
        _on(TWO_MODE_ENGINE, "below", FULL_TANK, "Rockomax8BW"),
    ],
)

BUGGY = _craft(
    "KspMcp Doctor Buggy",
    [
        {"id": "deck", "part": "structuralPanel2"},
        _on("deck", "above", "battery", "batteryBankMini"),
        _on("battery", "above", "core", "probeCoreOcto2.v2"),
        _on("deck", "right", WHEEL, "roverWheel2", forward=0.8, symmetry="mirror"),
        _on("deck", "right", "rear_wheel", "roverWheel2", forward=-0.8, symmetry="mirror"),
    ],
)

JET = _craft(
    "KspMcp Doctor Jet",
    [
        {"id": "cockpit", "part": "Mark1Cockpit"},
        _on("cockpit", "below", "body", "MK1Fuselage", resources={"LiquidFuel": 200}),
        _on("body", "below", "tail", "airplaneTail"),
        _on("body", "right", "wing", "wingConnector2", symmetry="mirror", up=-0.2, forward=0.7, dihedral=3),
        _on("wing", "back", "aileron", "StandardCtrlSrf", right=0.9),
        _on("tail", "right", "elevator", "tailfin", symmetry="mirror", forward=-1),
        _on("tail", "top", "fin", "tailfin", forward=-1),
        _on("wing", "top", "nacelle", "miniFuselage", right=-1, resources={"LiquidFuel": 0}),
        _on("nacelle", "above", INTAKE, "miniIntake"),
        _on("nacelle", "below", "jet", "miniJetEngine"),
        _on("body", "right", "main_wheel", "GearFixed", symmetry="mirror", up=-0.6, forward=-0.35),
        _on("cockpit", "bottom", "nose_wheel", "GearFree", forward=0.6, up=-0.45),
    ],
)

# A pod too high to be reached from the pad without its ladder.
PORCH = _craft(
    "KspMcp Doctor Porch",
    [
        {"id": POD, "part": "mk1pod.v2"},
        _on(POD, "below", "tank", "fuelTank"),
        _on("tank", "side", "ladder", "telescopicLadder", angle=90, height=0.8),
    ],
)

# It has only parts that a new career has.
CAPSULE = _craft(
    "KspMcp Doctor Capsule",
    [
        {"id": POD, "part": "mk1pod.v2"},
        _on(POD, "above", "chute", "parachuteSingle"),
        _on(POD, "side", "goo", "GooExperiment", angle=90),
    ],
)
