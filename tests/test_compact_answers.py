"""Compact answers fit 8 kB for a late career, a big fleet or a long mission, and keep what a caller sends back."""

import json
import os
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from server.mcp.call import Call
from server.tools.answers import answer_of
from server.tools.catalogue import TOOLS
from server.tools.declaration import Context
from server.tools.design_files import with_craft
from server.tools.playbooks import PLAYBOOKS
from server.tools.rounding import COMPACT, FULL, rounded
from server.tools.sizes import CHAT_LIMIT, COMPACT_LIMIT, size_of

ORBIT = {"apoapsis": 80000.123456, "periapsis": 79999.87654, "inclination": 0.123456, "lan": 1.5, "period": 1874.79123}
CRAFT = {"name": "Big", "parts": [{"id": f"part_{n}", "position": [0, 0.123456789 * n, 0]} for n in range(500)]}
ROUTE = [{"do": "land", "latitude": 0.123456789 * n, "longitude": 23.123456789} for n in range(12)]
DESIGN = {"craft": CRAFT, "steps": [{"do": "launch", "craft": CRAFT}, *ROUTE], "stages": [], "warnings": []}
FLIGHT = {"flight": 1, "craft": "Ж" * 40, "outcome": "open", "duration": 9, "last_seen": {"text": "x" * 400}}
DONE_STEPS = [{"do": "orbit", "state": "succeeded", "body": "Kerbin", "orbit": ORBIT, "delta_v": 3250.9}] * 64


def answer(name, result, client="", **arguments):
    tool = next(each for each in TOOLS if each.name == name)
    context = Context(tool, tool.check(arguments), Call(client=client), None, None, None)
    return answer_of(json.loads(json.dumps(result)), context)


def contract(number, state):
    conditions = [{"kind": "place", "state": "unmet", "text": "x" * 80}] * 6
    terms = {"id": f"contract-{number}", "goal": "Survey the far side of the Mun", "state": state, "advance": 1000.5}
    return terms | {"conditions": conditions, "design": {"steps": ROUTE}}


class CompactCase(unittest.TestCase):
    def setUp(self):
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.addCleanup(patch.stopall)
        patch.dict(os.environ, KSP_MCP_HOME=home.name).start()

    def compact(self, name, result, **arguments):
        self.assertGreater(size_of(result), COMPACT_LIMIT)
        brief = answer(name, result, detail="compact", **arguments)
        self.assertLessEqual(size_of(brief), COMPACT_LIMIT)
        return brief


class RoundingTests(unittest.TestCase):
    def test_a_figure_keeps_seven_digits_in_full_and_four_when_compact(self):
        figures = {"altitude": 79998.7312345, "mass": 7.06903212, "noise": -3e-17, "latitude": -16.963131234}
        self.assertEqual(list(rounded(figures, FULL).values()), [79998.731, 7.069032, 0, -16.96313])
        self.assertEqual(json.dumps(list(rounded(figures, COMPACT).values())), "[79999, 7.069, 0, -16.96313]")

    def test_a_vessels_state_is_kept_to_a_millimetre_and_a_compact_clock_to_its_step(self):
        state = {"ut": 433.6599999999985, "position": [13599840256.123456, 0.0], "velocity": [-2246.22218583022]}
        self.assertEqual(list(rounded(state, COMPACT).values()), [433.66, [13599840256.123, 0], [-2246.2221858]])

    def test_what_is_fed_back_keeps_every_digit(self):
        node = {"ut": 1843.5225471234, "prograde": 852.0355441234, "radial": -46.7492712345}
        result = {"nodes": [node], "departure_ut": 5087925.123456789, "craft": CRAFT, "steps": ROUTE}
        self.assertEqual(rounded(result, COMPACT), result)


