"""A run's folder: the record of what was asked, and a folder for each episode that has been played."""

import io
import os
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path

from server.bridge.processes import is_alive
from server.sweep.layout import EPISODE_RECORD, EPISODES, LOCK, RUN_RECORD
from server.sweep.records import (
    FORMAT_VERSION,
    EpisodeRecord,
    PlannedTask,
    RunRecord,
    Settings,
    SweepError,
    read_record,
    write_record,
)

ANOTHER_FOLDER = "Name another folder with --out."


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def exists(self) -> bool:
        return (self.path / RUN_RECORD).is_file()

    def record(self) -> RunRecord:
        return read_record(RunRecord, self.path / RUN_RECORD)

    def episode_folder(self, task: str, seed: int) -> Path:
        return self.path / EPISODES / f"{task}-{seed}"

    def episode(self, task: str, seed: int) -> EpisodeRecord | None:
        """None for one that has not been played."""
        path = self.episode_folder(task, seed) / EPISODE_RECORD
        return read_record(EpisodeRecord, path) if path.is_file() else None

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        if not self.exists and any(each.name != LOCK and each.name[0] != "." for each in self.path.iterdir()):
            raise SweepError(f"{self.path} holds other files, and no run. {ANOTHER_FOLDER}")
        lock = self.path / LOCK
        if lock.is_file() and not ((owner := lock.read_bytes()).isdigit() and is_alive(int(owner))):
            lock.unlink(missing_ok=True)
        try:
            with open(lock, "x") as file:
                file.write(str(os.getpid()))
        except FileExistsError:
            raise SweepError(f"Another sweep is using {self.path}. Wait for it, or delete {lock} if none is.") from None
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)

    def plan(self, name: str | None, settings: Settings, tasks: Sequence[PlannedTask]) -> None:
        """Adds these tasks and seeds to the run. One that has scores must be played in the same way as before."""
        now = datetime.now(timezone.utc).isoformat(timespec="seconds")
        run = RunRecord(
            format_version=FORMAT_VERSION, name=self.path.resolve().name, started=now, settings=settings, tasks=()
        )
        if self.exists and any(self.path.glob(f"{EPISODES}/*/{EPISODE_RECORD}")):
            run = self.record()
        for setting in Settings.declared:
            if getattr(run.settings, setting) != getattr(settings, setting):
                raise SweepError(f"The `{setting}` is not what {self.path / RUN_RECORD} records. {ANOTHER_FOLDER}")
        planned = {task.name: task for task in run.tasks}
        for task in tasks:
            earlier = planned.get(task.name, task)
            if earlier.digest != task.digest:
                raise SweepError(f"The task {task.name} has changed since {self.path} was begun. {ANOTHER_FOLDER}")
            planned[task.name] = task.replace(seeds=sorted({*earlier.seeds, *task.seeds}))
        write_record(run.replace(name=name or run.name, tasks=list(planned.values())), self.path / RUN_RECORD)

    def store(self, task: str, seed: int, files: bytes) -> None:
        """The episode's folder appears whole, or not at all."""
        draft, folder = self.path / ".arriving", self.episode_folder(task, seed)
        shutil.rmtree(draft, ignore_errors=True)
        with zipfile.ZipFile(io.BytesIO(files)) as archive:
            archive.extractall(draft)
        folder.parent.mkdir(exist_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
