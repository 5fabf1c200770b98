"""Compact answers on the simulator: they fit, they page without loss, and what they give can be flown."""

import json

import pytest

from devtools.mcp_client import ToolError
from server.tools.catalogue import TOOLS
from server.tools.help.examples import COMPACT, CRAFT, OF_TOOLS
from server.tools.sizes import COMPACT_LIMIT, LARGE_LIMIT, size_of
from tests.integration.mission_support import IN_ORBIT

BATTERIES = [
    {"id": f"battery_{n}", "part": "batteryPack", "parent_id": "tank", "place": "side", "height": n / 40, "symmetry": 8}
    for n in range(25)
]
BIG_CRAFT = CRAFT | {"parts": [*CRAFT["parts"], *BATTERIES]}


def compact(client, tool, **arguments):
    answer = client.call(tool, **arguments, detail="compact")
    assert size_of(answer) <= COMPACT_LIMIT
    return answer


def pages(client, tool, **arguments):
    yield (page := compact(client, tool, **arguments))
    while page.get("next_offset") is not None:
        yield (page := compact(client, tool, **arguments, offset=page["next_offset"]))


def test_all_engines_or_bodies_fit_one_compact_answer_and_a_longer_list_pages_without_loss(editor):
    engines = compact(editor, "ksp_parts_list", category="Engine", limit=100)
    assert len(engines["parts"]) == engines["total"] >= 34
    listed = list(pages(editor, "ksp_parts_list", limit=100))
    names = [part["name"] for page in listed for part in page["parts"]]
    assert len(set(names)) == len(names) == listed[0]["total"] > 100
    assert all(each["engine"]["isp_vacuum"] for each in engines["parts"])
    assert len(compact(editor, "ksp_flight_bodies")["bodies"]) == 17


def test_a_big_craft_is_judged_read_and_flown_in_compact_answers(game):
    game.call("ksp_editor_apply_craft", craft=BIG_CRAFT, speed="fast", wait_for_completion=True)
    parts = [part for page in pages(game, "ksp_editor_get_craft") for part in page["craft"]["parts"]]
    assert parts[:100] == game.call("ksp_editor_get_craft")["craft"]["parts"][:100]
    assert len({part["id"] for part in parts}) == len(parts) == 205
    assert compact(game, "ksp_editor_validate")["valid"]
    assert compact(game, "ksp_editor_analyze")["part_count"] == 205
    compact(game, "ksp_editor_launch", confirm=True)
    game.call("ksp_wait_for_scene", scene="FLIGHT")
    assert sum(len(page["parts"]) for page in pages(game, "ksp_flight_part_action")) == 205

    events = compact(game, "ksp_wait_for_event", since=0)
    assert events["events_truncated"] and events["next_since"] == events["events"][-1]["cursor"]
    watch = compact(game, "ksp_watch", duration_s=2, interval_s=0.02)
    assert len(watch["samples"]) >= 20
    assert [watch["samples"][end]["t"] for end in (0, -1)] == [0, 2]
    assert size_of(game.call("ksp_watch", duration_s=2, interval_s=0.02, since=0)) <= LARGE_LIMIT
    assert compact(game, "ksp_science", body="Kerbin")["places"]


def test_a_compact_design_that_is_not_built_flies_from_its_file(connect):
    game = connect("--sim", "--toolset", "mission")
    design = game.call("ksp_editor_design", **OF_TOOLS["ksp_editor_design"] | {"build": False})
    assert size_of(design) < 2500
    assert compact(game, "ksp_editor_analyze", path=design["steps"][0]["craft"])["part_count"] == design["part_count"]
    game.call("ksp_mission_start", steps=design["steps"][:2], confirm=True)
    while (report := compact(game, "ksp_mission_wait"))["state"] == "running":
        pass
    assert (report["state"], report["steps"][1]["body"]) == ("succeeded", "Kerbin")
    assert compact(game, "ksp_journal")["vessels"][0]["name"] == design["name"]
    assert compact(game, "ksp_journal", action="mission")["steps_done"] == 2


def test_a_new_careers_compact_contract_has_a_design_that_the_designer_takes(game):
    game.call("ksp_game", action="new_game", name="Compact")
    offer = compact(game, "ksp_career", action="contracts")["contracts"][0]
    assert "conditions" not in offer
    assert compact(game, "ksp_editor_design", **offer["design"])["total_cost"] == offer["cost"]
    assert compact(game, "ksp_career", action="tech")["nodes"][0]["parts"]
    assert compact(game, "ksp_career", action="crew")["crew"]


