"""The tasks' files: that ours are sound for any seed, and that a user's faulty one is told its cause."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from test_server_layout import python

from devtools.mcp_client import ROOT
from server.itinerary.steps import KINDS
from server.suite.catalogue import all_tasks, find_task
from server.suite.fields import TaskError
from server.suite.solutions import SOLUTIONS
from server.suite.withholding import GROUPS, names_in, with_implied
from server.tools.catalogue import TOOLS
from server.tools.view import SCENES
from server.wire.catalogue import commands

PAGE = (ROOT / "docs" / "tasks.md").read_text("utf-8")
EXAMPLE = re.search(r"```json\n(\{\n  \"format_version\": 1,\n  \"name\".*?)```", PAGE, re.DOTALL)[1]


def drawn(content, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.json")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return find_task(str(path)).drawn(seed)


class SuiteTests(unittest.TestCase):
    def test_there_are_thirty_or_more_in_five_tiers_each_with_a_solution_and_a_row_in_the_manual(self):
        tasks = all_tasks()
        self.assertGreaterEqual(len(tasks), 30)
        self.assertEqual({task.tier for task in tasks}, {1, 2, 3, 4, 5})
        self.assertEqual({task.name for task in tasks}, set(SOLUTIONS))
        for task in tasks:
            self.assertEqual(task.path.stem, task.name)
            self.assertIn(f"| {task.tier} | `{task.name}` | {task.goal} |", PAGE)

    def test_a_seed_varies_each_task_and_draws_the_same_again(self):
        for task in all_tasks():
            with self.subTest(task.name):
                draws = [task.drawn(seed) for seed in range(10)]
                self.assertGreater(len({(each.text, json.dumps(each.scenario)) for each in draws}), 2)
                self.assertEqual(task.drawn(3), draws[3])
                self.assertNotIn("{", draws[0].text)
                for source in [*draws[0].scenario["vessels"], draws[0].scenario.get("editor", {})]:
                    self.assertTrue("file" not in source or Path(source["file"]).is_file())

    def test_a_seed_draws_what_it_has_always_drawn(self):
        self.assertIn("tops out at 114000 m", find_task("First_Hop").drawn(1).text)

    def test_the_solutions_know_nothing_but_their_client(self):
        sources = "".join(path.read_text("utf-8") for path in (ROOT / "server/suite/solutions").glob("*.py"))
        self.assertEqual(set(re.findall(r"from (server\.\w+\.\w+)", sources)), {"server.suite.solutions"})

    def test_all_that_can_be_withheld_exists(self):
        declared = [each.declaration for each in commands()]
        known = {each.name for each in (*TOOLS, *declared)} | {f"{each.name}:{each.action}" for each in declared}
        known |= {f"step:{kind}" for kind in KINDS} | {f"ksp_view:{kind}" for kind in SCENES}
        self.assertEqual(set(names_in(GROUPS)) - known, set())

    def test_a_group_takes_with_it_those_that_would_do_its_work(self):
        self.assertEqual(with_implied(["autopilot"]), ["rehearsal", "missions", "guidance", "autopilot"])

    def test_the_command_lists_them_and_refuses_what_cannot_go_together(self):
        listed = json.loads(python("-m", "server", "tasks", "--json").stdout)
        self.assertEqual(listed, [{"name": each.name, "tier": each.tier, "goal": each.goal} for each in all_tasks()])
        for options, words in (
            (["--task", "first-hop"], "give it --sim"),
            (["--sim", "--score", "score.json"], "add --task"),
            (["--sim", "--task", "first-hop", "--save", "mine"], "leave out --save"),
            (["--sim", "--task", "first-hip"], "Did you mean first-hop?"),
        ):
            run = python("-m", "server", *options)
            self.assertNotEqual(run.returncode, 0)
            self.assertIn(words, run.stderr)


class UsersFileTests(unittest.TestCase):
    def test_a_figure_is_the_same_in_the_text_and_in_the_goal(self):
        task = drawn(EXAMPLE)
        altitude = int(re.search(r"orbit at (\d+) m", task.text)[1])
        span = task.rubric.goals[0].objective.conditions.measures["periapsis"]
        self.assertEqual((span.least, span.most), (altitude - 5000, altitude + 5000))

    def test_it_reads_the_same_however_it_was_saved(self):
        windows = EXAMPLE.replace("\n", "\r\n")
        for content in (windows.encode("utf-8-sig"), windows.encode("utf-16"), EXAMPLE.replace('"Mun"', '" mun"')):
            self.assertEqual(drawn(content), drawn(EXAMPLE))

    def test_only_a_goal_for_a_vessel_has_a_crew(self):
        task = json.loads(EXAMPLE)
        task["goals"][0] = {"name": "orbit", "text": "The Mun is surveyed.", "survey": {"body": "Mun"}}
        with self.assertRaisesRegex(TaskError, r"goals\[1\].home.crew_of must be an earlier goal for a vessel"):
            drawn(json.dumps(task))

    def test_a_fault_is_named(self):
        for sound, faulty, words in (
            ('"format_version": 1', '"format_version": 2', "later release"),
            ('"tier": 3', '"tier": "3"', 'tier must be a number, not "3"'),
            ('"tier": 3', '"tier": 3, "tier": 4', 'the field "tier" twice'),
            ('"tier": 3,', '"tier": 3', "not JSON at line 5"),
            ('"limits"', '"limit"', "Did you mean limits?"),
            ('"name": "mun-taxi"', '"name": "../up"', "name must be up to 64"),
            ("orbit at {altitude}", "orbit at {height}", "No figure {height}"),
            ('"to": 60000', '"to": 6', "figures.altitude.to must be a number of at least 20000"),
            ('"step": 5000', '"step": NaN', "figures.altitude.step must be a number"),
            ('"body": "Mun"', '"body": "Moon"', 'goals[0].vessel.body cannot be "Moon"'),
            ('{"least": 1}', "1", "goals[0].vessel.crew must be a range"),
            ('"crew_of": "orbit"', '"crew_of": "home"', 'goals[1].home.crew_of cannot be "home"'),
            ('"body": "Mun"', '"name": "Station"', 'goals[0].vessel.name cannot be "Station"'),
            ('["designer"]', '["designs"]', "Did you mean designer?"),
        ):
            with self.subTest(faulty), self.assertRaisesRegex(TaskError, f"mine.json: .*{re.escape(words)}"):
                self.assertIn(sound, EXAMPLE)
                drawn(EXAMPLE.replace(sound, faulty))
        for content, words in ((b'{"name": "\xe9"}', "not UTF-8"), (b"[" * 100_000, "too deeply"), (b"[]", "object")):
            with self.assertRaisesRegex(TaskError, words):
                drawn(content)
