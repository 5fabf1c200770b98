"""How a server finds its game. `find` opens only ports that an endpoint file names, and these are the tests' own."""

import json
import os
import socket
import stat
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from server.bridge import endpoint_files
from server.bridge.endpoint import DEFAULT_PORT, LOOPBACK, Endpoint, find
from server.bridge.errors import BridgeError

USUAL = Endpoint(LOOPBACK, DEFAULT_PORT, "")
NO_PROCESS = 2**31 - 2


class EndpointFileTests(unittest.TestCase):
    def setUp(self):
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        environment = mock.patch.dict(os.environ, KSP_MCP_HOME=home.name, HOME=home.name, WINEPREFIX="")
        environment.start()
        self.addCleanup(environment.stop)
        endpoint_files.folder().mkdir()

    def game(self, name, listens=True, folder=None, **changes):
        held = socket.socket()
        self.addCleanup(held.close)
        held.bind((LOOPBACK, 0))
        if listens:
            held.listen()
        fields = {"version": 1, "backend": "game", "pid": os.getpid(), "port": held.getsockname()[1], "token": name}
        folder = folder or endpoint_files.folder()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps(fields | changes))
        return Endpoint(LOOPBACK, fields["port"], name)

    def test_settings_come_before_the_file_and_the_file_before_the_usual_port(self):
        self.assertEqual(find({}), USUAL)
        game = self.game("one")
        self.assertEqual(find({}), game)
        self.assertEqual(find({"KSP_MCP_TOKEN": "mine"}), Endpoint(LOOPBACK, game.port, "mine"))
        self.assertEqual(find({"KSP_MCP_URL": "http://127.0.0.1:1"}), Endpoint(LOOPBACK, 1, ""))

    def test_a_files_token_is_never_given_to_another_host(self):
        self.assertEqual(find({"KSP_MCP_URL": f"http://elsewhere.invalid:{self.game('one').port}"}).token, "")

    def test_stale_and_unreadable_files_are_ignored(self):
        with subprocess.Popen([sys.executable, "-c", ""]) as ended:
            ended.wait()
        self.game("ended", pid=ended.pid)
        self.game("deaf", listens=False)
        for number, changes in enumerate(({"version": 2}, {"pid": 0}, {"port": 10**9}, {"token": 5}, {"pid": None})):
            self.game(f"odd{number}", **changes)
        (endpoint_files.folder() / "torn.json").write_text('{"version": 1, "po')
        self.assertEqual(find({}), USUAL)

    def test_with_several_the_user_chooses_and_a_server_keeps_the_one_that_it_has(self):
        first, second = self.game("one"), self.game("two")
        with self.assertRaisesRegex(BridgeError, f"Several.*{second.port}"):
            find({})
        self.assertEqual((find({"KSP_MCP_URL": f"http://{second}"}), find({}, in_use=first)), (second, first))

    @unittest.skipIf(sys.platform == "win32", "there the game needs no Wine")
    def test_a_game_under_proton_or_wine_is_found_with_its_token_for_as_long_as_it_listens(self):
        steam, library = Path.home() / ".local/share/Steam/steamapps", Path.home() / "second library"
        steam.mkdir(parents=True)
        (steam / "libraryfolders.vdf").write_text(f'"path" "{library}"')
        for folder, marks in (
            (steam / "compatdata/220200/pfx/drive_c/users/steamuser/.ksp-mcp/endpoints", {}),
            (library / "steamapps/compatdata/220200/pfx/drive_c/users/steamuser/.ksp-mcp/endpoints", {}),
            (Path.home() / ".wine/drive_c/users/jeb/.ksp-mcp/endpoints", {}),
            (endpoint_files.folder(), {"windows": True}),  # Both were given the same KSP_MCP_HOME.
        ):
            with self.subTest(folder):
                game = self.game("wine", folder=folder, pid=NO_PROCESS, **marks)
                self.assertEqual((find({}), find({"KSP_MCP_URL": f"http://{game}"})), (game, game))
                crashed = self.game("wine", listens=False, folder=folder, **marks)
                self.assertEqual(find({}, in_use=crashed), USUAL)

    @unittest.skipIf(sys.platform == "win32", "a file there has its folder's rights")
    def test_a_published_file_is_private_and_goes_at_the_end(self):
        with endpoint_files.published("simulator", 1, "secret"):
            [path] = endpoint_files.folder().iterdir()
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.assertFalse(path.exists())
