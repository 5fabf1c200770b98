"""Rehearsals through the public tool, with the server's own simulator in the game's place."""

import json
import math
import subprocess
import sys
import tempfile
from functools import partial
from types import SimpleNamespace

import pytest

from benchmarks.campaign.flight import build, fly, fly_steps
from benchmarks.campaign.missions import CLIMB, EXAMPLES, HOME, MISSIONS, landing_on
from devtools.mcp_client import ToolError
from server.mission.link import command_deadline
from server.planning.readings import read_system
from server.rehearsal import terrain
from server.rehearsal.executors import flight_executor
from server.rehearsal.outcome import Approach, LatLon
from server.rehearsal.scratch import scratch_home
from server.rehearsal.simulator import private_simulator
from server.tools.rehearse import REHEARSE
from server.wire.game import SnapshotReply
from server.wire.science import BiomeGridReply, ReadBiomeGrid
from tests.integration.mission_support import FERRY, IN_ORBIT, NEAR_STATION, write_scenario
from tests.integration.support import standalone_simulator

RAISE = [{"do": "orbit", "altitude": 200_000}]


def rehearse(client, steps, runs=1):
    result = client.call("ksp_mission_rehearse", steps=steps, runs=runs)
    while result["state"] == "running":
        result = client.call("ksp_mission_rehearse", job_id=result["job_id"])
    del result["job_id"]
    return result


@pytest.fixture
def in_orbit(game):
    build(game, "orbiter.json")
    fly_steps(game, CLIMB)
    return game


def test_a_mun_mission_is_foretold_in_a_small_result_and_leaves_the_game_as_it_was(game, tmp_path):
    build(game, "mun_lander.json")
    steps, craft = [*landing_on("Mun", latitude=0.5, longitude=23), *HOME], game.call("ksp_editor_get_craft")
    result = rehearse(game, steps, runs=2)
    assert (result["runs"], result["successes"], result["failures"]) == (2, 2, [])
    assert result["terrain"] == {"Kerbin": "stock_map", "Mun": "sampled"}
    assert len(json.dumps(result, separators=(",", ":"))) < 900
    assert game.call("ksp_editor_get_craft") == craft
    assert not list((tmp_path / "home").glob("endpoints/*"))
    flown = fly_steps(game, steps)["steps"]
    assert [row["step"] for row in result["steps"]] == [2, 3, 4, 5, 6]
    for row in result["steps"][:-1]:
        assert row["delta_v"] == pytest.approx(flown[row["step"] - 1]["delta_v"], rel=0.05)
        assert row["margin"] == pytest.approx(flown[row["step"] - 1]["delta_v_left"], abs=150)
    assert result["minutes"] == pytest.approx(game.call("ksp_status")["frame"] / 3000, rel=0.25)


@pytest.mark.long
def test_a_lander_short_of_fuel_is_caught_and_the_lack_that_is_named_mends_it(game):
    def lander(fuel):
        craft = json.loads((EXAMPLES / "mun_lander.json").read_bytes())
        tank = next(part for part in craft["parts"] if part["id"] == "tank")
        tank["resources"] = {"LiquidFuel": 360 * fuel, "Oxidizer": 440 * fuel}
        game.call("ksp_editor_apply_craft", craft=craft, wait_for_completion=True)
        return [stage["delta_v_vacuum"] for stage in game.call("ksp_editor_analyze")["stages"] if stage["engines"]][-1]

    steps, had = [*landing_on("Mun"), *HOME], lander(0.1)
    (failure,) = rehearse(game, steps)["failures"]
    assert (failure["step"], failure["do"], failure["cause"]) == (5, "orbit", "not_enough_delta_v")
    assert str(failure["delta_v_lacking"]) in failure["mend"]
    next(fuel for fuel in range(10, 100) if lander(fuel / 100) > had + failure["delta_v_lacking"])
    mended = rehearse(game, steps)
    assert mended["successes"] == 1
    assert mended["delta_v_margin"] < 150


def test_a_flip_is_named_with_its_mend_and_steps_passed_over_keep_their_numbers(game):
    build(game, "rockets/unstable.json")
    steps = [CLIMB[0], {"do": "checkpoint", "name": "pad"}, {"do": "ask", "message": "Go?"}, CLIMB[1]]
    (failure,) = rehearse(game, steps, runs=2)["failures"]
    assert (failure["step"], failure["cause"], failure["runs"]) == (4, "attitude_lost", 2)
    assert "fins" in failure["mend"]


