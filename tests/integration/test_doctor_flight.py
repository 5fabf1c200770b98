"""`doctor --fly` on the simulator: it passes there, and catches faults put between it and the game."""

import base64
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

import pytest

from devtools.mcp_client import ROOT
from server.bridge.endpoint import Endpoint
from server.bridge.errors import BridgeError
from server.doctor.checkup import Checkup
from server.doctor.finding import ok
from server.doctor.flight import plan, report, run, sandbox
from server.doctor.flight.assumptions import OBSERVED_BY, UNOBSERVABLE
from server.doctor.flight.flight import Place, Probe
from server.doctor.flight.probes import orbital
from server.mission.link import Link
from server.mission.monitor import Monitor
from server.rehearsal.simulator import private_simulator
from server.wire.game import EnterSpaceCenter, LoadSave, RestoreCheckpoint
from tests.integration.doctor_support import (
    Misbehaving,
    all_but,
    fly,
    heard,
    in_state,
    judged,
    probes,
    refused,
    scaled,
    sent,
)
from tests.integration.support import running
from tests.test_doctor_report import png_of

RELEASED_CHECKS = (
    *("save", "build", "mass", "frame", "thrust", "pitch", "yaw", "roll", "revert"),
    *("rehearsal", "ascent", "node", "warp", "restore", "report"),
)
HOPS = ("build", "mass", "thrust", "pitch", "revert", "yaw", "roll")

# These launch craft of their own, and have tests of their own.
OWN_CRAFT = ("wheels", "wings", "flag", "career", "contract", "funds", "research")


@pytest.fixture(scope="module")
def simulator():
    with private_simulator() as started:
        yield started


@pytest.fixture
def endpoint(simulator):
    """Each flight makes a sandbox of its own, which the game refuses while an earlier one is in the air."""
    yield simulator.bridge.endpoint
    link = Link(simulator.bridge, runs_clock=True)
    with link.flying(), suppress(BridgeError):
        link.until(lambda now: now.ready)
        link.call(RestoreCheckpoint(name=Place.SPACE_CENTER.checkpoint))
        link.until(lambda now: now.ready)


def start_doctor(endpoint, game):
    settings = {"KSP_MCP_URL": f"http://{endpoint}", "KSP_MCP_TOKEN": endpoint.token}
    command = [sys.executable, "-m", "server", "doctor", "--fly", "--json", "--ksp-root", str(game)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=ROOT, env=os.environ | settings, encoding="utf-8", **pipes)


def let_time_pass(simulator, seconds):
    """As it would in the game, whose clock does not wait to be asked."""
    link = Link(simulator.bridge, runs_clock=True)
    with link.flying():
        Monitor(link, lambda phase: None).pause(seconds)


def written(tmp_path):
    return (tmp_path / "home" / report.FILE_NAME).read_text("utf-8")


def test_every_probe_passes_on_the_simulator_and_the_report_is_written(endpoint, simulator, tmp_path):
    def frame():
        return simulator.bridge.read_status(time.monotonic() + 60).frame

    first_frame = frame()
    with start_doctor(endpoint, tmp_path / "no game") as doctor:
        result = json.loads(doctor.communicate(timeout=600)[0])
    findings = result["findings"]
    assert [each for each in findings if each["state"] != "ok" and each["check"] not in ("game", "port")] == []
    assert {tuple(each) for each in findings} == {("check", "state", "message", "mend")}
    assert {each["check"] for each in findings} >= {*RELEASED_CHECKS, *(probe.check for probe in plan.PROBES)}
    verdicts = dict.fromkeys(OBSERVED_BY, "held") | dict.fromkeys(UNOBSERVABLE, "unobservable")
    assert {each["assumption"]: each["verdict"] for each in result["assumptions"]} == verdicts | {
        "screenshot": "not reached"
    }
    # The simulator's scenes load at once, and the game's take some minutes in all.
    assert 0.7 * plan.USUAL_MINUTES < (frame() - first_frame) / 3000 < 0.9 * plan.USUAL_MINUTES
    text = written(tmp_path)
    assert text.startswith("format_version 1\n")
    assert "in rehearsal" in text
    assert "figures that both flights gave" in text
    assert tmp_path.name not in text
    assert endpoint.token not in text


@pytest.mark.parametrize("axis", ["pitch", "yaw", "roll"])
def test_a_flipped_axis_is_caught_and_named(endpoint, axis):
    found = in_state("failed", fly(endpoint, probes(*HOPS), {"ksp_flight_set_controls": sent(scaled(axis, -1))}))
    assert list(found) == [axis]
    assert "flipped" in found[axis]


