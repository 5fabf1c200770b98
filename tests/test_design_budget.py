"""The designer's Δv budget against known figures, and the tool's manners. Neither needs a simulator."""

import json
import math
import unittest

from stock_system import DUNA, KERBIN, SYSTEM

from devtools.mcp_client import ROOT
from server.astro.aiming import Arrival
from server.astro.refusal import RefusalError
from server.astro.windows import next_window
from server.design.itineraries.architectures import with_satellites
from server.design.itineraries.budget import Budget
from server.design.itineraries.demands import Parting
from server.design.itineraries.surroundings import Surroundings
from server.design.itineraries.wishes import mission_for
from server.design.parts import Engine
from server.design.request import USUAL_MARGIN, Request
from server.design.stages.timeline import Load, Timeline
from server.design.station import station_core
from server.itinerary.reading import Reading
from server.itinerary.steps import Land, Launch, Orbit, Release, Return, Stage, Switch, Transfer
from server.journal.journal import Journal
from server.mcp.call import Call
from server.mission.executive import Executive
from server.tools.declaration import Context
from server.tools.design import DESIGN


def budget(destination, margin=USUAL_MARGIN, **request):
    mission = mission_for(Request(destination, **request), Reading(SYSTEM, 0, is_for_design=True))
    return Budget.of(mission, mission.itinerary(), margin)


def legs(destination, **request):
    return {line.name: line.delta_v for line in budget(destination, **request).lines}


class BudgetTests(unittest.TestCase):
    def test_the_legs_to_the_mun_and_back_match_the_two_body_figures(self):
        found = legs("mun", lands=True, returns=True)
        # A burn that takes time costs a little more than its impulse.
        self.assertTrue(856 <= found["Leaving Kerbin at 80 km for Mun"] < 856 * 1.015)
        self.assertAlmostEqual(found["Entering orbit of Mun at 14 km"], 278, delta=2)
        self.assertTrue(600 < found["Landing on Mun"] < 640)
        self.assertTrue(600 < found["Mun surface to 14 km orbit"] < 640)
        self.assertTrue(5600 < sum(found.values()) < 6000)

    def test_the_air_does_the_capture_at_home(self):
        self.assertEqual(list(legs("Mun", returns=True))[-1], "Corrections on the way to Kerbin")

    def test_duna_is_left_and_reached_with_no_less_than_the_next_window_takes(self):
        found = legs("Duna", lands=True, returns=True)
        window = next_window(KERBIN, KERBIN.low_orbit, Arrival(DUNA, DUNA.low_orbit), 0).total_delta_v
        there = found["Leaving Kerbin at 80 km for Duna"] + found["Entering orbit of Duna at 60 km"]
        self.assertTrue(window <= there < 1.02 * window)
        self.assertGreaterEqual(found["Leaving Duna at 60 km for Kerbin"], 638)
        self.assertAlmostEqual(found["Duna surface to 60 km orbit"], 1300, delta=75)

    def test_a_synchronous_orbit_costs_a_hohmann_transfer(self):
        found = legs(None, altitude=2_863_330)
        self.assertAlmostEqual(found["Changing orbit of Kerbin to 2,863 km"], 668 + 431, delta=3)

    def test_margin_is_an_addition_that_changes_no_leg(self):
        none, half = (budget("Mun", margin, lands=True) for margin in (0, 0.5))
        self.assertEqual(none.needed, half.needed)
        self.assertAlmostEqual(half.total - none.total, half.needed / 2)

    def test_only_a_landing_and_a_rendezvous_keep_a_reserve(self):
        lines = budget("Mun", lands=True, returns=True, docks=True).lines
        self.assertEqual([line.name for line in lines if line.reserve], ["Rendezvous", "Landing on Mun"])

    def test_an_unknown_body_is_answered_with_all_that_there_are(self):
        with self.assertRaises(RefusalError) as caught:
            legs("Dune")
        self.assertTrue(all(body.name in caught.exception.hint for body in SYSTEM.bodies))

    def test_an_impossible_leg_is_named(self):
        for words, destination, request in (
            ("landing on Sun", "Sun", {"lands": True}),
            ("orbit of Mun", "Mun", {"altitude": 3e6}),
            ("orbit of Kerbin", None, {"altitude": 50e3}),
        ):
            with self.assertRaisesRegex(RefusalError, words):
                legs(destination, **request)


