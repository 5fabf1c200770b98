"""Craft that are designed for kerbals to go outside. benchmarks/bench_eva.py flies more of them."""

import json
from contextlib import closing

import pytest

from benchmarks import bench_eva
from benchmarks.search.rig import Rig
from tests.integration.support import refusal


def is_ladder(part):
    return "ladder" in part["part"].lower()


def test_a_rescue_with_a_careers_early_parts_brings_the_kerbal_home(tmp_path):
    with closing(Rig(tmp_path)) as rig:
        assert bench_eva.fault_of(rig, "early", seed=1) is None


def test_a_lander_has_ladders_only_where_the_analysis_would_miss_them(editor):
    def warnings(craft, body):
        return [each["code"] for each in editor.call("ksp_editor_analyze", craft=craft, body=body)["warnings"]]

    on_minmus = editor.call("ksp_editor_design", destination="Minmus", plant_flag=True)
    assert [step["do"] for step in on_minmus["steps"][-2:]] == ["land", "plant_flag"]
    assert not any(map(is_ladder, on_minmus["craft"]["parts"]))

    craft = editor.call("ksp_editor_design", destination="Duna", plant_flag=True, crew=3)["craft"]
    bare = craft | {"parts": [part for part in craft["parts"] if not is_ladder(part)]}
    assert "no_ladder" not in warnings(craft, "Duna") + warnings(bare, "Mun")
    assert "no_ladder" in warnings(bare, "Duna")


@pytest.mark.parametrize(
    ("rules", "code", "words"),
    [
        ({"difficulty": "normal"}, "flags_locked", "Astronaut Complex"),
        ({"locked_parts": ["telescopicLadder", "telescopicLadderBay"]}, "part_missing", "research Kelus"),
    ],
)
def test_a_career_is_told_what_a_flag_needs(connect, tmp_path, rules, code, words):
    (tmp_path / "career.json").write_text(json.dumps({"career": rules}))
    client = connect("--sim", "--scenario", str(tmp_path / "career.json"))
    error = refusal(client.call, "ksp_editor_design", steps=[{"do": "plant_flag"}, {"do": "orbit"}])
    assert (error.code, words in error.hint) == (code, True), error


def test_a_lander_with_drop_tanks_keeps_them_clear_of_its_hatch(connect, tmp_path):
    nodes = "basicRocketry engineering101 survivability generalRocketry advRocketry stability basicScience"
    nodes += " generalConstruction fuelSystems electrics flightControl heavyRocketry landing propulsionSystems"
    nodes += " advConstruction miniaturization spaceExploration advFlightControl aviation"
    (tmp_path / "career.json").write_text(json.dumps({"career": {"funds": 1e6, "researched": nodes.split()}}))
    client = connect("--sim", "--scenario", str(tmp_path / "career.json"))
    design = client.call("ksp_editor_design", destination="Mun", plant_flag=True, return_home=True)
    assert "two_stage_lander" in design["architecture"]
    assert "hatch_blocked" not in [each["code"] for each in design["warnings"]]
