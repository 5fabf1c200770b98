"""One tool call in flight: its deadline, its cancellation and its progress."""

import threading
import time
from collections.abc import Callable

from server.mcp.service import ToolError

# Many clients give up on a call after 60 s.
CALL_LIMIT_S = 45.0
HEARTBEAT_S = 1.0
LEAST_REPORT_GAP_S = 0.05

SendProgress = Callable[[int, str], None]


class Call:
    def __init__(self, send_progress: SendProgress | None = None, client: str = "") -> None:
        self.client = client  # The name that it gave, if any.
        self.deadline = time.monotonic() + CALL_LIMIT_S
        self.is_cancelled = False
        self.holds_queue = True
        self.wake_queue: Callable[[], None] = lambda: None
        self.is_stopped = False
        self._send_progress = send_progress
        self._progress_lock = threading.Lock()
        self._silenced = threading.Event()
        self._message = "Waiting"
        self._reports = 0
        self._reported_at = float("-inf")

    def cancel(self) -> None:
        """The client has withdrawn the call, and must hear no more of it."""
        self.is_cancelled = True
        self.silence()
        self.stop()

    def stop(self) -> None:
        self.is_stopped = True
        self.wake_queue()

    def raise_if_stopped(self) -> None:
        if self.is_stopped:
            raise ToolError("server_closing", "The server's input was closed.", "Keep it open until the answer comes.")

    def leave_queue(self) -> None:
        """Lets the next command run, while this call goes on to wait for what it started."""
        self.holds_queue = False
        self.wake_queue()

    def report(self, message: str) -> None:
        with self._progress_lock:
            self._message = message
            self._send()

    def start_heartbeat(self) -> None:
        if self._send_progress:
            threading.Thread(target=self._beat, daemon=True).start()

    def silence(self) -> None:
        with self._progress_lock:
            self._silenced.set()

    def _beat(self) -> None:
        while not self._silenced.wait(HEARTBEAT_S):
            with self._progress_lock:
                self._send()

    def _send(self) -> None:
        now = time.monotonic()
        if self._send_progress and not self._silenced.is_set() and now - self._reported_at >= LEAST_REPORT_GAP_S:
            self._reports += 1
            self._reported_at = now
            self._send_progress(self._reports, self._message)
