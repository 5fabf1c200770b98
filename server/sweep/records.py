"""What a run's folder records, and how those files and the server's scores are read."""

import json
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args, get_origin

from server.wire.codec import is_record
from server.wire.record import Record, RecordT

FORMAT_VERSION = 1

# `crashed` is an exit code other than 0, and `never_connected` an agent that exited well without using the server.
Ending = Literal["finished", "crashed", "timed_out", "never_connected", "server_died"]


class SweepError(Exception):
    """Says what is wrong, and what to do."""


class Agent(Record):
    kind: Literal["scripted", "idle", "function", "command"]
    function: str | None = None  # MODULE:NAME or FILE.py:NAME
    digest: str | None = None  # Of the function's file.
    command: Sequence[str] = ()

    @property
    def description(self) -> str:
        return self.function or " ".join(self.command) or self.kind


class Settings(Record):
    """What all the episodes of a run share."""

    agent: Agent
    toolset: str
    time_limit_s: float
    version: str  # Of ksp-mcp.


class PlannedTask(Record):
    name: str
    tier: int
    digest: str  # Of its definition, so that a task that was edited is not taken for the same one.
    seeds: Sequence[int]


class RunRecord(Record):
    format_version: int
    name: str
    started: str
    settings: Settings
    tasks: Sequence[PlannedTask]


class EpisodeRecord(Record):
    format_version: int
    ending: Ending
    exit_code: int | None
    wall_s: float
    platform: str
    attempt: int = 1


class GoalCredit(Record):
    name: str
    credit: float


class Figures(Record):
    """What every score file has."""

    score: float
    passed: bool
    calls: int
    result_bytes: int
    game_minutes: float
    delta_v: float
    funds_spent: float
    crew_lost: int


class Score(Figures):
    """The fields of the server's score file that a report uses."""

    task: str | None = None
    tier: int | None = None
    seed: int | None = None
    version: str | None = None
    goals: Sequence[GoalCredit] = ()
    limits_broken: Sequence[str] = ()
    final: bool = True
    home: str | None = None  # From the score file's folder, unless it is absolute.


def read_record(kind: type[RecordT], path: Path) -> RecordT:
    try:
        content = json.loads(path.read_bytes())
        if not isinstance(content, dict):
            raise ValueError("it is not a JSON object")
        if (version := content.get("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise SweepError(f"{path} has format version {version!r}. Read it with the ksp-mcp that wrote it.")
        record = kind.parse(content)
        _check_types(record, kind, "it")
        return record
    except KeyError as error:
        problem = f"it has no {error}"
    except OSError as error:
        problem = str(error.strerror)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        problem = str(error)
    raise SweepError(f"{path} cannot be read: {problem}. Mend the file, or move it away.")


def write_record(record: Record, path: Path) -> None:
    """The file is whole at every moment."""
    draft = path.with_name(f".{path.name}")
    draft.write_text(json.dumps(record.to_json(), indent=1) + "\n", encoding="utf-8")
    os.replace(draft, path)


def _check_types(value: object, kind: object, name: str) -> None:
    """`Record.parse` trusts its JSON, and anyone may have edited these files."""
    if isinstance(value, Record) and is_record(kind):
        for field in value.declared.values():
            if (member := getattr(value, field.name)) is not None or not field.is_nullable:
                _check_types(member, field.type, f"`{field.name}`")
    elif isinstance(value, tuple) and get_origin(kind) is Sequence:
        for item in value:
            _check_types(item, get_args(kind)[0], name)
    elif not _is_of(value, kind):
        raise ValueError(f"{name} cannot be {json.dumps(value)[:40]}")


def _is_of(value: object, kind: object) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return kind in (float, type(value)) and math.isfinite(value) and value >= 0
    return type(value) is kind
