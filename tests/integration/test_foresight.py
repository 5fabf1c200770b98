"""What the check and guidance refuse beforehand, they refuse alike, and their advice works."""

import re

import pytest

from benchmarks.campaign.flight import build, fly_steps
from tests.integration.mission_support import FERRY, refused_start
from tests.integration.support import refusal

START = "ksp_flight_guidance_start"


@pytest.mark.parametrize(("body", "too_low"), [("Mun", [5000, 7100]), ("Kerbin", [60_000, 70_200])])
def test_every_refusal_of_a_low_orbit_names_the_one_limit(body, too_low, placed):
    client = placed({**FERRY, "body": "Minmus"})
    lowest = client.call("ksp_flight_bodies", body=body)["bodies"][0]["lowest_orbit"]
    arrive = {"do": "transfer", "body": body}
    for altitude in too_low:
        for steps in ([arrive | {"altitude": altitude}], [arrive, {"do": "orbit", "altitude": altitude}]):
            assert f"from {lowest:.0f} to" in refused_start(client, steps, force=True).hint


def test_a_maneuver_is_held_to_that_limit_unless_it_leads_down(placed):
    client = placed({**FERRY, "body": "Mun", "orbit": {"periapsis": 14_000}})
    lowest = client.call("ksp_flight_bodies", body="Mun")["bodies"][0]["lowest_orbit"]
    for goal in ("circularize", "set_apoapsis", "set_periapsis"):
        hint = refusal(client.call, "ksp_flight_plan_maneuver", goal=goal, altitude=lowest - 400).hint
        assert f"from {lowest:.0f} to" in hint
    assert client.call("ksp_flight_plan_maneuver", goal="set_periapsis", altitude=-1000)["nodes"]


def test_the_lowest_orbit_that_the_check_offers_is_flown(placed):
    client = placed({**FERRY, "body": "Mun", "orbit": {"periapsis": 14_000}})
    lowest = re.search(r"\d+", refused_start(client, [{"do": "orbit", "altitude": 7100}]).hint)[0]
    assert lowest in refusal(client.call, START, profile="orbit", target_apoapsis=7100, confirm=True).hint
    assert fly_steps(client, [{"do": "orbit", "altitude": int(lowest)}])["state"] == "succeeded"


def test_fuel_behind_a_parachute_is_not_counted_until_its_engine_is_lit_by_hand(placed):
    parts = [
        {"id": "pod", "part": "mk1pod.v2"},
        {"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above", "stage": 0},
        {"id": "tank", "part": "fuelTankSmall", "parent_id": "pod", "place": "below"},
        {"id": "engine", "part": "liquidEngine3.v2", "parent_id": "tank", "place": "below", "stage": 0},
    ]
    client = placed({"craft": {"name": "Slip", "parts": parts}, "body": "Mun", "orbit": {"periapsis": 14_000}})
    higher = {"do": "orbit", "altitude": 50_000}
    for error in (
        refused_start(client, [higher]),
        refused_start(client, [{"do": "land"}]),
        refusal(client.call, START, profile="orbit", target_apoapsis=50_000, confirm=True),
    ):
        assert error.code == "not_enough_delta_v"
        assert "stage 0 would open the parachutes" in error.hint
    light = {"do": "part_action", "part_id": "engine", "action": "Activate"}
    assert fly_steps(client, [light, higher])["state"] == "succeeded"


def lander(body, fuel):
    """`fuel` is the share of its tank that is full."""
    resources = {"LiquidFuel": 90 * fuel, "Oxidizer": 110 * fuel}
    parts = [
        {"id": "pod", "part": "mk1pod.v2"},
        {"id": "tank", "part": "fuelTankSmall", "parent_id": "pod", "place": "below", "resources": resources},
        {"id": "leg", "part": "landingLeg1", "parent_id": "tank", "place": "side", "height": -0.3, "symmetry": 4},
        {"id": "engine", "part": "liquidEngine3.v2", "parent_id": "tank", "place": "below"},
    ]
    return {"craft": {"name": "Lander", "parts": parts}, "body": body, "landed": {"latitude": 0, "longitude": 23}}


