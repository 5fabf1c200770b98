"""Contracts' plans, as a player gets them and flies them."""

import json

import pytest

from benchmarks.bench_contracts import attempt
from tests.integration.support import refusal


@pytest.fixture
def career(connect, tmp_path):
    def start(**fields):
        (tmp_path / "career.json").write_text(json.dumps({"career": fields}), "utf-8")
        return connect("--sim", "--scenario", str(tmp_path / "career.json"))

    return start


def offer(name, kind, *conditions):
    return {"id": name, "kind": kind, "goal": name, "conditions": conditions}


def plans(client):
    return {each["id"]: each for each in client.call("ksp_career", action="contracts")["contracts"]}


def test_one_hop_from_the_first_node_meets_two_contracts_and_the_others_say_what_they_lack(career):
    client = career(difficulty="normal")
    assert ["design" in plan for plan in plans(client).values()] == [True, True, False, False]
    (orbit,) = client.call("ksp_career", action="contracts", name="contract-4")["contracts"]
    assert "Research" in orbit["cannot"]

    client.call("ksp_career", action="accept", name="contract-1")
    plan = client.call("ksp_career", action="accept", name="contract-2")["contract"]
    design = client.call("ksp_editor_design", **plan["design"], build=True)
    assert design["total_cost"] == plan["cost"]
    report = client.call("ksp_mission_start", steps=design["steps"], confirm=True)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    assert (report["state"], list(report["contracts_completed"])) == ("succeeded", ["contract-1", "contract-2"])


def test_what_cannot_be_planned_says_why(career):
    orbit = {"kind": "orbit", "body": "Kerbin", "orbit": {"periapsis": 200_000, "apoapsis": 300_000}}
    offers = [
        offer("modded", "other", {"kind": "other", "text": "Dance"}),
        offer("puzzling", "satellite", orbit, {"kind": "other", "text": "Sing"}),
        offer("unlit", "satellite", orbit, {"kind": "equipment", "systems": ["Generator"]}),
        offer("flag", "flag", {"kind": "flag", "body": "Mun"}),
        offer("moved", "satellite", orbit, {"kind": "vessel", "name": "vessel-7"}),
    ]
    client = career(difficulty="normal", offers=[], contracts=offers)
    found = plans(client)
    reasons = {"modded": "kind other", "puzzling": "Sing", "unlit": "solar panel", "flag": "AstronautComplex"}
    assert [name for name, words in reasons.items() if words not in found[name]["cannot"]] == []
    assert [step["do"] for step in found["moved"]["steps"]] == ["switch", "orbit", "wait"]
    client.call("ksp_career", action="accept", name="flag")
    assert refusal(client.call, "ksp_career", action="cancel", name="flag").code == "confirm_required"


def test_a_rescue_on_offer_has_its_rescue_in_the_list_and_in_the_briefing(career):
    client = career(funds=1e6, offers=[{"kind": "rescue"}, {"kind": "tourism"}])
    rescue, tour = plans(client).values()
    assert "rescue" in [step["do"] for step in rescue["design"]["steps"]]
    assert tour["funds_to_earn"] > tour["advance"] + tour["funds"]
    assert rescue["design"] in [each.get("design") for each in client.call("ksp_journal")["career"]["next"]]


@pytest.mark.long
def test_near_a_careers_limits_the_designer_takes_the_design_that_is_listed(career):
    nodes = "engineering101 survivability stability basicScience basicRocketry generalRocketry advRocketry"
    researched = [*nodes.split(), "generalConstruction"]
    offers = [{"kind": "rescue"}, {"kind": "tourism", "prestige": 2}, {"kind": "rescue", "body": "Mun"}]
    levels = {"LaunchPad": 2, "AstronautComplex": 2, "MissionControl": 2}
    client = career(difficulty="normal", researched=researched, facilities=levels, offers=offers)
    planned = [each for each in plans(client).values() if "design" in each]
    assert {"rescue", "tourism"} == {each["kind"] for each in planned}
    for contract in planned:
        client.call("ksp_career", action="accept", name=contract["id"])
        assert client.call("ksp_editor_design", **contract["design"])["total_cost"] < 1.1 * contract["cost"]


def test_a_flag_has_a_plan_where_the_lightest_landers_tanks_stand_before_its_hatch(career):
    wanted = ("fuelSystems", "electrics", "heavyRocketry", "landing", "advConstruction", "propulsionSystems")
    later = "miniaturization spaceExploration advFlightControl aviation flightControl basicScience generalConstruction"
    first = "basicRocketry engineering101 survivability generalRocketry advRocketry stability"
    levels = dict.fromkeys(("LaunchPad", "VehicleAssemblyBuilding", "AstronautComplex", "TrackingStation"), 2)
    flag = offer("flag", "flag", {"kind": "flag", "body": "Mun"})
    researched = [*first.split(), *wanted, *later.split()]
    client = career(
        difficulty="normal", funds=1e6, researched=researched, facilities=levels, offers=[], contracts=[flag]
    )
    assert "design" in plans(client)["flag"]


def test_a_new_careers_contracts_pay_what_they_do_in_players_saves(career):
    def pay(each):
        return each["funds"], each["science"], each["reputation"]

    found = [
        (each["advance"], *pay(each), *pay(*each["conditions"])) for each in plans(career(difficulty="normal")).values()
    ]
    assert found == [
        (1120, 2080, 1, 1, 3200, 1, 1),
        (2240, 4160, 1, 2, 6400, 1, 2),
        (11_200, 20_800, 4, 8, 32_000, 4, 8),
        (16_800, 31_200, 6, 10, 48_000, 6, 10),
    ]


def test_a_plan_that_the_designer_rejects_does_not_fail_its_acceptance(career):
    crowd = {"kind": "seats", "min": 5000}
    place = {"kind": "place", "body": "Kerbin", "situation": "ORBITING"}
    client = career(funds=1e6, offers=[], contracts=[offer("hotel", "station", place, crowd)])
    accepted = client.call("ksp_career", action="accept", name="hotel")["contract"]
    assert (accepted["state"], "parts" in accepted["cannot"]) == ("active", True)


def test_a_survey_by_air_has_a_jet_designed_for_it_unless_it_is_too_high(career):
    waypoint = {"kind": "waypoint", "body": "Kerbin", "name": "crewReport", "situation": "FLYING"}
    waypoint |= {"latitude": 3, "longitude": -67}
    offers = [offer("low", "survey", waypoint | {"max": 17_000}), offer("high", "survey", waypoint | {"min": 17_000})]
    found = plans(career(funds=1e6, offers=[], contracts=offers))
    assert [step["do"] for step in found["low"]["design"]["steps"]][:3] == ["launch", "take_off", "fly"]
    assert "so high" in found["high"]["cannot"]


@pytest.mark.parametrize(("kind", "seed"), [("part_test", 1), ("tourism", 1), ("rescue", 4)])
@pytest.mark.sampled(2)
def test_a_drawn_offer_is_met_by_its_plan(kind, seed):
    flown = attempt(kind, seed)
    assert flown.end == "completed", flown


@pytest.mark.parametrize(("seed", "where"), [(1, "in flight"), (2, "on the ground")])
def test_a_drawn_survey_is_met_by_air_or_on_wheels(seed, where):
    flown = attempt("survey", seed)
    assert (flown.end, where in flown.goal) == ("completed", True), flown
