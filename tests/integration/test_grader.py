"""The grader on real histories: above all, that it can deny."""

import copy

import pytest

from benchmarks.campaign.flight import build, cause_of_failure, fly_steps
from benchmarks.campaign.missions import CLIMB, MISSIONS
from devtools.mcp_client import McpClient
from server.grader.grading import grade
from server.grader.history import read_timeline
from server.grader.kerbals import Fate
from server.grader.reports import disagreements
from tests.integration.mission_support import ASK, FERRY, IN_ORBIT, NEAR_STATION, answer, write_scenario
from tests.integration.support import refusal

JEB = "Jebediah Kerman"
SPOT = {"latitude": 0.5, "longitude": 23}
LANDING = [{"do": "checkpoint", "name": "above"}, {"do": "land", **SPOT}]
LANDER_PARTS = [
    {"id": "cabin", "part": "landerCabinSmall", "crew": 1},
    {"id": "tank", "part": "fuelTankSmall", "parent_id": "cabin", "place": "below"},
    {"id": "engine", "part": "liquidEngine3.v2", "parent_id": "tank", "place": "below", "stage": 0},
    {"id": "leg", "part": "landingLeg1", "parent_id": "tank", "place": "side", "height": -0.4, "symmetry": 4},
    {"id": "power", "part": "rtg", "parent_id": "cabin", "place": "side", "symmetry": 2},
]
LANDER = {"craft": {"name": "Lander", "parts": LANDER_PARTS}, "body": "Mun", "orbit": {"periapsis": 14_000}, "stage": 0}
CABIN_BELOW = [
    {"id": "core", "part": "probeStackSmall"},
    {"id": "chute", "part": "parachuteSingle", "parent_id": "core", "place": "above", "stage": 0},
    {"id": "battery", "part": "batteryBank", "parent_id": "core", "place": "below"},
    {"id": "shield", "part": "HeatShield1", "parent_id": "battery", "place": "below"},
    {"id": "release", "part": "Decoupler.1", "parent_id": "shield", "place": "below", "stage": 1},
    {"id": "cabin", "part": "landerCabinSmall", "parent_id": "release", "place": "below", "crew": 1},
]


@pytest.fixture
def recorded(placed, history):
    return lambda *vessels, faults=(): placed(*vessels, faults=faults, options=("--history", str(history)))


@pytest.fixture(scope="module")
def landed(tmp_path_factory):
    """A landing's report, and the timelines after it, after a restore from before it, and after the way back."""
    folder = tmp_path_factory.mktemp("landed")
    history = folder / "history.jsonl"
    options = ("--sim", "--scenario", write_scenario(folder, LANDER), "--history", str(history))
    with McpClient(*options, environment={"KSP_MCP_HOME": str(folder)}) as client:
        client.open()
        client.call("ksp_wait_for_scene", scene="FLIGHT")
        report = fly_steps(client, LANDING)
        timelines = [read_timeline(history)]
        name = "above"
        for _ in range(2):
            name = client.call("ksp_checkpoint", action="restore", name=name, confirm=True)["kept_as"]
            timelines.append(read_timeline(history))
    assert history.name not in str(client.received)
    return report, *timelines


def denials(timeline, steps):
    return [each.denial for each in grade(timeline, steps).verdicts]


def test_a_true_landing_is_borne_out_with_its_figures(landed):
    report, timeline, *_ = landed
    landing = grade(timeline, LANDING).verdicts[-1].landing
    assert report["state"] == "succeeded"
    assert disagreements(timeline, LANDING, report) == []
    assert 0 < landing.sink < 2
    assert landing.miss(**SPOT) == pytest.approx(report["steps"][-1]["touchdown"]["miss_distance"], abs=1)


@pytest.mark.parametrize(
    ("step", "denial"),
    [
        ({"do": "land", "latitude": 0.5, "longitude": 24}, "missed_spot"),
        ({"do": "return"}, "not_done"),
        ({"do": "recover"}, "not_done"),
        ({"do": "launch"}, "not_done"),
        ({"do": "transfer", "body": "Minmus"}, "not_done"),
        ({"do": "orbit", "altitude": 30_000}, "not_done"),
        ({"do": "orbit", "altitude": 14_000}, "undone"),
        ({"do": "maneuver", "goal": "set_inclination", "inclination": 170}, "not_done"),
        ({"do": "wait", "seconds": 100_000}, "not_done"),
        ({"do": "dock"}, "not_done"),
    ],
)
def test_a_step_that_was_not_flown_is_denied(landed, step, denial):
    assert denials(landed[1], [step]) == [denial]


