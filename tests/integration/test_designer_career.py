"""The designer within a career's funds and buildings."""

import json

import pytest

from devtools.mcp_client import ToolError

MUN = {"destination": "Mun", "goal": "land", "crew": 1, "return_home": True}
ORBITER = {"crew": 1, "return_home": True}


@pytest.fixture
def career(connect, tmp_path):
    def start(**rules):
        (tmp_path / "career.json").write_text(json.dumps({"career": rules}))
        return connect("--sim", "--scenario", str(tmp_path / "career.json"))

    return start


@pytest.mark.parametrize(
    ("wish", "rules", "code"),
    [
        (MUN, {"max_parts": 30}, "over_part_limit"),
        ({"payload_mass": 20}, {"funds": 32_000}, "cannot_afford"),
        (ORBITER, {"max_size": [15, 10, 15]}, "over_size_limit"),
    ],
)
@pytest.mark.long
def test_a_limit_that_the_usual_design_breaks_gives_another_that_fits(game, career, wish, rules, code):
    client = career(**rules)
    client.call(
        "ksp_editor_apply_craft", craft=game.call("ksp_editor_design", **wish)["craft"], wait_for_completion=True
    )
    assert [error["code"] for error in client.call("ksp_editor_validate")["errors"]] == [code]
    client.call("ksp_editor_design", build=True, **wish)
    assert client.call("ksp_editor_validate")["valid"]


@pytest.mark.long
def test_a_mission_past_the_limits_is_refused_with_each_figure_and_builds_nothing(career):
    client = career(funds=1000, max_mass=18)
    with pytest.raises(ToolError, match=r"over_career_limit.*weighs \d+.*takes 18.*costs \d+.*has 1000 funds"):
        client.call("ksp_editor_design", build=True, **MUN)
    assert client.call("ksp_editor_get_craft")["craft"]["parts"] == []


@pytest.mark.long
def test_a_capsule_that_has_no_shield_gets_fuel_to_slow_down(career):
    client = career(locked_parts=[f"HeatShield{size}" for size in range(4)])
    found = client.call("ksp_editor_design", destination="Dres", return_home=True, crew=1)
    assert found["budget"][-1]["leg"] == "Braking before the air of Kerbin"
    assert found["warnings"] == []
