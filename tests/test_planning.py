"""The planning tools, through the real server, against a stand-in for Core."""

import math
import re
import unittest
from typing import get_args
from unittest.mock import Mock, patch

from fake_bridge import ServerTestCase, refusal
from replies import whole
from stock_system import DUNA, KERBIN, MUN, ROWS, SYSTEM, orbiting

from server.astro.aiming import Arrival
from server.astro.conics import advance
from server.astro.plan import Node, fly
from server.astro.rendezvous import intercept
from server.astro.transfer import transfer
from server.astro.vector import NORTH
from server.itinerary.goals import GOALS
from server.itinerary.steps import GoalName
from server.planning.readings import typed
from server.tools import planning
from server.tools.declaration import Context
from server.wire.flight import FlightStageRow, FlightStateReply
from server.wire.vessels import VesselRow, VesselsReply


class StandIn:
    def __init__(self):
        self.state, self.situation = orbiting(KERBIN, 80_000), "ORBITING"
        self.other = orbiting(KERBIN, 120_000, 130_000, 2, 40, 10, 100)
        self.delta_v, self.thrust = 3000, 60

    def answer(self, command, given):
        return getattr(self, command.removeprefix("ksp_flight_") + "_reply")(given)

    def bodies_reply(self, given):
        offset, places = given.get("offset", 0), given.get("terrain_at", [])
        assert len(places) <= 64
        # Hills everywhere but round longitude 45.
        heights = [1000 + 900 * math.sin(9 * at["longitude"]) * (abs(at["longitude"] - 45) > 1) for at in places]
        page = {"bodies": ROWS[offset : offset + 10], "next_offset": None if offset else 10}
        return {"ut": self.state.ut, "home": "Kerbin", "terrain_altitudes": heights, **page}

    def state_reply(self, _):
        stage = {"delta_v_vacuum": self.delta_v, "burn_time": 9000 / self.thrust, "thrust_vacuum": self.thrust}
        stages = [whole(FlightStageRow, **stage, start_mass=5, end_mass=2, usable=True)]
        facts = {"situation": self.situation, "delta_v_remaining": self.delta_v, "stages": stages}
        return whole(FlightStateReply, **self._motion(self.state), **facts)

    def vessels_reply(self, _):
        other = self._motion(self.other.on_conic(self.state.ut)) | {"vessel_id": "2", "name": "Other"}
        return whole(
            VesselsReply, ut=self.state.ut, active="1", vessels=[whole(VesselRow, **other, situation="ORBITING")]
        )

    def _motion(self, state):
        return {"ut": state.ut, "body": state.body.name, "position": [*state.position], "velocity": [*state.velocity]}


class PlanningTestCase(ServerTestCase):
    def setUp(self):
        super().setUp()
        self.game = StandIn()
        for name in ("ksp_flight_bodies", "ksp_flight_state", "ksp_flight_vessels"):
            self.bridge.handlers[name] = lambda given, name=name: {"result": self.game.answer(name, given)}
        self.call = self.connect().call

    def plan(self, goal, **arguments):
        return self.call("ksp_flight_plan_maneuver", goal=goal, **arguments)

    def perform(self, goal, **arguments):
        """Flies the nodes as they were printed."""
        result = self.plan(goal, **arguments)
        parts = ("ut", "prograde", "normal", "radial")
        nodes = [Node(SYSTEM.named(node["body"]), *(node[part] for part in parts)) for node in result["nodes"]]
        self.game.state = fly(self.game.state, nodes)
        return result


