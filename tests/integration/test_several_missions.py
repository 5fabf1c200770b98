"""Missions that are parked in their long waits, and take turns."""

import pytest

from devtools.mcp_client import ROOT
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from server.grader.sharing import share_of
from tests.integration.mission_support import ASK, CAPSULE, FERRY, refused_answer, refused_start, write_scenario
from tests.integration.support import refusal
from tests.integration.test_mining import probe as mining_probe

DAY = 21_600

LAUNCH = {"do": "launch", "craft": str(ROOT / "examples" / "orbiter.json")}

ALPHA = FERRY | {"name": "Alpha", "orbit": {"periapsis": 700_000}}
BETA = FERRY | {"name": "Beta", "orbit": {"periapsis": 900_000}}


def raising(vessel, ut, altitude):
    """A burn at the first periapsis after that time."""
    return [
        {"do": "switch", "vessel": vessel},
        {"do": "wait", "until_ut": ut},
        {"do": "maneuver", "goal": "set_apoapsis", "altitude": altitude},
    ]


def start(client, steps, **arguments):
    return client.call("ksp_mission_start", steps=steps, confirm=True, **arguments)


def wait(client, **arguments):
    while (report := client.call("ksp_mission_wait", **arguments))["state"] == "running":
        pass
    return report


def parked(client, steps):
    start(client, steps, park=True)
    report = wait(client)
    assert report["state"] == "parked", report
    return report


def summary(report):
    return report["mission_id"], report["state"]


def test_a_duna_probe_and_a_minmus_crew_fly_interleaved_and_neither_misses_a_burn(connect, tmp_path):
    history = tmp_path / "history.jsonl"
    scenario = tmp_path / "scenario.json"
    scenario.write_text('{"career": {"commnet": true}, "vessels": []}')
    client = connect("--sim", "--seed", "1", "--history", str(history), "--scenario", str(scenario))
    client.call("ksp_wait_for_scene", scene="EDITOR")
    probe = client.call("ksp_editor_design", destination="Duna", crew=0, build=True)["steps"]
    on_pad = parked(client, probe)
    assert client.call("ksp_flight_vessels")["vessels"] == []

    # The crew sets out a few days before the probe's window, so that it is on its way when that opens.
    client.call("ksp_flight_warp", to_ut=on_pad["open_missions"][0]["next_ut"] - 4 * DAY)
    client.call("ksp_wait_for_event", types=["flight.warp.finished"], timeout_s=600)
    crew = client.call("ksp_editor_design", destination="Minmus", goal="land", crew=1, return_home=True, build=True)[
        "steps"
    ]
    start(client, crew)
    reports = wait(client), wait(client, mission_id="1")
    client.close()

    assert [summary(each) for each in reports] == [("2", "succeeded"), ("1", "succeeded")]
    timeline = read_timeline(history)
    for steps, report in zip((crew, probe), reports, strict=True):
        assert disagreements(share_of(timeline, report), steps, report) == []
        assert not [text for text in report.get("warnings", ()) if "went by" in text]
    ship, robot = (each["steps"][0]["vessel_id"] for each in reports)
    burning = [moment.active for moment in timeline if moment.delta_v]
    turns = [vessel for vessel, before in zip(burning, [None, *burning], strict=False) if vessel != before]
    assert turns[:4] == [ship, robot, ship, robot]


def test_a_design_is_made_and_started_beside_a_mission_that_was_not_told_to_park(game):
    start(game, [LAUNCH, {"do": "wait", "until_ut": 50 * DAY}])
    while game.call("ksp_mission_wait", timeout_s=0)["phase"] != "warping":
        pass
    assert "action park" in refusal(game.call, "ksp_editor_new").hint
    design = game.call("ksp_editor_design", goal="hop", altitude=5000, crew=1, build=True)
    assert design["warnings"][-1]["code"] == "not_built"
    assert start(game, design["steps"][:2])["state"] == "parked"
    assert summary(wait(game)) == ("2", "succeeded")


def test_a_build_does_not_take_the_space_centre_from_a_mission_that_waits_there(placed):
    client = placed(ALPHA)
    parked(client, raising("Alpha", 9 * DAY, 1_000_000))
    client.call("ksp_mission_control", action="resume")
    assert "Mission 1 is flying" in refusal(client.call, "ksp_station_build").hint
    assert summary(wait(client)) == ("1", "succeeded")


