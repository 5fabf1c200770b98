"""Each tool's declaration meets the command in Core that carries it out."""

import pytest

from server.tools.catalogue import TOOLS
from server.wire import catalogue
from server.wire.controls import SetControls
from tests.integration.orbit_mission import ORBITER, TO_THE_PAD, run


@pytest.fixture
def pad(game):
    run(game, TO_THE_PAD)
    return game


def test_core_and_the_server_know_the_same_commands(game):
    declared = {command.declaration.name for command in catalogue.commands()}
    assert set(game.call("ksp_status")["capabilities"]) == declared
    assert {tool.name for tool in TOOLS if tool.fits_in_batch} <= declared


def test_paging_reaches_every_part_once(game):
    names, page = [], {"next_offset": 0}
    while page["next_offset"] is not None:
        page = game.call("ksp_parts_list", offset=page["next_offset"], limit=100)
        names += [part["name"] for part in page["parts"]]
    assert len(set(names)) == len(names) == page["total"]


def test_a_craft_read_back_builds_the_same_craft(game):
    job = game.call("ksp_editor_apply_craft", craft=ORBITER)
    assert game.call("ksp_editor_job_status", job_id=job["job_id"], wait_s=45)["state"] == "completed"
    craft, mass = game.call("ksp_editor_get_craft")["craft"], game.call("ksp_editor_analyze")["total_mass"]
    game.call("ksp_editor_new", name="Empty")
    assert game.call("ksp_realtime_state")["editor"]["part_count"] == 0
    game.call("ksp_editor_apply_craft", craft=craft, wait_for_completion=True)
    assert game.call("ksp_editor_analyze")["total_mass"] == mass


def test_waits_count_frames_in_the_editor_too(game):
    before = game.call("ksp_status")["frame"]
    assert game.call("ksp_wait_for_event", timeout_s=0.1)["frame"] == before + 5
    assert len(game.call("ksp_watch", duration_s=0.1, interval_s=0.05)["samples"]) == 3


def test_only_a_wait_moves_the_clock_and_by_exactly_its_frames(pad):
    before = pad.call("ksp_realtime_state")
    assert pad.call("ksp_realtime_state", wait_ms=100)["frame"] == before["frame"]
    after = pad.call("ksp_wait_for_event", timeout_s=30, types=["flight.liftoff"])
    assert (after["frame"] - before["frame"], after["ut"] - before["ut"]) == (1500, pytest.approx(30))


def test_a_rocket_flown_by_hand_lifts_off_and_its_lease_runs_out_on_time(pad):
    commands = [
        {"tool": "ksp_flight_set_controls", "arguments": {"throttle": 1, "sas": True, "lease_s": 8}},
        {"tool": "ksp_flight_stage"},
    ]
    start = pad.call("ksp_wait_for_event", timeout_s=1, types=["flight.liftoff"])["frame"]
    batch = pad.call("ksp_batch", commands=commands, request_id="go")
    assert batch["completed"] == 2
    assert pad.call("ksp_batch", commands=commands, request_id="go") == batch
    assert pad.call("ksp_wait_for_event", since=batch["event_cursor"], types=["flight.liftoff"])["events"]
    released = pad.call("ksp_wait_for_event", types=["flight.controls.released"])
    assert released["frame"] - start == pytest.approx(400, abs=1)


def test_every_declared_control_is_one_that_core_holds(pad):
    fields = SetControls.declared.values()
    axes = {field.key: 0.5 for field in fields if field.facts.get("maximum") == 1}
    switches = {field.key: True for field in fields if field.type is bool}
    assert (len(axes), len(switches)) == (9, 5)
    controls = axes | switches | {"sas_mode": "stability_assist"}
    held = pad.call("ksp_flight_set_controls", **controls, action_groups={"3": True})
    assert {name: held[name] for name in controls} == controls
    assert held["action_groups_on"] == ["3"]


def test_a_revert_ends_in_the_editor_with_the_craft_in_it(pad):
    pad.call("ksp_game", action="revert_to_editor", confirm=True)
    pad.call("ksp_wait_for_scene", scene="EDITOR")
    assert pad.call("ksp_editor_analyze")["part_count"] == len(ORBITER["parts"])


def test_in_real_time_the_clock_runs_with_no_wait_to_move_it(connect):
    client = connect("--sim", "--pace", "realtime")
    run(client, TO_THE_PAD)
    before = client.call("ksp_realtime_state")["frame"]
    assert any(client.call("ksp_realtime_state", wait_ms=100)["frame"] > before for _ in range(300))


def test_waits_in_a_paused_game_last_what_was_asked_and_say_who_paused(pad):
    pad.call("ksp_game", action="pause")
    waited = pad.call("ksp_wait_for_event", types=["flight"], timeout_s=0.1)
    assert (waited["timed_out"], waited["paused_by"]) == (True, "client")
    watched = pad.call("ksp_watch", duration_s=0.1, interval_s=0.05, sections=[])
    assert (len(watched["samples"]), watched["paused_by"], watched.get("hint")) == (3, "client", None)