class ManeuverTests(PlanningTestCase):
    def test_an_orbit_is_shaped_goal_by_goal(self):
        self.game.state = orbiting(KERBIN, 90_000, 200_000, 20, 30, 40, 50)
        self.assertAlmostEqual(self.perform("set_apoapsis", altitude=900_000)["orbit"]["apoapsis"], 900_000, delta=1)
        self.assertAlmostEqual(self.perform("set_periapsis", altitude=300_000)["orbit"]["periapsis"], 300_000, delta=1)
        self.assertEqual(self.perform("set_inclination", inclination=100)["orbit"]["inclination"], 100)
        self.perform("set_period", period=5000)
        self.assertAlmostEqual(self.game.state.orbit.period, 5000, delta=0.01)
        orbit = self.perform("circularize", altitude=500_000)["orbit"]
        self.assertEqual((round(orbit["periapsis"]), round(orbit["apoapsis"])), (500_000, 500_000))
        self.assertEqual(self.perform("match_planes", body="minmus")["orbit"]["inclination"], 6)

    def test_to_the_mun_and_home_with_every_default(self):
        self.assertAlmostEqual(self.perform("transfer", body="MUN")["arrival"]["periapsis"], 14_000, delta=20)
        self.game.state = advance(self.game.state, self.game.state.ut + 500)
        self.assertLess(self.perform("correct_course", altitude=20_000)["delta_v"], 2)
        self.assertAlmostEqual(self.perform("capture")["orbit"]["apoapsis"], 20_000, delta=20)
        self.assertAlmostEqual(self.perform("return")["arrival"]["periapsis"], 30_000, delta=20)
        self.assertAlmostEqual(self.plan("correct_course")["arrival"]["periapsis"], 30_000, delta=20)
        self.assertLess(self.perform("correct_course", body="Kerbin", altitude=35_000)["delta_v"], 2)

    def test_a_far_moon_is_met_straight_from_the_crossing(self):
        result = self.perform("transfer", body="Ike")
        self.assertEqual((result["arrival"]["body"], result["warnings"]), ("Ike", []))
        self.assertLess(result["arrival"]["capture_delta_v"], 500)
        self.assertLess(self.plan("correct_course", body="Ike")["delta_v"], 1)

    def test_a_dive_is_planned_one_leg_at_a_time(self):
        result = self.perform("transfer", body="Gilly")
        self.assertEqual(result["arrival"]["body"], "Eve")
        altitude = re.search(r"ends at Eve. Capture there with altitude (\d+)", result["warnings"][0])[1]
        spent = self.perform("capture", body="Eve", altitude=int(altitude))["delta_v"]
        onward = self.plan("transfer", body="Gilly")
        self.assertLess(spent + onward["delta_v"] + onward["arrival"]["capture_delta_v"], 800)

    def test_an_intercept_ends_at_rest_beside_the_target(self):
        for other, most in (
            (self.game.other, 140),
            *((orbiting(KERBIN, 80_000, anomaly=a), 110) for a in (30, 180, 330)),
        ):
            self.game.state, self.game.other = orbiting(KERBIN, 80_000), other
            result = self.perform("intercept", target="Other")
            self.assertLess(result["delta_v"], most)
            self.assertGreater(result["nodes"][0]["orbit"]["periapsis"], 70_000)
            there = other.on_conic(self.game.state.ut)
            self.assertLess((there.position - self.game.state.position).length, 1)
            self.assertLess((there.velocity - self.game.state.velocity).length, 0.01)

    def test_planes_and_then_velocities_are_matched(self):
        self.perform("match_planes", target="Other")
        self.assertLess(self.game.state.orbit.normal.angle_to(self.game.other.orbit.normal), 1e-6)
        self.assertIn("intercept", self.failure("impossible_goal", self.plan, "match_velocity", target="Other").hint)
        meeting = intercept(self.game.state, self.game.other).after.ut
        self.game.state = advance(
            fly(self.game.state, intercept(self.game.state, self.game.other).nodes[:1]), meeting - 900
        )
        self.assertLess(self.perform("match_velocity", target="Other")["distance"], 1)
        self.assertLess((self.game.other.on_conic(self.game.state.ut).velocity - self.game.state.velocity).length, 0.01)

    def test_relays_are_spaced_evenly_with_equal_periods(self):
        for angle in (120, 240):
            self.game.state = self.game.other = orbiting(KERBIN, 800_000)
            self.assertLess(self.perform("space_out", target="Other", angle=angle)["delta_v"], 70)
            ours, theirs = self.game.state, self.game.other.on_conic(self.game.state.ut)
            self.assertAlmostEqual(ours.orbit.period, theirs.orbit.period, delta=0.1)
            lead = math.degrees(theirs.position.angle_about(theirs.orbit.normal, ours.position))
            self.assertAlmostEqual(lead % 360, angle, delta=0.01)

    def test_a_long_burn_has_room_for_its_first_half(self):
        self.game.thrust = 2
        (node,) = self.plan("set_apoapsis", altitude=2e6)["nodes"]
        self.assertGreater(node["burn_time"], 1000)
        self.assertGreater(node["ut"], node["burn_time"] / 2)

    def test_impossible_goals_are_refused_with_the_reason(self):
        for code, words, goal, arguments in (
            ("impossible_goal", "below the highest ground", "transfer", {"body": "Mun", "altitude": -5}),
            ("impossible_goal", "below the highest ground", "return", {"altitude": -20_000}),
            ("impossible_goal", "outside the sphere", "set_apoapsis", {"altitude": 1e300}),
            ("impossible_goal", "cannot be above", "set_periapsis", {"altitude": 1e6}),
            ("impossible_goal", "period of 60 s", "set_period", {"period": 60}),
            ("impossible_goal", "period of", "set_period", {"period": 1e300}),
            ("impossible_goal", "already at Kerbin", "transfer", {"body": "Kerbin"}),
            ("impossible_goal", "does not meet Mun", "capture", {"body": "Mun"}),
            ("unknown_body", "Moon", "transfer", {"body": "Moon"}),
            ("missing_argument", "needs body", "transfer", {}),
            ("missing_argument", "needs a target", "intercept", {}),
            ("invalid_argument", "does not use period", "capture", {"period": 5}),
        ):
            self.assertIn(words, self.failure(code, self.plan, goal, **arguments).message)
        self.game.delta_v = 800
        self.assertRegex(self.failure("not_enough_delta_v", self.plan, "transfer", body="Mun").message, r"lacks 5\d\.")
        self.game.situation = "PRELAUNCH"
        self.failure("not_in_orbit", self.plan, "circularize")