@pytest.mark.long
def test_a_launch_may_name_a_saved_craft_or_a_file(game):
    build(game, "orbiter.json")
    game.call("ksp_editor_save", name="Mine")
    standing = rehearse(game, CLIMB)
    build(game, "rockets/unstable.json")
    for craft in ("MINE", str(EXAMPLES / "orbiter.json")):
        result = rehearse(game, [{"do": "launch", "craft": craft}, CLIMB[1]])
        assert result["delta_v"] == pytest.approx(standing["delta_v"], abs=5)
    with pytest.raises(ToolError, match="unknown_craft"):
        rehearse(game, [{"do": "launch", "craft": "Nobody's"}])


def test_a_flight_is_paused_for_a_rehearsal_and_given_back_unchanged(in_orbit):
    before = in_orbit.call("ksp_flight_state")
    first = in_orbit.call("ksp_mission_rehearse", steps=RAISE, runs=200, timeout_s=0)
    assert (first["state"], in_orbit.call("ksp_status")["paused_by"]) == ("running", "rehearsal")
    assert rehearse(in_orbit, RAISE)["successes"] == 1
    assert in_orbit.call("ksp_mission_rehearse", job_id=first["job_id"])["state"] == "cancelled"
    assert not in_orbit.call("ksp_status")["paused"]
    after = in_orbit.call("ksp_flight_state")
    assert [after[name] for name in ("ut", "mass", "orbit")] == [before[name] for name in ("ut", "mass", "orbit")]
    in_orbit.call("ksp_game", action="pause")
    assert rehearse(in_orbit, RAISE)["successes"] == 1
    assert in_orbit.call("ksp_status")["paused_by"] == "client"


@pytest.mark.long
def test_a_capsules_miss_is_foretold_and_reported(placed):
    client = placed(IN_ORBIT)
    steps = [{"do": "land", "latitude": 0, "longitude": -78}]
    foretold = rehearse(client, steps)
    assert 50 < foretold["steps"][0]["miss"] < 5000
    assert "may miss the place" in client.call("ksp_mission_start", steps=steps, confirm=True)["warnings"][0]
    report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded"
    assert 50 < report["steps"][0]["touchdown"]["miss_distance"] < 5000


@pytest.mark.long
def test_a_rehearsal_leaves_a_station_as_the_mission_would_and_knows_an_open_missions_labels(placed):
    client = placed(FERRY, NEAR_STATION)
    away = [{"do": "undock"}, {"do": "orbit", "altitude": 160_000}]
    assert rehearse(client, [{"do": "dock", "target": "Station"}, *away])["successes"] == 1
    fly_steps(client, [{"do": "switch", "vessel": "Station", "label": "taxi"}, {"do": "ask", "message": "Go?"}])
    assert rehearse(client, [{"do": "switch", "vessel": "taxi"}, away[1]])["successes"] == 1


def test_a_rehearsal_that_cannot_be_run_resumes_the_flight(connect):
    client = connect("--sim", environment={"KSP_MCP_CLUSTER": "nonsense://"})
    build(client, "orbiter.json")
    fly_steps(client, CLIMB[:1])
    for steps, code in (([{"do": "launch", "craft": "Nobody's"}], "unknown_craft"), (RAISE, "no_cluster")):
        with pytest.raises(ToolError, match=code):
            rehearse(client, steps)
        assert not client.call("ksp_status")["paused"]


def test_a_server_that_exits_in_mid_rehearsal_resumes_the_flight(connect):
    with private_simulator() as simulator:
        endpoint = simulator.bridge.endpoint
        settings = {"KSP_MCP_URL": f"http://{endpoint}", "KSP_MCP_TOKEN": endpoint.token}
        client = connect(environment=settings)
        build(client, "orbiter.json")
        fly_steps(client, CLIMB[:1])
        client.call("ksp_mission_rehearse", steps=RAISE, runs=200, timeout_s=0)
        assert client.call("ksp_status")["paused"]
        assert client.close() == 0
        assert not connect(environment=settings).call("ksp_status")["paused"]


