"""A mission's record: its stored form, its report, and which steps a load takes back."""

import json
import unittest
import zipfile
from types import SimpleNamespace

from server.astro.refusal import RefusalError
from server.journal.documents import SKIPPED, GivenStep, KeptEvidence
from server.journal.rows import DecisionFacts
from server.mission.decisions import decision_on
from server.mission.ending import goal_missed
from server.mission.record import MissionRecord, Place
from server.mission.reports import brief_of, report_of
from server.mission.timeline import first_undone
from tests.release.fixtures import RELEASES


def place(ut):
    return Place(ut=ut, vessel_id="7", delta_v_spent=0)


def flown(*done, to_come=("wait",)):
    """Each step that is done is its kind, the time at which it ended, and its evidence."""
    kinds = [*(kind for kind, _, _ in done), *to_come]
    entries = [GivenStep.parse({"do": kind}) for kind in kinds]
    record = MissionRecord("1", entries, places=[place(0)], costs=[100] * len(kinds))
    for _, ut, seen in done:
        record = record.after_step(KeptEvidence.parse(seen), place(ut))
    return record


CLIMB = flown(
    ("launch", 0, {}),
    ("orbit", 300, {"delta_v": 3300.04}),
    ("checkpoint", 300, {"name": "Parked", "ut": 300}),
    ("stage", 300, {}),
    ("land", 900, {"delta_v": 600, "warning": "It missed."}),
    to_come=("orbit", "return"),
)


class StoredFormTests(unittest.TestCase):
    def test_a_released_record_is_stored_again_as_it_was(self):
        self.assertTrue(RELEASES)
        for release in RELEASES:
            with zipfile.ZipFile(release / "home.zip") as home:
                stored = json.loads(home.read("other/mission-record.json"))
            self.assertEqual(MissionRecord.from_stored(stored).to_stored(), stored)

    def test_a_record_of_a_later_format_is_refused(self):
        with self.assertRaises(RefusalError) as caught:
            MissionRecord.from_stored({**CLIMB.to_stored(), "format_version": 2})
        self.assertEqual(caught.exception.code, "version_mismatch")


class ReportTests(unittest.TestCase):
    def test_a_report_gives_each_step_its_state_and_sums_the_delta_v(self):
        report = report_of(CLIMB.after_step(SKIPPED, place(900)).ended("cancelled")).to_json()
        self.assertEqual([each["state"] for each in report["steps"]], [*["succeeded"] * 5, "skipped", "cancelled"])
        self.assertEqual(
            (report["delta_v"], report["warnings"]),
            (3900, ["Step 5: It missed.", "Step 6: It was skipped, and is not done."]),
        )
        self.assertEqual(report.keys() & {"revision", "decision", "cause", "delta_v_needed"}, set())

    def test_a_brief_counts_only_the_steps_after_the_one_in_hand(self):
        brief = brief_of(CLIMB)
        self.assertEqual((brief.step, brief.do, brief.delta_v_needed), (6, "orbit", 100))

    def test_a_skipped_checkpoint_is_not_offered(self):
        record = flown(("checkpoint", 0, SKIPPED.to_json()))
        error = RefusalError("crashed", "It crashed.", "Go slower.")
        self.assertEqual(decision_on(error, record, DecisionFacts(), ()).hint, "Go slower.")
        offered = decision_on(error, CLIMB, DecisionFacts(), range(3, 5))
        self.assertEqual((offered.facts.checkpoints, offered.facts.undone_steps), (("Parked",), (4, 5)))


class EndingTests(unittest.TestCase):
    @staticmethod
    def is_made_up_for(failed, *later):
        entries = [GivenStep.parse(each) for each in (failed, *later)]
        evidence = [
            KeptEvidence.parse({"state": "skipped", "cause": "crashed"}),
            *[KeptEvidence.parse({})] * len(later),
        ]
        return goal_missed(MissionRecord("1", entries, evidence)) is None

    def test_only_a_step_that_reaches_the_same_goal_makes_up_for_one_that_failed(self):
        land, orbit, home = {"do": "land"}, {"do": "orbit"}, {"do": "return"}
        mun, minmus = ({"do": "transfer", "body": body} for body in ("Mun", "Minmus"))
        for steps in (land, orbit, land), (orbit, mun), ({"do": "stage"}, orbit), (mun, mun | {"body": "mun"}):
            self.assertTrue(self.is_made_up_for(*steps), steps)
        another = {"do": "switch", "vessel": "B"}
        for steps in (land, orbit), (mun, home), (mun, minmus), (home, {"do": "recover"}), (land, another, land):
            self.assertFalse(self.is_made_up_for(*steps), steps)


class GoingBackTests(unittest.TestCase):
    def test_the_clock_tells_which_steps_still_stand(self):
        for case, ut, scene, has_loaded, index in (
            ("time has only gone on", 1000, "FLIGHT", False, 5),
            ("a save from the middle of the landing", 600, "FLIGHT", True, 4),
            ("the checkpoint, and not the staging at the same moment", 300, "FLIGHT", True, 3),
            ("a revert to the pad", 0, "FLIGHT", False, 1),
            ("a revert to the editor", 0, "EDITOR", False, 0),
        ):
            with self.subTest(case):
                self.assertEqual(first_undone(CLIMB, SimpleNamespace(ut=ut, scene=scene), has_loaded), index)
