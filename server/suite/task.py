"""A task's file, and what a seed makes of it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from server.grader.tasks.scoring import Rubric
from server.suite.fields import Fields, TaskError, quote
from server.suite.figures import draw, filled
from server.suite.rubric import read_rubric
from server.suite.statement import statement
from server.suite.withholding import GROUPS, with_implied

FORMAT_VERSION = 1
LARGEST_FILE = 16 * 2**20

# It goes into the name of an attempt's folder.
NAME = re.compile(r"\w[\w-]{0,63}")

KEYS = ("format_version", "name", "tier", "goal", "text", "figures", "scenario", "goals", "limits", "withheld")


@dataclass(frozen=True)
class DrawnTask:
    """A task with one seed's figures."""

    text: str  # All that the agent is told.
    scenario: Mapping[str, Any]
    rubric: Rubric
    withheld: Sequence[str]  # Groups.


@dataclass(frozen=True)
class Task:
    name: str
    tier: int
    goal: str  # In one line, for a list.
    path: Path
    fields: Fields

    def drawn(self, seed: int) -> DrawnTask:
        with _blaming(self.path):
            figures = draw(self.fields.child("figures"), self.name, seed)
            task = Fields(filled({key: each for key, each in self.fields.source.items() if key != "figures"}, figures))
            rubric = read_rubric(task)
            withheld = with_implied(task.one_of("withheld", each, GROUPS) for each in task.texts("withheld"))
            scenario = _scenario(task.child("scenario"), self.path.parent)
            return DrawnTask(statement(task.text("text"), rubric, withheld), scenario, rubric, withheld)


def read_task(path: Path) -> Task:
    """Its figures, goals and limits are checked when it is drawn."""
    with _blaming(path):
        fields = Fields(_read_json(path))
        if fields.whole("format_version") != FORMAT_VERSION:
            raise TaskError("It was written for a later release of KSP MCP. Update ksp-mcp.")
        fields.allow_only(*KEYS)
        if not NAME.fullmatch(fields.text("name")):
            raise fields.wrong("name", "up to 64 letters, digits and hyphens")
        return Task(fields.text("name"), fields.whole("tier"), fields.text("goal"), path.absolute(), fields)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except TaskError as error:
        raise TaskError(f"{path}: {error} docs/tasks.md gives the format.") from None
    except RecursionError:
        raise TaskError(f"{path}: It is nested too deeply.") from None
    except OverflowError:
        raise TaskError(f"{path}: A figure is too large.") from None


def _read_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise TaskError("It is over the limit of 16 MiB.")
        return json.loads(content, object_pairs_hook=_unique)
    except OSError as error:
        raise TaskError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TaskError("It is not UTF-8. Save it in that encoding.") from None
    except json.JSONDecodeError as error:
        raise TaskError(f"It is not JSON at line {error.lineno}, column {error.colno}: {error.msg}.") from None


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise TaskError(f"An object has the field {quote(key)} twice. Keep one.")
        found[key] = value
    return found


def _scenario(scenario: Fields, folder: Path) -> dict[str, Any]:
    """It will be read from another folder. A fault lasts, or a checkpoint would mend it."""

    def located(entry: Fields) -> dict[str, Any]:
        return dict(entry.source) | ({"file": str(folder / entry.text("file"))} if "file" in entry else {})

    result = dict(scenario.source)
    result["vessels"] = [located(each) for each in scenario.children("vessels")]
    result["faults"] = [{"lasting": True, **each.source} for each in scenario.children("faults")]
    return result | ({"editor": located(scenario.child("editor"))} if "editor" in scenario else {})
