"""Science on missions, in the simulator."""

import json

import pytest

from benchmarks.bench_worlds import fly as fly_design
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.mission_support import CAPSULE, LANDER, answer, await_phase, refused_start, stacked


def beside(parent, **parts):
    return [
        {"id": name, "part": part, "parent_id": parent, "place": "side", "angle": 45 + 90 * index}
        for index, (name, part) in enumerate(parts.items())
    ]


def fitted(craft, *parts):
    return craft | {"parts": [*craft["parts"], *parts]}


def in_orbit(craft, body="Kerbin", altitude=80_000):
    return {"craft": craft, "body": body, "stage": 2, "orbit": {"periapsis": altitude}, "active": True}


@pytest.fixture
def career(connect, tmp_path):
    def start(*vessels, **fields):
        path = tmp_path / "career.json"
        path.write_text(json.dumps({"career": {"science": 0, "commnet": False, **fields}, "vessels": vessels}))
        client = connect("--sim", "--scenario", str(path), "--history", str(tmp_path / "history.jsonl"))
        client.history = tmp_path / "history.jsonl"
        client.call("ksp_wait_for_scene", scene="FLIGHT")
        return client

    return start


def fly(client, steps, warns="", **arguments):
    report = client.call("ksp_mission_start", steps=steps, confirm=True, **arguments)
    assert warns in str(report.get("warnings"))
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded", json.dumps(report)
    client.call("ksp_career")  # The history follows a reply.
    assert disagreements(read_timeline(client.history), steps, report) == []
    return report["steps"]


NO_SPACEWALKS = {"facilities": {"AstronautComplex": 1}}
ON_THE_TANK = beside("tank", goo="GooExperiment", heat="sensorThermometer")
HOME = [{"do": "return"}, {"do": "recover"}]


def test_a_descent_gathers_by_itself_and_a_container_brings_home_what_a_dropped_stage_held(career):
    box = {"id": "box", "part": "ScienceBox", "parent_id": "pod", "place": "side"}
    client = career(in_orbit(fitted(CAPSULE, *ON_THE_TANK, box | {"symmetry": 2})), **NO_SPACEWALKS)
    descent, _ = fly(client, HOME, gather_science=True)
    assert "lost" not in descent["science"]
    left = {row["id"] for row in client.call("ksp_science", body="Kerbin")["subjects"]}
    assert not {"crewReport@KerbinFlyingHigh", "temperatureScan@KerbinInSpaceLow"} & left
    assert client.call("ksp_career")["science"] > 5 + 8 + 10 + 4.5 + 3.5


def test_results_that_nothing_can_save_are_warned_of_beforehand_and_counted_afterwards(career):
    client = career(in_orbit(fitted(CAPSULE, *ON_THE_TANK)), **NO_SPACEWALKS)
    steps = [{"do": "science"}, *HOME]
    assert refused_start(client, [{"do": "science", "transmit": True}]).code == "impossible_goal"
    assert refused_start(client, [{"do": "science", "experiment": "seismicScan"}]).code == "unknown_experiment"
    gathered, descent, _ = fly(client, steps, warns="goo, heat are lost")
    assert (gathered["value_aboard"], descent["science"]["lost"]) == (5 + 10 + 8, 10 + 8)


@pytest.mark.long
def test_a_landing_in_a_biome_is_priced_rehearsed_and_flown(career):
    client = career(in_orbit(fitted(LANDER, *ON_THE_TANK), "Minmus", 20_000), **NO_SPACEWALKS)
    steps = [{"do": "land", "biome": "greater flats"}, {"do": "science"}]
    assert "GreatFlats" in str(refused_start(client, [{"do": "land", "biome": "Great Flat"}]))
    rehearsal = client.call("ksp_mission_rehearse", steps=steps, runs=1, gather_science=True)
    assert rehearsal["successes"] == 1
    landing, science = fly(client, steps)
    assert landing["biome"] == science["biome"] == client.call("ksp_flight_state")["biome"] == "GreaterFlats"
    assert science["science"]["best"]["mysteryGoo@MinmusSrfLandedGreaterFlats"] == 50


def test_a_scientist_goes_out_for_a_report_a_sample_and_the_instruments_and_all_of_it_comes_home(career):
    # Seats are filled in the roster's order, and its scientist is third.
    others = {"craft": stacked(("pod", "mk1-3pod", {"crew": 2})), "orbit": {"periapsis": 200_000}}
    lander = {"craft": fitted(LANDER, *ON_THE_TANK), "body": "Minmus", "stage": 2, "landed": {}, "active": True}
    client = career(others, lander)
    ground, _, orbit, *rest = fly(client, [{"do": "science"}, {"do": "orbit"}, {"do": "science"}, *HOME])
    assert {each.split("@")[0] for each in ground["science"]["best"]} >= {"surfaceSample", "mysteryGoo"}
    assert "mysteryGoo@MinmusInSpaceLow" in orbit["science"]["best"]
    assert not any(step.get("notes") or "warning" in step for step in (ground, orbit, *rest))
    assert client.call("ksp_career")["science"] > 5 * (30 + 8 + 5 + 10 + 8) + 4 * (8 + 5 + 10 + 8)


# It climbs from low space into high.
RISING = {"stage": 2, "orbit": {"periapsis": 200_000, "apoapsis": 400_000}, "active": True}
CLIMB = {"do": "wait", "seconds": 1200}
ON_THE_POD = fitted(CAPSULE, *beside("pod", goo="GooExperiment", heat="sensorThermometer"))
LOW = 5 + 10 + 8  # A crew report, goo and the temperature. High space gives half as much again.


