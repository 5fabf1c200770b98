"""The tutorial and its animation say only what its recorded conversation holds."""

import json
import re
import unittest
from xml.etree import ElementTree

from devtools.recording import ANIMATION, DOCS, animation, read_conversation

TURNS = read_conversation()["turns"]
PAGE = (DOCS / "tutorial.md").read_text("utf-8")


def is_excerpt(short, whole):
    """It may leave out fields and items, and change nothing."""
    if isinstance(short, dict):
        return isinstance(whole, dict) and all(key in whole and is_excerpt(short[key], whole[key]) for key in short)
    if isinstance(short, list):
        rest = iter(whole)
        return all(any(is_excerpt(item, other) for other in rest) for item in short)
    return short == whole


def quoted_calls():
    for box in re.findall(r"^```js\n(.*?)^```", PAGE.replace("…", ""), re.MULTILINE | re.DOTALL):
        call, answer = box.split("\n", 1)
        tool, arguments = call.split(" ", 1)
        yield {"tool": tool, "arguments": json.loads(arguments), "result": json.loads(answer)}


class TutorialTests(unittest.TestCase):
    def test_the_quoted_calls_were_made_in_that_order_and_so_answered(self):
        calls, turns = list(quoted_calls()), iter(TURNS)
        self.assertEqual({call["tool"] for call in calls}, {turn["tool"] for turn in TURNS if "tool" in turn})
        for call in calls:
            self.assertTrue(any(is_excerpt(call, turn) for turn in turns), call)

    def test_a_changed_figure_is_no_excerpt(self):
        self.assertFalse(is_excerpt({"steps": [{"delta_v": 1}]}, {"steps": [{"delta_v": 2}]}))

    def test_the_quoted_words_are_the_recorded_ones(self):
        quoted = re.findall(r"^> \*\*(\w+):\*\* (.*)", re.sub(r"(?<=.)\n> ", " ", PAGE), re.MULTILINE)
        spoken = [{speaker.lower(): words} for speaker, words in quoted]
        self.assertEqual(spoken, [turn for turn in TURNS if "tool" not in turn])

    def test_the_animation_is_drawn_from_the_recording(self):
        drawn = animation(TURNS)
        self.assertIn("plant_flag Jebediah Kerman", "".join(ElementTree.fromstring(drawn).itertext()))
        self.assertTrue(ANIMATION.read_text("utf-8") == drawn, "Run python -m devtools.recording")
