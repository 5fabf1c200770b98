"""Each mistake gets an error that names its cause, and costs nothing."""

import pytest

from devtools.mcp_client import ProtocolError
from tests.integration.orbit_mission import ORBITER
from tests.integration.support import refusal

POD = {"id": "pod", "part": "mk1pod.v2"}
TANK = {"id": "tank", "part": "fuelTankSmall", "parent_id": "pod", "parent_attach_node": "bottom", "attach_node": "top"}

BAD_PARTS = {
    "unknown part": ([POD | {"part": "mk1pod.v3"}], "unknown_part", "mk1pod.v2"),
    "unknown node": ([POD, TANK | {"parent_attach_node": "botom"}], "unknown_node", "bottom"),
    "duplicate id": ([POD, TANK, TANK], "duplicate_id", "tank"),
    "cycle": ([POD, TANK | {"id": "a", "parent_id": "b"}, TANK | {"id": "b", "parent_id": "a"}], "cycle", "a"),
    "wrong type": ([POD | {"stage": "first"}], "invalid_argument", "stage"),
    "NaN": ([POD | {"position": [0, float("nan"), 0]}], "invalid_argument", "NaN"),
}


@pytest.mark.parametrize(("parts", "code", "words"), BAD_PARTS.values(), ids=BAD_PARTS)
def test_a_bad_craft_is_refused_and_the_earlier_one_stays(game, parts, code, words):
    game.call("ksp_editor_apply_craft", craft=ORBITER, wait_for_completion=True)
    earlier = game.call("ksp_editor_get_craft")["craft"]
    error = refusal(
        game.call, "ksp_editor_apply_craft", craft={"name": "Bad", "parts": parts}, wait_for_completion=True
    )
    assert error.code == code
    assert words in f"{error.message} {error.hint}"
    assert game.call("ksp_editor_get_craft")["craft"] == earlier


def test_malformed_messages_and_unknown_tools_leave_the_game_playable(game):
    game.write(b'{"jsonrpc": "2.0", "id": \n')
    assert game.wait_for(lambda message: "error" in message)["error"]["code"] == -32700
    with pytest.raises(ProtocolError, match="ksp_editor_launch"):
        game.call("ksp_editor_lunch")
    assert refusal(game.call, "ksp_parts_list", limit="many").code == "invalid_argument"
    assert game.call("ksp_parts_list", search="mk1pod")["parts"]


def test_a_flight_command_in_the_editor_names_both_scenes(game):
    error = refusal(game.call, "ksp_flight_stage")
    assert error.code == "wrong_scene"
    assert "FLIGHT" in error.message
    assert "EDITOR" in error.message


def test_a_launch_needs_confirm_and_a_batch_is_no_way_round(game):
    game.call("ksp_editor_apply_craft", craft=ORBITER, wait_for_completion=True)
    assert refusal(game.call, "ksp_editor_launch").code == "confirm_required"
    launch = {"tool": "ksp_editor_launch", "arguments": {"confirm": True}}
    assert refusal(game.call, "ksp_batch", commands=[launch]).code == "not_allowed_in_batch"
    assert game.call("ksp_status")["scene"] == "EDITOR"


def stacked(*names):
    below = [{"parent_id": f"p{number}", "place": "below"} for number in range(len(names) - 1)]
    return [{"id": f"p{number}", "part": name, **[{}, *below][number]} for number, name in enumerate(names)]


def test_every_error_of_a_craft_is_named_in_one_answer(editor):
    wrong = ["mk1pod.v3", "fuelTnk", "Decupler.1", "liquidEngin"]
    parts = [
        *stacked(*wrong, "fuelTank", "fuelTnk"),
        TANK | {"parent_id": "p4", "parent_attach_node": "botom"},
        TANK | {"id": "lost", "parent_id": "nowhere"},
        TANK | {"id": "odd", "parent_id": "p4", "colour": "red"},
    ]
    error = refusal(editor.call, "ksp_editor_apply_craft", craft={"parts": parts})
    assert error.code == "unknown_part" and error.message.startswith("There are 7 errors.")
    assert all(words in error.message for words in [*wrong, "botom", "nowhere", "colour"])
    assert all(words in error.hint for words in ("mk1pod.v2", "fuelTank", "Decoupler.1", "bottom"))

    editor.call("ksp_editor_apply_craft", craft={"parts": [POD]}, wait_for_completion=True)
    adding = [{"op": "add", **TANK, "id": name, "part": name} for name in wrong]
    assert refusal(editor.call, "ksp_editor_edit", operations=adding).message.startswith("There are 4 errors.")


def test_a_craft_that_is_all_wrong_gets_a_short_answer(editor):
    parts = stacked(*(f"absent{number}" for number in range(5000)))
    assert "at least 12 errors" in refusal(editor.call, "ksp_editor_apply_craft", craft={"parts": parts}).message


def test_words_that_one_title_alone_has_name_that_part(editor):
    titled = stacked("Mk1 Command Pod", "fl-t400", "Terrier")
    editor.call("ksp_editor_apply_craft", craft={"parts": titled}, wait_for_completion=True)
    names = [part["part"] for part in editor.call("ksp_editor_get_craft")["craft"]["parts"]]
    assert names == ["mk1pod.v2", "fuelTank", "liquidEngine3.v2"]
    for unclear in ("Fuel Tank", "Terr", " "):
        assert refusal(editor.call, "ksp_editor_apply_craft", craft={"parts": stacked(unclear)}).code == "unknown_part"


def test_a_menu_without_actions_says_why(placed):
    mounted = [("thermometer", "sensorThermometer", 0), ("lamp", "spotLight1.v2", 180)]
    sides = [{"id": id_, "part": part, "parent_id": "tank", "place": "side", "angle": at} for id_, part, at in mounted]
    client = placed({"craft": {"parts": [POD, TANK, *sides]}, "orbit": {"periapsis": 100_000}})
    reasons = {"thermometer": "ModuleScienceExperiment", "lamp": "ModuleLight", "tank": "no buttons"}
    for part_id, words in reasons.items():
        menu = client.call("ksp_flight_part_action", part_id=part_id)
        assert menu["actions"] == [] and words in menu["note"]
        assert words in refusal(client.call, "ksp_flight_part_action", part_id=part_id, action="Deploy").hint
