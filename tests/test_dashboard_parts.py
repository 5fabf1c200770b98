"""The parts of mission control that need no game and no browser."""

import tempfile
import unittest
from pathlib import Path

from server.bridge.errors import BridgeError, NoAnswerError, OutcomeUnknownError, UnreachableError
from server.dashboard import biomes
from server.dashboard.export import replay_page
from server.dashboard.growth import UNWATCHED_S, Growth
from server.dashboard.problems import failed_stop, problem_of
from server.dashboard.story import story_of
from server.journal.documents import GivenStep, KeptEvidence
from server.mission.record import MissionRecord


def parts(count):
    return [f"part {number}" for number in range(count)]


class GrowthTests(unittest.TestCase):
    def watching(self):
        growth = Growth()
        growth.parts_shown([], 0, now=0)
        return growth

    def test_a_craft_that_is_built_at_once_is_shown_a_part_at_a_time(self):
        growth = self.watching()
        shown = [growth.parts_shown(parts(32), 32, now) for now in (1, 1.25, 1.5, 5, 6, 7, 8, 9, 10)]
        self.assertEqual(shown, [1, 3, 6, 11, 16, 21, 26, 31, 32])

    def test_a_large_craft_grows_faster_but_never_ahead_of_the_game(self):
        growth = self.watching()
        growth.parts_shown(parts(700), 700, now=0)
        self.assertEqual(growth.parts_shown(parts(700), 40, now=1), 40)
        self.assertEqual(growth.parts_shown(parts(700), 700, now=1.5), 140)

    def test_a_craft_that_was_built_unwatched_is_whole_and_an_edit_leaves_its_parts(self):
        growth = self.watching()
        now = UNWATCHED_S + 1
        self.assertEqual(growth.parts_shown(parts(32), 32, now), 32)
        self.assertEqual(growth.parts_shown(parts(40), 40, now), 32)
        self.assertEqual(growth.parts_shown(parts(32)[::2], 16, now), 16)


class WordingTests(unittest.TestCase):
    def test_no_silence_of_the_game_sends_a_person_to_a_tool(self):
        for error in (
            NoAnswerError("timed out"),
            OutcomeUnknownError("ksp_stop", "timed out"),
            UnreachableError("127.0.0.1:1", "refused"),
            BridgeError("expired", "It waited too long.", "Call ksp_status."),
            BridgeError("game_restarted", "It is another run.", "Call ksp_status."),
        ):
            stop = failed_stop(error)
            self.assertNotIn("ksp_", problem_of(error, "game").text + stop.message + stop.hint)

    def test_a_step_names_its_craft_and_its_vessels(self):
        crafts = [{"name": "Hopper", "parts": []}, {"parts": []}, "A/B test", "C:\\Ships\\Ada.craft", "/ships/Ada.JSON"]
        steps = [{"do": "dock", "target": "vessel-1"}, *({"do": "launch", "craft": each} for each in crafts)]
        docked = KeptEvidence.parse({"target": "vessel-1", "vessel_id": "vessel-9"})
        story = story_of(MissionRecord("1", list(map(GivenStep.parse, steps)), [docked]), {"vessel-1": "Station"})
        dock, *launches = story.steps
        self.assertEqual((dock.step["target"], dock.evidence), ("Station", {"target": "Station", "vessel_id": None}))
        names = [each.step["craft"] for each in launches]
        self.assertEqual(names, ["Hopper", "an unnamed craft", "A/B test", "Ada.craft", "Ada.JSON"])


class StoredTests(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)

    def test_a_games_replay_has_the_map_that_was_kept_and_otherwise_the_stock_one(self):
        modded = biomes.NO_MAP.replace(biomes=("Cheese",), runs=(0, biomes.COLUMNS * biomes.ROWS))
        biomes.keep_map(self.home, "Mun", modded)
        self.assertEqual(biomes.recorded_map(self.home, "Mun", is_of_game=True), modded)
        stock = biomes.recorded_map(self.home, "Mun", is_of_game=False)
        self.assertIn("Midlands", stock.biomes)
        biomes.keep_map(self.home, "Mun", modded.replace(format_version=2))
        self.assertEqual(biomes.recorded_map(self.home, "Mun", is_of_game=True), stock)
        self.assertEqual(biomes.recorded_map(self.home, "../Jool", is_of_game=True), biomes.NO_MAP)

    def test_a_home_with_no_flight_is_refused_and_left_as_it_was(self):
        with self.assertRaisesRegex(BridgeError, "No flight is recorded"):
            replay_page(self.home)
        self.assertEqual(list(self.home.iterdir()), [])
