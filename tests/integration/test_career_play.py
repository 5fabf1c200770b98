"""A career through the public tools: the briefing's advice, and the example that follows it."""

import json
import subprocess
import sys

import pytest

from devtools.mcp_client import ROOT, ToolError


@pytest.fixture
def career(connect, tmp_path):
    def start(**fields):
        path = tmp_path / "career.json"
        path.write_text(json.dumps({"career": fields}))
        return connect("--sim", "--toolset", "mission", "--scenario", str(path))

    return start


def advice(client):
    return client.call("ksp_journal")["career"]["next"]


def test_the_example_plays_a_new_career_to_a_flag_on_the_mun():
    command = [sys.executable, ROOT / "examples" / "career.py", "--seed", "2"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Land on Mun" in run.stdout
    assert "everyone is home" in run.stdout


def test_a_new_career_is_told_to_accept_two_contracts_and_hop_and_a_sandbox_is_told_nothing(game):
    assert "career" not in game.call("ksp_journal")
    game.call("ksp_game", action="new_game", name="First", mode="Career", difficulty="Normal")
    (hop,) = advice(game)
    assert [call["arguments"]["action"] for call in hop["calls"]] == ["accept", "accept"]
    assert hop["cost"] < 25_000
    assert "hop" in [step["do"] for step in hop["design"]["steps"]]


def test_a_science_game_is_advised_on_research_and_flights_alone(career):
    research, *flights = advice(career(difficulty="normal", mode="science", science=12))
    assert [call["arguments"]["name"] for call in research["calls"]] == ["basicRocketry", "engineering101"]
    assert flights
    assert not any(each.get("calls") for each in flights)


def test_with_entry_costs_the_advice_is_to_buy_and_its_call_works_from_the_editor(career):
    client = career(difficulty="moderate", researched=["basicRocketry"])
    (call,) = advice(client)[0]["calls"]
    bought = client.call(call["tool"], **call["arguments"])
    assert ("liquidEngine2.v2" in bought["unlocked"], bought["funds"]) == (True, 15_000 - 5900)


def test_with_nobody_free_a_launch_is_refused_and_the_advice_is_to_hire(career):
    client = career(difficulty="normal", funds=20_000, crew=[])
    steps = client.call("ksp_editor_design", goal="hop", altitude=3000, crew=1, build=True)["steps"]
    with pytest.raises(ToolError, match="crew_unavailable"):
        client.call("ksp_mission_start", steps=steps, confirm=True)
    (hire,) = advice(client)
    (call,) = hire["calls"]
    assert client.call(call["tool"], **call["arguments"])["trait"] == "Pilot"
    assert "design" in advice(client)[0]


def test_a_second_launch_is_warned_of_the_crew_and_the_funds_that_the_first_takes(career):
    client = career(difficulty="normal", funds=2000, crew=[{"name": "Ann Kerman", "trait": "Pilot"}])
    motor = {"id": "motor", "part": "solidBooster.sm.v2", "parent_id": "pod", "place": "below"}
    craft = {"name": "Flea", "parts": [{"id": "pod", "part": "mk1pod.v2", "crew": 1}, motor]}
    launch, recover = {"do": "launch", "craft": craft}, {"do": "recover"}
    started = client.call("ksp_mission_start", steps=[launch, recover, launch, launch], confirm=True)
    crew, funds = (each for each in map(str, started["warnings"]) if "the career has" in each)
    assert ("0 free" in crew, "2400 funds" in funds) == (True, True)


def test_a_career_with_no_funds_is_sent_for_an_advance_and_not_for_a_contract_without_conditions(career):
    client = career(difficulty="normal", funds=100)
    ((call,),) = (each["calls"] for each in advice(client))
    assert client.call(call["tool"], **call["arguments"])["funds"] > 1000
    assert "design" in advice(client)[0]

    blank = {"id": "blank", "kind": "other", "goal": "Guess", "funds": 1e6, "conditions": []}
    assert "blank" not in json.dumps(advice(career(difficulty="normal", offers=[], contracts=[blank])))


def test_an_accepted_contract_whose_deadline_runs_gets_a_flight_of_its_own(career):
    goal = {"kind": "science", "body": "Mun", "situation": "ORBITING"}
    due = {
        "id": "due",
        "kind": "science",
        "goal": "Report",
        "state": "active",
        "deadline_ut": 1e7,
        "conditions": [goal],
    }
    client = career(funds=1e6, offers=[], contracts=[due])
    assert "Report" in [each["do"] for each in advice(client)]


def test_the_editor_is_left_only_for_a_purchase_that_is_made(career):
    client = career(difficulty="normal", science=5)
    with pytest.raises(ToolError, match="cannot_afford"):
        client.call("ksp_career", action="upgrade", name="LaunchPad", confirm=True)
    assert client.call("ksp_status")["scene"] == "EDITOR"
    assert client.call("ksp_career", action="research", name="basicRocketry", confirm=True)["scene"] == "SPACECENTER"


def test_a_career_with_nothing_in_flight_is_kept_as_an_earlier_world(connect):
    first = connect("--sim")
    first.call("ksp_game", action="new_game", name="Career", difficulty="easy")
    funds = first.call("ksp_career", action="upgrade", name="pad", confirm=True)["funds"]
    first.close()

    second = connect("--sim")
    second.call("ksp_game", action="load", name="Career", confirm=True)
    second.call("ksp_checkpoint", action="restore", name="world-1", confirm=True)
    assert second.call("ksp_career")["funds"] == funds < 250_000


def test_the_way_to_a_part_is_found_by_its_title(career):
    way = career(difficulty="normal").call("ksp_career", action="tech", name="Mainsail")["nodes"]
    assert way[-1]["id"] == "heavierRocketry"


def test_a_named_world_keeps_its_career_and_a_rehearsal_knows_a_hired_kerbal(connect):
    first = connect("--sim", "--save", "Long")
    first.call("ksp_game", action="new_game", name="Career", difficulty="easy")
    hired = first.call("ksp_career", action="hire", name="pilot", confirm=True)["hired"]
    first.close()

    second = connect("--sim", "--save", "Career")
    assert second.call("ksp_career")["funds"] == 250_000 - 32_750
    steps = second.call("ksp_editor_design", goal="hop", altitude=3000, crew=1, build=True)["steps"]
    report = second.call("ksp_mission_rehearse", steps=[steps[0] | {"crew": [hired]}, *steps[1:]], runs=1)
    while report["state"] == "running":
        report = second.call("ksp_mission_rehearse", job_id=report["job_id"])
    assert report["successes"] == 1


def _explored(*bodies):
    feats = ("orbit", "landing", "flyby", "flag_plant")
    home = [{"feat": feat, "body": "Kerbin"} for feat in ("first_launch", "reach_space", "orbit")]
    return home + [{"feat": feat, "body": body} for body in bodies for feat in feats]


def test_after_the_moons_one_voyage_tours_a_planets_light_worlds_and_the_briefing_says_what_is_left(career):
    client = career(funds=2e6, offers=[], milestones=_explored("Mun", "Minmus", "Gilly"))
    briefing = client.call("ksp_journal")["career"]
    (voyage,) = briefing["next"]
    assert [step["body"] for step in voyage["design"]["steps"] if step["do"] == "transfer"] == ["Duna", "Ike"]
    assert 0 < voyage["cost"] < 2e6
    assert briefing["is_tree_complete"]
    assert len(briefing["worlds_without_flag"]) == 11
    assert "Jool" not in briefing["worlds_without_flag"]


@pytest.mark.long
def test_a_world_of_thick_air_gets_two_ships_that_do_science_and_a_kerbal_for_each(career):
    others = ("Mun", "Minmus", "Moho", "Eve", "Gilly", "Duna", "Ike", "Dres", "Vall", "Tylo", "Bop", "Pol", "Eeloo")
    client = career(funds=2e6, offers=[], commnet=True, milestones=_explored(*others))
    (voyage,) = advice(client)
    design = client.call("ksp_editor_design", **voyage["design"], detail="compact")
    assert (voyage["do"], design["architecture"][0]) == ("Land on Laythe", "two_ships")
    assert "crew_stays_in_orbit" in [warning["code"] for warning in design["warnings"]]
    assert "science" in [step["do"] for step in design["steps"]]
