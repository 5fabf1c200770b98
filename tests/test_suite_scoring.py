"""How a task is scored, on histories that are written for the purpose."""

import math
import unittest
from dataclasses import replace

from server.grader.history import Balance, Body, Event, Moment, Orbit, Vessel
from server.grader.tasks.conditions import Conditions, Place, Span
from server.grader.tasks.objectives import Career, Home, Science, Slot, Vessels
from server.grader.tasks.scoring import Goal, Rubric, score

KERBIN = Body("Kerbin", 600_000, 70_000, has_air=True, is_home=True)
MUN = Body("Mun", 200_000, 7000, has_air=False, is_home=False)
JEB = {"Jeb": "pod"}


def vessel(vessel_id="a", angle=0, body=KERBIN, **changes):
    """In a circular orbit, so many degrees round it."""
    x, y = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    state = ("orbiting", False, False, (7e5 * x, 7e5 * y, 0), (-2e3 * y, 2e3 * x, 0), 0, angle, None)
    orbiting = Vessel(vessel_id, vessel_id.upper(), body, *state, Orbit(1e5, 1e5, 0, 2000), 0, 5, {})
    return replace(orbiting, **{"kind": "probe", "root": "core", **changes})


def landed(body=KERBIN, **changes):
    return vessel(body=body, **{"situation": "landed", "is_standing": True, "crew": JEB, **changes})


def at(ut, *things, **fields):
    events = [each for each in things if isinstance(each, Event)]
    vessels = {each.id: each for each in things if isinstance(each, Vessel)}
    return Moment(ut, None, fields.pop("delta_v", 0), events, vessels, **fields)


def goal(objective, name="goal", weight=1, **rules):
    return Goal(name, "", weight, objective, **rules)


def scored(goals, *moments, limits=(), deadline=None):
    return score(Rubric(goals, {"crew_lost": 0, **dict(limits)}, deadline), [None, *moments])


PLACED = Event("placed")
AT_THE_MUN = Vessels(Conditions(body="Mun"))
ROUND_TRIP = [goal(AT_THE_MUN, "there"), goal(Home(crew_of="there"), "home", weight=3)]
DEATH = Event("destroyed", "a", parts=["core"], crew=["Jeb"])


class GoalTests(unittest.TestCase):
    def test_each_goal_earns_its_weight_and_only_all_of_them_pass(self):
        there = [at(0, PLACED, landed()), at(1, landed(MUN))]
        self.assertEqual(scored(ROUND_TRIP, *there[:1]).score, 0)
        self.assertEqual((scored(ROUND_TRIP, *there).score, scored(ROUND_TRIP, *there).passed), (0.25, False))
        self.assertTrue(scored(ROUND_TRIP, *there, at(2, landed())).passed)

    def test_a_goal_for_the_end_must_last_and_nothing_counts_past_the_deadline(self):
        visit = [at(100, PLACED, vessel()), at(110, vessel(body=MUN)), at(120, vessel())]
        self.assertEqual(scored([goal(AT_THE_MUN)], *visit).score, 1)
        self.assertEqual(scored([goal(AT_THE_MUN, must_last=True)], *visit).score, 0)
        self.assertEqual(scored([goal(AT_THE_MUN, must_last=True)], *visit, deadline=15).score, 1)
        self.assertEqual(scored([goal(AT_THE_MUN)], *visit, deadline=5).score, 0)

    def test_a_goal_does_not_count_before_the_one_that_it_follows(self):
        goals = [goal(AT_THE_MUN, "there"), goal(Vessels(Conditions(body="Kerbin")), after="there")]
        out = [at(0, PLACED, vessel()), at(1, vessel(body=MUN))]
        self.assertEqual(scored(goals, *out).score, 0.5)
        self.assertEqual(scored(goals, *out, at(2, vessel())).score, 1)

    def test_debris_is_no_craft(self):
        self.assertEqual(scored([goal(AT_THE_MUN)], at(0, PLACED), at(1, vessel(body=MUN, kind="debris"))).score, 0)

    def test_a_recruit_who_takes_a_dead_kerbals_name_has_not_come_home(self):
        found = scored(ROUND_TRIP, at(0, PLACED), at(1, landed(MUN)), at(2, DEATH), at(3, landed()))
        self.assertEqual(found.credits["home"], 0)

    def test_nor_is_that_recruit_the_castaway_or_the_veteran(self):
        goals = [
            goal(Vessels(Conditions(body="Mun")), "there"),
            goal(Vessels(Conditions(body="Kerbin"), aboard=["Jeb"]), "castaway"),
            goal(Vessels(Conditions(body="Kerbin"), crew_of="there"), "veteran"),
        ]
        for fate, credit in (((), 1), ((DEATH,), 0)):
            found = scored(goals, at(0, PLACED, landed(MUN)), at(1, *fate), at(2, landed()))
            self.assertEqual((found.credits["castaway"], found.credits["veteran"]), (credit, credit))

    def test_parts_resources_and_subjects_may_be_in_any_letter_case(self):
        goals = [
            goal(Vessels(Conditions(parts={"gooexperiment": Span(2, 2)})), "part"),
            goal(Vessels(Conditions(resources={"LIQUIDFUEL": Span(most=5)})), "resource"),
            goal(Science("*@munsrflanded*"), "subject"),
        ]
        probe = vessel(inventory={"GooExperiment": 2}, resources={"LiquidFuel": 90})
        found = scored(goals, at(0, PLACED, probe, Event("credited", subject="goo@MunSrfLandedPoles")))
        self.assertEqual(found.credits, {"part": 1, "resource": 0, "subject": 1})

    def test_only_relays_that_keep_their_distance_count(self):
        ring = [goal(Vessels(Conditions(), count=3, spacing=110))]
        for angles, credit in (((0, 120, 240), 1), ((60, 0, 120), 2 / 3), ((0, 1, 2), 1 / 3), ((50, 0, 125, 240), 1)):
            relays = [vessel(str(angle), angle) for angle in angles]
            self.assertAlmostEqual(scored(ring, at(0, PLACED, *relays)).score, credit)

    def test_a_slot_ahead_is_not_one_behind(self):
        slot = [goal(Vessels(Conditions(), ["A"], slot=Slot("B", Span(268, 272))))]
        for angle, credit in ((280, 1), (100, 0)):
            self.assertEqual(scored(slot, at(0, PLACED, vessel("a", angle), vessel("b", 10))).score, credit)

    def test_an_aircraft_passes_a_place_between_two_moments(self):
        path = [at(0, PLACED, vessel(situation="flying")), at(40, vessel(angle=1, situation="flying"))]
        for latitude, credit in ((0.05, 1), (0.2, 0)):
            self.assertEqual(scored([goal(Vessels(Conditions(near=Place(latitude, 0.5, 1000))))], *path).score, credit)

    def test_science_counts_by_subject_and_is_not_lost_by_spending_it(self):
        subjects = [Event("credited", subject=each) for each in ("goo@MunSrfLandedPoles", "goo@MunInSpaceLow")]
        career = [
            at(0, PLACED, career=Balance(0, 5)),
            at(1, *subjects, career=Balance(0, 35)),
            at(2, career=Balance(0, 0)),
        ]
        self.assertEqual(scored([goal(Science("goo@MunSrf*", 2))], *career).score, 0.5)
        self.assertEqual(scored([goal(Career("science", 40), must_last=True)], *career).score, 0.75)