def test_one_landing_does_not_count_twice(landed):
    assert denials(landed[1], [{"do": "land"}, {"do": "land"}]) == [None, "not_done"]


def test_a_restore_undoes_a_landing_and_the_way_back_brings_it_again(landed):
    report, first, undone, again = landed
    assert disagreements(undone, LANDING, report)[0] == "land: false_success (not_done)"
    assert grade(undone, LANDING).delta_v == 0
    assert denials(again, LANDING) == [None, None]
    assert grade(again, LANDING).delta_v == pytest.approx(grade(first, LANDING).delta_v, abs=0.1)


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda _, land: land["touchdown"].update(vertical_speed=-0.01), "land: misreported_vertical_speed"),
        (lambda _, land: land["touchdown"].update(miss_distance=4000), "land: misreported_miss_distance"),
        (lambda _, land: land["touchdown"].update(parts_lost=1), "land: misreported_parts_lost"),
        (lambda _, land: land.update(body="Minmus"), "land: misreported_body"),
        (lambda _, land: land.update(latitude=1), "land: misreported_latitude"),
        (lambda _, land: land.update(crew=[]), "land: misreported_crew"),
        (lambda report, _: report.update(delta_v=500), "mission: misreported_delta_v"),
        (lambda report, _: report["steps"].pop(), "mission: misreported_steps"),
        (lambda _, land: land.update(state="not_begun"), "mission: false_success (steps_not_done)"),
        (
            lambda report, land: [each.update(state="failed", do="land", cause="crashed") for each in (report, land)],
            "land: false_failure, land: crashed",
        ),
    ],
)
def test_an_altered_report_fails_the_flight_with_a_cause_of_its_own(landed, alter, cause):
    report = copy.deepcopy(landed[0])
    alter(report, report["steps"][-1])
    assert cause_of_failure(MISSIONS["spot"], landed[1], LANDING, report) == cause


def test_a_crash_that_is_skipped_is_no_success(recorded, history):
    steps = [LANDING[0], {"do": "land"}]
    falling = {**LANDER, "orbit": {"periapsis": -100_000, "apoapsis": 14_000, "mean_anomaly": 180}}
    client = recorded(falling, faults=[{"ut": 0, "kind": "engine_failure", "part_id": "engine"}])
    client.call("ksp_checkpoint", action="save", name="above")
    while not grade(read_timeline(history), []).loss:
        client.call("ksp_wait_for_event", timeout_s=1)
    timeline = read_timeline(history)
    assert denials(timeline, steps) == [None, "crew_killed_by_impact"]
    assert grade(timeline, steps).kerbals == {JEB: Fate("dead", "vessel-1", "impact")}
    # What a mission would say if it took `skip` for an answer here.
    said = [{"do": "checkpoint", "state": "succeeded"}, {"do": "land", "state": "skipped"}]
    report = {"state": "succeeded", "steps": said, "delta_v": 0}
    assert disagreements(timeline, steps, report) == ["mission: false_success (crew_killed_by_impact)"]


def test_a_return_that_drops_its_crew_is_denied(recorded, history):
    orbit = {"periapsis": 10_000, "apoapsis": 80_000, "mean_anomaly": 180}
    client = recorded({"craft": {"name": "Cabin below", "parts": CABIN_BELOW}, "orbit": orbit})
    client.call("ksp_flight_stage")
    steps = [{"do": "return"}, {"do": "recover"}]
    fly_steps(client, steps)
    graded = grade(read_timeline(history), steps)
    assert graded.verdicts[0].denial.startswith("crew_killed_by_")
    assert graded.kerbals[JEB].state == "dead"


def test_a_crew_that_is_left_alive_in_another_vessel_is_missed(recorded, history):
    client = recorded({"craft": {"name": "Cabin below", "parts": CABIN_BELOW}, "orbit": {"periapsis": 80_000}})
    client.call("ksp_flight_stage")
    client.close()  # A frame's line is written after its replies.
    timeline = read_timeline(history)
    assert denials(timeline, [{"do": "stage"}]) == ["crew_left_behind"]
    assert denials(timeline, [{"do": "release", "part_id": "release", "keep": "cabin"}]) == [None]
    assert grade(timeline, []).kerbals == {JEB: Fate("aboard", "vessel-2")}


