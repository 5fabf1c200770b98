"""The server of one episode: its process, the clients that share it, and the log of their calls."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from server.bridge.products import PACKAGE
from server.sweep.layout import CALL_LOG, HISTORY, HOME, SCORE, SERVER_LOG

# Seconds in which the server must grade its world and end.
SCORING_S = 120.0

# Its first start on a computer may fetch a .NET runtime.
START_S = 600.0

# Letters of its log to quote when it does not start.
LAST_WORDS = 1000

# The server's KSP_MCP_HOME, in which it makes a folder for the attempt.
ATTEMPTS = "attempts"

Deliver = Callable[[Any], None]


class NotStartedError(Exception):
    """The episode could not be played."""


@dataclass(frozen=True)
class Channel:
    """One client's way to the server. Its requests' ids are marked, since each client counts from the start."""

    server: "TaskServer"
    number: int

    def send(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self.server.write(line)  # The server says what is wrong with it.
            return
        for each in _members(message):
            params = each.get("params")
            if isinstance(each.get("id"), int | str):
                each["id"] = self._marked(each["id"])
                self.server.note_request(each)
            elif each.get("method") == "notifications/cancelled" and isinstance(params, dict):
                params["requestId"] = self._marked(params.get("requestId"))
        self.server.write(json.dumps(message, separators=(",", ":")).encode())

    def _marked(self, request_id: object) -> str:
        return json.dumps([self.number, request_id])


class TaskServer:
    """It keeps all its files in `folder`. Its input is a pipe from this process, so it never outlives that."""

    def __init__(self, task: str, seed: int, toolset: str, folder: Path) -> None:
        self._folder = folder = folder.resolve()
        options = ["--sim", "--task", task, "--seed", str(seed), "--toolset", toolset, "--score", str(folder / SCORE)]
        # A rehearsal sent to the sweep's own cluster would wait for a worker that its episode holds.
        environment = {name: value for name, value in os.environ.items() if name != "KSP_MCP_CLUSTER"}
        with open(folder / SERVER_LOG, "wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, str(PACKAGE / "launch.py"), *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment | {"KSP_MCP_HOME": str(folder / ATTEMPTS)},
                start_new_session=True,  # Ctrl-C is the sweep's to act on.
            )
        self.is_running = True
        self._began = time.monotonic()
        self._clients: list[Deliver] = []
        self._open_calls: dict[str, object] = {}
        self._lock = threading.Lock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._await_start()

    def open_channel(self, deliver: Deliver) -> Channel:
        """`deliver` is given each message for this client, and None when the server has ended."""
        with self._lock:
            self._clients.append(deliver)
            return Channel(self, len(self._clients) - 1)

    def note_request(self, request: dict[str, Any]) -> None:
        if request.get("method") == "tools/call":
            self._open_calls[request["id"]] = request.get("params")

    def write(self, line: bytes) -> None:
        assert self._process.stdin is not None
        with self._lock:
            if self._process.stdin.closed:
                raise ConnectionError("The episode is over.")
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    def close(self) -> None:
        """The score is then final."""
        assert self._process.stdin is not None
        watchdog = threading.Timer(SCORING_S, self._process.kill)
        watchdog.daemon = True
        watchdog.start()
        with self._lock, suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        watchdog.cancel()
        self._reader.join()
        self._gather_files()

    def _await_start(self) -> None:
        """A server that cannot start is no fault of the agent, and must not count against it."""
        answers: queue.SimpleQueue[object] = queue.SimpleQueue()
        with suppress(OSError, queue.Empty):
            channel = self.open_channel(answers.put)
            if self.is_running:
                channel.send(b'{"jsonrpc":"2.0","id":0,"method":"ping"}')
                if answers.get(timeout=START_S):
                    return
        self.close()
        said = (self._folder / SERVER_LOG).read_text("utf-8", "replace").strip()
        raise NotStartedError(f"The server did not start. {said[-LAST_WORDS:]}")

    def _gather_files(self) -> None:
        """Lifts the attempt's home and history to the episode's folder, which can then be moved anywhere."""
        for name in (HOME, HISTORY):
            for path in self._folder.glob(f"{ATTEMPTS}/tasks/*/{name}"):
                shutil.move(path, self._folder / name)
        shutil.rmtree(self._folder / ATTEMPTS, ignore_errors=True)
        if (score := self._folder / SCORE).is_file():
            score.write_text(json.dumps(json.loads(score.read_bytes()) | {"home": HOME}, indent=1) + "\n", "utf-8")

    def _read(self) -> None:
        try:
            self._pass_on_answers()
        finally:
            self.is_running = False
            for deliver in self._clients:
                deliver(None)

    def _pass_on_answers(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output, open(self._folder / CALL_LOG, "w", encoding="utf-8") as log:
            for line in output:
                if not line.endswith(b"\n"):
                    break  # The server died in the middle of it.
                message = json.loads(line)
                # What answers no request, such as progress, goes to the newest client.
                client = len(self._clients) - 1
                for each in _members(message):
                    if isinstance(marked := each.get("id"), str):
                        client, each["id"] = json.loads(marked)
                        if marked in self._open_calls:
                            print(self._log_entry(self._open_calls.pop(marked), each), file=log, flush=True)
                self._clients[client](message)

    def _log_entry(self, call: object, response: dict[str, Any]) -> str:
        result = response.get("result", {})
        texts = [each["text"] for each in result.get("content", ()) if "text" in each]
        entry = {
            "at_s": round(time.monotonic() - self._began, 2),
            "call": {name: call.get(name) for name in ("name", "arguments")} if isinstance(call, dict) else call,
            "refused": "error" in response or bool(result.get("isError")),
            "result": json.loads(texts[0]) if texts else response.get("error"),
        }
        return json.dumps(entry, separators=(",", ":"))


def _members(message: object) -> list[dict[str, Any]]:
    """A batch is a list of messages."""
    return [each for each in (message if isinstance(message, list) else [message]) if isinstance(each, dict)]
