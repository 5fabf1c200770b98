"""Waits, watches and the clock."""

import json

from fake_bridge import ServerTestCase, refusal


def size(result):
    return len(json.dumps(result, separators=(",", ":")))


class WaitTestCase(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.client = self.connect()

    def schedule(self, frame, kind):
        self.bridge.scheduled[frame] = lambda: self.bridge.emit(kind)


class EventTests(WaitTestCase):
    def test_a_timeout_at_turn_pace_counts_frames(self):
        frames = [self.client.call("ksp_wait_for_event", timeout_s=each)["frame"] for each in (0, 0.14, 600)]
        self.assertEqual(frames, [0, 7, 30_007])

    def test_the_clock_stops_on_the_step_of_the_wanted_event(self):
        self.schedule(10, "flight.liftoff")
        self.schedule(20, "flight.guidance_like")
        self.schedule(123, "flight.guidance.finished")
        reply = self.client.call("ksp_wait_for_event", types=["flight.guidance"])
        self.assertEqual([event["type"] for event in reply["events"]], ["flight.guidance.finished"])
        self.assertEqual(reply["other_events"], {"flight.liftoff": 1, "flight.guidance_like": 1})
        self.assertEqual((reply["frame"], self.bridge.frame, reply["next_since"]), (123, 123, 3))

    def test_an_event_that_has_already_come_moves_no_clock(self):
        self.bridge.emit("flight.liftoff")
        self.assertEqual(len(self.client.call("ksp_wait_for_event", since=0)["events"]), 1)
        self.assertEqual(self.bridge.frame, 0)

    def test_reading_state_never_moves_the_clock(self):
        reply = self.client.call("ksp_realtime_state", wait_ms=20, sections=[])
        self.assertEqual(self.bridge.frame, 0)
        self.assertNotIn("flight", reply)

    def test_a_timeout_in_real_time_needs_no_frames(self):
        self.bridge.pace = "realtime"
        self.assertTrue(self.client.call("ksp_wait_for_event", timeout_s=0.05)["timed_out"])

    def test_a_cursor_from_another_run_asks_for_a_resync(self):
        reply = self.client.call("ksp_wait_for_event", since=10**12, timeout_s=40)
        self.assertEqual((reply["resync_required"], reply["timed_out"], self.bridge.frame), (True, False, 0))

    def test_a_restart_during_a_wait_is_reported(self):
        self.bridge.scheduled[5] = lambda: setattr(self.bridge, "run_id", "second-run")
        self.failure("game_restarted", self.client.call, "ksp_wait_for_event")

    def test_too_many_events_come_in_pages_with_none_lost(self):
        for number in range(600):
            self.bridge.emit("editor.build.part_added", part_id=f"part-{number}" * 5)
        for tool in ("ksp_wait_for_event", "ksp_realtime_state"):
            seen, reply = [], {"next_since": 0, "events_truncated": True}
            while reply["events_truncated"]:
                reply = self.client.call(tool, since=reply["next_since"])
                self.assertLessEqual(size(reply), 20_000)
                seen += reply["events"]
            self.assertEqual(seen, self.bridge.events)


class WatchTests(WaitTestCase):
    def frames(self, **arguments):
        start = self.bridge.frame
        return [sample["frame"] - start for sample in self.client.call("ksp_watch", **arguments)["samples"]]

    def test_samples_fall_on_exact_frames_whatever_events_come_between(self):
        self.schedule(30, "flight.liftoff")
        reply = self.client.call("ksp_watch", duration_s=2.5, interval_s=1)
        self.assertEqual(
            [(each["t"], each["frame"]) for each in reply["samples"]], [(0, 0), (1, 50), (2, 100), (2.5, 125)]
        )
        self.assertEqual(reply["samples"][1]["flight"], {"altitude": 16.6667})
        self.assertEqual(reply["events"], self.bridge.events)

    def test_the_interval_widens_to_respect_max_samples(self):
        self.assertEqual(self.frames(duration_s=10, interval_s=0.1, max_samples=3), [0, 250, 500])
        self.assertEqual(self.frames(duration_s=10, max_samples=1), [500])
        self.assertEqual(self.frames(duration_s=0), [0])

    def test_a_watch_keeps_its_frames_beside_another_wait(self):
        other = self.client.start_call("ksp_wait_for_event", since=0, timeout_s=1e6)
        self.bridge.wait_until(lambda: self.bridge.polls_begun)
        frames = self.frames(duration_s=3)
        self.assertEqual([frame - frames[0] for frame in frames], [0, 50, 100, 150])
        self.bridge.emit("flight.liftoff")
        self.client.finish_call(other)
        self.assertEqual(self.bridge.most_polls_open, 1)

    def test_a_watch_too_big_to_return_is_thinned_and_keeps_both_ends(self):
        self.bridge.flight = {"bulk": "x" * 1500}
        reply = self.client.call("ksp_watch", duration_s=100)
        self.assertTrue(reply["truncated"])
        self.assertTrue(60_000 < size(reply) <= 64_000)
        self.assertEqual((reply["samples"][0]["t"], reply["samples"][-1]["t"]), (0, 100))

    def test_events_past_the_limit_are_left_for_the_next_call(self):
        for frame in (1, 2, 3):
            self.schedule(frame, "flight.stage.changed")
        reply = self.client.call("ksp_watch", duration_s=1, event_limit=2)
        self.assertEqual((len(reply["events"]), reply["events_truncated"], reply["next_since"]), (2, True, 2))

    def test_a_watch_in_real_time_lasts_its_duration(self):
        self.bridge.pace = "realtime"
        samples = self.client.call("ksp_watch", duration_s=0.06, interval_s=0.02)["samples"]
        self.assertEqual(len(samples), 4)
        self.assertGreaterEqual(samples[-1]["t"], 0.06)


class SceneTests(WaitTestCase):
    def test_a_scene_is_waited_for_until_it_is_ready_without_moving_the_clock(self):
        self.bridge.ready = False
        wait = self.client.start_call("ksp_wait_for_scene", scene="FLIGHT")
        self.bridge.wait_until(lambda: self.bridge.polls_begun)
        self.bridge.ready = True
        self.bridge.emit("scene.changed")
        status = self.client.finish_call(wait)
        self.assertEqual((status["ready"], status["frame"], status["server_version"]), (True, 0, "0.1.0"))

    def test_a_scene_that_never_comes_says_where_the_game_is(self):
        error = self.failure("timeout", self.client.call, "ksp_wait_for_scene", scene="EDITOR", timeout_s=0.01)
        self.assertIn("FLIGHT", error.message)


class JobTests(WaitTestCase):
    def setUp(self):
        super().setUp()
        self.job = {"job_id": "7", "state": "running"}
        for command in ("ksp_editor_new", "ksp_editor_apply_craft", "ksp_editor_job_status"):
            self.bridge.handlers[command] = lambda _: {"result": dict(self.job)}

    def end_job(self, state, **fields):
        self.bridge.wait_until(lambda: self.bridge.polls_begun)
        self.job |= {"state": state, **fields}
        self.bridge.emit(f"editor.build.{state}", job_id="7")

    def test_a_build_that_is_waited_for_does_not_hold_up_later_commands(self):
        build = self.client.start_call("ksp_editor_apply_craft", craft={}, wait_for_completion=True)
        self.client.call("ksp_flight_guidance_stop")
        self.end_job("completed")
        self.assertEqual(self.client.finish_call(build)["state"], "completed")
        self.assertEqual((self.bridge.ran[-1], self.bridge.frame), (("ksp_editor_job_status", {"job_id": "7"}), 0))

    def test_a_failed_build_is_the_error_of_the_call_that_waits_for_it(self):
        build = self.client.start_call("ksp_editor_new")
        self.end_job("failed", failure=refusal("load_failed")["error"])
        self.failure("load_failed", self.client.finish_call, build)
        self.assertEqual(self.client.call("ksp_editor_job_status")["state"], "failed")

    def test_a_game_too_busy_to_report_on_a_build_leaves_it_running(self):
        self.bridge.handlers["ksp_editor_job_status"] = lambda _: refusal("expired")
        build = self.client.start_call("ksp_editor_apply_craft", craft={}, wait_for_completion=True)
        self.end_job("completed")
        self.assertEqual(self.client.finish_call(build)["state"], "running")

    def test_an_unfinished_build_returns_its_job(self):
        self.assertEqual(self.client.call("ksp_editor_apply_craft", craft={})["state"], "running")
        self.assertEqual(self.client.call("ksp_editor_job_status", wait_s=0.01)["job_id"], "7")


class GuidanceTests(WaitTestCase):
    def setUp(self):
        super().setUp()
        self.status = {"state": "running", "phase": "coast", "eta_real_s": 3, "target_apoapsis": 80_000}
        self.bridge.handlers["ksp_flight_guidance_status"] = lambda _: {"result": dict(self.status)}

    def test_a_wait_runs_the_clock_to_the_step_on_which_guidance_ends(self):
        def finish():
            self.status["state"] = "succeeded"
            self.bridge.emit("flight.guidance.finished")

        self.schedule(900, "flight.guidance.phase_changed")
        self.bridge.scheduled[20_000] = finish
        reply = self.client.call("ksp_flight_guidance_status", wait_s=1000)
        self.assertEqual((reply["state"], reply["target_apoapsis"], self.bridge.frame), ("succeeded", 80_000, 20_000))

    def test_a_wait_that_times_out_is_brief(self):
        reply = self.client.call("ksp_flight_guidance_status", wait_s=0.01)
        self.assertEqual(reply, {"state": "running", "phase": "coast", "eta_real_s": 3})
