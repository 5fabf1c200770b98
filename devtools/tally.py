"""Runs checks, from any thread, and counts what they report."""

import re
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from devtools.cache import ROOT


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    failures: list[str] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def run(
        self, title: str, command: Sequence[object], environment: dict[str, str] | None = None, is_live: bool = False
    ) -> None:
        """What it prints is shown in one piece as it ends, or line by line if it `is_live`."""
        began, lines = time.monotonic(), []
        with subprocess.Popen(
            [str(word) for word in command],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        ) as process:
            for line in process.stdout or ():
                lines.append(line)
                if is_live:
                    print(line, end="", flush=True)
        with self._lock:
            heading = f"\n== {title} ({time.monotonic() - began:.0f} s)\n"
            print(heading + ("" if is_live else "".join(lines)), flush=True)
            self._count(title, lines, is_sound=process.returncode == 0)

    def _count(self, title: str, lines: Sequence[str], is_sound: bool) -> None:
        """A suite counts as the tests that its summary reports, and any other check as one."""
        summary = next((line for line in reversed(lines) if re.search(r"\d+ (passed|failed)", line)), "")
        counts = {outcome: int(count) for count, outcome in re.findall(r"(\d+) (passed|failed|error)", summary)}
        self.passed += counts.get("passed", int(is_sound))
        if not is_sound:
            self.failed += max(1, counts.get("failed", 0) + counts.get("error", 0))
            self.failures.append(title)