def test_a_start_that_is_refused_says_what_would_have_it_wait_its_turn(placed):
    client = placed(ALPHA, BETA)
    start(client, raising("Alpha", 600, 1_000_000))
    steps = raising("Beta", DAY, 1_200_000)
    assert "begin with a switch" in refused_start(client, steps[1:], park=True).hint
    assert "call again with park: true" in refused_start(client, steps).hint
    assert start(client, steps, park=True)["state"] == "parked"


def test_a_mine_that_parks_for_each_night_reports_all_that_it_made(placed):
    client = placed(mining_probe(body="Mun"))
    parked(client, [{"do": "mine"}])
    (mined,) = wait(client, mission_id="1")["steps"]
    assert mined["made"] == pytest.approx({"LiquidFuel": 162, "Oxidizer": 198}, abs=1)


def test_a_revert_of_another_flight_leaves_a_parked_mission_its_time(placed):
    client = placed(ALPHA)
    before = parked(client, raising("Alpha", 5 * DAY, 1_000_000))["open_missions"]
    start(client, [LAUNCH, {"do": "wait", "seconds": 100}, ASK])
    wait(client)
    client.call("ksp_game", action="revert_to_editor", confirm=True)
    assert client.call("ksp_mission_control", action="cancel")["open_missions"] == before
    assert summary(wait(client)) == ("1", "succeeded")


def test_no_warp_passes_a_parked_mission_and_a_wait_flies_it_on(placed):
    client = placed(ALPHA, BETA)
    report = parked(client, raising("Alpha", 5 * DAY, 1_000_000))
    row = {"mission_id": "1", "state": "parked", "step": 2, "do": "wait", "next_ut": 5 * DAY}
    assert row.items() <= report["open_missions"][0].items()
    assert client.call("ksp_status")["open_missions"] == report["open_missions"]
    briefing = client.call("ksp_journal")
    assert (briefing["open_missions"], briefing["missions"][0]["state"]) == (report["open_missions"], "parked")
    assert client.call("ksp_mission_wait", timeout_s=0)["state"] == "parked"
    assert refused_start(client, raising("Alpha", DAY, 800_000)).code == "mission_running"

    assert "mission 1" in client.call("ksp_flight_warp", to_ut=50 * DAY)["limited_by"]
    now = client.call("ksp_wait_for_event", types=["game.paused"], timeout_s=600)
    assert (now["paused_by"], now["ut"]) == ("mission_due", pytest.approx(5 * DAY - 600, abs=1))
    assert refused_start(client, raising("Beta", DAY, 1_000_000)).code == "mission_due"
    done = wait(client)
    assert (summary(done), done["steps"][1]["ut"]) == (("1", "succeeded"), pytest.approx(5 * DAY, abs=3))
    assert "open_missions" not in done


def test_a_mission_that_is_started_behind_another_gets_its_turn_and_each_end_is_told_once(placed):
    client = placed(ALPHA, BETA)
    first = raising("Alpha", 5 * DAY, 1_000_000)
    start(client, first)
    assert refused_start(client, first).code == "mission_running"
    assert start(client, raising("Beta", DAY, 1_200_000), park=True)["state"] == "parked"
    assert refused_answer(client, "cancel").code == "missing_argument"
    assert [summary(wait(client)) for _ in range(2)] == [("2", "succeeded"), ("1", "succeeded")]
    assert summary(wait(client)) == ("1", "succeeded")
    assert summary(wait(client, mission_id="2")) == ("2", "succeeded")
    assert refusal(client.call, "ksp_mission_wait", mission_id="9").code == "unknown_mission"


def test_two_burns_at_one_time_are_flown_one_after_the_other(placed):
    client = placed(ALPHA, BETA)
    parked(client, raising("Alpha", 3 * DAY, 1_000_000))
    start(client, raising("Beta", 3 * DAY + 30, 1_200_000))
    reports = sorted((wait(client) for _ in range(2)), key=summary)
    assert [each["state"] for each in reports] == ["succeeded"] * 2
    apoapses = [each["steps"][2]["orbit"]["apoapsis"] for each in reports]
    assert apoapses == pytest.approx([1_000_000, 1_200_000], rel=0.01)


