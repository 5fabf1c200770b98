"""A report's statistics, and how it reads and shows loose score files."""

import io
import json
import random
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import fmean

from server.report.intervals import critical_t, paired_t, sign_test, wilson
from server.shell import report

COSTS = {"calls": 10, "result_bytes": 2500, "game_minutes": 1.5, "delta_v": 0, "funds_spent": 0, "crew_lost": 0}


class IntervalTests(unittest.TestCase):
    def assert_interval(self, estimate, low, high):
        self.assertEqual((round(estimate.low, 4), round(estimate.high, 4)), (low, high))

    def test_critical_values_match_the_tables(self):
        for degrees, value in {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042, 1000: 1.962}.items():
            self.assertAlmostEqual(critical_t(degrees), value, places=3)

    def test_wilsons_interval_matches_known_cases(self):
        self.assert_interval(wilson([1] * 81 + [0] * 182), 0.2553, 0.3662)
        self.assert_interval(wilson([0] * 20), 0, 0.1611)

    def test_the_paired_interval_matches_students_sleep_data(self):
        hours = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]
        self.assert_interval(paired_t([each / 10 for each in hours]), 0.07, 0.246)

    def test_differences_with_no_spread_claim_no_interval(self):
        self.assertEqual([paired_t(each).low for each in ([0.5], [1, 1, 1])], [None, None])

    def test_the_sign_test_is_exact(self):
        self.assertEqual([sign_test(9, 1), sign_test(0, 5), sign_test(0, 0)], [22 / 1024, 1 / 16, 1])

    def test_the_interval_covers_the_truth_when_seeds_of_a_task_go_together(self):
        draw = random.Random(1)
        by_task = by_episode = 0
        for _ in range(400):
            chances = [draw.betavariate(0.3, 0.2) for _ in range(30)]  # Their mean is 0.6.
            tasks = [[draw.random() < chance for _ in range(10)] for chance in chances]
            ours, naive = wilson([fmean(task) for task in tasks]), wilson([each for task in tasks for each in task])
            by_task += ours.low <= 0.6 <= ours.high
            by_episode += naive.low <= 0.6 <= naive.high
        self.assertGreaterEqual(by_task / 400, 0.95)
        self.assertLess(by_episode / 400, 0.7)


class ReportTests(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def scores(self, run, tasks, **more):
        """`tasks` has each task's scores, seed by seed."""
        folder = self.folder / run
        folder.mkdir()
        for tier, (task, scores) in enumerate(tasks.items(), 1):
            for seed, score in enumerate(scores):
                content = {"task": task, "tier": tier, "seed": seed, "score": score, "passed": score == 1}
                (folder / f"{tier}-{seed}.json").write_text(json.dumps(content | COSTS | more))
        return folder

    def run_report(self, *arguments):
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
            return report.main([str(each) for each in arguments]), output.getvalue()

    def figures(self, *runs):
        return json.loads(self.run_report(*runs, "--json")[1])

    def test_each_task_weighs_the_same_however_many_seeds_it_has(self):
        run = self.figures(self.scores("a", {"hop": [1] * 9, "orbit": [0]}))["runs"][0]
        self.assertEqual(run["overall"]["score"], wilson([1, 0]).to_json())
        self.assertEqual([tier["score"]["mean"] for tier in run["tiers"]], [1, 0])
        self.assertEqual(run["tasks"][0]["score"], wilson([1] * 9).to_json())

    def test_runs_are_compared_only_on_the_episodes_that_they_share(self):
        old = self.scores("old", {"hop": [0.5, 0.5, 0], "orbit": [0.25], "eve": [0]})
        new = self.scores("new", {"hop": [1, 0.5], "orbit": [1, 0]})
        found = self.figures(old, new)
        (comparison,) = found["comparisons"]
        self.assertEqual((comparison["run"], comparison["baseline"]), ("new", "old"))
        self.assertEqual(comparison["overall"]["score"], paired_t([0.25, 0.75]).to_json())
        self.assertEqual([comparison["overall"][each] for each in ("tasks", "episodes", "better")], [2, 3, 2])
        self.assertIn("share 3 of their 6 episodes", found["cautions"][0])

    def test_a_score_with_only_the_contracts_fields_is_read_however_it_was_saved(self):
        text = json.dumps({"score": 0.5, "passed": False} | COSTS, indent=1).replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            (self.folder / f"{encoding}.json").write_bytes(text.encode(encoding))
        (self.folder / "mcp.json").write_text('{"args": ["--score", "score.json"]}')
        for given in ([self.folder], self.folder.glob("utf*")):
            run = self.figures(*given)["runs"][0]
            self.assertEqual([each["task"] for each in run["tasks"]], ["utf-16", "utf-8", "utf-8-sig"])
            self.assertEqual(run["overall"]["score"]["mean"], 0.5)

    def test_a_folder_of_runs_gives_each_with_the_goals_that_it_missed(self):
        goals = [{"name": "space", "credit": 1}, {"name": "home", "credit": 0.5}]
        for name in ("a", "b"):
            self.scores(name, {"hop": [0.75]}, goals=goals)
        runs = self.figures(self.folder)["runs"]
        self.assertEqual([run["name"] for run in runs], ["a", "b"])
        self.assertEqual(runs[0]["episodes"][0]["goals_missed"], ["home"])

    def test_a_spoilt_score_is_refused_with_its_name_and_the_cause(self):
        good = {"score": 1, "passed": True} | COSTS
        for content, words in (
            ("{", "cannot be read"),
            ("[]", "not a JSON object"),
            ('{"score": 1}', "has no 'passed'"),
            (json.dumps(good | {"calls": "many"}), '`calls` cannot be "many"'),
            (json.dumps(good | {"score": float("nan")}), "`score` cannot be NaN"),
            (json.dumps(good | {"score": 2}), "1 is the most"),
            (json.dumps(good | {"format_version": 2}), "format version 2"),
        ):
            (self.folder / "bad.json").write_text(content)
            code, said = self.run_report(self.folder / "bad.json")
            self.assertEqual(code, 1)
            self.assertRegex(said, f"bad.json .*{words}")

    def test_an_unfinished_score_and_another_version_are_pointed_out(self):
        runs = self.scores("a", {"hop": [1]}, final=False, version="1"), self.scores("b", {"hop": [1]}, version="2")
        self.assertRegex(" ".join(self.figures(*runs)["cautions"]), "1 unfinished.*different versions")

    def test_a_name_stays_text_in_the_page_and_the_terminal(self):
        run = self.scores("a", {'<img src=x>"\x1b[2J\n\ud800火': [1]})
        _, said = self.run_report(run, "--tasks", "--html", self.folder / "report.html")
        self.assertIn('<img src=x>"\\x1b[2J\\n\\ud800火', said)
        page = (self.folder / "report.html").read_text("utf-8")
        self.assertIn("&lt;img src=x&gt;&quot;", page)
        self.assertNotIn("<img", page)
