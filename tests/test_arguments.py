"""Arguments are checked before anything reaches the game."""

import contextlib
import itertools
import json
import unittest

from server.bridge.game import RunningGame
from server.mcp.service import ToolError
from server.tools.catalogue import TOOLS
from server.tools.parameters import Choice
from server.tools.toolbox import Toolbox

NAN, INFINITY = float("nan"), float("inf")


def checked(name, **arguments):
    return next(tool for tool in TOOLS if tool.name == name).check(arguments).for_core()


def batch(tool, **arguments):
    return {"commands": [{"tool": "ksp_flight_state"}, {"tool": tool, "arguments": arguments}]}


class ArgumentTests(unittest.TestCase):
    def assert_refused(self, cases):
        toolbox = Toolbox(TOOLS, RunningGame())
        for name, arguments, code, words in cases:
            with self.subTest(name=name, words=words):
                with self.assertRaises(ToolError) as caught:
                    toolbox.prepare(name, arguments)
                self.assertEqual(caught.exception.code, code)
                self.assertIn(words, f"{caught.exception.message} {caught.exception.hint}")
                self.assertLess(len(json.dumps(caught.exception.to_json())), 1000)

    def test_a_number_must_be_finite_and_in_range(self):
        self.assert_refused(
            (
                "ksp_flight_set_controls",
                {"throttle": value},
                "invalid_argument",
                "throttle must be a finite number from",
            )
            for value in (NAN, INFINITY, "NaN", -0.1, 1.5, 10**400, True, "full", [1], "x" * 100_000)
        )

    def test_each_wrong_argument_is_named_with_what_it_should_be(self):
        craft = {"parts": [{"position": [0, NAN, 0]}]}
        self.assert_refused(
            [
                ("ksp_flight_set_controls", {"throtle": 1}, "unknown_argument", "Did you mean throttle?"),
                ("ksp_flight_guidance_stop", {"all": True}, "unknown_argument", "takes none"),
                ("ksp_game", {}, "missing_argument", "action"),
                ("ksp_flight_warp", {"rate_index": 1.5}, "invalid_argument", "whole number"),
                ("ksp_flight_abort", {"confirm": 1}, "invalid_argument", "true or false"),
                ("ksp_wait_for_scene", {"scene": "fligt"}, "invalid_argument", "Did you mean FLIGHT?"),
                ("ksp_wait_for_event", {"types": ["flight.lifoff"]}, "invalid_argument", "mean flight.liftoff?"),
                ("ksp_wait_for_event", {"types": ["flight.lift"]}, "invalid_argument", "types[0]"),
                ("ksp_wait_for_event", {"timeout_s": INFINITY}, "invalid_argument", "finite"),
                ("ksp_wait_for_event", {"since": 2**60}, "invalid_argument", "limit"),
                ("ksp_watch", {"sections": ["flight", "fligt"]}, "invalid_argument", "sections[1]"),
                ("ksp_editor_load", {"path": "~\0"}, "invalid_argument", "control character"),
                ("ksp_editor_load", {"path": "C:\temp\new.craft"}, "invalid_argument", "each backslash twice"),
                ("ksp_parts_list", {"search": 5}, "invalid_argument", "a string"),
                ("ksp_editor_apply_craft", {"craft": craft}, "invalid_argument", "craft.parts[0].position[1] is NaN"),
                ("ksp_editor_apply_craft", {"craft": "[" * 70 + "]" * 70}, "invalid_argument", "64"),
            ]
        )

    def test_an_argument_that_belongs_elsewhere_is_not_taken_for_a_slip(self):
        def hint(tool, **arguments):
            with self.assertRaises(ToolError) as caught:
                Toolbox(TOOLS, RunningGame()).prepare(tool, arguments)
            return caught.exception.hint

        in_step = hint("ksp_mission_start", steps=[{"do": "orbit", "latitude": 1}])
        self.assertRegex(in_step, r"^latitude is for fly, land, return, drive\. Choose from")
        self.assertRegex(hint("ksp_editor_design", latitude=1), r"^latitude is for ksp_[^?]*$")
        self.assertRegex(hint("ksp_editor_design", magnitude=1), "^The nearest: ")
        self.assertRegex(hint("ksp_editor_design", altitud=1), "^Did you mean altitude")
        self.assertRegex(hint("ksp_flight_guidance_start", apoapsis=1), "^Did you mean target_apoapsis")

    def test_unknown_arguments_are_named_together(self):
        self.assert_refused([("ksp_flight_stage", {"a": 1, "b": 2}, "unknown_argument", '"a" or "b"')])

    def test_each_command_of_a_batch_is_checked_and_none_may_wait(self):
        self.assert_refused(
            ("ksp_batch", *case)
            for case in (
                ({"commands": []}, "invalid_argument", "1 to 32"),
                ({"commands": [{"tool": "ksp_flight_state"}] * 33}, "invalid_argument", "1 to 32"),
                (batch("ksp_flight_stat"), "unknown_tool", "Did you mean ksp_flight_state?"),
                (batch("ksp_flight_set_controls", yaw=2), "invalid_argument", "commands[1].arguments.yaw"),
                (batch("ksp_watch"), "not_allowed_in_batch", "commands[1]"),
                (batch("ksp_batch"), "not_allowed_in_batch", "ksp_batch"),
                (batch("ksp_flight_guidance_status", wait_s=5), "not_allowed_in_batch", "cannot wait"),
            )
        )

    def test_strings_are_decoded_only_where_another_type_is_declared(self):
        given = checked("ksp_flight_set_controls", throttle="0.5", sas="true", action_groups='{"1":true}')
        self.assertEqual(given, {"throttle": 0.5, "sas": True, "action_groups": {"1": True}})
        self.assertEqual(checked("ksp_parts_list", search="200", limit=5.0), {"search": "200", "limit": 5})
        commands = checked("ksp_batch", commands=['{"tool":"ksp_flight_warp","arguments":{"rate_index":"2"}}'])
        self.assertEqual(commands, {"commands": [{"tool": "ksp_flight_warp", "arguments": {"rate_index": 2}}]})

    def test_every_choice_is_taken_in_any_letter_case(self):
        declared = [getattr(each, "item", each) for tool in TOOLS for each in tool.parameters]
        options = [(each, option) for each in declared if isinstance(each, Choice) for option in each.options]
        self.assertIn("FLIGHT", [option for _, option in options])
        for choice, option in options:
            self.assertEqual(choice.check(option.swapcase(), choice.name), option)

    def test_a_choice_is_taken_with_spaces_or_dashes_and_a_switch_in_any_letter_case(self):
        self.assertEqual(checked("ksp_wait_for_scene", scene="Space Center"), {"scene": "SPACECENTER"})
        given = checked("ksp_flight_set_controls", sas_mode="anti-normal", sas="True", rcs="FALSE")
        self.assertEqual(given, {"sas_mode": "antinormal", "sas": True, "rcs": False})

    def test_an_event_is_named_by_its_type_or_family_in_any_letter_case(self):
        given = checked("ksp_wait_for_event", types=["Flight.Liftoff", "editor.build.*", "game", "*"])
        self.assertEqual(given["types"], ["flight.liftoff", "editor.build", "game", ""])

    def test_core_is_sent_no_nulls_defaults_or_waits(self):
        given = checked("ksp_editor_apply_craft", craft={}, speed=None, wait_for_completion=True)
        self.assertEqual(given, {"craft": {}})

    def test_a_part_field_takes_a_number_or_a_switch_as_its_text(self):
        values = [checked("ksp_flight_part_action", value=value)["value"] for value in (50, True, "red")]
        self.assertEqual(values, ["50", "true", "red"])

    def test_any_value_for_any_argument_is_either_refused_or_sendable(self):
        scalars = [
            None,
            True,
            0,
            -1,
            2**70,
            10**400,
            0.5,
            NAN,
            -INFINITY,
            "",
            "1e999",
            "null",
            "[1]",
            "9" * 5000,
            "\ud800",
        ]
        values = [*scalars, *([each] for each in scalars), *({"tool": each} for each in scalars)]
        for tool in TOOLS:
            for parameter, value in itertools.product(tool.parameters, values):
                required = {each.name: each.example() for each in tool.parameters if each.required}
                with contextlib.suppress(ToolError):
                    json.dumps(tool.check(required | {parameter.name: value}).given, allow_nan=False)