def test_a_game_that_answers_slowly_is_not_taken_for_a_wrong_axis(endpoint, simulator):
    def linger(arguments, send):
        let_time_pass(simulator, 0.7)
        return send(arguments)

    findings = fly(endpoint, probes("build", "pitch", "yaw", "roll"), {"ksp_flight_state": linger})
    assert in_state("failed", findings) == {}
    assert in_state("warning", findings)["pitch"].startswith("Not measured: the game answered too slowly")


def test_scatter_is_not_taken_for_a_wrong_axis():
    with running("sim", "--port", "0", "--seed", "3") as (_, greeting):
        findings = fly(Endpoint("127.0.0.1", json.loads(greeting)["port"], ""), probes(*HOPS), {})
    assert in_state("failed", findings) == {}
    assert {"pitch", "yaw", "roll"} <= set(in_state("ok", findings))


@pytest.mark.parametrize(
    ("field", "factor", "state", "check", "subject"),
    [
        ("heading", -1, "failed", "frame", "Drift"),
        ("mass", 1000, "failed", "mass", "On the pad"),
        ("mass", 1.02, "warning", "mass", "On the pad"),
        ("vertical_speed", 3.28, "failed", "thrust", "From the acceleration"),
    ],
)
def test_a_wrong_figure_warns_if_it_is_near_and_fails_if_not(endpoint, field, factor, state, check, subject):
    findings = fly(endpoint, probes(*HOPS), {"ksp_flight_state": heard(scaled(field, factor))})
    assert in_state(state, findings)[check].startswith(subject)
    assert bool(in_state("failed", findings)) == (state == "failed")


@pytest.mark.parametrize(("source", "subject"), [("gimbal_torque", "Pitch"), ("surface_torque", "Roll")])
def test_a_misreported_torque_is_laid_to_its_source(endpoint, source, subject):
    fault = heard(lambda reply: reply | {source: [4 * each for each in reply[source]]})
    findings = fly(endpoint, probes(*HOPS, "torque"), {"ksp_flight_dynamics": fault})
    assert [each.message.split(",")[0] for each in findings if each.state != "ok"] == [subject]
    assert judged("wrong", findings) == {"reported_torque"}


def test_after_an_engine_fails_in_the_ascent_the_capsule_still_lands_and_is_recovered(tmp_path):
    scenario = tmp_path / "scenario.json"
    scenario.write_text(json.dumps({"faults": [{"ut": 60, "kind": "engine_failure", "part_id": "upper_engine"}]}))
    with running("sim", "--port", "0", "--pace", "turn", "--scenario", str(scenario)) as (_, greeting):
        chosen = probes("build", "ascent", "node", "landing", "recover", "rig")
        findings = fly(Endpoint("127.0.0.1", json.loads(greeting)["port"], ""), chosen, {})
    assert list(in_state("failed", findings)) == ["ascent"]
    assert in_state("warning", findings)["node"] == "Not reached: it needs the rocket in orbit."
    assert {"landing", "recover", "rig"} <= set(in_state("ok", findings))


def test_a_figure_that_is_not_a_number_is_a_finding_and_the_flight_goes_on(endpoint):
    faults = {"ksp_flight_state": heard(lambda state: state | {"delta_v_remaining": None})}
    findings = fly(endpoint, probes(*HOPS), faults)
    assert "TypeError" in in_state("failed", findings)["mass"]
    assert "roll" in in_state("ok", findings)


def misreported_dynamics(reply):
    ports = [port | {"offset": [0.9, *port["offset"][1:]]} for port in reply["ports"]]
    return reply | {"ports": ports}


def misreported_state(state):
    if state["warp_rate"] > 1:  # One step ahead.
        state["position"] = [at + 0.02 * speed for at, speed in zip(state["position"], state["velocity"], strict=True)]
    if state["body"] == "Mun":
        state["orbit"]["periapsis"] += 5000
    return state


def misreported_snapshot(snapshot):
    """Outside a flight, and for any vessel but the active one, it is as if read from a save."""
    for vessel in snapshot["vessels"]:
        for part in vessel["parts"]:
            if part["parent_id"] == "side_port":
                part["parent_node"] = None
            if vessel["id"] != snapshot["active"]:
                part |= {"target_id": None, "id": part["id"].replace("cabin", "landerCabinSmall_7")}
        if snapshot["active"] is None:
            vessel["parts"].reverse()
    return snapshot


