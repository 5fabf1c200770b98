"""Windows against an independent search, and the ways to and from far moons."""

import math
import unittest
from importlib.util import find_spec
from random import Random

from stock_system import DUNA, IKE, KERBIN, MINMUS, SYSTEM, orbiting

from benchmarks.bench_planning import Flight
from server.astro.aiming import Arrival, arrival_patch
from server.astro.arcs import estimate_arcs
from server.astro.conics import advance
from server.astro.crossings import cross
from server.astro.ends import Ends, Parking
from server.astro.plan import fly
from server.astro.plane_capture import cheapest_approach, plane_beyond
from server.astro.stops import next_stop
from server.astro.transfer import transfer
from server.astro.vector import Vec
from server.astro.windows import best_crossing, next_window

EVE, GILLY, DRES, JOOL, LAYTHE, VALL, TYLO, POL = map(
    SYSTEM.named, ("Eve", "Gilly", "Dres", "Jool", "Laythe", "Vall", "Tylo", "Pol")
)
HOME = Arrival(KERBIN, 630e3)


def low(body):
    return Arrival(body, body.low_orbit)


class WindowTests(unittest.TestCase):
    def test_the_cheaper_of_two_basins_is_found_though_it_comes_late(self):
        self.assertLess(next_window(KERBIN, 700e3, Arrival(EVE, 820e3), 0).total_delta_v, 2730)

    @unittest.skipUnless(find_spec("numpy"), "NumPy is absent")
    def test_no_dense_search_finds_a_cheaper_window(self):
        from benchmarks.bench_windows import compare

        for origin, destination, earliest in ((KERBIN, DUNA, 0), (EVE, KERBIN, 3e7), (DUNA, DRES, 7e7)):
            found = compare(origin, destination, earliest)
            self.assertTrue(0.8 < found.window.total_delta_v / found.dense < 1.005, found)
        self.assertAlmostEqual(compare(KERBIN, DUNA, 0).dense, 1711, delta=2)

    def test_a_far_cheaper_window_is_waited_for_and_then_kept(self):
        window = next_window(KERBIN, 680e3, low(DRES), 0)
        self.assertGreater(window.departure_ut, 1.2e7)  # Past the first synodic period.
        for early in (7200, -3000):
            again = next_window(KERBIN, 680e3, low(DRES), window.departure_ut - early)
            self.assertAlmostEqual(again.departure_ut, window.departure_ut, delta=1e5)

    def test_a_broken_plane_leads_to_the_planet_for_the_burn_that_it_says(self):
        crossing = cross(KERBIN, DRES, (2.1e7, 3.4e7, 0.01, 0.6))
        before, (there, moving) = crossing.turning_point, DRES.orbit.at(crossing.arrival_ut)
        up, normal = before.position.unit, before.position.cross(there).unit
        level = before.velocity.across(up)
        burn = normal.cross(up) * level.length - level
        position, velocity = before.pushed(burn).orbit.at(crossing.arrival_ut)
        self.assertAlmostEqual(burn.length, crossing.midcourse_delta_v, delta=0.01)
        self.assertLess((position - there).length, 1000)
        self.assertLess((velocity - moving - crossing.arriving).length, 0.01)

    def test_an_entry_is_weighed_by_its_speed(self):
        self.assertEqual(HOME.worth(100), 0)
        self.assertGreater(HOME.worth(4500) - HOME.worth(4000), 150)


class FarMoonTests(unittest.TestCase):
    def test_each_far_moon_costs_no_more_than_its_target_after_the_departure(self):
        for moon, target in ((LAYTHE, 1600), (VALL, 1500), (TYLO, 1600), (POL, 1600), (IKE, 600), (GILLY, 800)):
            arcs = estimate_arcs(KERBIN, 680e3, low(moon), 0)
            self.assertLess(sum(arc.total_delta_v for arc in arcs) - arcs[0].departure_delta_v, target - 100, moon)

    def test_the_way_home_from_laythe_is_straight_and_costs_what_was_said(self):
        flight = Flight(orbiting(LAYTHE, 60_000, inclination=8, lan=40, ut=5e7), Random(1))
        (arc,) = estimate_arcs(LAYTHE, LAYTHE.low_orbit, HOME, flight.state.ut, flight.state.orbit.normal)
        flight.go(HOME)
        self.assertLess(arc.total_delta_v, 1250)
        self.assertAlmostEqual(flight.spent, arc.total_delta_v, delta=30)

    def test_a_light_moon_is_left_by_a_dive_where_that_is_cheaper(self):
        flight = Flight(orbiting(MINMUS, 14_000), Random(1))
        down, across = estimate_arcs(MINMUS, MINMUS.radius + 14_000, low(JOOL), 0)
        flight.go(low(JOOL))
        self.assertIs(down.arrival.body, KERBIN)
        self.assertLess(down.departure_delta_v + across.departure_delta_v, 1500)  # The straight way takes over 2,200.
        self.assertAlmostEqual(flight.spent / (down.total_delta_v + across.total_delta_v), 1, delta=0.02)

    def test_a_dive_leaves_in_the_window_that_was_priced(self):
        first, _ = estimate_arcs(KERBIN, 680e3, low(GILLY), 0)
        state = orbiting(KERBIN, 80_000, ut=first.departure_ut - 7000)
        self.assertAlmostEqual(transfer(state, next_stop(state, low(GILLY))).nodes[0].ut, first.departure_ut, delta=5e4)

    def test_a_vessel_keeps_to_its_way_wherever_it_is_taken_up(self):
        for moon, stop in ((GILLY, EVE), (IKE, IKE)):
            state = orbiting(KERBIN, 80_000)
            after = fly(state, transfer(state, next_stop(state, low(moon))).nodes)
            entry_ut = arrival_patch(after, moon.parent).start.ut if stop is EVE else after.ut + 5e6
            for ut in (after.ut + 600, entry_ut - 1e5, entry_ut + 5000):
                self.assertIs(next_stop(advance(after, ut), low(moon)).body, stop)


class PlaneTests(unittest.TestCase):
    def test_a_steep_approach_is_turned_into_the_equator_at_the_top_of_an_ellipse(self):
        heading = Vec(math.cos(0.5), 0, math.sin(0.5))
        self.assertIsNone(plane_beyond(heading, 0.6))
        wanted = plane_beyond(heading, 0)
        turn, normal = cheapest_approach(low(EVE), heading, 4800, wanted)
        self.assertAlmostEqual(wanted.z, 1)
        self.assertAlmostEqual(normal.dot(heading), 0)
        self.assertLess(turn.delta_v, 400)  # In low orbit it takes 1,580.

    def test_a_window_is_chosen_for_the_inclination_that_is_asked_for(self):
        ends = Ends(Parking(KERBIN, 680e3), Arrival(EVE, EVE.low_orbit, inclination=0))
        free, held = (best_crossing(each, 8e7) for each in (Ends(ends.parking, low(EVE)), ends))
        self.assertLess(ends.score(held), ends.score(free) - 20)
