"""Kepler and Lambert against independent libraries and each other, and patched conics against small steps."""

import math
import os
import unittest
from importlib.util import find_spec
from random import Random

from stock_system import KERBIN, MUN, orbiting

from server.astro.conics import advance, coast, first_patch
from server.astro.kepler import Orbit
from server.astro.lambert import lambert
from server.astro.plan import Node
from server.astro.vector import NORTH, Vec

# Compiling its solver takes longer than all of our cases take without that.
os.environ.setdefault("NUMBA_DISABLE_JIT", "1")

needs_lamberthub = unittest.skipUnless(find_spec("lamberthub"), "lamberthub, which brings scipy, is not installed")


def direction(random):
    return Vec(*(random.gauss(0, 1) for _ in range(3))).unit


def lambert_cases(count):
    """With mu = 1. A third are within a degree of 180°, down to a millionth; the short ones are hyperbolic."""
    random = Random(1)
    for index in range(count):
        start = direction(random) * random.uniform(0.5, 2)
        axis = direction(random).across(start.unit).unit
        near_half = math.pi + random.choice((1, -1)) * math.radians(10 ** random.uniform(-6, 0))
        angle = near_half if index % 3 == 0 else random.uniform(0.05, math.tau - 0.05)
        yield start, start.turned(axis, angle) * random.uniform(0.3, 5), 10 ** random.uniform(-0.5, 1.8)


class SolverTests(unittest.TestCase):
    def assert_close(self, ours, theirs, share):
        self.assertLess((ours - Vec(*theirs)).length, share * ours.length)

    @needs_lamberthub
    def test_lambert_agrees_with_goodings_method_in_lamberthub(self):
        from lamberthub import gooding1990
        from numpy import array

        hyperbolic = 0
        for start, end, time in lambert_cases(600):
            theirs = gooding1990(1.0, array([*start]), array([*end]), time, atol=1e-13, rtol=1e-13)
            ours = lambert(1, start, end, time, NORTH)
            hyperbolic += not Orbit(1, start, ours[0], 0).is_closed
            for mine, other in zip(ours, theirs, strict=True):
                self.assert_close(mine, other, 1e-6)
        self.assertGreater(hyperbolic, 100)

    @needs_lamberthub
    def test_kepler_agrees_with_scipys_integrator(self):
        from scipy.integrate import solve_ivp

        def motion(_, y):
            return [*y[3:], *(y[:3] / -(math.hypot(*y[:3]) ** 3))]

        random = Random(2)
        for speed in [1, 2**0.5, 2**0.5 - 1e-9, 2**0.5 + 1e-9, *(random.uniform(0.6, 3) for _ in range(60))]:
            position, time = direction(random), random.uniform(-15, 15)
            velocity = (direction(random).across(position).unit + position * random.uniform(-1, 1)).unit * speed
            end = solve_ivp(motion, (0, time), [*position, *velocity], "DOP853", rtol=1e-12, atol=1e-13).y[:, -1]
            ours = Orbit(1, position, velocity, 0).at(time)
            self.assert_close(ours[0], end[:3], 1e-8)
            self.assert_close(ours[1], end[3:], 1e-8)

    def test_every_lambert_course_arrives_with_or_without_whole_revolutions(self):
        winding = 0
        for start, end, time in lambert_cases(300):
            for turns, branch in ((0, 1), (1, 1), (1, -1), (3, 1), (3, -1)):
                found = lambert(1, start, end, time, NORTH, turns, branch)
                if found or not turns:
                    orbit = Orbit(1, start, found[0], 0)
                    self.assert_close(orbit.at(time)[0], end, 1e-6)
                    self.assertEqual(time // orbit.period, turns)
                    winding += turns > 0
        self.assertGreater(winding, 50)

    def test_at_exactly_180_degrees_lambert_gives_hohmanns_ellipse(self):
        first, _ = lambert(1, Vec(1, 0, 0), Vec(-3, 0, 0), math.pi * 2**1.5, NORTH)
        self.assert_close(first, (0, 1.5**0.5, 0), 1e-10)

    def test_a_fall_straight_down_takes_the_textbook_time(self):
        fall = Orbit(1, Vec(2, 0, 0), Vec(0, 0, 0), 0)
        self.assertAlmostEqual(fall.next_at_radius(1, 0, rising=False), math.pi / 2 + 1, 3)


class ConicTests(unittest.TestCase):
    def test_encounters_are_those_that_small_steps_find(self):
        random, met = Random(3), 0
        for _ in range(40):
            angles = [random.uniform(0, 360) for _ in range(3)]
            state = orbiting(KERBIN, random.uniform(1e5, 5e6), random.uniform(9e6, 2e7), random.uniform(0, 20), *angles)
            patch = first_patch(state, 150_000)
            gaps = ((ut, (state.orbit.at(ut)[0] - MUN.orbit.at(ut)[0]).length) for ut in range(0, 150_000, 100))
            inside = next((ut for ut, gap in gaps if gap < MUN.sphere), None)
            if inside != 0:
                met += inside is not None
                self.assertAlmostEqual(patch.end_ut, inside or 150_000, delta=100)
        self.assertGreater(met, 3)

    def test_an_escape_keeps_its_place_and_speed_across_the_edge(self):
        state = Node(MUN, 0, 280, 0, 0).applied_to(orbiting(MUN, 14_000))
        inside, outside, *_ = coast(state)
        self.assertEqual((inside.ending, outside.body), ("escape", KERBIN))
        before, after = advance(state, inside.end_ut - 0.01).seen_from(KERBIN), advance(state, inside.end_ut + 0.01)
        self.assertLess((before.position - after.position).length, 30)
        self.assertLess((before.velocity - after.velocity).length, 0.01)

    def test_radial_is_outward_and_normal_is_north_of_an_eastward_orbit(self):
        state = orbiting(KERBIN, 100_000)
        change = Node(KERBIN, 0, 1, 2, 3).applied_to(state).velocity - state.velocity
        self.assertLess((change - Vec(3, 1, 2)).length, 1e-9)
