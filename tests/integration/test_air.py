"""Missions through air: to a place, to ground that is found for them, and into orbit. More are in bench_air."""

import random

import pytest

from benchmarks.bench_air import CASES, CRAFT, HOME, fly, vessel_of
from benchmarks.campaign.flight import fly_steps
from tests.integration.mission_support import answer, await_phase, refused_start
from tests.integration.support import refusal

BRAKE = {"do": "transfer", "body": "Duna", "aerocapture": True}


def in_orbit(craft, body, **orbit):
    parts, stage = CRAFT[craft]
    return {"craft": parts, "stage": stage, "body": body, "orbit": orbit}


@pytest.mark.parametrize("name", ["Home from the Mun", "Laythe and up"])
@pytest.mark.sampled(1)
def test_it_is_flown_with_no_warning_and_for_no_more_than_its_price(name):
    flight = fly(CASES[name], seed=7)
    assert (flight.failure, flight.warnings) == (None, [])
    assert 0.6 * flight.price < flight.delta_v < 1.02 * flight.price


def test_a_place_that_cannot_be_meant_or_paid_for_is_refused(placed):
    client = placed(vessel_of(CASES["Home from Duna"], random.Random(1)))
    for step, words in (
        ({"do": "return", "site": "runway"}, "needs an aircraft"),
        ({"do": "land", "site": "KSC"}, "space centre is on Kerbin"),
        (HOME | {"latitude": 0, "longitude": 0}, "both a site and a latitude"),
        ({"do": "transfer", "body": "Ike", "aerocapture": True}, "Ike has no air"),
    ):
        assert words in refused_start(client, [step]).message
    airless = refusal(client.call, "ksp_flight_transfer_plan", destination_body="Ike", aerocapture=True)
    assert "no air" in airless.message
    plans = [
        client.call("ksp_flight_transfer_plan", origin_body="Kerbin", destination_body="Duna", aerocapture=by_air)
        for by_air in (True, False)
    ]
    assert plans[0]["capture_delta_v"] < 150 < 550 < plans[1]["capture_delta_v"]


@pytest.mark.long
def test_an_aerocapture_that_is_stopped_in_a_pass_and_left_to_coast_goes_on(placed):
    client = placed(in_orbit("capsule", "Duna", periapsis=60_000, apoapsis=1_500_000, mean_anomaly=150))
    started = client.call("ksp_mission_start", steps=[BRAKE], confirm=True)
    assert started["warnings"] == []
    await_phase(client, "aerobraking")
    while client.call("ksp_flight_state")["altitude"] > 45_000:
        client.call("ksp_wait_for_event", timeout_s=5)
    client.call("ksp_flight_guidance_stop")
    assert client.call("ksp_mission_wait")["decision"]["cause"] == "interrupted"
    client.call("ksp_game", action="resume")
    client.call("ksp_wait_for_event", timeout_s=10)

    (step,) = answer(client, "resume")["steps"]
    assert step["orbit"]["apoapsis"] == pytest.approx(60_000, abs=1000)
    assert step["orbit"]["periapsis"] == pytest.approx(60_000, abs=1000)
    assert step["delta_v"] < started["delta_v_needed"] < 150


def test_a_capture_that_heat_leaves_to_the_engines_is_said_beforehand(placed):
    client = placed(in_orbit("voyager", "Eve", periapsis=100_000, apoapsis=8_000_000, mean_anomaly=150))
    started = client.call("ksp_mission_start", steps=[BRAKE | {"body": "Eve"}], confirm=True)
    (warning,) = started["warnings"]
    assert "to the engines" in warning
    assert started["delta_v_needed"] > 1000


@pytest.mark.long
def test_a_lander_that_would_burn_spends_its_carrier_on_a_slower_entry(placed):
    lander, _ = CRAFT["bare lander"]
    below = [
        {"id": "frail", "part": "batteryPack", "parent_id": "p3", "place": "side", "symmetry": 2, "angle": 45},
        {"id": "lower", "part": "Decoupler.2", "parent_id": "p4", "place": "below", "stage": 2},
        {"id": "store", "part": "Rockomax32.BW", "parent_id": "lower", "place": "below"},
        {"id": "brake", "part": "liquidEngine2-2.v2", "parent_id": "store", "place": "below", "stage": 3},
    ]
    carried = {"craft": lander | {"parts": [*lander["parts"], *below]}, "stage": 3}
    client = placed(carried | {"orbit": {"periapsis": 80_000}})
    (step,) = fly_steps(client, [{"do": "land", "site": "KSC"}])["steps"]
    assert (step["situation"], step["touchdown"]["parts_lost"]) == ("LANDED", 0)
    assert step["touchdown"]["miss_distance"] < 200
    assert step["delta_v"] > 900
