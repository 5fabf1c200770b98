"""The designer, the mission check and the flight agree on what a journey costs."""

import pytest

from benchmarks.campaign.missions import HOME, crew_not_home, landing_on


@pytest.mark.parametrize("body", ["Duna", "Gilly"])
@pytest.mark.long
def test_a_crewed_round_trip_costs_what_the_designer_and_the_check_said(body, connect):
    game = connect("--sim", "--seed", "7")
    game.call("ksp_wait_for_scene", scene="EDITOR")
    design = game.call("ksp_editor_design", destination=body, goal="land", return_home=True, crew=1, build=True)
    report = game.call("ksp_mission_start", steps=[*landing_on(body), *HOME], confirm=True)
    checked = report["delta_v_needed"]
    while report["state"] == "running":
        report = game.call("ksp_mission_wait")
    print(f"{body}: designer {design['delta_v_needed']}, check {checked}, flown {report['delta_v']:.0f} m/s")

    assert report["state"] == "succeeded", report
    assert crew_not_home(report["steps"]) is None
    assert design["delta_v_needed"] == pytest.approx(checked, rel=0.05)
    assert checked == pytest.approx(report["delta_v"], rel=0.1)
