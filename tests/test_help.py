"""ksp_help explains every tool, step and code, and needs no game."""

import ast
import re
import unittest
from typing import get_args

from test_sources import ROOT

from server.itinerary.goals import GOALS
from server.itinerary.steps import KINDS
from server.mcp.service import ToolError
from server.rehearsal.causes import FAULTS
from server.tools.catalogue import TOOLS
from server.tools.help.codes import all_codes
from server.tools.help.fields import meaning_of
from server.tools.mission_steps import StepEntry, fields_of
from server.tools.sizes import COMPACT_LIMIT, size_of
from server.tools.toolsets import TOOLSETS
from server.wire.errors import ERROR_CODES
from server.wire.guidance import FailureCause
from server.wire.science import SendingObstacle

HELP = next(tool for tool in TOOLS if tool.name == "ksp_help")
FIELDS = {tool.name: tool.parameters for tool in TOOLS} | {kind: fields_of(kind) for kind in KINDS}

# Only a person meets the codes of these packages.
FOR_PEOPLE = {"dashboard", "doctor", "install", "shell", "sweep"}


def explain(**arguments):
    return HELP.without_game(HELP.check(arguments))


def codes_of_the_server():
    """The words that stand first in an error, or as a `code` or a `cause`, be they written there or in a constant."""
    paths = [path for path in (ROOT / "server").glob("*/**/*.py") if not FOR_PEOPLE & set(path.relative_to(ROOT).parts)]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    constants = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    for place in (place for node in nodes for place in places_of_codes(node)):
        value = constants.get(place.id, place) if isinstance(place, ast.Name) and place.id.isupper() else place
        for each in (value.body, value.orelse) if isinstance(value, ast.IfExp) else (value,):
            if isinstance(each, ast.Constant) and re.fullmatch("[a-z_]+", str(each.value)):
                yield each.value


def places_of_codes(node):
    if isinstance(node, ast.Call):
        yield from (keyword.value for keyword in node.keywords if keyword.arg in ("code", "cause"))
        if ast.unparse(node.func).endswith(("Error", "__init__")) and len(node.args) >= 2:
            yield node.args[0]
    elif isinstance(node, ast.Dict):
        yield from (
            value for key, value in zip(node.keys, node.values, strict=True) if getattr(key, "value", 0) == "code"
        )
    elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "code":
        yield node.value


def codes_in(folder, pattern, files):
    return {code for path in (ROOT / folder).rglob(files) for code in re.findall(pattern, path.read_text("utf-8"))}


class CodeTests(unittest.TestCase):
    def test_every_code_that_a_model_can_meet_is_explained_and_no_other(self):
        met = {
            *codes_of_the_server(),
            *ERROR_CODES,
            *get_args(FailureCause),
            *get_args(SendingObstacle),
            *(fault.removeprefix("flight.") for fault in FAULTS),
            *codes_in("ksp-plugin/src", r'(?:Finding\.Error|Finding\.Warning|Fatal|Grounding)\(\s*"(\w+)"', "*.cs"),
            *codes_in("server/tools", r'return \(?"(\w+)", f"', "advisories.py"),
        }
        self.assertLessEqual({"impact_ahead", "no_intake", "will_flip", "not_built", "overheating"}, met)
        self.assertEqual(met ^ set(all_codes()), set(), "bring server/tools/help/codes.txt up to date")

    def test_a_code_says_what_it_means_and_what_to_do_with_tools_that_every_toolset_has(self):
        for code in all_codes():
            answer = explain(topic=code)
            self.assertEqual(answer["code"], code)
            named = set(re.findall(r"ksp_\w+", answer["means"] + answer["next"]))
            self.assertEqual(named - {tool.name for tool in TOOLSETS["mission"].tools}, set(), code)


class HelpTests(unittest.TestCase):
    def test_every_topic_that_it_lists_and_every_tool_is_explained_briefly(self):
        index = explain()
        self.assertEqual(index["steps"], list(KINDS))
        for topic in (*index["steps"], *index["playbooks"], *index["subjects"], *(tool.name for tool in TOOLS)):
            answer = explain(topic=topic)
            self.assertIn(topic, answer.values())
            self.assertLess(size_of(answer), COMPACT_LIMIT, topic)
            self.assertNotIn("](", str(answer), topic)

    def test_a_field_has_its_range_its_unit_and_its_default(self):
        transfer = explain(topic=" Transfer ")["fields"]
        self.assertIn("required", transfer["body"])
        self.assertIn("180 (degrees)", transfer["inclination"])
        self.assertIn("by default 0.1", explain(topic="editor_design")["fields"]["margin"])

    def test_every_field_has_a_meaning(self):
        bare = [(owner, each.name) for owner, own in FIELDS.items() for each in own if not meaning_of(owner, each)]
        self.assertEqual(bare, [], "describe it where it is declared, or in server/tools/help/fields.py")

    def test_every_goal_of_a_manoeuvre_is_explained(self):
        self.assertEqual([goal for goal in GOALS if goal not in meaning_of("maneuver", FIELDS["maneuver"][0])], [])

    def test_every_example_passes_its_own_check_and_confirms_where_it_must(self):
        for tool in TOOLS:
            given = tool.check(explain(topic=tool.name)["example"]).given
            if any(each.description == "Must be true." for each in tool.parameters):
                self.assertIs(given.get("confirm"), True, tool.name)
        for kind in KINDS:
            self.assertEqual(StepEntry("step").check(explain(topic=kind)["example"], kind)["do"], kind)

    def test_a_topic_may_be_written_as_a_client_or_a_message_shows_it(self):
        for written in ("mcp__ksp__ksp_status", "mcp_ksp_ksp_status", "KSP_STATUS", "status"):
            self.assertEqual(explain(topic=written)["tool"], "ksp_status")
        self.assertEqual(explain(topic="Server busy")["code"], "server_busy")

    def test_a_kind_of_vehicle_leads_to_the_playbook_that_tells_of_it(self):
        for vehicle in ("rover", "aircraft", "spaceplane", "shuttle", "mining"):
            self.assertIn(vehicle, explain(topic=vehicle)["text"])

    def test_a_slip_gets_the_nearest_topic(self):
        for slip, meant in (("rendevous", "rendezvous"), ("will_flipp", "will_flip")):
            with self.assertRaises(ToolError) as refusal:
                explain(topic=slip)
            self.assertIn(meant, refusal.exception.hint)
