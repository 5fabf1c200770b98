"""The figures to meet, and seeded missions flown with errors through patched conics."""

import math
import unittest
from random import Random

from stock_system import DAY, DUNA, IKE, KERBIN, MINMUS, MUN, SYSTEM, orbiting

from benchmarks.bench_planning import Flight, scattered
from server.astro.aiming import Arrival, arrival_patch
from server.astro.budget import ascent_delta_v, estimate_legs, landing_delta_v
from server.astro.conics import State, advance
from server.astro.cruise import correct_course, is_on_course
from server.astro.plan import fly
from server.astro.shaping import capture
from server.astro.transfer import transfer
from server.astro.vector import Vec
from server.astro.windows import next_window, phase_angle

HOME = Arrival(KERBIN, KERBIN.radius + 30_000)
LOW_MUN = Arrival(MUN, MUN.radius + 14_000)


class FigureTests(unittest.TestCase):
    def assert_within(self, value, figure, share):
        self.assertAlmostEqual(value, figure, delta=share * figure)

    def test_the_first_duna_window_and_the_one_home(self):
        window = next_window(KERBIN, 700e3, Arrival(DUNA, 420e3), 0)
        self.assertAlmostEqual(window.departure_ut, 5_108_600, delta=5 * DAY)
        self.assertAlmostEqual(window.time_of_flight, 258 * DAY, delta=5 * DAY)
        self.assert_within(window.departure_delta_v, 1047, 0.01)
        self.assert_within(window.capture_delta_v, 645, 0.01)
        self.assertEqual(round(math.degrees(phase_angle(KERBIN.orbit, DUNA.orbit, window.departure_ut))), 36)
        self.assert_within(next_window(KERBIN, 680e3, Arrival(DUNA, 380e3), 0).total_delta_v, 1711, 0.01)
        back = next_window(DUNA, 420e3, Arrival(KERBIN, 700e3), 11e6)
        self.assertAlmostEqual(back.departure_ut, (2 * 426 + 239) * DAY, delta=5 * DAY)
        self.assert_within(back.departure_delta_v, 638, 0.01)

    def test_a_vessel_that_waited_for_a_window_leaves_in_it(self):
        earliest = 0
        for _ in range(4):
            ut = next_window(KERBIN, 680e3, Arrival(DUNA, 380e3), earliest).departure_ut
            plan = transfer(orbiting(KERBIN, 80_000, ut=ut + 3000), Arrival(DUNA, 380e3))
            self.assertAlmostEqual(plan.nodes[0].ut, ut, delta=3 * DAY)
            earliest = ut + 300 * DAY

    def test_a_mun_transfer_aims_at_its_periapsis_and_not_the_centre(self):
        for ut in (0, 4e4, 7e6):
            plan = transfer(state := orbiting(KERBIN, 80_000, ut=ut), LOW_MUN)
            orbit = arrival_patch(fly(state, plan.nodes), MUN).orbit
            self.assertAlmostEqual(orbit.periapsis, LOW_MUN.periapsis, delta=10)
            self.assertLess(orbit.inclination, 0.01)
            self.assert_within(plan.delta_v, 856, 0.02)
            self.assertLess(capture(plan.after).delta_v, 278 * 1.03)

    def test_a_return_ends_in_the_air_and_not_underground(self):
        for ut in (0, 4e4, 7e6):
            plan = transfer(state := orbiting(MUN, 14_000, ut=ut), HOME)
            self.assertAlmostEqual(arrival_patch(fly(state, plan.nodes), KERBIN).orbit.periapsis, 630e3, delta=10)
            self.assert_within(plan.delta_v, 269, 0.05)

    def test_the_budget_of_a_mun_mission(self):
        (out,), (back,) = estimate_legs(KERBIN, 680e3, LOW_MUN, 0), estimate_legs(MUN, 214e3, HOME, 0)
        self.assert_within(ascent_delta_v(KERBIN, 680e3), 3200, 0.02)
        self.assert_within(out.departure_delta_v, 856, 0.01)
        self.assert_within(out.capture_delta_v, 278, 0.01)
        self.assertTrue(613 < landing_delta_v(MUN, 214e3) <= 660)
        self.assertTrue(581 < ascent_delta_v(MUN, 214e3) <= 640)
        self.assert_within(back.total_delta_v, 269, 0.05)


