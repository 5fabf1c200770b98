"""What `doctor --fly` does with no game: verdicts, the report's privacy, and reading a screenshot."""

import os
import re
import struct
import tempfile
import unittest
import zlib
from pathlib import Path
from unittest.mock import patch

from devtools.mcp_client import ROOT
from server.bridge.endpoint import Endpoint
from server.doctor.checkup import Checkup
from server.doctor.finding import failed
from server.doctor.flight import assumptions, picture, plan
from server.doctor.flight.gauge import fault, near
from server.doctor.flight.report import Report

TOKEN = "5ec2e7c0ffee0123"


def png_from(width, lines):
    """Each line begins with the kind of its filter."""
    chunks = (
        (b"IHDR", struct.pack(">IIBBxxx", width, len(lines), 8, 2)),
        (b"IDAT", zlib.compress(b"".join(map(bytes, lines)))),
        (b"IEND", b""),
    )
    packed = (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)) for kind, data in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def png_of(colours):
    """One pixel wide, from the top."""
    return png_from(1, [(0, *colour) for colour in colours])


def first_column(page, heading):
    section = re.split(r"\n#+ ", (ROOT / "docs" / page).read_text("utf-8").split(f"# {heading}\n")[1])[0]
    return [name for cell in re.findall(r"^\| (`.*?) \|", section, re.M) for name in re.findall(r"`(\w+)`", cell)]


class PageTests(unittest.TestCase):
    def test_each_unconfirmed_assumption_has_a_probe_or_a_reason_for_none(self):
        names = first_column("game-api.md", "Unconfirmed")
        self.assertCountEqual(names, [*assumptions.OBSERVED_BY, *assumptions.UNOBSERVABLE])

    def test_each_assumption_is_observed_by_a_check_of_the_plan(self):
        self.assertLessEqual(set(assumptions.OBSERVED_BY.values()), {"save", *(each.check for each in plan.PROBES)})

    def test_each_check_of_the_plan_is_described(self):
        described = first_column("test-flight.md", "The checks")
        self.assertEqual({each.check for each in plan.PROBES} - set(described), set())


class VerdictTests(unittest.TestCase):
    def verdict(self, name, findings, fallbacks=None):
        return next(each for each in assumptions.judge(findings, fallbacks or {}) if each.assumption == name)

    def test_one_figure_against_outweighs_any_for(self):
        findings = [near("ports", "Off", off, 0, 0.1, "m").about("port_pose") for off in (0, 0.5, 0)]
        verdict = self.verdict("port_pose", findings)
        self.assertEqual((verdict.verdict, verdict.evidence), ("wrong", "Off: 0.50 m, against 0.00 ± 0.10."))

    def test_a_second_way_is_a_wrong_assumption_though_the_probe_passed(self):
        passed = [near("ports", "Off", 0, 0, 0.1, "m").about("port_pose")]
        self.assertEqual(self.verdict("port_pose", passed).verdict, "held")
        for name in ("port_pose", "typing", "one_of_a_later_plugin"):
            verdict = self.verdict(name, passed, {name: "It waits a step."})
            self.assertEqual(
                (verdict.verdict, verdict.evidence), ("wrong", "The plugin took a second way: It waits a step.")
            )


class PrivacyTests(unittest.TestCase):
    def shared(self, text, user="Li Wei", saves=(), game=None):
        """The text stands everywhere that the game's or the system's words can."""
        findings = [failed("log", text, text), fault("dock", text).about("undocking")]
        checkup = Checkup(game, endpoint=Endpoint("127.0.0.1", 1, TOKEN), findings=findings)
        with patch.dict(os.environ, USERNAME=user):
            return Report(checkup, players_saves=saves, fallbacks={"typing": text}).shareable_text()

    def test_no_path_is_left(self):
        paths = (
            r"C:\Users\Ann Lee\游戏\KSP.log",
            "/home/Ann Lee/游戏/KSP.log",
            r"\\nas\Ann Lee\x",
            r"'Z:\\Ann Lee\\x'",
        )
        for path in (*paths, str(Path.home() / "Ann Lee" / "游戏.craft")):
            with self.subTest(path):
                text = self.shared(f"Cannot read {path} at 5 m/s, in GameData/KspMcp.")
                self.assertNotRegex(text, "Ann|Lee|游戏")
                self.assertEqual(text.count("at 5 m/s, in GameData/KspMcp."), 5)

    def test_no_user_name_is_left_outside_a_path(self):
        for user, line in (
            ("Li Wei", "Access denied for LI WEI, and /home/Li Wei"),
            ("annika", "The craft Annika_Rocket2 of xannikax is broken"),
            ("小明", "无法保存小明的存档"),
        ):
            with self.subTest(user):
                self.assertNotRegex(self.shared(line, user), "(?i)wei|annika|小明")

    def test_a_short_user_name_leaves_other_words_whole(self):
        self.assertIn("<user> cannot read the final list", self.shared("Al cannot read the final list", "al"))

    def test_no_name_of_a_save_is_left_though_only_the_disk_shows_it(self):
        with tempfile.TemporaryDirectory() as game:
            (Path(game) / "saves" / "Okafor family").mkdir(parents=True)
            line = "saves/Okafor family/x.sfs and Tomasz career, but KspMcp-doctor-2"
            text = self.shared(line, saves=["Tomasz career", "KspMcp-doctor-2", "2"], game=Path(game))
        self.assertIn("saves/<save>/x.sfs and <save>, but KspMcp-doctor-2", text)
        self.assertNotRegex(text, "Okafor|Tomasz")

    def test_no_token_is_left_even_where_a_quote_cuts_it_short(self):
        self.assertNotIn(TOKEN[:4], self.shared(f"token = {TOKEN}, Bearer {TOKEN[:9]}"))

    def test_a_save_with_a_common_name_spoils_no_figure(self):
        figure = near("mass", "On the pad", 24, 24, 0.2, "t")
        self.assertIn(str(figure), Report(Checkup(findings=[figure]), players_saves=["pad", "mass"]).shareable_text())


class PictureTests(unittest.TestCase):
    def test_each_of_the_five_filters_is_undone(self):
        """Two grey pixels to a row, worked from the specification's formulae."""
        filtered = [(0, 10, 20), (1, 30, 10), (2, 20, 236), (3, 35, 30), (4, 251, 10)]
        lines = [(kind, *[first] * 3, *[second] * 3) for kind, first, second in filtered]
        rows = picture.read_rows(png_from(2, lines))
        self.assertEqual([tuple(row[::3]) for row in rows], [(10, 20), (30, 40), (50, 20), (60, 70), (55, 80)])

    def test_the_mean_is_of_each_channel(self):
        self.assertEqual(picture.mean_colour(picture.read_rows(png_of([(0, 10, 200), (20, 10, 100)]))), (10, 10, 150))
