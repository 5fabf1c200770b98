"""Mission Control, through the real adapter, in a game whose titles are in another language."""

import pytest
from game_files import Node, career
from running_game import RefusedError

# An advance of 1,000, a reward of 4,000 and a penalty of 1,500.
VALUES = "21600,900000,1000,4000,1500,2,3,4,30000,0,0"


def parameter(name, *children, **fields):
    return Node("PARAM", *children, name=name, state="Incomplete", values="0,0,0,0,0", **fields)


def offer(number, kind, *parameters):
    guid = f"{number:08x}-0000-0000-0000-000000000000"
    return Node("CONTRACT", *parameters, guid=guid, type=kind, prestige=1, state="Offered", values=VALUES)


def part_test(number, part):
    place = [parameter("ReachDestination", dest=1), parameter("ReachSituation", sit="ORBITING")]
    return offer(number, "PartTest", parameter("PartTest", *place, part=part, haul=False))


def open_with(game, *offers):
    game.furnish(career(Node("SCENARIO", Node("CONTRACTS", *offers), name="ContractSystem"), funds=10_000))
    game.open_save()


def test_a_part_test_is_accepted_flown_and_paid_for(game):
    open_with(game, part_test(1, "tank"))
    accepted = game.call("career", action="accept", name="00000001")
    assert (accepted["funds"], accepted["contract"]["state"]) == (11_000, "active")
    assert accepted["contract"]["conditions"] == [
        {"kind": "test", "state": "unmet", "parts": ["tank"]},
        {"kind": "place", "state": "unmet", "body": "Kerbin"},
        {"kind": "place", "state": "unmet", "situation": "ORBITING"},
    ]

    game.change_scene("FLIGHT", "flight_vessels", action="switch", vessel="Ada")
    with pytest.raises(RefusedError, match=r"^conditions_unmet"):
        game.call("flight_test_part", part_id="tank_1")
    game.order("ContractSystem.Instance.Contracts.0.Arrive")
    assert game.await_event("contract.condition_met")["condition"]["body"] == "Kerbin"
    assert game.call("flight_test_part", part_id="tank_1")["contract_id"] == "00000001"
    assert game.await_event("contract.completed") == {"contract_id": "00000001", "goal": "Un contrat PartTest"}
    listed = game.call("career", action="contracts")
    assert (listed["funds"], listed["contracts"][0]["state"]) == (15_000, "completed")


def test_a_mods_contract_keeps_its_words_a_test_lends_its_part_and_a_cancellation_costs(game):
    first = offer(3, "ExplorationContract", parameter("ProgressTrackingParameter", targetType="ORBIT", targetBody=1))
    open_with(game, offer(1, "ConfiguredContract", parameter("Dance")), part_test(2, "futureTank"), first)
    modded, _, exploration = game.call("career", action="contracts")["contracts"]
    assert (modded["kind"], modded["conditions"][0]["text"]) == ("other", "Une condition Dance")
    assert (exploration["conditions"][0]["feat"], exploration["is_binding"]) == ("orbit", True)
    assert game.call("career", action="decline", name="00000001")["declined"] == "00000001"

    game.call("career", action="accept", name="00000002")
    assert game.call("parts_list", search="futureTank")["parts"][0]["unlocked"]
    assert game.call("career", action="cancel", name="00000002")["funds"] == 9500
    assert not game.call("parts_list", search="futureTank")["parts"][0]["unlocked"]
