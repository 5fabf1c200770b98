"""The cost model's terms, each against a worked case or the way that it must move. Flights are in bench_costs."""

import math
import unittest
from dataclasses import replace

from stock_system import DUNA, KERBIN, MUN, SYSTEM

from server.astro.aiming import Arrival
from server.astro.route import entry_periapsis
from server.itinerary import legs
from server.itinerary.costs.air import terminal_speed
from server.itinerary.costs.model import price
from server.itinerary.vehicle import Drag, Stage, Vehicle
from server.wire.entry import AerocaptureReply


def vehicle(acceleration, mass=10, delta_v=6000, sea_level_share=0.9, **facts):
    stage = Stage(mass, mass * math.exp(-delta_v / 3000), acceleration * mass, 3000, sea_level_share)
    return Vehicle((stage,), **facts)


def way_home(name):
    body = SYSTEM.named(name)
    flown, _ = legs.journey(body, body.low_orbit, Arrival(KERBIN, entry_periapsis(KERBIN)), 0)
    return flown


class BurnTests(unittest.TestCase):
    def test_a_burn_loses_what_robbins_says(self):
        burner = vehicle(4)
        arc = math.sqrt(KERBIN.mu / 680e3**3) * burner.burn_time(1000)
        cost = price(legs.Maneuver(KERBIN, 680e3, 1000), burner)
        self.assertAlmostEqual(cost.delta_v, 1000 * (1 + arc**2 / 24))
        self.assertAlmostEqual(cost.delta_v, 1021, delta=1)

    def test_an_orbit_change_is_hohmanns(self):
        synchronous = KERBIN.radius + 2_863_330
        self.assertAlmostEqual(price(legs.OrbitChange(KERBIN, 680e3, synchronous, synchronous)).delta_v, 1099, delta=2)

    def test_a_turn_of_sixty_degrees_costs_the_orbital_speed(self):
        turn = legs.OrbitChange(MUN, 214e3, 214e3, 214e3, math.radians(60))
        self.assertAlmostEqual(price(turn).delta_v, math.sqrt(MUN.mu / 214e3))


class SurfaceTests(unittest.TestCase):
    def test_more_thrust_costs_less_to_and_from_any_ground(self):
        for body in (MUN, DUNA):
            for leg in (legs.Ascent(body, body.low_orbit), legs.Descent(body, body.low_orbit)):
                weak, strong = (price(leg, vehicle(twr * body.surface_gravity)).delta_v for twr in (1.5, 4))
                self.assertLess(strong, weak, leg)

    def test_a_polar_launch_forgoes_the_planets_turning(self):
        east, north = (price(legs.Ascent(KERBIN, 680e3, tilt)).delta_v for tilt in (0, math.pi / 2))
        self.assertAlmostEqual(north - east, 205, delta=1)  # It also has more of its weight to bear.

    def test_drag_makes_a_climb_dearer_and_a_fall_cheaper(self):
        slim, broad = (vehicle(15, drag=Drag(area, area)) for area in (4, 12))
        up, down = legs.Ascent(DUNA, 380e3), legs.Descent(DUNA, 380e3)
        self.assertLess(price(up, slim).delta_v, price(up, broad).delta_v)
        self.assertGreater(price(down, slim).delta_v, price(down, broad).delta_v)

    def test_only_air_takes_more_from_the_tanks_than_is_spent(self):
        launcher = vehicle(15, sea_level_share=0.8)
        self.assertEqual(price(legs.Ascent(MUN, 214e3), launcher).pressure_loss, 0)
        self.assertAlmostEqual(price(legs.Ascent(KERBIN, 680e3), launcher).pressure_loss, 192, delta=10)

    def test_terminal_speed_balances_weight_and_drag(self):
        speed = terminal_speed(KERBIN, density=1.2, mass=1, drag_area=500)
        self.assertAlmostEqual(1.2 * speed**2 / 2 * 500, 1000 * KERBIN.surface_gravity)

    def test_parachutes_help_on_duna_and_suffice_on_kerbin(self):
        bare, fitted = (vehicle(12, parachute_area=area) for area in (0, 5000))
        on_duna = legs.Descent(DUNA, 380e3)
        self.assertTrue(200 < price(on_duna, fitted).delta_v < price(on_duna, bare).delta_v)
        blunt = replace(fitted, drag=Drag(20, 20))
        softening = price(legs.Descent(KERBIN, 680e3), blunt).delta_v - price(legs.Entry(KERBIN, 680e3)).delta_v
        self.assertTrue(0 < softening < 50, softening)

    def test_parachutes_are_no_help_to_a_lander_that_is_never_slow_enough_for_them(self):
        bare, fitted = (vehicle(25, drag=Drag(2, 2), parachute_area=area) for area in (0, 5000))
        down = legs.Descent(KERBIN, 680e3)
        self.assertGreater(price(down, fitted).delta_v, 0.5 * price(down, bare).delta_v)

    def test_high_ground_saves_much_of_a_climb_through_thick_air(self):
        eve = SYSTEM.named("Eve")
        low, high = (price(legs.Ascent(eve, eve.low_orbit, altitude=each)).vacuum_delta_v for each in (0, 5000))
        self.assertTrue(6000 < high < low - 500, (low, high))

    def test_a_carrier_too_weak_to_hold_a_lander_up_makes_its_descent_dear(self):
        tylo = SYSTEM.named("Tylo")
        lander = vehicle(16, mass=5, delta_v=3000)
        weak, strong = (Vehicle((Stage(30, 12, thrust, 3000), *lander.stages), lander=lander) for thrust in (130, 500))
        down = legs.Descent(tylo, tylo.low_orbit)
        self.assertGreater(price(down, weak).delta_v, price(down, strong).delta_v + 100)

    def test_a_descent_through_air_is_priced_for_the_lander_and_not_its_carrier(self):
        lander = vehicle(12, mass=3, drag=Drag(1, 4), parachute_area=0)
        stack = replace(vehicle(2, mass=40), lander=lander)
        self.assertEqual(price(legs.Descent(DUNA, 380e3), stack), price(legs.Descent(DUNA, 380e3), lander))


class EntryTests(unittest.TestCase):
    def test_the_air_alone_stops_a_return_from_the_mun_or_duna(self):
        self.assertEqual([price(way_home(name)[-1]).delta_v for name in ("Mun", "Duna")], [0, 0])


class AerocaptureTests(unittest.TestCase):
    ARRIVAL = legs.Aerocapture(DUNA, DUNA.low_orbit, 1500, DUNA.low_orbit)

    def test_an_unknown_craft_burns_into_a_wide_ellipse_and_leaves_the_rest_to_the_air(self):
        on_engines = 1500 - math.sqrt(DUNA.mu / DUNA.low_orbit)
        self.assertTrue(0.5 * on_engines < price(self.ARRIVAL).delta_v < 0.75 * on_engines)

    def test_a_forecast_is_priced_with_a_tenth_of_the_airs_work_in_reserve(self):
        figures = {"capture_delta_v": 0, "passes": 2, "duration": 1, "is_nose_first": False, "heat": 0.5}
        forecast = AerocaptureReply(delta_v=40, air_delta_v=600, part_id="pod", event_cursor=0, **figures)
        self.assertAlmostEqual(price(replace(self.ARRIVAL, forecast=forecast)).delta_v, 100)
