"""Flybys against independent libraries, and what assists save."""

import math
import unittest
from importlib.util import find_spec
from random import Random

from stock_system import KERBIN, MUN, SYSTEM

from server.astro.aiming import Arrival
from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.ends import Ends, Parking
from server.astro.flybys import lowest_pass, swing, swing_delta_v
from server.astro.moon_assists import cheapest_moon_assist
from server.astro.targeting import edge
from server.astro.tours import next_tour
from server.astro.vector import Vec
from server.astro.voyages import next_voyage

EVE, JOOL, TYLO, POL = map(SYSTEM.named, ("Eve", "Jool", "Tylo", "Pol"))


def passes(count):
    """The velocities in and wanted out."""
    random = Random(1)
    for _ in range(count):
        yield [Vec(*(random.gauss(0, 1) for _ in range(3))).unit * random.uniform(900, 4000) for _ in range(2)]


class SwingTests(unittest.TestCase):
    @unittest.skipUnless(find_spec("scipy"), "SciPy is absent")
    def test_a_pass_leaves_as_an_integration_of_its_fall_does(self):
        from scipy.integrate import solve_ivp

        for body, (arriving, wanted) in zip((EVE, KERBIN, TYLO, MUN) * 2, passes(8), strict=True):

            def rates(_, y, mu=body.mu):
                return [*y[3:], *(-mu * each / math.hypot(*y[:3]) ** 3 for each in y[:3])]

            flyby, leaving = swing(body, arriving, wanted)
            entry = State(body, 0, edge(flyby, arriving), arriving)
            end = solve_ivp(rates, (0, entry.escape_ut), [*entry.position, *arriving], "DOP853", rtol=1e-11).y[:, -1]
            self.assertAlmostEqual(math.hypot(*end[:3]) / body.sphere, 1, places=6)
            self.assertLess(math.dist(end[3:], leaving), 0.01)
            self.assertAlmostEqual((wanted - leaving).length, swing_delta_v(body, arriving, wanted), delta=0.01)
            self.assertGreaterEqual(flyby.periapsis, lowest_pass(body))

    @unittest.skipUnless(find_spec("pykep"), "pykep is absent: it takes 900 MB, so it is installed by hand")
    def test_the_burn_after_a_pass_is_the_one_that_pykep_gives(self):
        import pykep

        # pykep takes a sphere of influence to have no edge.
        body = Body("Eve", EVE.mu, EVE.radius, sphere=1e15, air_depth=EVE.air_depth)
        for arriving, wanted in passes(200):
            theirs = pykep.fb_dv([*arriving], [*wanted], body.mu, lowest_pass(body))
            self.assertAlmostEqual(swing_delta_v(body, arriving, wanted), theirs, delta=0.01)


class AssistTests(unittest.TestCase):
    def test_tylo_takes_hundreds_off_an_arrival_at_jool_or_pol(self):
        parking = Parking(KERBIN, 680e3)
        for body in (JOOL, POL):
            ends = Ends(parking, Arrival(body, body.low_orbit))
            plain = next_voyage(parking, ends.arrival, 0)
            assist = cheapest_moon_assist(
                plain.crossing, ends.arrival, lambda each, ends=ends: ends.leave(each.leaving)
            )
            self.assertLess(assist.score, plain.score - 400)

    def test_there_is_no_tour_unless_assists_are_asked_for_and_save_something(self):
        for assists in (False, True):
            self.assertIsNone(next_tour(Parking(KERBIN, 680e3), Arrival(EVE, EVE.low_orbit, assists=assists), 0))