def misreported_menu(reply):
    if "actions" in reply:
        reply["actions"] = []
        if "LiquidFuel" in reply["resources"]:
            reply["resources"]["LiquidFuel"]["amount"] = 0
    return reply


def each_row(key, change):
    return heard(lambda reply: reply | {key: [row | change for row in reply[key]]})


def test_a_game_that_gives_wrong_figures_disproves_each_assumption_about_them(endpoint):
    upside_down = base64.b64encode(png_of([(90, 120, 60), (110, 150, 230)])).decode()
    limits = {"max_parts": 30, "max_mass": None, "max_size": None}
    career = {"funds": None, "science": None, "commnet": True, "facility_limits": {"VAB": limits, "SPH": limits}}
    faults = {
        "ksp_parts_list": each_row("parts", {"variants": []}),
        "ksp_editor_get_craft": heard(lambda reply: reply | {"part_count": 1}),
        "ksp_screenshot": lambda arguments, send: {"state": "completed", "png": upside_down},
        "ksp_flight_dynamics": heard(misreported_dynamics),
        "ksp_flight_state": heard(misreported_state),
        "ksp_flight_add_maneuver_node": sent(scaled("normal", -1)),
        "ksp_game_snapshot": heard(misreported_snapshot),
        "ksp_flight_vessels list": each_row("vessels", {"kind": "debris"}),
        "ksp_flight_part_action": heard(misreported_menu),
        "ksp_batch": sent(lambda batch: batch | {"commands": batch["commands"][:1]}),
    }
    findings = fly(endpoint, all_but("rehearsal", *OWN_CRAFT), faults, status=lambda status: status | career)
    assert judged("wrong", findings) == {
        *("sandbox_limits", "prefab_figures", "editor_restart", "screenshot", "port_pose"),
        *("state_timing", "vessel_type", "docking_joints", "armed_parachute", "part_stamps", "gear_reversal"),
        *("tank_write", "saved_part_order", "saved_links"),
    }
    assert in_state("failed", findings)["node"].startswith("Normal as the game holds it")
    assert in_state("warning", findings)["sphere"].startswith("Periapsis off the forecast: 5,0")


def test_a_jet_takes_off_as_foreseen(endpoint):
    findings = fly(endpoint, probes("wings"), {})
    assert {"runway_place", "intake_flow", "wing_lift"} <= judged("held", findings), findings


def test_wheels_that_work_the_other_way_round_are_found(endpoint):
    findings = fly(endpoint, probes("wheels"), {"ksp_flight_set_controls": sent(scaled("wheel_steering", -1))})
    assert judged("wrong", findings) == {"wheel_sense"}
    assert {"wheel_figures", "brake_slider"} <= judged("held", findings)
    assert in_state("failed", findings) == {"wheels": "Steered right, it turned left."}


def test_a_flag_that_loses_its_plaque_is_found(endpoint):
    findings = fly(endpoint, probes("flag"), {"ksp_flight_eva plant_flag": sent(lambda given: given | {"text": "?"})})
    assert judged("wrong", findings) == {"flag_site"}
    assert "ladder_reach" in judged("held", findings)


def test_a_career_that_charges_twice_for_a_building_is_found(endpoint):
    halved = {"ksp_career upgrade": heard(lambda reply: reply | {"cost": reply["cost"] / 2})}
    findings = fly(endpoint, probes("career", "funds"), halved)
    assert judged("wrong", findings) == {"career_charges"}


def test_a_game_that_refuses_is_flown_on_from_wherever_it_can_be_brought(endpoint):
    faults = {
        "ksp_editor_apply_craft": refused("build_failed", lambda given: given["craft"].get("editor_mode") == "SPH"),
        "ksp_game revert_to_launch": refused("cannot_revert"),
        "ksp_flight_add_maneuver_node": refused("nodes_locked"),
        "ksp_flight_vessels undock": refused("undock_failed"),
        "ksp_flight_part_action": refused("unknown_field", lambda given: "field" in given),
        "ksp_game load": refused("bad_save"),
    }
    findings = fly(endpoint, all_but("rehearsal", "sphere", *OWN_CRAFT), faults)
    assert judged("wrong", findings) == {"editor_settling", "sandbox_limits", "undocking", "save_upgrade"}
    assert set(in_state("failed", findings)) == {"editor", "revert", "node", "undock", "landing", "load"}
    assert in_state("warning", findings)["dock"] == "Not reached: it needs the tug beside the capsule."
    assert {"docking_joints", "armed_parachute"} <= judged("not reached", findings)
    assert in_state("ok", findings)["landing"].startswith("Sinking with the tug")
    assert {"yaw", "ascent", "warp", "recover", "gear"} <= set(in_state("ok", findings))


