"""What keeps the grader apart from what it judges, and how it reads a history file."""

import json
import re
import tempfile
import unittest
from pathlib import Path

from test_server_layout import imports_by_module

from devtools.mcp_client import ROOT
from server.grader.grading import grade
from server.grader.history import HistoryError, read_timeline

SOURCES = ROOT / "ksp-plugin" / "src"
HEADER = '{"format_version": 1}'


def line(ut, event=None, **fields):
    events = [{"event": event, **fields}] if event else []
    return json.dumps({"ut": ut, "active": None, "delta_v": 0, "events": events, "vessels": []})


def times(*lines):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "history.jsonl")
        path.write_text("\n".join(lines), "utf-8")
        return [moment.ut for moment in read_timeline(path)]


class LayoutTests(unittest.TestCase):
    def test_only_the_suite_imports_the_grader_and_no_tool_imports_the_suite(self):
        ours = [(module, name) for module, names in imports_by_module() for name in names if name.startswith("server")]
        self.assertIn(("server.grader.grading", "server.grader.history.Moment"), ours)
        crossing = [pair for pair in ours if len({each.startswith("server.grader") for each in pair}) > 1]
        self.assertEqual([pair for pair in crossing if not pair[0].startswith("server.suite.")], [])
        users = {module for module, name in ours if name.startswith("server.suite") and ".suite." not in module}
        self.assertEqual([each for each in users if each.startswith(("server.tools", "server.grader"))], [])

    def test_the_recorder_uses_nothing_of_guidance_missions_or_the_bridge(self):
        text = "".join(path.read_text("utf-8") for path in (SOURCES / "Simulator" / "History").glob("*.cs"))
        used = set(re.findall(r"\bCore\.(\w+)", text))
        self.assertIn("Orbits", used)
        allowed = {"Crafts", "Errors", "Hosting", "Json", "Maths", "Orbits", "Parts", "Saves", "Science"}
        self.assertLessEqual(used, allowed)

    def test_no_tool_loads_the_grader_by_its_name(self):
        sources = {path: path.relative_to(ROOT).parts[1] for path in (ROOT / "server").rglob("*.py")}
        others = [path for path, package in sources.items() if package not in ("grader", "suite")]
        naming = [path.name for path in others if "grader" in path.read_text("utf-8")]
        self.assertEqual(naming, ["cli.py"])  # In the help of --history.

    def test_no_command_can_read_what_the_recorder_knows(self):
        recorder = (SOURCES / "Simulator" / "History" / "HistoryRecorder.cs").read_text("utf-8")
        self.assertEqual(set(re.findall(r"^    (?:public|internal) (\S+)", recorder, re.MULTILINE)), {"void"})
        users = [path.name for path in SOURCES.rglob("*.cs") if "HistoryFile" in path.read_text("utf-8")]
        self.assertEqual(sorted(users), ["HistoryFile.cs", "HistoryRecorder.cs", "Program.cs"])


class TimelineTests(unittest.TestCase):
    def test_a_load_goes_to_the_saves_own_timeline_and_not_just_back_in_time(self):
        first = [HEADER, line(1, "saved", save="a"), line(2), line(3, "saved", save="b"), line(4)]
        second = [*first, line(1, "loaded", save="a"), line(2.5)]
        self.assertEqual(times(*second), [1, 1, 2.5])
        self.assertEqual(times(*second, line(3, "loaded", save="b")), [1, 2, 3, 3])

    def test_a_game_from_elsewhere_has_no_past(self):
        self.assertEqual(times(HEADER, line(1), line(9, "loaded", save="unknown")), [9])
        self.assertEqual(times(HEADER, line(1), line(9, "placed")), [9])

    def test_a_run_after_a_kill_starts_afresh_but_knows_the_earlier_saves(self):
        killed = [HEADER, line(1), line(2, "saved", save="a"), line(3)[:20]]
        self.assertEqual(times(*killed), [1, 2])
        self.assertEqual(times(*killed, HEADER, line(0)), [0])
        self.assertEqual(times(*killed, HEADER, line(2, "loaded", save="a")), [1, 2, 2])

    def test_a_file_that_is_newer_damaged_or_no_history_is_refused(self):
        for lines in (['{"format_version": 2}'], [HEADER, "{", line(1)], [line(1)], [HEADER, "{}"], ["3"], []):
            with self.subTest(lines), self.assertRaises(HistoryError):
                times(*lines)

    def test_an_empty_timeline_bears_nothing_out(self):
        kinds = ("launch", "orbit", "land", "return", "recover", "dock", "undock", "stage", "wait", "checkpoint", "ask")
        self.assertFalse(any(each.is_borne_out for each in grade([], [{"do": kind} for kind in kinds]).verdicts))
