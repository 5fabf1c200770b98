"""The tasks and seeds that a sweep is asked for."""

import hashlib
import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from server.suite.catalogue import all_tasks, find_task
from server.suite.fields import TaskError
from server.suite.task import Task
from server.sweep.records import SweepError

LARGEST_NUMBER = 2**31 - 1
MOST_NUMBERS = 10_000

RANGE = re.compile(r"(\d{1,10})(?:\s*[-\N{EN DASH}]\s*(\d{1,10}))?")


@dataclass(frozen=True)
class PackedTask:
    """A task with its files, so that it can be played where they are not, and an edit cannot change it mid-sweep."""

    name: str
    tier: int
    digest: str
    texts: Mapping[int, str]  # By seed.
    files: Mapping[str, bytes]  # By relative path. The task's own comes first.

    def unpack(self, folder: Path) -> Path:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return folder / next(iter(self.files))


def parse_numbers(text: str, subject: str) -> list[int]:
    """From a list such as `1-3,7`."""
    numbers: set[int] = set()
    for part in text.split(","):
        found = RANGE.fullmatch(part.strip())
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span[-1] > LARGEST_NUMBER:
            raise SweepError(f"{text!r} is no list of {subject}. Give numbers up to {LARGEST_NUMBER}, as in 1-3,7.")
        numbers.update(span[: MOST_NUMBERS + 1])
        if len(numbers) > MOST_NUMBERS:
            raise SweepError(f"The limit is {MOST_NUMBERS:,} {subject}. Give fewer.")
    return sorted(numbers)


def choose_tasks(names: Sequence[str], tiers: Sequence[int]) -> list[Task]:
    """Those that are named and those of the tiers, or with neither, the whole suite."""
    try:
        suite, named = all_tasks(), [find_task(name) for name in names]
    except TaskError as error:
        raise SweepError(str(error)) from None
    known = sorted({task.tier for task in suite})
    if unknown := set(tiers) - set(known):
        raise SweepError(f"There is no tier {min(unknown)}. The tiers are {', '.join(map(str, known))}.")
    chosen: dict[str, Task] = {}
    for task in [*named, *(task for task in suite if task.tier in tiers)] or suite:
        # A name becomes a folder's, and some disks do not tell capitals apart.
        first = chosen.setdefault(task.name.casefold(), task)
        if first.path.resolve() != task.path.resolve():
            raise SweepError(f"{first.path} and {task.path} are both named {task.name}. Rename one.")
    return list(chosen.values())


def pack(task: Task, seeds: Sequence[int]) -> PackedTask:
    try:
        texts = {seed: task.drawn(seed).text for seed in seeds}
        paths = dict.fromkeys([_plain(task.path), *(path for seed in seeds for path in _craft_files(task, seed))])
        root = os.path.commonpath([path.parent for path in paths])
        files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
        return PackedTask(task.name, task.tier, _digest(task), texts, files)
    except TaskError as error:
        raise SweepError(str(error)) from None
    except OSError as error:
        raise SweepError(f"{error.filename} cannot be read: {error.strerror}. Check {task.path}.") from None


def _craft_files(task: Task, seed: int) -> list[Path]:
    scenario = task.drawn(seed).scenario
    return [_plain(each["file"]) for each in (*scenario["vessels"], scenario.get("editor", {})) if "file" in each]


def _plain(path: str | Path) -> Path:
    return Path(os.path.abspath(path))


def _digest(task: Task) -> str:
    """The same for a checkout with other line endings."""
    digest = hashlib.sha256(json.dumps(task.fields.source, sort_keys=True).encode())
    for path in _craft_files(task, 0):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