class IdentityTests(unittest.TestCase):
    GOALS = (goal(Vessels(Conditions(body="Mun"), ["A"])),)
    START = at(0, PLACED, vessel("a"), vessel("b"))

    def test_a_vessel_is_not_known_by_the_name_that_it_is_given_later(self):
        self.assertEqual(scored(self.GOALS, self.START, at(1, vessel("b", body=MUN, name="A"))).score, 0)
        self.assertEqual(scored(self.GOALS, self.START, at(1, vessel("a", body=MUN, name="B"))).score, 1)

    def test_it_is_followed_through_a_docking_with_a_twin_and_out_again(self):
        docked = at(1, Event("docked", "a", "b", parts=["core~2", "tank~2"]), vessel("b"))
        parted = Event("parted", "b", "c", parts=["core~2", "tank~2"])
        for traveller, credit in (("c", 1), ("b", 0)):
            away = at(2, parted, vessel(traveller, body=MUN))
            self.assertEqual(scored(self.GOALS, self.START, docked, away).score, credit)


class UndoingTests(unittest.TestCase):
    def test_a_load_takes_back_a_goal_and_its_cost_but_not_a_death(self):
        start = [at(0, PLACED, landed()), at(0, Event("saved", save="x"), landed())]
        undone = [at(1, landed(MUN), delta_v=900, steps=3000), at(2, DEATH), at(0, Event("loaded", save="x"), landed())]
        found = scored(ROUND_TRIP, *start, *undone)
        self.assertEqual((found.score, found.usage.delta_v, found.usage.game_minutes), (0, 0, 1))
        again = scored(ROUND_TRIP, *start, *undone, at(1, landed(MUN)), at(2, landed()))
        self.assertEqual((again.score, again.passed, again.limits_broken), (0.5, False, ["crew_lost"]))

    def test_a_save_from_elsewhere_counts_for_nothing(self):
        self.assertEqual(scored(ROUND_TRIP, at(0, PLACED), at(5, Event("loaded", save="?"), landed(MUN))).score, 0)

    def test_a_launch_that_is_reverted_is_paid_for_once_or_not_at_all(self):
        flight = [at(0, PLACED), at(0, Event("launched", "a", cost=700))]
        for revert, spent in (("reverted_to_launch", 700), ("reverted_to_editor", 0)):
            self.assertEqual(scored(ROUND_TRIP, *flight, at(0, Event(revert))).usage.funds_spent, spent)


class LimitTests(unittest.TestCase):
    def test_a_broken_limit_leaves_half_or_less(self):
        for cost, left in ((1000, 1), (1001, 0.4995), (4000, 0.125)):
            flight = [at(0, PLACED), at(1, Event("launched", cost=cost), vessel(body=MUN))]
            found = scored([goal(AT_THE_MUN)], *flight, limits={"funds_spent": 1000})
            self.assertAlmostEqual(found.score, left, places=4)
            self.assertEqual(found.passed, left == 1)

    def test_new_parts_are_those_beyond_the_given_craft(self):
        given = at(0, Event("placed", inventory={"pod": 1, "tank": 2, "fin": 4}))
        launch = at(1, Event("launched", inventory={"pod": 1, "tank": 3, "chute": 1}))
        self.assertEqual(scored(ROUND_TRIP, given, launch).usage.new_parts, 2)
