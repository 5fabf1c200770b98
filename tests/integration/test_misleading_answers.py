"""Cases in which a model that knows only the tool list could be led astray."""

import json

import pytest

from server.journal.diagnosis import diagnose
from server.journal.flight_data import Sample
from server.wire.events import PartLostEvent
from tests.integration.mission_support import CAPSULE, refusal, refused_start, stacked


def in_orbit(craft, periapsis, **orbit):
    return {"craft": craft, "stage": 2, "orbit": {"periapsis": periapsis, **orbit}, "active": True}


def with_side_part(craft, name, part):
    return craft | {"parts": [*craft["parts"], {"id": name, "part": part, "parent_id": "tank", "place": "side"}]}


def fly(client, steps, **arguments):
    report = client.call("ksp_mission_start", steps=steps, confirm=True, **arguments)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert report["state"] == "succeeded", json.dumps(report)
    return report


@pytest.fixture
def career(connect, tmp_path):
    def start(rules, *vessels):
        (tmp_path / "career.json").write_text(json.dumps({"career": rules, "vessels": vessels}))
        client = connect("--sim", "--scenario", str(tmp_path / "career.json"))
        client.call("ksp_wait_for_scene", scene="FLIGHT" if vessels else "EDITOR")
        return client

    return start


def test_a_circle_that_the_orbit_never_crosses_is_refused_at_the_start_with_the_step_that_flies_it(placed):
    client = placed(in_orbit(CAPSULE, 750_000))
    for altitude, apsis in ((852_000, "set_apoapsis"), (400_000, "set_periapsis")):
        error = refused_start(client, [{"do": "maneuver", "goal": "circularize", "altitude": altitude}])
        assert (error.code, "step orbit" in error.hint, apsis in error.hint) == ("impossible_goal", True, True)
    plan = client.call("ksp_flight_plan_maneuver", goal="correct_course", body="Kerbin")
    assert "low orbit of Kerbin" in str(plan["warnings"])
    parts = {row["part_id"]: row for row in client.call("ksp_flight_part_action")["parts"]}
    tank = client.call("ksp_flight_part_action", part_id="tank")["resources"]
    assert parts["tank"]["resources"] == {name: held["amount"] for name, held in tank.items()}
    assert "resources" not in parts["engine"]


def test_a_kerbal_fetches_results_on_a_path_that_meets_the_air_only_hours_later(career):
    goo = {"id": "goo", "part": "GooExperiment", "parent_id": "tank", "place": "side", "height": -1.6}
    tall = stacked(("pod", "mk1pod.v2", {}), ("release", "Decoupler.1", {"stage": 0}), ("tank", "fuelTank.long", {}))
    craft = tall | {"parts": [*tall["parts"], goo]}
    falling = in_orbit(craft, 30_000, apoapsis=9_000_000, mean_anomaly=180) | {"stage": 1}
    client = career({"science": 0, "commnet": False}, falling)
    report = fly(client, [{"do": "science"}])
    assert "could not reach" not in json.dumps(report)
    held = {row["id"].split("@")[0]: row["part_id"] for row in client.call("ksp_science", action="aboard")["subjects"]}
    assert held["mysteryGoo"] == "pod"
    assert report["ut"] == pytest.approx(client.call("ksp_status")["ut"], abs=1)
    journal = client.call("ksp_journal")
    assert journal["totals"]["flights"] == len(journal["flights"]) == 1


def test_gathering_in_a_sandbox_does_not_send_the_same_report_again_and_again(placed):
    craft = with_side_part(CAPSULE, "radio", "longAntenna")
    cells = {"id": "cells", "part": "batteryPack", "parent_id": "tank", "place": "side", "symmetry": 4, "angle": 45}
    client = placed(in_orbit(craft | {"parts": [*craft["parts"], cells]}, 100_000))
    (step,) = fly(client, [{"do": "wait", "seconds": 3600}], gather_science=True)["steps"]
    assert 1 <= step["science"]["results"] <= 4


def test_a_cheap_rocket_keeps_its_frail_fins_and_arrives_with_the_mass_that_its_design_gave(game):
    design = game.call("ksp_editor_design", altitude=85_000, payload_mass=3.2, minimize="cost", build=True)
    assert "basicFin" in {part["part"] for part in design["craft"]["parts"]}
    report = fly(game, design["steps"])
    assert "warnings" not in report
    last = game.call("ksp_flight_state")["stages"][0]
    assert design["stages"][-1]["end_mass"] == pytest.approx(last["end_mass"], abs=0.05)


@pytest.mark.parametrize(("climb", "throttle", "advice"), [(450, 1, "max_q"), (-150, 0, "heat shield")])
def test_a_part_that_burns_is_named_with_advice_for_the_way_that_it_was_going(climb, throttle, advice):
    figures = {"altitude": 30_000, "height_agl": 30_000, "surface_speed": 1640, "dynamic_pressure": 7400}
    blank = dict.fromkeys(Sample.declared, 0) | {"body": "Kerbin", "phase": None}
    sample = Sample(**blank | figures | {"vertical_speed": climb, "throttle": throttle})
    words = diagnose(PartLostEvent(lost=2, part_count=21, burnt_part="fin.2"), [sample])
    assert "fin.2" in words
    assert advice in words


def test_a_finding_names_the_setting_that_causes_it(editor):
    def errors(tank, engine):
        parts = (("pod", "mk1pod.v2", {}), ("tank", "fuelTank", tank), ("engine", "liquidEngine2.v2", engine))
        tools = ("ksp_editor_validate", "ksp_editor_analyze")
        return str([editor.call(tool, craft=stacked(*parts))["errors"] for tool in tools])

    assert "what is in tank is locked" in errors({"locked": ["Oxidizer"]}, {"stage": 0})
    assert "thrust_limit holds engine to as little as 10%" in errors({}, {"stage": 0, "thrust_limit": 0.1})


def test_a_new_career_is_pointed_to_its_first_nodes_and_not_told_to_accept_twice(game):
    game.call("ksp_game", action="new_game", name="First", confirm=True)
    game.call("ksp_wait_for_scene", scene="SPACECENTER")
    error = refusal(game.call, "ksp_editor_design", goal="hop", crew=1, science=True, return_home=True)
    assert error.hint.startswith("You could research basicRocketry"), error.hint
    assert "Accept" not in game.call("ksp_career", action="accept", name="contract-1")["hint"]