def test_earlier_results_are_fetched_before_their_instruments_are_run_again(career):
    client = career(RISING | {"craft": ON_THE_POD, "crew": ["Bob Kerman"]})
    client.call("ksp_science", action="run")
    _, high = fly(client, [CLIMB, {"do": "science"}])
    assert (high["value_aboard"], high["notes"]) == (LOW + 1.5 * (LOW + 8), [])


def test_a_result_that_nobody_can_fetch_gives_way_to_a_better_one_and_the_step_says_so(career):
    client = career(RISING | {"craft": ON_THE_POD}, **NO_SPACEWALKS)
    client.call("ksp_science", action="run")
    _, high = fly(client, [CLIMB, {"do": "science"}])
    assert high["value_aboard"] == 1.5 * LOW
    assert f"{LOW:.1f} science were thrown away" in high["notes"][0]


def test_a_scientist_restores_the_goo_that_a_step_names_and_the_check_knows_what_is_too_large_to_send(career):
    battery = {"id": "battery", "part": "batteryPack", "parent_id": "tank", "place": "side", "symmetry": 2}
    craft = fitted(ON_THE_POD, battery, *beside("tank", radio="longAntenna", gravity="sensorGravimeter"))
    client = career(RISING | {"craft": craft, "crew": ["Bob Kerman"]})
    for action in ("run", "transmit"):
        client.call("ksp_science", action=action, experiment="mysteryGoo")
    steps = [{"do": "science", "experiment": "mysteryGoo", "transmit": True}]
    (again,) = fly(client, steps, warns="gravityScan cannot be sent: the batteries hold 250 charge, and it takes 400")
    assert again["science"]["sent"] >= 1
    assert "Some results are not sent" in again["warning"]


def test_a_step_that_is_stopped_outside_goes_on_and_sends_nothing_that_a_kerbal_can_fetch_later(career):
    battery = {"id": "battery", "part": "batteryPack", "parent_id": "tank", "place": "side", "symmetry": 4, "angle": 20}
    craft = fitted(LANDER, battery, *beside("tank", goo="GooExperiment", radio="longAntenna"))
    client = career({"craft": craft, "body": "Mun", "stage": 2, "landed": {}, "crew": ["Bob Kerman"], "active": True})
    for action in ("run", "transmit"):
        client.call("ksp_science", action=action, experiment="mysteryGoo")
    client.call("ksp_mission_start", steps=[{"do": "science"}], confirm=True)
    await_phase(client, "flying")
    client.call("ksp_flight_guidance_stop")
    assert client.call("ksp_mission_wait")["state"] == "needs_decision"
    assert answer(client, "resume")["state"] == "succeeded"
    held = {row["id"].split("@")[0]: row["part_id"] for row in client.call("ksp_science", action="aboard")["subjects"]}
    assert held == {"surfaceSample": "pod", "mysteryGoo": "goo"}


SECOND_TIER = ["basicRocketry", "engineering101", "survivability", "stability", "generalRocketry"]


def test_an_early_career_is_given_an_orbiter_within_its_limits_whose_instruments_come_home():
    wish = {"crew": 1, "return_home": True, "science": True}
    trip = fly_design(wish, seed=2, career={"difficulty": "normal", "researched": SECOND_TIER})
    assert trip.failure is None
    assert trip.design["part_count"] <= 30
    assert {"goo", "thermometer", "barometer"} <= {part["id"] for part in trip.design["craft"]["parts"]}
    assert "warnings" not in trip.report
    # From space: goo, pressure, temperature and a crew report.
    assert trip.report["steps"][-2]["value_aboard"] >= 10 + 12 + 8 + 5


def test_a_design_carries_what_the_funds_allow_and_one_that_stays_out_sends_its_results(connect, tmp_path):
    path = tmp_path / "career.json"
    path.write_text(json.dumps({"career": {"funds": 16_000}}))
    client = connect("--sim", "--scenario", str(path))
    client.call("ksp_wait_for_scene", scene="EDITOR")
    design = client.call("ksp_editor_design", science=True)
    assert {"longAntenna", "GooExperiment"} <= {part["part"] for part in design["craft"]["parts"]}
    assert design["steps"][-1] == {"do": "science", "transmit": True}
    assert "GRAVMAX" in str(design["warnings"])


def test_a_kerbal_fetches_the_results_in_a_lander_before_it_is_left(career):
    upside_down = {"parent_attach_node": "top", "attach_node": "top"}
    parts = [
        {"id": "pod", "part": "mk1pod.v2", "crew": 0},
        {"id": "port", "part": "dockingPort3", "parent_id": "pod", "place": "above"},
        {"id": "mate", "part": "dockingPort3", "parent_id": "port", **upside_down},
        {"id": "can", "part": "landerCabinSmall", "parent_id": "mate", **upside_down, "parent_attach_node": "bottom"},
    ]
    client = career({"craft": {"name": "Pair", "parts": parts}, "orbit": {"periapsis": 90_000}, "active": True})
    crossing = {"do": "transfer_crew", "from": "can", "to_part": "pod"}
    gathered, _, parting = fly(client, [{"do": "science"}, crossing, {"do": "undock", "port": "port", "keep": "pod"}])
    assert "warning" not in parting, parting["warning"]
    assert client.call("ksp_science", action="aboard")["total_value"] == gathered["value_aboard"] == 5 + 8