def test_two_that_cannot_wait_are_a_decision_and_neither_is_given_up_unasked(placed):
    falling = {"periapsis": 50_000, "apoapsis": 30_000_000, "inclination": 90, "mean_anomaly": 20}
    client = placed(ALPHA | {"orbit": falling}, BETA | {"orbit": falling | {"mean_anomaly": 10}})

    def rescue(vessel, ut):
        return [*raising(vessel, ut, 0)[:2], {"do": "maneuver", "goal": "set_periapsis", "altitude": 100_000}]

    parked(client, rescue("Alpha", 3 * DAY))
    start(client, rescue("Beta", 3 * DAY + 30))
    report = wait(client)
    assert (report["mission_id"], report["decision"]["cause"]) == ("1", "mission_due")
    client.call("ksp_mission_control", action="resume")
    assert wait(client)["decision"]["cause"] == "mission_due"
    client.call("ksp_mission_control", action="retry", mission_id="2")
    client.call("ksp_mission_control", action="resume")
    for mission_id in "12":
        report = wait(client, mission_id=mission_id)
        assert summary(report) == (mission_id, "succeeded"), report


def test_a_capsule_on_its_way_home_makes_way_and_still_lands(placed):
    homeward = {"periapsis": 30_000, "apoapsis": 30_000_000, "inclination": 80, "mean_anomaly": 200}
    client = placed(ALPHA, {"craft": CAPSULE, "name": "Home", "stage": 2, "orbit": homeward})
    parked(client, raising("Alpha", 2.5 * DAY, 1_000_000))
    start(client, [{"do": "switch", "vessel": "Home"}, {"do": "return"}])
    assert [summary(wait(client)) for _ in range(2)] == [("1", "succeeded"), ("2", "succeeded")]


def test_a_parked_mission_is_changed_or_cancelled_while_another_flies(placed):
    client = placed(ALPHA, BETA)
    parked(client, raising("Alpha", 9 * DAY, 1_000_000))
    start(client, [{"do": "switch", "vessel": "Beta"}, {"do": "ask", "message": "Ready?"}])
    assert wait(client)["decision"]["cause"] == "ask"
    lower = [{"do": "maneuver", "goal": "set_periapsis", "altitude": 500_000}]
    client.call("ksp_mission_control", action="replace", mission_id="1", steps=lower, confirm=True)
    report = client.call("ksp_mission_control", action="cancel", mission_id="1")
    assert (summary(report), len(report["steps"])) == (("1", "cancelled"), 3)
    client.call("ksp_mission_control", action="resume")
    assert summary(wait(client)) == ("2", "succeeded")
    assert [each["state"] for each in client.call("ksp_journal")["missions"]] == ["succeeded", "cancelled"]


def test_a_mission_in_a_long_wait_parks_when_it_is_asked_to(placed):
    client = placed(ALPHA)
    start(client, raising("Alpha", 4000 * DAY, 1_000_000))
    while (client.call("ksp_wait_for_event", timeout_s=1)["flight"] or {}).get("warp_rate", 1) == 1:
        pass
    assert client.call("ksp_mission_control", action="park")["state"] == "parked"
    assert client.call("ksp_game", action="enter_vab")["scene"] == "EDITOR"


def test_a_load_that_undoes_a_parked_missions_steps_is_told_before_the_clock_moves(placed):
    client = placed(ALPHA, BETA)
    client.call("ksp_checkpoint", action="save", name="before")
    parked(client, [*raising("Alpha", 60, 1_000_000), {"do": "wait", "until_ut": 9 * DAY}])
    client.call("ksp_checkpoint", action="restore", name="before", confirm=True)
    assert client.call("ksp_wait_for_scene", scene="FLIGHT")["paused_by"] == "mission_due"
    assert refusal(client.call, "ksp_game", action="resume").code == "mission_due"
    decision = wait(client)["decision"]
    assert (decision["cause"], decision["facts"]["undone_steps"][-1]) == ("interrupted", 3)
    client.call("ksp_mission_control", action="resume")
    assert wait(client, mission_id="1")["state"] == "succeeded"


def test_parked_missions_outlast_their_server_in_a_saved_world(connect, tmp_path):
    client = connect("--sim", "--save", "fleet", "--scenario", write_scenario(tmp_path, ALPHA, BETA))
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    parked(client, raising("Alpha", 9 * DAY, 1_000_000))
    before = parked(client, raising("Beta", 5 * DAY, 1_200_000))["open_missions"]
    client.close()

    client = connect("--sim", "--save", "fleet")
    assert client.call("ksp_wait_for_scene", scene="SPACECENTER")["open_missions"] == before
    assert summary(wait(client, mission_id="1")) == ("1", "succeeded")
    assert summary(wait(client, mission_id="2")) == ("2", "succeeded")