@pytest.mark.long
def test_a_server_that_is_killed_in_mid_rehearsal_leaves_no_pause_and_no_folder(connect, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    with standalone_simulator("secret", "--scenario", write_scenario(tmp_path, IN_ORBIT)) as (_, port):
        settings = {"KSP_MCP_URL": f"http://127.0.0.1:{port}", "KSP_MCP_TOKEN": "secret"}
        client, watcher = connect(environment=settings | {"TMPDIR": str(temporary)}), connect(environment=settings)
        job = client.call("ksp_mission_rehearse", steps=RAISE, runs=200, timeout_s=0)
        while not job["runs_done"]:
            job = client.call("ksp_mission_rehearse", job_id=job["job_id"], timeout_s=1)
        since = watcher.call("ksp_status")
        client.process.kill()
        assert since["paused_by"] == "rehearsal"
        assert watcher.call("ksp_wait_for_event", since=since["event_cursor"], types=["game"], timeout_s=40)["events"]
        assert not watcher.call("ksp_status")["paused"]
    assert list(temporary.glob("ksp-mcp-*")) == []


def test_the_folder_of_a_run_that_was_killed_with_its_server_is_cleared_by_the_next(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        abandoned, users = tmp_path / f"ksp-mcp-run-{ended.pid}-abc", tmp_path / "ksp-mcp-run-notes"
    for folder in (abandoned, users):
        folder.mkdir()
    with scratch_home() as first, scratch_home():
        assert (abandoned.exists(), users.exists(), first.exists()) == (False, True, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "either steps or job_id"),
        ({"job_id": "7"}, "unknown_job"),
        ({"steps": RAISE}, "Step 1: No vessel"),
        ({"steps": CLIMB, "runs": 201}, "runs must be"),
    ],
)
def test_bad_input_is_refused(game, arguments, words):
    with pytest.raises(ToolError, match=words):
        game.call("ksp_mission_rehearse", **arguments)


@pytest.mark.parametrize("spot", [(0.5, 23), (-40, 179.99), (86, -10)])
def test_the_private_ground_at_a_spot_is_the_games(spot):
    def hills(place):
        return 3000 + 400 * math.sin(place["latitude"] * 3) + 400 * math.cos(math.radians(place["longitude"]) * 90)

    def game(command):
        if isinstance(command, ReadBiomeGrid):
            return BiomeGridReply(biomes=[], cells=[])
        assert len(command.terrain_at) <= 64
        return SimpleNamespace(terrain_altitudes=[hills(place.to_json()) for place in command.terrain_at])

    with private_simulator() as simulator:
        ask = partial(simulator.bridge.command, deadline=command_deadline())
        track = [LatLon(spot[0], spot[1] - 10), LatLon(*spot)]
        patches = terrain.sample(game, read_system(ask)[0], [Approach("Mun", track)])
        simulator.restore(SnapshotReply.parse(ask("ksp_game_snapshot", {})), 0, patches)
        places = [{"latitude": spot[0] + step, "longitude": spot[1] + step} for step in (0, 0.03, -0.3)]
        heights = ask("ksp_flight_bodies", {"body": "Mun", "terrain_at": places})["terrain_altitudes"]
    assert heights[:2] == pytest.approx([hills(place) for place in places[:2]], abs=1)
    assert heights[2] == pytest.approx(hills(places[2]), abs=100)


@pytest.mark.long
def test_a_dask_cluster_gives_the_same_results_seed_for_seed(connect, monkeypatch):
    distributed = pytest.importorskip("distributed")

    def results():
        client = connect("--sim")
        build(client, "orbiter.json")
        with flight_executor() as executor:
            flights = list(executor.map(partial(fly, MISSIONS["orbit"]), [1, 2]))
        return rehearse(client, CLIMB, runs=2), [(each.cause, each.report["steps"]) for each in flights]

    here = results()
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        monkeypatch.setenv("KSP_MCP_CLUSTER", cluster.scheduler_address)
        assert results() == here
        assert cluster.scheduler.n_tasks == 4


def test_the_declaration_is_small():
    listing = REHEARSE.listing()
    assert len(json.dumps([listing.name, listing.description, listing.input_schema], separators=(",", ":"))) < 560
