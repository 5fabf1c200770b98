"""Hops, exact orbits and carried parts: designed, flown and graded."""

import pytest

from benchmarks.campaign.flight import fly_steps
from devtools.mcp_client import ROOT
from server.grader.history import read_timeline
from server.grader.reports import disagreements
from tests.integration.mission_support import refused_start
from tests.integration.support import refusal

HOME = [{"do": "return"}, {"do": "recover"}]


def flown(connect, tmp_path, **wish):
    """The design and the mission's report, which the grader bears out."""
    history = tmp_path / "history.jsonl"
    client = connect("--sim", "--seed", "3", "--history", str(history))
    design = client.call("ksp_editor_design", build=True, **wish)
    report = client.call("ksp_mission_start", steps=design["steps"], confirm=True)
    while report["state"] == "running":
        report = client.call("ksp_mission_wait")
    client.close()
    assert report["state"] == "succeeded", report
    assert disagreements(read_timeline(history), design["steps"], report) == []
    return design, report


def test_a_hop_passes_an_altitude_at_the_speed_that_was_asked(connect, tmp_path):
    passing = {"do": "hop", "altitude": 9000, "speed": 180, "pitch": 90}
    _, report = flown(connect, tmp_path, crew=1, steps=[passing, {"do": "hop", "altitude": 9000}, *HOME])
    assert abs(report["steps"][1]["altitude"] - 9000) < 100
    assert abs(report["steps"][1]["surface_speed"] - 180) < 10


def test_a_satellite_takes_its_parts_to_an_orbit_whose_node_and_periapsis_are_given(connect, tmp_path):
    orbit = {"target_periapsis": 150_000, "target_apoapsis": 900_000, "inclination": 63.4}
    steps = [{"do": "orbit", **orbit, "lan": 200, "argument_of_periapsis": 270}]
    design, report = flown(connect, tmp_path, steps=steps, parts=["GooExperiment", "science_module"])
    assert {"GooExperiment", "science.module"} <= {part["part"] for part in design["craft"]["parts"]}
    assert abs(report["steps"][1]["orbit"]["lan"] - 200) < 0.5
    assert abs(report["steps"][1]["orbit"]["argument_of_periapsis"] - 270) < 2


def test_what_cannot_be_flown_or_carried_is_refused_beforehand(game):
    assert refusal(game.call, "ksp_editor_design", parts=["Goo"]).code == "unknown_part"
    assert refusal(game.call, "ksp_editor_design", goal="hop", destination="Mun").code == "invalid_argument"
    game.call("ksp_editor_design", goal="hop", altitude=3000, crew=1, build=True)
    assert refused_start(game, [{"do": "launch"}, {"do": "hop"}, *HOME]).code == "not_enough_delta_v"
    assert refused_start(game, [{"do": "launch"}, {"do": "orbit", "lan": 10}]).code == "invalid_argument"


def test_a_shallow_hop_on_engines_that_can_be_shut_down_tops_out_at_its_altitude(game):
    game.call("ksp_editor_load", path=str(ROOT / "examples" / "orbiter.json"), wait_for_completion=True)
    report = fly_steps(game, [{"do": "launch"}, {"do": "hop", "altitude": 110_000, "pitch": 60}])
    assert report["steps"][1]["altitude"] == pytest.approx(110_000, rel=0.01)
