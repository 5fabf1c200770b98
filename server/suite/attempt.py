"""One attempt at a task: a folder of its own, a simulator that enforces the task, and its score."""

import json
import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from server.bridge.embedded import EmbeddedSimulator
from server.bridge.errors import BridgeError
from server.bridge.home import home_folder
from server.suite.fields import TaskError
from server.suite.score_file import ScoreFile
from server.suite.task import DrawnTask, Task
from server.suite.withholding import names_in

# Windows has no SIGHUP, which a closed terminal sends.
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@dataclass(frozen=True)
class Attempt:
    text: str
    withheld: frozenset[str]
    game: EmbeddedSimulator
    score: ScoreFile


@contextmanager
def attempt(task: Task, seed: int, pace: str, score_path: str | None) -> Iterator[Attempt]:
    """The process gets a new home, so that no save, craft or note of an earlier attempt is within reach."""
    drawn = task.drawn(seed)
    folder = _new_folder(f"{task.name}-{seed}-", drawn)
    home, history = folder / "home", folder / "history.jsonl"
    os.environ["KSP_MCP_HOME"] = str(home)
    heading = {"task": task.name, "tier": task.tier, "seed": seed, "pace": pace, "home": str(home)}
    path = Path(score_path).expanduser().absolute() if score_path else folder / "score.json"
    withheld = names_in(drawn.withheld)
    scenario = str(folder / "scenario.json")
    game = EmbeddedSimulator(seed, pace, scenario=scenario, history=str(history), withheld=withheld)
    _on_ending_signals(signal.default_int_handler)
    with closing(ScoreFile(path, history, drawn.rubric, heading)) as score, closing(game):
        try:
            _start(game, task)
            yield Attempt(drawn.text, frozenset(withheld), game, score)
        finally:
            # A client that has closed the pipes soon sends SIGTERM too, which must not cut the last score short.
            _on_ending_signals(signal.SIG_IGN)


def _new_folder(prefix: str, drawn: DrawnTask) -> Path:
    """What the tools can reach is in its `home`. The scenario and the history lie outside that."""
    parent = home_folder().absolute() / "tasks"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=prefix, dir=parent))
        (folder / "scenario.json").write_text(json.dumps(drawn.scenario), "utf-8")
        (folder / "history.jsonl").touch()
    except OSError as error:
        raise TaskError(f"{parent} cannot be written: {error.strerror}. Set KSP_MCP_HOME to another folder.") from None
    return folder


def _start(game: EmbeddedSimulator, task: Task) -> None:
    """At once, so that a faulty scenario is told to whoever started the server, and not to the agent."""
    try:
        with game.reached():
            pass
    except BridgeError as error:
        raise TaskError(f"{task.path} cannot be begun. {error.message} {error.hint}") from None


def _on_ending_signals(handler: "signal._HANDLER") -> None:
    for each in ENDING_SIGNALS:
        signal.signal(each, handler)
