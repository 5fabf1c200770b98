"""The expansions' parts, switched-off nodes and autostruts, as a client meets them."""

import json
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.bench_designer import fly_to_orbit
from devtools.mcp_client import McpClient

MUN_FOR_TWO = {"destination": "Mun", "goal": "land", "return_home": True, "crew": 2}
MUN_ORBIT = {"destination": "Mun", "crew": 3}
REQUESTS = [{"crew": 2}, MUN_ORBIT, {"crew": 2, "docking_port": True}, MUN_FOR_TWO, {"payload_mass": 16}]


@pytest.fixture(scope="module")
def expanded(tmp_path_factory):
    """In the VAB, with both expansions."""
    home = tmp_path_factory.mktemp("expanded")
    scenario = home / "scenario.json"
    scenario.write_text(json.dumps({"expansions": ["making_history", "breaking_ground"]}))
    with McpClient(
        "--sim", "--seed", "21", "--scenario", str(scenario), environment={"KSP_MCP_HOME": str(home)}
    ) as game:
        game.open()
        game.call("ksp_wait_for_scene", scene="EDITOR")
        yield game


def row_of(game, name):
    return next(
        (row for row in game.call("ksp_parts_list", search=name, limit=1)["parts"] if row["name"] == name), None
    )


def kinds_in(design):
    return {part["part"] for part in design["craft"]["parts"]}


@pytest.mark.parametrize("wanted", REQUESTS, ids=str)
@pytest.mark.sampled(2)
def test_the_designer_uses_them_only_where_the_player_has_them_and_saves_mass(wanted, editor, expanded):
    without, having = (game.call("ksp_editor_design", **wanted) for game in (editor, expanded))
    assert all(row_of(editor, kind) for kind in kinds_in(without))
    assert not all(row_of(editor, kind) for kind in kinds_in(having))
    assert having["total_mass"] < without["total_mass"]
    assert having["warnings"] == []


@pytest.mark.parametrize(
    ("crew", "capsule"),
    [(2, {"Mk2Pod", "HeatShield1p5", "Decoupler.1p5"}), (3, {"mk1-3pod", "HeatShield2", "Decoupler.2"})],
)
def test_a_capsule_gets_the_shield_and_decoupler_of_its_own_width(crew, capsule, expanded):
    parts = expanded.call("ksp_editor_design", crew=crew)["craft"]["parts"]
    assert {part["part"] for part in parts if part["id"] in ("pod", "shield", "release")} == capsule


def test_no_adapter_is_taken_for_a_tank_nor_a_propellers_hub_for_a_nose(expanded):
    parts = expanded.call("ksp_editor_design", payload_mass=6)["craft"]["parts"]
    assert [part["part"] for part in parts if part["id"].startswith("tank") and "Adapter" in part["part"]] == []
    assert [part["part"] for part in parts if part["id"] == "nose"] == ["standardNoseCone"]


@pytest.mark.long
def test_a_design_with_them_reaches_orbit_with_the_rest_of_its_budget(expanded):
    design = expanded.call("ksp_editor_design", build=True, **MUN_FOR_TWO)
    guidance, state = fly_to_orbit(expanded)
    expanded.call("ksp_game", action="revert_to_editor", confirm=True)
    expanded.call("ksp_wait_for_scene", scene="EDITOR")
    assert guidance["state"] == "succeeded", guidance["reason"]
    assert state["delta_v_remaining"] >= sum(leg["with_margin"] for leg in design["budget"][1:])


def test_a_craft_with_a_part_that_is_not_listed_can_be_carried(editor):
    editor.call("ksp_editor_apply_craft", craft={"parts": [{"id": "pod", "part": "Mk2Pod"}]}, wait_for_completion=True)
    kinds = kinds_in(editor.call("ksp_editor_design", carry_editor_craft=True))
    assert [kind for kind in kinds if not row_of(editor, kind)] == ["Mk2Pod"]


@pytest.mark.parametrize(
    ("name", "switched_on"), [("fairingSize1", {"top", "bottom"}), ("EnginePlate2", {"top", "bottom", "N1_1"})]
)
def test_the_list_of_parts_marks_the_nodes_that_are_off(name, switched_on, expanded):
    assert {node["name"] for node in row_of(expanded, name)["nodes"] if not node.get("switched_off")} == switched_on


def test_every_part_of_a_design_is_strutted_until_an_edit_says_otherwise(editor):
    def saved_modes():
        lines = Path(editor.call("ksp_editor_save", overwrite=True)["path"]).read_text(encoding="utf-8").splitlines()
        return Counter(line.split(" = ")[1] for line in lines if "autostrutMode" in line)

    count = editor.call("ksp_editor_design", crew=1, build=True)["part_count"]
    designed = saved_modes()
    assert designed["Grandparent"] + designed["Root"] == count
    edits = [
        {"op": "set", "part_id": "pod", "autostrut": "off"},
        {"op": "set", "part_id": "tank", "autostrut": "heaviest"},
    ]
    editor.call("ksp_editor_edit", operations=edits)
    assert saved_modes() == designed - Counter(Root=2) + Counter(Off=1, Heaviest=1)