class OverviewTests(PlanningTestCase):
    def test_a_window_needs_no_vessel(self):
        self.bridge.handlers["ksp_flight_state"] = lambda _: refusal("wrong_scene")
        result = self.call("ksp_flight_transfer_plan", destination_body="duna")
        self.assertAlmostEqual(result["total_delta_v"], 1711, delta=17)
        self.assertEqual((round(result["phase_angle"]), round(result["hohmann"]["phase_angle"])), (36, 44))
        ut = transfer(self.game.state, Arrival(DUNA, 380e3)).nodes[0].ut
        behind_prograde = self.game.state.on_conic(ut).position.angle_about(NORTH, KERBIN.orbit.at(ut)[1])
        self.assertAlmostEqual(result["ejection_angle"], math.degrees(behind_prograde), delta=15)
        self.assertAlmostEqual(result["phase_error"], result["current_phase_angle"] - result["phase_angle"], delta=0.01)
        back = self.call("ksp_flight_transfer_plan", origin_body="Mun", destination_body="Kerbin")
        self.assertAlmostEqual(back["total_delta_v"], 269, delta=13)
        far = self.call("ksp_flight_transfer_plan", destination_body="Gilly")
        self.assertEqual([leg["destination_body"] for leg in far["legs"]], ["Eve", "Gilly"])
        self.assertEqual(self.call("ksp_moon_landing_plan")["verdict"], "unknown")

    def test_a_landing_is_judged_by_delta_v_and_thrust(self):
        result = self.call("ksp_moon_landing_plan")
        self.assertEqual((result["verdict"], result["can_return"]), ("go", True))
        self.assertEqual(list(result["budget"]), ["transfer", "capture", "descent"])
        self.assertEqual((result["site"]["longitude"], result["site"]["slope"]), (45, 0))
        self.game.delta_v = 1500
        self.assertIn("lacks 2", self.call("ksp_moon_landing_plan")["reasons"][0])
        self.game.state, self.game.thrust = orbiting(MUN, 14_000), 6
        result = self.call("ksp_moon_landing_plan", latitude=0, longitude=0)
        self.assertEqual((result["verdict"], result["landing_twr"]), ("no_go", 0.74))
        self.assertIn("slopes", result["warnings"][0])
        self.assertNotIn("plane_change", result["budget"])
        # A turn of 60° costs the orbital speed itself.
        north = self.call("ksp_moon_landing_plan", latitude=60, longitude=45)
        self.assertAlmostEqual(north["budget"]["plane_change"], self.game.state.velocity.length, delta=0.1)

    def test_a_landing_planned_on_the_way_counts_only_what_is_left(self):
        self.perform("transfer", body="Mun")
        self.assertEqual(list(self.call("ksp_moon_landing_plan")["budget"]), ["correction", "capture", "descent"])


class DeclarationTests(unittest.TestCase):
    def test_the_tool_offers_every_goal(self):
        self.assertEqual(get_args(GoalName), tuple(GOALS))

    def test_each_tool_leaves_the_command_queue_before_it_computes(self):
        for tool, given, worker in (
            (planning.TRANSFER_PLAN, {"destination_body": "Duna"}, "transfer_report.transfer_plan"),
            (planning.PLAN_MANEUVER, {"goal": "circularize"}, "maneuver.solve"),
            (planning.MOON_LANDING_PLAN, {}, "sites.find_flat_site"),
        ):
            call, bridge = Mock(), Mock(call=lambda command, _: typed(StandIn().answer)(command))
            with patch(f"server.planning.{worker}", side_effect=InterruptedError), self.assertRaises(InterruptedError):
                tool.handler(Context(tool, tool.check(given), call, bridge, missions=Mock(), journal=Mock()))
            call.leave_queue.assert_called_once()
