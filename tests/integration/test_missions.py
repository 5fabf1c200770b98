"""Whole missions through the public tools, at the simulator's scatter."""

import math

import pytest

from benchmarks.bench_spots import attempts_at
from benchmarks.campaign.fleet import PLAYERS
from benchmarks.campaign.flight import build, fly, fly_steps
from benchmarks.campaign.missions import CLIMB, HOME, MISSIONS, crew_not_home, landing_on
from tests.integration.mission_support import TWO_SHIPS, relay_steps

# m/s, and minutes of the game's time.
LIMITS = {"mun": (6000, 45), "duna": (math.inf, 60)}


def flown(client, craft, steps):
    build(client, craft)
    report = fly_steps(client, steps)
    assert report["state"] == "succeeded", report
    return report["steps"]


@pytest.mark.parametrize("seed", [2, 3])
@pytest.mark.parametrize("name", MISSIONS)
@pytest.mark.sampled(6)
def test_a_mission_of_the_campaign_succeeds(name, seed):
    outcome = fly(MISSIONS[name], seed)
    assert outcome.cause is None, outcome.report
    entrant = MISSIONS[name].entrant(seed)
    most_delta_v, most_minutes = LIMITS.get(name, (math.inf, math.inf))
    assert outcome.report["delta_v"] > (0 if entrant.start else MISSIONS[name].floor)
    # A player's rocket loses what its own thrust and drag make it lose.
    assert PLAYERS in entrant.name or outcome.report["delta_v"] <= most_delta_v
    assert outcome.minutes <= most_minutes


@pytest.mark.long
def test_a_capsule_that_falls_on_its_side_is_let_come_to_rest():
    outcome = fly(MISSIONS["minmus"], seed=21)
    assert outcome.cause is None, outcome.report


def test_a_landing_that_leaves_a_steep_spot_stays_near_it():
    (landing,) = attempts_at([33])
    assert landing.end == "landed"
    assert 100 < landing.miss <= 500


@pytest.mark.parametrize("body", ["Mun", "Minmus"])
@pytest.mark.sampled(1)
def test_the_designers_craft_lands_and_brings_its_crew_home(body, connect):
    request = {"destination": body, "goal": "land", "return_home": True, "crew": 1}
    steps = flown(connect("--sim", "--seed", "4"), request, [*landing_on(body), *HOME])
    assert [step["body"] for step in steps if "touchdown" in step] == [body, "Kerbin"]
    assert crew_not_home(steps) is None


@pytest.mark.parametrize("body", ["Ike", "Tylo"])
@pytest.mark.long
def test_the_designers_probe_lands_on_a_far_moon(body, connect):
    landing = flown(connect("--sim", "--seed", "2"), {"destination": body, "goal": "land"}, landing_on(body))[-1]
    assert (landing["body"], landing["situation"], landing["touchdown"]["parts_lost"]) == (body, "LANDED", 0)


@pytest.mark.long
def test_the_designers_probe_comes_through_the_air_of_eve(connect):
    request = {"destination": "Eve", "goal": "land"}
    landing = flown(connect("--sim", "--seed", "7"), request, landing_on("Eve"))[-1]
    assert (landing["body"], landing["situation"]) == ("Eve", "LANDED")
    assert -landing["touchdown"]["vertical_speed"] < 7


def test_a_transfer_arrives_in_a_plane_that_passes_over_a_polar_site(connect):
    steps = flown(connect("--sim", "--seed", "2"), "mun_lander.json", landing_on("Mun", latitude=75, longitude=4))
    assert steps[-1]["touchdown"]["miss_distance"] <= 50
    assert steps[-1]["delta_v"] <= 720


@pytest.mark.long
def test_a_separate_lander_docks_again_and_its_crew_comes_home(connect):
    client = connect("--sim", "--seed", "5")
    assert crew_not_home(flown(client, "mun_two_ships.json", TWO_SHIPS)) is None
    (lander,) = client.call("ksp_flight_vessels")["vessels"]
    assert (lander["body"], lander["situation"], lander["crew"]) == ("Mun", "ORBITING", [])


@pytest.mark.long
def test_one_launch_spaces_three_relays_evenly(connect):
    client, period = connect("--sim", "--seed", "6"), 5250
    evidence = flown(client, "three_relays.json", relay_steps(period))
    ids = [step["vessel_id"] for step in evidence if step["do"] == "undock"]
    relays = [each for each in client.call("ksp_flight_vessels")["vessels"] if each["vessel_id"] in ids]
    assert [each["orbit"]["period"] for each in relays] == pytest.approx([period] * 3, abs=0.3)
    bearings = sorted(math.degrees(math.atan2(each["position"][1], each["position"][0])) for each in relays)
    assert [bearings[1] - bearings[0], bearings[2] - bearings[1]] == pytest.approx([120, 120], abs=1)


@pytest.mark.long
def test_a_crew_that_comes_home_too_fast_is_slowed_before_the_air(connect):
    request = {"destination": "Eeloo", "crew": 2, "return_home": True, "payload_mass": 1}
    steps = flown(connect("--sim", "--seed", "41"), request, [*CLIMB, {"do": "transfer", "body": "Eeloo"}, *HOME[1:]])
    assert sorted(steps[-1]["crew"]) == sorted(steps[0]["crew"])
    assert steps[-2]["touchdown"]["parts_lost"] == 0


@pytest.mark.long
def test_a_top_heavy_lander_is_not_hung_upside_down_under_parachutes(connect):
    request = {"destination": "Duna", "goal": "land", "crew": 2, "return_home": True, "payload_mass": 3}
    client = connect("--sim", "--seed", "37")
    assert flown(client, request, landing_on("Duna"))[-1]["touchdown"]["parts_lost"] == 0
    assert client.call("ksp_flight_state")["pitch"] > 60