def test_where_no_checkpoint_can_be_saved_the_flight_goes_on_from_where_it_is(simulator, endpoint):
    faults = {
        "ksp_checkpoint save": refused("file_error", lambda given: given["name"] == "orbit"),
        "ksp_flight_add_maneuver_node": refused("node_refused"),
    }
    findings = fly(endpoint, probes("build", "ascent", "node", "warp"), faults)
    assert set(in_state("failed", findings)) == {"restore", "node"}
    assert "warp" in in_state("ok", findings)


def test_a_docking_that_loses_a_part_disproves_its_assumption(endpoint):
    faults = {"ksp_flight_state": heard(lambda state: state | {"part_count": min(state["part_count"], 20)})}
    assert judged("wrong", fly(endpoint, probes("build", "ascent", "undock", "dock"), faults)) == {"docking_survivor"}


@pytest.mark.parametrize(
    ("assumption", "check", "command", "fault"),
    [
        ("background", "save", "ksp_game list_saves", refused("expired")),
        ("launch_tests", "build", "ksp_editor_launch", refused("internal_error")),
        ("stage_counter", "thrust", "ksp_flight_stage", refused("staging_not_ready")),
        ("space_center_warp", "clock", "ksp_flight_warp", sent(lambda given: given | {"to_ut": given["to_ut"] - 58})),
    ],
)
def test_a_refusal_disproves_the_assumption_that_it_bears_on(endpoint, assumption, check, command, fault):
    findings = fly(endpoint, probes("clock", "build", "thrust"), {command: fault})
    assert judged("wrong", findings) == {assumption}
    assert check in in_state("failed", findings)


def test_a_pause_or_a_restore_that_does_nothing_is_caught(endpoint, simulator, monkeypatch):
    monkeypatch.setattr(orbital, "time", SimpleNamespace(sleep=partial(let_time_pass, simulator)))
    done = {"scene": "FLIGHT", "ready": True, "paused": False, "name": "orbit", "ut": 0, "kept_as": None}
    faults = dict.fromkeys(("ksp_game pause", "ksp_checkpoint restore"), lambda arguments, send: done)
    found = in_state("failed", fly(endpoint, probes("build", "ascent", "pause", "warp", "restore"), faults))
    assert list(found) == ["restore", "pause"]


def test_a_recovery_that_leaves_the_vessel_and_a_load_that_loses_it_are_caught(endpoint):
    def leave_on_the_pad(flight):
        flight.change_scene(EnterSpaceCenter(), "SPACECENTER")
        return []

    def recover_nothing(arguments, send):
        return {"vessel_id": listed[-1]["vessels"][0]["vessel_id"], "crew": [], "scene": "SPACECENTER"}

    def note_list(reply):
        listed.append(reply)
        return reply | {"vessels": []} if loads else reply

    listed, loads = [], []
    faults = {
        "ksp_flight_vessels list": heard(note_list),
        "ksp_flight_recover": recover_nothing,
        "ksp_game load": heard(lambda reply: loads.append(reply) or reply),
    }
    chosen = [*probes("rig"), Probe("leave", leave_on_the_pad, Place.RIG, Place.LANDED), *probes("recover", "load")]
    assert set(in_state("failed", fly(endpoint, chosen, faults))) == {"recover", "load"}


def test_nothing_is_changed_once_the_player_has_opened_another_save(endpoint, simulator):
    def open_own_save(flight):
        flight.change_scene(LoadSave(name="simulator"), "SPACECENTER")
        yield ok("player", "The player has gone back to their own game.")

    def record(arguments, send):
        changes.append(arguments)
        return send(arguments)

    changes = []
    chosen = [Probe("player", open_own_save, Place.SPACE_CENTER, None), *plan.PROBES]
    watched = ("ksp_game enter_vab", "ksp_checkpoint restore", "ksp_flight_warp", "ksp_flight_guidance_stop")
    findings = fly(endpoint, chosen, dict.fromkeys(watched, record))
    assert findings[-1].message == "The game left the sandbox here, so no more was flown."
    assert changes == []


