"""The burns into an orbit whose plane and apsides are given."""

import math
import random
import unittest

from server.astro.conics import parked
from server.astro.exact_orbits import ExactOrbit, burns_to
from server.astro.kepler import Orbit
from server.astro.vector import NORTH, X_AXIS
from tests.stock_system import KERBIN, MUN


class ExactOrbitTests(unittest.TestCase):
    def test_three_burns_reach_any_orbit_from_any_circle(self):
        draw = random.Random(1).uniform
        for _ in range(60):
            low, high = sorted(MUN.radius + draw(20_000, 1_500_000) for _ in range(2))
            angles = draw(0, math.pi), draw(0, math.tau), draw(0, math.tau)
            start = parked(MUN, MUN.radius + draw(20_000, 900_000), 0, NORTH.turned(X_AXIS, draw(0, math.pi)))
            plans = burns_to(start, ExactOrbit.of(MUN, low, high, *angles))
            reached = plans[-1].after.orbit
            wanted = Orbit.from_elements(MUN.mu, (low + high) / 2, (high - low) / (high + low), *angles)
            self.assertLessEqual(len(plans), 3)
            self.assertAlmostEqual(reached.apoapsis / high, 1, delta=0.01)
            self.assertAlmostEqual(reached.periapsis / low, 1, delta=0.01)
            self.assertLess(reached.normal.angle_to(wanted.normal), 0.01)
            self.assertLess(reached.to_periapsis.angle_to(wanted.to_periapsis) * wanted.eccentricity, 0.01)

    def test_a_transfer_past_a_moon_waits_until_the_moon_is_out_of_the_way(self):
        for argument in range(0, 360, 15):
            wanted = ExactOrbit.of(KERBIN, 16e6, 20e6, 0, 0, math.radians(argument))
            *_, last = burns_to(parked(KERBIN, KERBIN.low_orbit, 0), wanted)
            first = burns_to(parked(KERBIN, KERBIN.low_orbit, 0), wanted)[0].after
            times = (first.ut + (last.after.ut - first.ut) * share / 200 for share in range(200))
            nearest = min((first.orbit.at(ut)[0] - MUN.orbit.at(ut)[0]).length for ut in times)
            self.assertGreater(nearest, MUN.sphere)
