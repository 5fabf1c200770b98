"""Research, entry costs, buildings and hiring, through the real adapter. Each pays what a player pays."""

import pytest
from game_files import Node, career
from running_game import RefusedError

NO_ENTRY_COSTS = Node("PARAMETERS", Node("DIFFICULTY", BypassEntryPurchaseAfterResearch=True))


def is_unlocked(game, part):
    return game.call("parts_list", search=part)["parts"][0]["unlocked"]


def test_a_node_a_building_and_a_kerbal_are_paid_for_once_and_last_through_a_change_of_scene(game):
    progress = Node("SCENARIO", Node("firstLaunch"), Node("Mun", Node("flyBy")), name="ProgressTracking")
    game.furnish(career(NO_ENTRY_COSTS, progress, Node("SCENARIO", name="Reputation", rep=7), funds=1e5, LaunchPad=0))
    game.open_save()
    status = game.call("career")
    assert (status["reputation"], status["researched"], status["facilities"]["LaunchPad"]) == (7, ["start"], 1)
    assert status["milestones"] == {"Kerbin": ["first_launch"], "Mun": ["flyby"]}
    assert [(node["id"], node["parts"]) for node in game.call("career", action="tech")["nodes"]] == [
        ("later", ["futureTank"])
    ]

    researched = game.call("career", action="research", name="the later node")
    assert (researched["unlocked"], researched["science"]) == (["futureTank"], pytest.approx(2.3))
    assert game.call("career", action="upgrade", name="launch pad")["funds"] == 25_000
    assert game.call("career", action="hire", name="scientist")["funds"] == 12_500
    assert [each["status"] for each in game.call("career", action="crew")["crew"]] == ["available"]
    with pytest.raises(RefusedError, match=r"^cannot_afford"):
        game.call("career", action="upgrade", name="LaunchPad")

    game.change_scene("EDITOR", "game", action="enter_vab")
    status = game.get("status")
    assert (status["funds"], status["facility_limits"]["VAB"]["max_mass"]) == (12_500, 140)
    assert is_unlocked(game, "futureTank")


def test_an_entry_cost_is_charged_once_and_a_new_hard_career_brings_no_checkpoint_back(game):
    game.furnish(career(funds=5000))
    game.open_save()
    assert game.call("career", action="research", name="later")["to_buy"] == {"futureTank": 1500}
    assert not is_unlocked(game, "futureTank")
    assert game.call("career", action="buy", name="futureTank")["funds"] == 3500
    assert is_unlocked(game, "futureTank")

    game.change_scene("SPACECENTER", "game", action="new_game", name="fresh", difficulty="hard")
    assert (game.get("status")["game_mode"], game.get("status")["funds"]) == ("CAREER", 10_000)
    game.call("checkpoint", action="save", name="start")
    with pytest.raises(RefusedError, match=r"^cannot_revert"):
        game.call("checkpoint", action="restore", name="start")
