"""No result outgrows its limit."""

import unittest

from server.mcp.service import ToolError
from server.tools.sizes import fit, size_of


class SizeTests(unittest.TestCase):
    def test_a_result_within_the_limit_is_untouched(self):
        self.assertEqual(fit({"parts": [1, 2]}, 15), {"parts": [1, 2]})

    def test_the_bulky_list_is_cut_and_named_while_the_list_around_it_is_kept(self):
        engines = [{"part_id": f"engine-{number}"} for number in range(5000)]
        result = fit({"results": [{"engines": list(engines)}, {"stage": 1}]}, 20_000)
        kept = result["results"][0]["engines"]
        self.assertTrue(19_000 < size_of(result) <= 20_000)
        self.assertEqual((kept, result["results"][1], result["truncated"]), (engines[: len(kept)], {"stage": 1}, True))
        self.assertIn("results[0].engines", result["hint"])

    def test_two_bulky_lists_share_the_room(self):
        result = fit({"errors": ["e" * 50] * 1000, "warnings": ["w" * 50] * 1000}, 20_000)
        self.assertGreater(min(len(result["errors"]), len(result["warnings"])), 100)

    def test_a_result_that_cannot_be_cut_says_that_the_call_ran(self):
        with self.assertRaisesRegex(ToolError, "The call ran"):
            fit({f"name {number}": number for number in range(3000)}, 20_000)

    def test_one_long_note_costs_the_short_lists_nothing(self):
        result = fit({"notes": [{"text": "记" * 2000}], "crew": ["Jebediah Kerman"] * 150}, 8000)
        self.assertEqual((len(result["crew"]), result["notes"][0]["text"]), (150, "记" * 1000))

    def test_a_decision_keeps_every_option(self):
        options = ["resume", "replace", "cancel"]
        result = fit({"decision": {"options": list(options)}, **dict.fromkeys("abc", "x" * 3000)}, 8000)
        self.assertEqual((result["decision"]["options"], result["truncated"]), (options, True))

    def test_a_long_text_is_cut_before_the_steps_that_a_caller_sends_back(self):
        steps = [{"do": "stage"}] * 64
        result = fit({"note": "Ж" * 30_000, "steps": list(steps)}, 8000)
        self.assertEqual((result["steps"], result["truncated"]), (steps, True))
        self.assertLessEqual(size_of(result), 8000)
