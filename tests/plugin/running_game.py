"""The shipped plugin on Mono, inside the stand-in game: commands go in over HTTP, and the tests' own hand by stdin."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import method_traces
from game_files import game_data, saved_game
from plugin_files import PLUGINS

from devtools.mcp_client import McpClient

PATIENCE_S = 60
TOKEN = "stand-in"


class RefusedError(Exception):
    """Its text starts with the error's code."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, interval_s=0.005):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "the game never got there"
        time.sleep(interval_s)
    return result


class RunningGame:
    def __init__(self, program, root):
        self.program, self.root, self.port, self.process = program, root, free_port(), None
        self.config = root / "GameData" / "KspMcp" / "PluginData" / "config.cfg"
        self.config.parent.mkdir(parents=True)
        self.config.write_text(f"port = {self.port}\ntoken = {TOKEN}\n")
        self.furnish(saved_game())

    def furnish(self, save, vessels=()):
        (self.root / "GameData" / "stand-in.cfg").write_text(game_data(vessels), encoding="utf-8")
        (self.root / "saves" / "test").mkdir(parents=True, exist_ok=True)
        (self.root / "saves" / "test" / "persistent.sfs").write_text(save, encoding="utf-8")

    def start(self, *orders, culture="tr-TR"):
        """To the loading screen."""
        self.process = subprocess.Popen(
            ["mono", method_traces.mono_option(), self.program, self.root, PLUGINS, culture, *orders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "KSP_MCP_HOME": str(self.root / "home"), "MONO_PATH": str(PLUGINS)},
        )
        self.run_frames(1)

    def open_save(self, *orders, **options):
        self.start("HighLogic.FinishLoading", *orders, **options)
        self.arrive("MAINMENU")
        self.cursor = self.get("status")["event_cursor"]
        self.change_scene("SPACECENTER", "game", action="load", name="test")

    def fly(self, vessel="Ada", **options):
        self.open_save(**options)
        self.change_scene("FLIGHT", "flight_vessels", action="switch", vessel=vessel)

    def open_stock_save(self, *vessels, seed=0, orders=()):
        """With the stock parts, the simulator's physics, and vessels as a scenario gives them."""
        scenario = self.root / "scenario.json"
        scenario.write_text(json.dumps({"vessels": vessels}), encoding="utf-8")
        self.open_save(f"Physics.Start\t{scenario}\t{seed}", *orders)

    def fly_stock(self, *vessels, seed=0):
        """The first of them."""
        self.open_stock_save(*vessels, seed=seed)
        self.change_scene("FLIGHT", "flight_vessels", action="switch", vessel=self.order("FlightGlobals.Vessels.0.id"))

    @contextmanager
    def server(self):
        """A client of the real server, which talks to this game."""
        address = {"KSP_MCP_URL": f"http://127.0.0.1:{self.port}", "KSP_MCP_TOKEN": TOKEN}
        with McpClient(environment={**address, "KSP_MCP_HOME": str(self.root / "home")}) as client:
            client.open()
            yield client

    def quit(self):
        if self.process and not self.process.stdin.closed:
            try:
                self.process.communicate(timeout=PATIENCE_S)
            finally:
                self.process.kill()
            assert self.process.returncode == 0

    @property
    def log(self):
        path = self.root / "KSP.log"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def order(self, path, *values):
        """Reads, sets or calls a member of the game, between two frames."""
        print(path, *values, sep="\t", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, f"the game ended at {path}"
        return answer.strip()

    def numbers(self, path):
        return [float(number) for number in self.order(path).split(",")]

    def run_frames(self, count):
        last = int(self.order("Time.frameCount")) + count
        wait_until(lambda: int(self.order("Time.frameCount")) >= last)

    def get(self, route, body=None):
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        request = Request(f"http://127.0.0.1:{self.port}/api/v1/{route}", body, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_S) as response:
            return json.load(response)

    def call(self, command, /, **arguments):
        body = {"command": f"ksp_{command}", "arguments": {"confirm": True, **arguments}}
        answer = self.get("command", json.dumps(body).encode())
        if "error" in answer:
            raise RefusedError(f"{answer['error']['code']}: {answer['error']['message']}")
        return answer["result"]

    def arrive(self, scene):
        return wait_until(lambda: (status := self.get("status"))["ready"] and status["scene"] == scene and status)

    def change_scene(self, scene, command, /, **arguments):
        result = self.call(command, **arguments)
        self.arrive(scene)
        return result

    def events(self, kind):
        """Those since the main menu."""
        return [
            event["data"] for event in self.get(f"telemetry?since={self.cursor}")["events"] if event["type"] == kind
        ]

    def fallbacks(self):
        """The assumptions that the status calls wrong. Each must be in the log once, in the same words."""
        self.call("flight_bodies")  # Any command brings a fresh status.
        self.run_frames(2)
        taken = self.get("status").get("fallbacks", [])
        logged = [line.partition("Second way for ")[2] for line in self.log.splitlines() if "Second way" in line]
        assert logged == [f"{each['assumption']}: {each['message']}" for each in taken]
        return [each["assumption"] for each in taken]

    def await_event(self, kind):
        return wait_until(lambda: self.events(kind))[0]
