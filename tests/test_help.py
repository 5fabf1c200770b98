"""ksp_help explains every tool and step, and needs no game."""

import unittest

from server.itinerary.steps import KINDS
from server.mcp.service import ToolError
from server.tools.catalogue import TOOLS
from server.tools.sizes import size_of

HELP = next(tool for tool in TOOLS if tool.name == "ksp_help")


def explain(**arguments):
    return HELP.without_game(HELP.check(arguments))


class HelpTests(unittest.TestCase):
    def test_every_topic_that_it_lists_and_every_tool_is_explained_briefly(self):
        index = explain()
        self.assertEqual(index["steps"], list(KINDS))
        for topic in (*index["steps"], *index["playbooks"], *(tool.name for tool in TOOLS if tool is not HELP)):
            answer = explain(topic=topic)
            self.assertIn(topic, answer.values())
            self.assertLess(size_of(answer), 8000, topic)
            self.assertNotIn("](", str(answer), topic)

    def test_a_field_has_its_range_and_its_default(self):
        fields = explain(topic=" Transfer ")["fields"]
        self.assertIn("required", fields["body"])
        self.assertIn("180", fields["inclination"])
        self.assertIn("by default 0.1", explain(topic="editor_design")["fields"]["margin"])

    def test_a_slip_gets_the_nearest_topic(self):
        with self.assertRaises(ToolError) as refusal:
            explain(topic="rendevous")
        self.assertIn("rendezvous", refusal.exception.hint)