@pytest.mark.parametrize("is_touched", [False, True])
def test_the_players_saves_are_checked_to_be_as_they_were(endpoint, simulator, is_touched):
    saves = simulator.home / "saves"

    def meddle(flight):
        if is_touched:
            (saves / "simulator" / "stray.txt").write_text("")
        return []

    chosen = [*probes("build", "thrust", "load"), Probe("meddle", meddle, Place.SPACE_CENTER, None)]
    last = fly(endpoint, chosen, {}, saves)[-1]
    assert (last.check, last.state) == ("save", "failed" if is_touched else "ok")


def test_a_probe_that_stalls_is_given_up_and_the_next_is_flown(endpoint, monkeypatch):
    def stall(flight):
        with monkeypatch.context() as patch:
            patch.setattr(sandbox, "STALL_MINUTES", 0)
            flight.link.restart_timer()
        flight.pilot.pause(1e9)
        return []

    findings = fly(endpoint, [Probe("stall", stall, Place.SPACE_CENTER, None), *probes("rules")], {})
    assert in_state("failed", findings)["stall"].startswith("It had not ended")
    assert "rules" in in_state("ok", findings)


def test_the_figures_that_differ_from_the_simulators_are_listed(endpoint, tmp_path, monkeypatch):
    faults = {"ksp_flight_state": heard(scaled("orbital_speed", 1.01))}
    monkeypatch.setattr(run, "Bridge", lambda endpoint: Misbehaving(endpoint, faults))
    result = run.fly(Checkup(endpoint=endpoint, findings=[ok("token", "")]), probes("build", "mass"))
    (difference,) = result.differences
    assert (difference.subject, difference.game / difference.simulator) == ("Speed of the pad", pytest.approx(1.01))
    assert str(difference) in written(tmp_path)
    assert str(difference) in result.text()


def test_a_second_way_that_the_plugin_took_in_the_last_probe_is_in_the_report(endpoint, tmp_path, monkeypatch):
    def take_second_way(flight):
        taken.append({"assumption": "stage_counter", "message": "The plugin counts the stages itself."})
        return []

    def bridge_to(endpoint):
        return Misbehaving(endpoint, {}, status=lambda status: status | {"fallbacks": taken})

    taken = []
    monkeypatch.setattr(run, "Bridge", bridge_to)
    chosen = [Probe("thrust", take_second_way, Place.SPACE_CENTER, None)]
    run.fly(Checkup(endpoint=endpoint, findings=[ok("token", "")]), chosen)
    assert "wrong         stage_counter      The plugin took a second way: The plugin counts" in written(tmp_path)


def test_the_names_of_the_players_saves_are_not_in_the_report(endpoint, tmp_path, monkeypatch):
    def refuse(arguments, send):
        raise BridgeError("cannot_save", "Xiao Ming's Career cannot be written.", "Close Xiao Ming's Career.")

    faults = {"ksp_game list_saves": each_row("saves", {"name": "Xiao Ming's Career"}), "ksp_game new_sandbox": refuse}
    monkeypatch.setattr(run, "Bridge", lambda endpoint: Misbehaving(endpoint, faults))
    run.fly(Checkup(endpoint=endpoint, findings=[ok("token", "")]), [])
    assert "<save> cannot be written." in written(tmp_path)
    assert "Ming" not in written(tmp_path)


def test_an_interrupted_flight_is_reported_with_what_the_game_logged_in_it(endpoint, tmp_path):
    def stall(flight):
        (tmp_path / "KSP.log").write_text("[KspMcp] A fault in the plugin: NullReferenceException")
        raise KeyboardInterrupt

    chosen = [Probe("thrust", stall, Place.SPACE_CENTER, None)]
    run.fly(Checkup(tmp_path, endpoint=endpoint, findings=[ok("token", "")]), chosen)
    assert "failed  thrust    It was interrupted" in written(tmp_path)
    assert "NullReferenceException" in written(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="a child cannot be sent Ctrl-C alone")
def test_ctrl_c_leaves_a_report(endpoint, tmp_path):
    with start_doctor(endpoint, tmp_path / "no game") as doctor:
        next(line for line in doctor.stderr if "mass:" in line)
        assert "On the pad" in written(tmp_path)  # Even before the end.
        doctor.send_signal(signal.SIGINT)
        result = json.loads(doctor.communicate(timeout=60)[0])
    assert (doctor.returncode, result["ok"]) == (1, False)
    assert "It was interrupted" in written(tmp_path)
    assert "not reached   docking_joints" in written(tmp_path)


def test_nothing_is_flown_when_the_game_was_not_reached():
    checkup = Checkup()
    run.fly(checkup)
    assert [(each.check, each.state) for each in checkup.findings] == [("flight", "failed"), ("report", "ok")]
