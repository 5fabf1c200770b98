"""Keeps an attempt's score on disk as it goes, so that a kill loses at most the last second of it."""

import json
import os
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from server import __version__
from server.grader.history import GrowingHistory
from server.grader.tasks.scoring import Rubric, score
from server.suite.fields import TaskError

FORMAT_VERSION = 1
INTERVAL_S = 0.5

# A long history takes longer to score. The rests between two scorings are this many times as long as the work.
REST_RATIO = 20


class ScoreFile:
    def __init__(self, path: Path, history: Path, rubric: Rubric, heading: Mapping[str, object]) -> None:
        """It writes a score of nothing at once, which also shows that the file can be written."""
        self._path, self._rubric, self._heading = path, rubric, heading
        self._history = GrowingHistory(history)
        self._score = score(rubric, [])
        self._counting = threading.Lock()
        self._calls = self._result_bytes = 0
        self._written: object = None
        self._ended = threading.Event()
        self._keeper = threading.Thread(target=self._keep, daemon=True)
        self._write(is_final=False)
        self._keeper.start()

    def count_call(self) -> None:
        with self._counting:
            self._calls += 1

    def count_result(self, size: int) -> None:
        with self._counting:
            self._result_bytes += size

    def close(self) -> None:
        """Call it once the simulator has ended, and so has written its last moment."""
        self._ended.set()
        self._keeper.join()
        self._write(is_final=True)

    def _keep(self) -> None:
        rest = INTERVAL_S
        while not self._ended.wait(rest):
            began = time.thread_time()
            try:
                self._write(is_final=False)
            except TaskError as error:
                print(error, file=sys.stderr)
            rest = max(INTERVAL_S, REST_RATIO * (time.thread_time() - began))

    def _write(self, is_final: bool) -> None:
        if self._history.read_on():
            self._score = score(self._rubric, self._history.moments)
        document = self._document(is_final)
        if document == self._written:
            return
        draft = self._path.with_name(f".{self._path.name}.{os.getpid()}.part")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(document, indent=2) + "\n", "utf-8")
            try:
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise TaskError(f"The score cannot be written to {self._path}: {error.strerror}.") from None
        self._written = document

    def _document(self, is_final: bool) -> dict[str, object]:
        found, usage = self._score, self._score.usage
        goals = self._rubric.goals
        return {
            "format_version": FORMAT_VERSION,
            "version": __version__,
            **self._heading,
            "score": round(found.score, 4),
            "passed": found.passed,
            "calls": self._calls,
            "result_bytes": self._result_bytes,
            "game_minutes": round(usage.game_minutes, 2),
            "delta_v": round(usage.delta_v, 1),
            "funds_spent": round(usage.funds_spent),
            "crew_lost": usage.crew_lost,
            "launches": usage.launches,
            "goals": [
                {"name": each.name, "weight": each.weight, "credit": round(found.credits[each.name], 4)}
                for each in goals
            ],
            "limits_broken": list(found.limits_broken),
            "final": is_final,
        }
