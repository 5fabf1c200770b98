"""Probes that are designed, checked and flown where CommNet is on."""

import cmath
import json
import math

import pytest

from benchmarks.campaign.flight import fly_steps
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from server.grader.sharing import share_of
from tests.integration.mission_support import FERRY, FERRY_PARTS, refused_start

TO_THE_MUN = [{"do": "transfer", "body": "Mun"}]


@pytest.fixture
def with_commnet(connect, tmp_path):
    def start(*vessels, options=(), **comms):
        scenario = tmp_path / "scenario.json"
        scenario.write_text(json.dumps({"career": {"commnet": True, "comms": comms}, "vessels": vessels}))
        client = connect("--sim", "--scenario", str(scenario), *options)
        client.call("ksp_wait_for_scene", scene="FLIGHT" if vessels else "EDITOR")
        return client

    return start


def antennas_of(client, **wish):
    craft = client.call("ksp_editor_design", **wish)["craft"]
    listed = client.call("ksp_parts_list", category="Communication")["parts"]
    figures = {row["name"]: row["antenna"] for row in listed}
    return [figures[part["part"]] for part in craft["parts"] if part["part"] in figures]


def test_a_probe_behind_the_mun_loses_its_link_and_regains_it_through_a_relay_of_the_same_campaign(
    with_commnet, tmp_path
):
    history = tmp_path / "history.jsonl"
    client = with_commnet(options=("--seed", "1", "--history", str(history)))
    flown = []

    def fly(steps):
        started = report = client.call("ksp_mission_start", steps=steps, confirm=True)
        while report["state"] == "running":
            report = client.call("ksp_mission_wait")
        assert report["state"] == "succeeded", report
        flown.append((steps, report))
        client.call("ksp_game", action="enter_space_center")
        client.call("ksp_wait_for_scene", scene="SPACECENTER")
        return started["warnings"], report["steps"][0]["vessel_id"]

    def design(**wish):
        return client.call("ksp_editor_design", destination="Mun", build=True, **wish)["steps"]

    laps = {"do": "wait", "seconds": 8000}
    warnings, probe = fly([*design(name="Probe"), laps])
    assert any("No signal for" in text and "Mun" in text for text in warnings)
    _, relay = fly(design(name="Relay", altitude=900_000, parts=["RelayAntenna5"]))
    # For one lap of the relay. A single wait so long would pass at the space centre.
    fly([{"do": "switch", "vessel": probe}, *[laps] * 4])
    client.close()

    timeline = read_timeline(history)
    launched = next(index for index, moment in enumerate(timeline) if relay in moment.vessels)

    def sightings(moments):
        seen = (moment.vessels[probe] for moment in moments if moment.active == probe)
        return [each for each in seen if each.link and each.body.name == "Mun" and each.is_in_orbit]

    alone, relayed = sightings(timeline[:launched]), sightings(timeline[launched:])
    assert {each.link.strength > 0 for each in alone} == {True, False}
    assert not any(each.link.via for each in alone)
    # The Mun keeps one face to Kerbin, so its shadow stays over the same longitudes.
    dark = sum(cmath.rect(1, math.radians(each.longitude)) for each in alone if each.link.strength == 0)
    middle = math.degrees(cmath.phase(dark))
    behind = [each for each in relayed if abs(math.remainder(each.longitude - middle, 360)) < 30]
    assert any(each.link.strength > 0 and list(each.link.via) == [relay] for each in behind)
    steps, report = flown[1]
    assert disagreements(share_of(timeline, report), steps, report) == []


def test_a_probe_with_no_control_waits_for_its_link_and_then_flies_its_step(with_commnet):
    behind_the_mun = {"active": True, "body": "Mun", "orbit": {"periapsis": 20_000, "mean_anomaly": 90}}
    client = with_commnet(FERRY | behind_the_mun, signal_required=True)
    assert client.call("ksp_flight_state")["signal"]["control"] == "none"
    report = fly_steps(client, [{"do": "maneuver", "goal": "set_apoapsis", "altitude": 100_000}])
    assert report["steps"][0]["orbit"]["apoapsis"] == pytest.approx(100_000, rel=0.01)


@pytest.mark.long
def test_the_designer_fits_what_the_farthest_point_needs(with_commnet):
    client = with_commnet()
    assert antennas_of(client) == []
    assert antennas_of(client, destination="Mun", crew=1) == []
    (far,) = antennas_of(client, destination="Duna")
    assert far["range"] * 2 ** (far["combines"] / 2) > 35e9
    (fixed,) = antennas_of(client, destination="Duna", goal="land")
    assert not fixed.get("must_extend")
    sending = [{"do": "launch", "crew": 1}, {"do": "orbit"}, {"do": "science", "transmit": True}]
    assert len(antennas_of(client, steps=sending)) == 1


def test_the_check_tells_of_a_burn_out_of_range(with_commnet):
    parts = [part | {"part": "fuelTankSmall"} if part["id"] == "tank" else part for part in FERRY_PARTS]
    probe = FERRY | {"craft": {"name": "Probe", "parts": parts}, "active": True}
    client = with_commnet(probe, station_power=2e9)
    warnings = client.call("ksp_mission_start", steps=TO_THE_MUN, confirm=True)["warnings"]
    assert any(text.startswith("Step 1: No signal at Mun: it is 12 Mm away") for text in warnings)
    client.close()
    assert refused_start(with_commnet(probe, station_power=2e9, signal_required=True), TO_THE_MUN).code == "no_signal"


def test_the_check_tells_of_a_departure_from_out_of_range(with_commnet):
    client = with_commnet(FERRY | {"active": True, "body": "Mun"}, station_power=2e9)
    started = client.call("ksp_mission_start", steps=[{"do": "transfer", "body": "Minmus"}], confirm=True)
    assert any(text.startswith("Step 1: No signal at Mun: it is 12 Mm away") for text in started["warnings"])