@pytest.mark.parametrize(("body", "fuel"), [("Mun", 0.22), ("Minmus", 0.07), ("Duna", 0.7)])
def test_guidance_refuses_the_take_off_that_the_check_refuses(body, fuel, placed):
    client = placed(lander(body, fuel))
    by_check = refused_start(client, [{"do": "orbit"}])
    for profile in ("orbit", "ascent"):
        error = refusal(client.call, START, profile=profile, confirm=True)
        assert error.code == by_check.code == "not_enough_delta_v"
        assert lacking(error.message) == pytest.approx(lacking(by_check.message), abs=1)
    assert client.call("ksp_flight_guidance_status")["state"] == "idle"
    assert "lacks" in client.call(START, profile="orbit", force=True, confirm=True)["warning"]


def lacking(text):
    return int(re.search(r"lacks (\d+)", text)[1])


def test_a_take_off_is_judged_by_its_goal_and_by_the_stages_that_it_may_fire(placed):
    client = placed(lander("Mun", 0.4))
    for wish in ({"target_apoapsis": 1_500_000}, {"autostage": False}, {"min_stage": 1}):
        assert refusal(client.call, START, profile="orbit", confirm=True, **wish).code == "not_enough_delta_v"
    for wish in ({"profile": "ascent", "target_apoapsis": 1_500_000, "target_periapsis": 0}, {"profile": "orbit"}):
        assert "warning" not in client.call(START, confirm=True, **wish)
        client.call("ksp_flight_guidance_stop")


def test_a_mission_stays_on_the_ground_if_its_fuel_has_gone_since_the_check(placed):
    client = placed(lander("Mun", 0.5), faults=[{"ut": 1, "kind": "leak", "part_id": "tank", "rate": 0.01}])
    report = fly_steps(client, [{"do": "wait", "seconds": 30}, {"do": "orbit"}])
    assert (report["step"], report["decision"]["cause"]) == (2, "not_enough_delta_v")
    assert client.call("ksp_flight_state")["situation"] == "LANDED"


def test_a_rocket_on_the_pad_that_is_short_of_fuel_is_flown_with_a_warning(game):
    build(game, "rockets/too_little_delta_v.json")
    game.call("ksp_editor_launch", confirm=True)
    game.call("ksp_wait_for_scene", scene="FLIGHT")
    started = game.call(START, profile="orbit", confirm=True)
    assert started["state"] == "running" and lacking(started["warning"]) > 0


def test_a_dry_tug_is_launched_with_a_warning_and_its_engine_counts_for_nothing(game):
    def below(part_id, part, parent, **more):
        return {"id": part_id, "part": part, "parent_id": parent, "place": "below", **more}

    parts = [
        {"id": "pod", "part": "mk1pod.v2"},
        below("dry", "fuelTankSmall", "pod", resources={"LiquidFuel": 0, "Oxidizer": 0}),
        below("tug", "liquidEngineMini.v2", "dry"),
        below("release", "Decoupler.1", "tug"),
        below("tank", "fuelTank", "release"),
        below("engine", "liquidEngine2.v2", "tank"),
    ]
    game.call("ksp_editor_apply_craft", craft={"name": "Dry tug", "parts": parts}, wait_for_completion=True)
    assert refused_start(game, [{"do": "launch"}, {"do": "orbit"}]).code == "not_enough_delta_v"
    report = started = game.call("ksp_mission_start", steps=[{"do": "launch"}], confirm=True)
    assert any("refuelled in flight" in warning for warning in started["warnings"])
    while report["state"] == "running":
        report = game.call("ksp_mission_wait")
    assert report["state"] == "succeeded"
