"""Scanning, mining and the claw through the shipped plugin, with the simulator's physics behind the stand-in."""

import pytest
from stock_game import FERRY, degrees_for, fly_mission, orbiting


def side(part_id, part, parent_id="tank", **more):
    return {"id": part_id, "part": part, "parent_id": parent_id, "place": "side", "symmetry": 2, **more}


MINER = [
    {"id": "pod", "part": "mk1pod.v2"},
    {"id": "converter", "part": "MiniISRU", "parent_id": "pod", "place": "below"},
    {"id": "tank", "part": "fuelTank", "parent_id": "converter", "place": "below", "resources": {"Oxidizer": 219}},
    side("drill", "RadialDrill", height=0.6),
    side("leg", "landingLeg1", symmetry=4, angle=45, height=-0.8),
    side("ore", "RadialOreTank", angle=90),
    side("radiator", "foldingRadMed", "converter"),
    side("power", "rtg", "converter", angle=45, symmetry=4),
    side("fixed", "radPanelSm", "converter", angle=90),
    side("scanner", "SurfaceScanner", "pod"),
]
SURVEYOR = [
    {"id": "pod", "part": "mk1pod.v2"},
    {"id": "scanner", "part": "SurveyScanner", "parent_id": "pod", "place": "above"},
    {"id": "battery", "part": "batteryBank", "parent_id": "pod", "place": "below"},
    side("antenna", "longAntenna", "pod"),
]


def test_a_miner_analyses_its_ground_and_fills_its_tanks_and_its_plant_is_read_from_a_save(game):
    miner = {"craft": {"name": "Miner", "parts": MINER}, "body": "Minmus", "landed": {"latitude": 0, "longitude": -20}}
    game.fly_stock(miner, orbiting(FERRY))
    game.order("Program.Haste", 10)
    with game.server() as client:
        scanned, mined = fly_mission(client, [{"do": "scan"}, {"do": "mine", "resource": "Oxidizer"}])
        assert mined["ore"] == scanned["ore"] > 0
        assert mined["made"] == {"Oxidizer": pytest.approx(1, abs=0.7)}
        for _ in range(2):
            game.call("mining", action="run", recipes=[{"part_id": "drill", "recipe": 0}])
            game.run_frames(400)
        fly_mission(client, [{"do": "switch", "vessel": "Ferry"}])
    snapshot = game.call("game_snapshot", vessels=["Miner"])
    parts = {part["id"]: part for vessel in snapshot["vessels"] for part in vessel["parts"]}
    assert [parts[name]["converter"]["running"] for name in ("drill", "drill.2", "converter")] == [[0], [], []]
    assert all(parts[name]["deployed"] for name in ("drill", "radiator", "fixed"))
    (known,) = snapshot["ore"]["biomes"]
    assert (known["biome"], known["analysed"]) == (scanned["biome"], True)


def test_a_survey_shows_the_ore(game):
    polar = {"periapsis": 50_000, "inclination": 90}
    game.fly_stock(orbiting(SURVEYOR, body="Minmus") | {"orbit": polar})
    game.order("Program.Haste", 10)
    place = {"body": "Minmus", "terrain_at": [{"latitude": 0, "longitude": 0}], "ore": True}
    assert game.call("flight_bodies", **place)["ore"] == [{"abundance": None}]
    with game.server() as client:
        (scanned,) = fly_mission(client, [{"do": "scan"}])
    assert 0.01 <= game.call("flight_bodies", **place)["ore"][0]["abundance"] <= scanned["ore"]


def test_a_claw_holds_a_vessel_through_a_save_and_each_leaves_with_its_own_name(game):
    catcher = [FERRY[0], FERRY[1] | {"id": "claw", "part": "GrapplingDevice"}, *FERRY[2:]]
    tank = {"id": "store", "part": "fuelTankSmall", "parent_id": "pod", "place": "below"}
    hulk = orbiting([FERRY[0], tank | {"resources": {"LiquidFuel": 0}}], name="Hulk", ahead_deg=degrees_for(25, 80_000))
    game.fly_stock(orbiting(catcher), hulk, orbiting(FERRY[:1], name="Far", ahead_deg=90))
    with game.server() as client:
        steps = [{"do": "dock", "target": "Hulk"}, {"do": "refuel", "from": "Ferry", "to": "Hulk"}]
        assert fly_mission(client, steps)[1]["moved"]["LiquidFuel"] == pytest.approx(90)
        fly_mission(client, [{"do": "switch", "vessel": "Far"}])
        client.call("ksp_flight_vessels", action="rename", vessel="Hulk", name="Prize")
        fly_mission(client, [{"do": "switch", "vessel": "Prize"}, {"do": "undock", "keep": "claw"}])
        assert sorted(row["name"] for row in client.call("ksp_flight_vessels")["vessels"]) == ["Far", "Ferry", "Prize"]
    assert game.fallbacks() == []