class MissionTests(unittest.TestCase):
    def there_and_back(self, name, seeds, most_over_budget, **scatter):
        body = SYSTEM.named(name)
        arrival = Arrival(body, body.low_orbit)
        for seed in range(seeds):
            with self.subTest(body=name, seed=seed):
                flight = Flight(scattered(random := Random(seed), KERBIN, **scatter), random)
                budget = 0
                for stop in (arrival, HOME):
                    origin = flight.state.body
                    legs = estimate_legs(origin, origin.low_orbit, stop, flight.state.ut)
                    budget += sum(leg.total_delta_v for leg in legs)
                    self.assertAlmostEqual(flight.go(stop).periapsis, stop.periapsis, delta=1500)
                self.assertLess(flight.spent, budget * (1 + most_over_budget), flight.burns)

    def test_to_kerbins_moons_and_back(self):
        for name in ("Mun", "Minmus"):
            self.there_and_back(name, 8, 0.1)

    def test_to_other_planets_and_their_moons_and_back(self):
        for name in ("Duna", "Ike", "Gilly", "Tylo"):
            self.there_and_back(name, 1, 0.1)

    def test_from_any_inclination_and_a_stretched_orbit(self):
        for name in ("Mun", "Minmus", "Duna"):
            self.there_and_back(name, 2, 0.6, most_inclination=180, most_stretch=3)

    def test_from_one_moon_to_its_sibling(self):
        for seed, (origin, body) in enumerate([(MUN, MINMUS), (MINMUS, MUN)]):
            flight = Flight(scattered(random := Random(seed), origin), random)
            self.assertAlmostEqual(flight.go(Arrival(body, body.low_orbit)).periapsis, body.low_orbit, delta=500)
            self.assertLess(flight.spent, 550)

    def test_an_inclination_that_is_asked_for_is_reached(self):
        for body, degrees in ((MUN, 90), (MINMUS, 45), (MUN, 180), (DUNA, 90)):
            flight = Flight(orbiting(KERBIN, 80_000), Random(1))
            orbit = flight.go(Arrival(body, body.low_orbit, math.radians(degrees)))
            self.assertAlmostEqual(math.degrees(orbit.inclination), degrees, delta=2)


class CorrectionTests(unittest.TestCase):
    def test_the_mun_is_avoided_on_the_way_to_minmus_wherever_it_stands(self):
        for ut in range(0, 160_000, 16_000):
            plan = transfer(orbiting(KERBIN, 80_000, ut=ut), Arrival(MINMUS, 74e3))
            self.assertEqual([patch.body for patch in plan.patches[:2]], [KERBIN, MINMUS])
            self.assertLess(plan.delta_v, 1000)

    def test_ike_is_dodged_from_inside_dunas_sphere(self):
        blocked = 0
        for ut in range(0, 65_000, 4000):
            state = State(DUNA, ut, Vec(-4.7e7, -6.1e5, 0), Vec(900, 0, 0))
            blocked += arrival_patch(state, DUNA) is None
            plan = correct_course(state, Arrival(DUNA, 380e3))
            times = range(ut, int(plan.after.orbit.next_periapsis(ut)), 200)
            closest = min((plan.after.orbit.at(t)[0] - IKE.orbit.at(t)[0]).length for t in times)
            self.assertGreater(closest, IKE.sphere)
            self.assertLess(plan.delta_v, 80)
        self.assertGreater(blocked, 0)

    def test_a_lost_encounter_is_found_again(self):
        for body, shortfall in ((MUN, 40), (MUN, -60), (MINMUS, 20), (DUNA, 50)):
            arrival = Arrival(body, body.low_orbit)
            state = orbiting(KERBIN, 80_000)
            after = fly(state, transfer(state, arrival).nodes[:1])
            lost = advance(after.pushed(after.velocity.unit * -shortfall), after.ut + 600)
            self.assertIsNone(arrival_patch(lost, body))
            plan = correct_course(lost, arrival)
            orbit = arrival_patch(fly(lost, plan.nodes), body).orbit
            self.assertAlmostEqual(orbit.periapsis, arrival.periapsis, delta=50)
            self.assertLess(plan.delta_v, 5 * abs(shortfall))

    def test_a_fall_onto_the_mun_becomes_a_prograde_pass(self):
        plan = correct_course(State(MUN, 0, Vec(-2.3e6, 5e4, 0), Vec(380, 0, 0)), LOW_MUN)
        self.assertAlmostEqual(plan.after.orbit.periapsis, LOW_MUN.periapsis, delta=1)
        self.assertLess(plan.after.orbit.inclination, 0.01)

    def test_a_periapsis_just_under_the_peaks_is_not_on_course(self):
        arrival, state = Arrival(MUN, MUN.safe_radius + 50), orbiting(MUN, MUN.highest_terrain - 50, 1e6, anomaly=200)
        self.assertFalse(is_on_course(state, arrival))
        self.assertTrue(is_on_course(correct_course(state, arrival).after, arrival))
