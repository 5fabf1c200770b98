"""What real clients add to a call, and take from a tool list or a result. tests/clients drives the programs."""

import json
import unittest

from server.mcp import results, revisions
from server.mcp.call import Call
from server.mcp.service import ToolError
from server.tools.catalogue import TOOLS
from server.tools.help.examples import OF_TOOLS
from server.tools.parameters import Integer, Number
from server.tools.self_test import EchoGame
from server.tools.stand_ins import WAY_OF, within
from server.tools.toolbox import Toolbox
from server.tools.toolsets import MISSION_NAMES, TOOLSETS

# Shares of a whole, which have no unit.
SHARES = {"margin", "throttle", "pitch", "yaw", "roll", "wheel_throttle", "wheel_steering"}

READ_ONLY = """status realtime_state wait_for_event wait_for_scene watch help parts_list editor_job_status
editor_get_craft editor_validate editor_analyze flight_state flight_bodies flight_maneuver_nodes flight_transfer_plan
flight_plan_maneuver moon_landing_plan flight_guidance_status mission_wait"""
NOT_DESTRUCTIVE = """editor_edit editor_launch flight_set_controls flight_warp flight_eva flight_add_maneuver_node
flight_guidance_stop mission_rehearse journal"""


def call(tool, **arguments):
    return Toolbox(TOOLS, EchoGame()).prepare(tool, arguments).run(Call())


def properties_in(schema):
    for name, field in schema.get("properties", {}).items():
        yield name, field
        yield from properties_in(field.get("items", field))


class ArgumentTests(unittest.TestCase):
    def test_geminis_own_argument_is_taken_by_every_tool_and_never_reaches_the_game(self):
        for tool in TOOLS:
            Toolbox(TOOLS, EchoGame()).prepare(tool.name, OF_TOOLS.get(tool.name, {}) | {"wait_for_previous": True})
        self.assertEqual(call("ksp_flight_warp", rate_index=1, wait_for_previous=False)["arguments"], {"rate_index": 1})

    def test_a_tool_that_does_not_list_detail_takes_it_and_checks_it(self):
        self.assertEqual(call("ksp_flight_warp", rate_index=1, detail="compact")["arguments"], {"rate_index": 1})
        with self.assertRaisesRegex(ToolError, "one of full, compact"):
            call("ksp_flight_warp", rate_index=1, detail="tiny")


class ListTests(unittest.TestCase):
    def test_every_default_and_bound_that_codex_strips_is_in_the_description(self):
        for tool in TOOLS:
            for name, field in properties_in(tool.listing().input_schema):
                for fact in (field[key] for key in ("default", "minimum", "maximum") if key in field):
                    for each in fact if isinstance(fact, list) else [fact]:
                        self.assertIn(json.dumps(each).strip('"'), field["description"], (tool.name, name))

    def test_every_quantity_has_its_unit_in_the_description(self):
        for tool in TOOLS:
            for each in tool.parameters:
                is_share = each.name in SHARES or each.name.startswith("translate_")
                if isinstance(each, Number) and not isinstance(each, Integer) and not is_share:
                    self.assertIn(str(each.unit).lower(), each.schema()["description"].lower(), (tool.name, each.name))

    def test_with_no_instructions_each_toolset_still_says_where_to_begin_and_gives_the_units(self):
        for toolset in TOOLSETS.values():
            for words in ("Call it first", "m/s", "tonnes", "kN", "detail: compact"):
                self.assertIn(words, toolset.tools[0].description)

    def test_only_tools_that_change_nothing_are_read_only(self):
        hints = {
            tool.name.removeprefix("ksp_"): results.tool_entry(tool.listing(), revisions.STATELESS)["annotations"]
            for tool in TOOLS
        }
        self.assertEqual({name for name in hints if hints[name]["readOnlyHint"]}, set(READ_ONLY.split()))
        harmless = {name for name in hints if not hints[name]["destructiveHint"]}
        self.assertEqual(harmless, {*READ_ONLY.split(), *NOT_DESTRUCTIVE.split()})

    def test_the_mission_toolset_names_no_tool_that_it_lacks(self):
        words = json.dumps([tool.listing() for tool in TOOLSETS["mission"].tools])
        self.assertEqual([name for name in TOOLSETS["mission"].withheld if name in words], [])

    def test_a_hint_that_names_a_missing_tool_says_what_stands_in_for_it(self):
        hint = "Call ksp_wait_for_scene with scene EDITOR."
        self.assertEqual(within([tool.name for tool in TOOLS], hint), hint)
        self.assertIn("call ksp_status until it is ready", within(MISSION_NAMES, hint))
        self.assertLessEqual(set(WAY_OF), TOOLSETS["mission"].withheld)