class TimelineTests(unittest.TestCase):
    EXHAUST_SPEED = 345 * 9.80665

    def reaches(self, thrust, load=0.0):
        self.timeline = Timeline(budget("Mun", lands=True, returns=True), lambda line: Load(load))
        return self.timeline.reaches(((Engine(thrust, 345, 85, 4, True, frozenset()), 1),), 0)

    def test_a_burn_takes_what_the_rocket_equation_gives(self):
        for load in (0, 3):
            for reach in self.reaches(60, load)[:4]:
                ratio = math.exp(self.timeline.covered[reach.node] / self.EXHAUST_SPEED)
                self.assertAlmostEqual(2 * reach.ratio + reach.offset + load, (2 + load) * ratio)

    def test_a_stage_that_lands_must_have_the_thrust_for_it(self):
        landing = next(reach for reach in self.reaches(12) if reach.touchdown)
        self.assertAlmostEqual(12 / (landing.heaviest * landing.ratio), 2.7 * 1.629, places=2)

    def test_no_stack_parts_in_thick_air(self):
        self.reaches(60)
        in_thick_air = (node for node, span in enumerate(self.timeline.spans) if span.segment.first_pressure > 0.5)
        self.assertEqual({self.timeline.parting(node) for node in in_thick_air}, {Parting.BOOSTERS})


class StepsTests(unittest.TestCase):
    def mission(self, *steps):
        return mission_for(Request(steps=steps), Reading(SYSTEM, 0, is_for_design=True))

    def test_steps_that_begin_in_orbit_get_a_launch(self):
        kinds = [step.kind for step in self.mission(Transfer(body="Mun"), Land()).steps]
        self.assertEqual(kinds, ["launch", "orbit", "transfer", "land"])

    def test_steps_that_choose_the_craft_or_work_its_parts_are_refused(self):
        for steps in ([Launch(craft="Mine")], [Launch(), Orbit(), Launch()], [Launch(), Stage()]):
            with self.assertRaisesRegex(RefusalError, f"Step {len(steps)}"):
                self.mission(*steps)

    def test_a_wait_on_the_ground_is_powered_through_the_night(self):
        mission = self.mission(Transfer(body="Ike"), Land(), Orbit(), Return())
        dark = Surroundings.of(mission, mission.itinerary(), 0).dark
        self.assertTrue(SYSTEM.named("Ike").rotation_period / 2 < dark < SYSTEM.named("Ike").rotation_period)

    def test_a_satellite_flies_the_steps_after_a_switch_to_it(self):
        plain = self.mission(Orbit(), Release(label="Probe"), Switch(vessel="Probe"), Transfer(body="Mun"))
        mission = with_satellites(plain, "core")
        self.assertEqual([errand.vessel for errand in mission.errands], [1, 1, 1, 0, 0])
        self.assertEqual(mission.steps[2], Release(part_id="satellite_release_1", keep="core", label="Probe"))


class ToolTests(unittest.TestCase):
    def test_designing_leaves_the_command_worker_free(self):
        call, held = Call(), []

        class EmptyGame:
            def call(self, command, deadline):
                held.append(call.holds_queue)
                raise ConnectionError

        with self.assertRaises(ConnectionError):
            DESIGN.handler(Context(DESIGN, DESIGN.check({}), call, EmptyGame(), Executive(), Journal()))
        self.assertEqual(held, [False])

    def test_the_shipped_station_core_is_the_one_that_the_tool_builds(self):
        self.assertEqual(json.loads((ROOT / "examples" / "space_station_core.json").read_bytes()), station_core())
