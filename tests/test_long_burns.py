"""Long burns against an independent integrator, and what splitting them is priced at."""

import math
import unittest
from importlib.util import find_spec

from stock_system import DUNA, KERBIN, MUN, SYSTEM, orbiting

from server.astro.aiming import Arrival
from server.astro.arcs import estimate_arcs
from server.astro.long_burns import burn_along_path, split_capture
from server.astro.refusal import RefusalError
from server.astro.stations import angle_to_go, next_pass
from server.itinerary import legs, steps
from server.itinerary.costs.model import price
from server.itinerary.costs.usual import usual_vehicle
from server.itinerary.lookahead import take_off_ut
from server.itinerary.targets import stationed

(TO_DUNA,) = estimate_arcs(KERBIN, 680e3, Arrival(DUNA, 380e3), 0)


class LongBurnTests(unittest.TestCase):
    @unittest.skipUnless(find_spec("scipy"), "SciPy is absent")
    def test_a_burn_along_the_path_ends_where_scipy_says(self):
        from scipy.integrate import solve_ivp

        def rates(_, y):
            radius, speed = math.hypot(*y[:3]), math.hypot(*y[3:])
            return [*y[3:], *(0.5 * y[3 + i] / speed - KERBIN.mu * y[i] / radius**3 for i in range(3))]

        start = orbiting(KERBIN, 80_000, 8e6, inclination=20, anomaly=-4)
        burn = burn_along_path(start, 2e6, lambda _: 0.5, KERBIN.sphere)
        flown = solve_ivp(rates, (0, burn.delta_v / 0.5), [*start.position, *start.velocity], "DOP853", rtol=1e-11).y[
            :, -1
        ]
        self.assertLess(math.dist(flown[:3], burn.end.position), 1000)
        self.assertLess(math.dist(flown[3:], burn.end.velocity), 0.2)
        self.assertAlmostEqual(-KERBIN.mu * burn.end.orbit.inverse_axis / 2, 2e6, delta=10)

    def test_a_weak_engine_is_priced_with_the_loss_of_its_split_burns(self):
        for acceleration, most in ((1, 1.06), (0.25, 1.13)):
            cost = price(legs.Departure(TO_DUNA), usual_vehicle(acceleration)).delta_v
            self.assertTrue(1 < cost / TO_DUNA.departure_delta_v < most, cost)

    def test_a_strong_engine_is_not_split(self):
        self.assertIsNone(TO_DUNA.split_departure(lambda _: 6))

    def test_the_kicks_stay_under_the_mun(self):
        speed = TO_DUNA.split_departure(lambda _: 1).top_speed
        apoapsis = 2 / (2 / 680e3 - speed**2 / KERBIN.mu) - 680e3
        self.assertTrue(5e6 < apoapsis < MUN.orbit.periapsis - MUN.sphere)

    def test_a_take_off_leaves_time_for_the_kicks(self):
        later = [steps.Transfer(body="Duna")]
        gained = take_off_ut(KERBIN, 0, later, SYSTEM) - take_off_ut(KERBIN, 0, later, SYSTEM, lambda _: 1)
        self.assertGreater(gained, TO_DUNA.split_departure(lambda _: 1).duration)

    def test_what_a_small_sphere_has_no_room_for_is_braked_outside_it(self):
        gilly = SYSTEM.named("Gilly")
        burn = split_capture(gilly, gilly.low_orbit, (500, 18), lambda _: 0.25).burn
        # In a straight line, v² = 2 a s.
        self.assertAlmostEqual(500 - burn.unmade, math.sqrt(2 * 0.25 * 0.7 * gilly.sphere), delta=25)


class StationTests(unittest.TestCase):
    def test_a_longitude_alone_means_the_stationary_circle(self):
        step = stationed(steps.Orbit(longitude=10), KERBIN)
        self.assertEqual((round(step.altitude, -1), step.inclination), (2_863_330, 0))
        self.assertEqual(stationed(steps.Orbit(longitude=10, altitude=2_868_750), KERBIN).altitude, step.altitude)

    def test_a_body_with_no_stationary_orbit_is_refused(self):
        with self.assertRaisesRegex(RefusalError, "turns too slowly"):
            stationed(steps.Orbit(longitude=10), MUN)

    def test_any_other_circle_passes_over_within_a_lap_of_the_ground(self):
        for altitude, inclination in ((100e3, 0), (100e3, 80), (100e3, 170), (6e6, 0)):
            state = orbiting(KERBIN, altitude, inclination=inclination)
            ut = next_pass(state, 2, 100)
            self.assertAlmostEqual(angle_to_go(state.on_conic(ut), 2), 0, delta=1e-3)
            self.assertTrue(100 <= ut < (2600 if altitude < 1e6 else 36_000))