def test_every_tool_answers_its_example_compactly_or_refuses_it_for_a_reason(placed):
    game = placed(IN_ORBIT)
    assert compact(game, "ksp_flight_plan_maneuver", goal="set_apoapsis", altitude=110_000)["nodes"]
    # These would end the flight, or begin a long one.
    left_out = {"ksp_game", "ksp_mission_rehearse", "ksp_flight_warp", "ksp_wait_for_event", "ksp_view"}
    refusals = {}
    for tool in (each for each in TOOLS if each.name not in left_out and not each.name.endswith("_start")):
        try:
            assert size_of(game.call(tool.name, **OF_TOOLS.get(tool.name, {}) | COMPACT)) <= COMPACT_LIMIT
        except ToolError as error:
            refusals[tool.name] = error.code
    assert not {"internal_error", "unknown_argument"} & set(refusals.values()), refusals
    assert not {"ksp_flight_transfer_plan", "ksp_flight_maneuver_nodes", "ksp_science"} & set(refusals), refusals


def test_entering_the_editor_that_is_open_is_no_error_and_keeps_the_craft(game):
    game.call("ksp_editor_apply_craft", craft=CRAFT, wait_for_completion=True)
    assert compact(game, "ksp_game", action="enter_vab")["scene"] == "EDITOR"
    assert game.call("ksp_editor_get_craft")["part_count"] == len(CRAFT["parts"])


@pytest.mark.long
def test_the_mun_and_back_leg_by_leg_as_the_tool_list_tells_it_has_no_refused_call(game):
    def fly(tool, **arguments):
        compact(game, tool, **arguments, auto_warp=True, confirm=True)
        while (status := compact(game, "ksp_flight_guidance_status", wait_s=40))["state"] == "running":
            pass
        assert status["state"] == "succeeded", status

    def burn(goal, **arguments):
        for node in compact(game, "ksp_flight_plan_maneuver", goal=goal, **arguments)["nodes"]:
            fly(
                "ksp_flight_maneuver_burn_start",
                **{name: node[name] for name in ("ut", "prograde", "normal", "radial")},
            )

    game.call("ksp_editor_design", **OF_TOOLS["ksp_editor_design"])
    compact(game, "ksp_editor_launch", confirm=True)
    compact(game, "ksp_wait_for_scene", scene="FLIGHT")
    fly("ksp_flight_guidance_start", profile="orbit")
    for goal in ("transfer", "correct_course"):
        burn(goal, body="Mun", altitude=15_000)
    burn("capture")
    fly("ksp_flight_moon_soft_landing_start")
    assert compact(game, "ksp_flight_state")["body"] == "Mun"
    fly("ksp_flight_guidance_start", profile="orbit")
    burn("return")
    burn("correct_course")
    fly("ksp_flight_guidance_start", profile="reentry")
    assert compact(game, "ksp_flight_recover", confirm=True)["crew"]


def test_a_big_fleet_is_listed_in_compact_pages_and_counted_in_the_briefing(placed):
    relays = [IN_ORBIT | {"name": f"Relay {n}", "orbit": {"periapsis": 100_000 + 5000 * n}} for n in range(70)]
    game = placed(*(each | {"crew": []} if n else each for n, each in enumerate(relays)))
    listed = list(pages(game, "ksp_flight_vessels"))
    assert sorted(row["name"] for page in listed for row in page["vessels"]) == sorted(each["name"] for each in relays)
    assert len(listed) == 2
    briefing = compact(game, "ksp_journal")
    assert len(briefing["vessels"]) + briefing["left_out"]["vessels"] == len(relays)


@pytest.mark.long
def test_a_design_of_two_launches_is_compact_and_passes_the_check(game):
    wishes = {"destination": "Laythe", "goal": "land", "return_home": True, "crew": 1}
    design = compact(game, "ksp_editor_design", **wishes)
    assert design["launches"] == len({step["craft"] for step in design["steps"] if step["do"] == "launch"}) > 1
    assert compact(game, "ksp_mission_start", steps=design["steps"], confirm=True)["state"] == "running"


@pytest.mark.long
def test_a_late_career_is_read_in_compact_answers(connect, tmp_path):
    feats = ("flyby", "orbit", "landing", "science", "flag_plant", "orbit_return", "landing_return")
    bodies = ("Kerbin", "Mun", "Minmus", "Duna", "Ike", "Eve", "Gilly", "Moho", "Dres", "Vall", "Bop", "Pol")
    milestones = [{"feat": feat, "body": body} for body in bodies for feat in feats]
    career = {"funds": 5e6, "science": 9000, "reputation": 800, "milestones": milestones}
    (tmp_path / "late.json").write_text(json.dumps({"career": career}))
    game = connect("--sim", "--toolset", "mission", "--scenario", str(tmp_path / "late.json"))
    assert len(compact(game, "ksp_career")["researched"]) > 50
    offers = compact(game, "ksp_career", action="contracts")
    assert offers["contracts"] and "truncated" not in offers
    assert compact(game, "ksp_journal")["career"]["next"]
