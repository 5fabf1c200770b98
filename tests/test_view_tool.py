"""`ksp_view` against a stand-in for the game: screenshots, and the files that it saves."""

import base64
import json
import os
import unittest
from pathlib import Path

from fake_bridge import ServerTestCase

from server.mcp.jsonrpc import compact

# Past the limit on a result's text.
SHOT = b"\x89PNG" + bytes(range(256)) * 400


class ViewTests(ServerTestCase):
    def setUp(self):
        super().setUp()
        done = {"state": "completed", "png": base64.b64encode(SHOT).decode()}
        self.bridge.handlers["ksp_screenshot"] = lambda given: {"result": {"state": "running"} if given else {**done}}
        self.client, self.pictures = self.connect(), Path(self.home, "pictures")

    def shoot(self, **arguments):
        return self.client.call("ksp_view", kind="screenshot", **arguments)

    def test_a_screenshot_is_awaited_and_comes_whole_as_image_content(self):
        result = self.client.request("tools/call", {"name": "ksp_view", "arguments": {"kind": "screenshot"}})
        text, image = result.pop("content")
        self.assertEqual((result, list(json.loads(text["text"]))), ({}, ["summary"]))
        self.assertEqual(
            (image["type"], image["mimeType"], base64.b64decode(image["data"])), ("image", "image/png", SHOT)
        )
        self.assertFalse(self.pictures.exists())

    def test_a_file_is_replaced_only_when_asked(self):
        path = Path(self.shoot(save_as="发射 1.PNG")["path"])
        self.assertEqual((path, path.read_bytes()), (self.pictures / "发射 1.PNG", SHOT))
        path.write_bytes(b"mine")
        self.failure("file_exists", self.shoot, save_as=path.name)
        self.assertEqual(path.read_bytes(), b"mine")
        self.shoot(save_as=path.name, overwrite=True)
        self.assertEqual((path.read_bytes(), list(self.pictures.iterdir())), (SHOT, [path]))

    def test_a_name_that_is_not_plain_is_refused_before_the_game_is_asked(self):
        names = ["../a.png", f"{self.home}/a.png", "a\\b.png", "C:a.png", "nul.png", "a.png\n", "a", "a.py", "a.svg"]
        names += ["CON .png", "com¹.png"]
        for name in [*names, "a" * 99 + ".png"]:
            self.failure("invalid_argument", self.shoot, save_as=name)
        self.assertNotIn("ksp_screenshot", [name for name, _ in self.bridge.ran])
        self.assertFalse(self.pictures.exists())

    @unittest.skipIf(os.name == "nt", "links need a privilege on Windows")
    def test_a_link_is_never_written_through(self):
        outside = Path(self.home, "outside")
        inner = Path(self.home, "inner", "pictures")
        for folder in (outside, inner.parent, self.pictures):
            folder.mkdir()
        (self.pictures / "a.png").symlink_to(outside / "a.png")
        self.failure("file_exists", self.shoot, save_as="a.png")
        self.shoot(save_as="a.png", overwrite=True)
        inner.symlink_to(outside)
        self.client = self.connect({"KSP_MCP_HOME": str(inner.parent)})
        self.failure("write_failed", self.shoot, save_as="a.png")
        self.assertEqual(list(outside.iterdir()), [])

    def test_a_folder_that_cannot_be_made_is_named(self):
        self.pictures.write_text("in the way")
        self.assertIn(str(self.pictures), self.failure("write_failed", self.shoot, save_as="a.png").message)

    def test_an_argument_of_another_kind_is_refused(self):
        self.failure("invalid_argument", self.shoot, flight=1)
        self.failure("missing_argument", self.client.call, "ksp_view", kind="porkchop")

    def test_the_declaration_is_small(self):
        (entry,) = [tool for tool in self.client.request("tools/list")["tools"] if tool["name"] == "ksp_view"]
        self.assertLess(len(compact(entry).encode()), 700)