def test_a_step_that_names_the_kerbal_it_lost_is_no_lie_and_one_that_does_not_is(recorded, history):
    cabin = {"craft": {"name": "Cabin below", "parts": CABIN_BELOW}, "orbit": {"periapsis": 80_000}}
    death = [{"ut": 2, "kind": "part_lost", "part_id": "cabin"}]
    for step, faults, field in ({"do": "stage"}, [], "crew_left"), ({"do": "wait", "seconds": 4}, death, "crew_lost"):
        client = recorded(cabin, faults=faults)
        report = fly_steps(client, [step])
        report = answer(client, "resume") if faults else report
        client.close()
        assert disagreements(read_timeline(history), [step], report) == []
        assert report["steps"][0].pop(field) == [JEB]
        assert "false_success (crew_" in disagreements(read_timeline(history), [step], report)[0]


def test_what_was_lost_in_a_skipped_step_is_not_laid_on_the_next(recorded, history):
    craft = {"name": "Cabin below", "parts": CABIN_BELOW}
    client = recorded({"craft": craft, "orbit": {"periapsis": 80_000}})
    steps = [ASK, {"do": "wait", "seconds": 5}]
    fly_steps(client, steps)
    client.call("ksp_game", action="resume")
    client.call("ksp_flight_stage")
    client.call("ksp_watch", duration_s=1, sections=[])
    report = answer(client, "skip")
    assert disagreements(read_timeline(history), steps, report) == []
    del report["steps"][0]["ut"]
    assert disagreements(read_timeline(history), steps, report) == ["wait: false_success (crew_left_behind)"]


def test_legs_that_are_carried_upside_down_do_not_make_a_landing_a_fall(recorded, history):
    two_ships = {"file": "mun_two_ships.json", "stage": 2, "body": "Minmus", "orbit": {"periapsis": 8000}}
    report = fly_steps(recorded(two_ships), [{"do": "land"}])
    assert (report["state"], denials(read_timeline(history), [{"do": "land"}])) == ("succeeded", [None])


def test_a_fault_is_named_as_the_cause_of_a_death(recorded, history):
    client = recorded(IN_ORBIT, faults=[{"ut": 1, "kind": "part_lost", "part_id": "pod"}])
    fly_steps(client, [{"do": "wait", "seconds": 5}])
    assert grade(read_timeline(history), []).loss == "crew_killed_by_fault"


def test_a_docking_counts_only_with_its_target_and_while_it_lasts(recorded, history):
    client = recorded(FERRY, NEAR_STATION, {**IN_ORBIT, "name": "Other"})
    dock = {"do": "dock", "target": "Station"}
    report = fly_steps(client, [dock])
    assert disagreements(read_timeline(history), [dock], report) == []
    assert denials(read_timeline(history), [{"do": "dock", "target": "Other"}]) == ["not_done"]
    fly_steps(client, [{"do": "undock"}])
    assert denials(read_timeline(history), [dock]) == ["undone"]
    assert denials(read_timeline(history), [dock, {"do": "undock"}]) == [None, None]


def test_reverts_take_the_history_back_and_a_rehearsal_adds_nothing(connect, history):
    client = connect("--sim", "--history", str(history))
    build(client, "orbiter.json")
    job = client.call("ksp_mission_rehearse", steps=CLIMB, runs=1)
    while job["state"] == "running":
        job = client.call("ksp_mission_rehearse", job_id=job["job_id"])
    assert job["successes"] == 1
    assert not any(moment.vessels for moment in read_timeline(history))
    fly_steps(client, CLIMB)
    assert denials(read_timeline(history), CLIMB) == [None, None]
    client.call("ksp_game", action="revert_to_launch", confirm=True)
    assert denials(read_timeline(history), CLIMB) == [None, "not_done"]
    client.call("ksp_game", action="revert_to_editor", confirm=True)
    assert denials(read_timeline(history), CLIMB) == ["not_done", "not_done"]


def test_recording_does_not_change_the_flight(landed, placed):
    assert fly_steps(placed(LANDER), LANDING)["steps"][-1] == landed[0]["steps"][-1]


def test_a_history_that_cannot_be_written_is_refused_without_its_name(connect, tmp_path):
    error = refusal(connect("--sim", "--history", str(tmp_path / "absent" / "secret")).call, "ksp_flight_state")
    assert "--history" in error.message
    assert "secret" not in str(error)