class CompactTests(CompactCase):
    def test_every_playbook_asks_for_compact_answers(self):
        self.assertEqual([each.name for each in PLAYBOOKS if "detail: compact" not in each.text], [])

    def test_a_page_of_a_big_fleet_goes_on_from_where_it_was_cut(self):
        row = {"name": "Relay", "kind": "relay", "body": "Mun", "situation": "ORBITING", "crew": [], "orbit": ORBIT}
        rows = [row | {"vessel_id": f"vessel-{n}", "position": [1.5] * 3} for n in range(200, 300)]
        page = self.compact("ksp_flight_vessels", {"vessels": rows, "next_offset": None}, offset=200)
        self.assertGreater(len(page["vessels"]), 40)
        self.assertEqual(page["vessels"][-1]["vessel_id"], f"vessel-{page['next_offset'] - 1}")

    def test_a_long_mission_keeps_every_step_its_decision_and_its_latest_evidence(self):
        decision = {"cause": "ask", "message": "Go on?", "options": ["resume"]}
        report = {"state": "needs_decision", "decision": decision, "steps": DONE_STEPS, "warnings": ["w" * 150] * 40}
        brief = self.compact("ksp_mission_wait", report)
        self.assertEqual((len(brief["steps"]), brief["steps"][-1], brief["decision"]), (64, DONE_STEPS[0], decision))
        self.assertEqual(brief["left_out"], {"warnings": 32})

    def test_a_late_careers_contracts_are_all_listed_and_the_active_keep_their_plans(self):
        rows = [contract(n, state) for n, state in enumerate(["completed"] * 20 + ["offered"] * 20 + ["active"] * 3)]
        listed = self.compact("ksp_career", {"contracts": rows}, action="contracts")["contracts"]
        self.assertEqual([each["design"]["steps"] for each in listed[:3]], [ROUTE] * 3)
        self.assertEqual((len(listed), listed[0]["state"]), (23, "active"))
        self.assertIn("by name", listed[-1]["note"])

    def test_a_wide_tech_tree_keeps_every_node(self):
        nodes = [{"id": f"node{n}", "cost": 550, "parts": ["somePart.v2"] * 30} for n in range(40)]
        self.assertEqual(len(self.compact("ksp_career", {"nodes": nodes}, action="tech")["nodes"]), 40)

    def test_a_late_careers_briefing_keeps_its_advice_whole(self):
        advice = [{"do": "Land", "why": "w" * 200, "calls": [{"tool": "ksp_game"}] * 3, "design": {"steps": ROUTE}}] * 3
        briefing = {
            "missions": [{"mission_id": "1", "plan": "transfer Mun, " * 12}] * 5,
            "flights": [FLIGHT] * 5,
            "notes": [{"text": "n" * 800}] * 10,
            "totals": {},
            "unfinished": {"mission_id": "9", "steps_left": [{"do": "launch", "craft": CRAFT}, *ROUTE]},
            "vessels": [{"vessel_id": f"vessel-{n}", "name": "Relay", "body": "Mun"} for n in range(50)],
            "vessels_left_out": 100,
            "career": {"next": advice},
        }
        brief = self.compact("ksp_journal", briefing)
        self.assertEqual(brief["career"]["next"], advice)
        self.assertEqual(len(brief["vessels"]) + brief["left_out"]["vessels"], 150)

    def test_a_note_that_alone_is_too_long_is_cut(self):
        briefing = {"notes": [{"text": "🚀" * 2000}], "totals": {}}
        self.assertTrue(self.compact("ksp_journal", briefing)["notes"][0]["text"].startswith("🚀" * 100))

    def test_findings_keep_every_code(self):
        findings = [{"code": "parts_overlap", "message": "m" * 90, "part_ids": ["tank"] * 50}] * 300
        findings.append({"code": "will_flip", "message": "m", "part_ids": []})
        brief = self.compact("ksp_editor_analyze", {"errors": [], "warnings": findings, "stages": []})
        self.assertEqual((brief["warnings"][-1]["code"], brief["left_out"]), ("will_flip", {"warnings": 298}))

    def test_a_batch_keeps_every_commands_place_and_its_errors(self):
        rows = [{"tool": "ksp_flight_state", "result": {"text": "x" * 2000}}] * 31 + [{"tool": "t", "error": {}}]
        commands = [{"tool": "ksp_flight_state"}]
        brief = self.compact("ksp_batch", {"results": rows}, commands=commands)
        self.assertEqual((len(brief["results"]), brief["results"][-2:]), (32, rows[-2:]))
        self.assertEqual(brief["results"][0], {"tool": "ksp_flight_state", "left_out": {"result": 1}})


class BigCraftTests(CompactCase):
    def test_a_compact_design_names_its_craft_by_a_file_and_the_mission_gets_it_back(self):
        steps = self.compact("ksp_editor_design", DESIGN)["steps"]
        self.assertEqual(json.loads(Path(steps[0]["craft"]).read_bytes()), CRAFT)
        self.assertEqual(list(map(with_craft, steps)), DESIGN["steps"])

    def test_a_program_gets_a_big_design_whole_and_a_client_that_would_cut_it_gets_it_compact(self):
        self.assertEqual(answer("ksp_editor_design", DESIGN, client="my script"), DESIGN)
        for client in ("codex-mcp-client", "claude-code", "gemini-cli-mcp-client", "Visual Studio Code"):
            brief = answer("ksp_editor_design", DESIGN, client=client)
            self.assertEqual((brief["steps"][1:], "truncated" in brief), (ROUTE, False))
            self.assertLess(size_of(brief), CHAT_LIMIT)

    def test_such_a_client_reads_a_big_craft_by_pages(self):
        page = answer("ksp_editor_get_craft", {"craft": CRAFT}, client="codex-mcp-client")
        self.assertEqual(page["craft"]["parts"], CRAFT["parts"][: page["next_offset"]])
        self.assertLessEqual(size_of(page), CHAT_LIMIT)
