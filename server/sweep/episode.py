"""One agent on one task and seed. A job holds all that a worker needs, and its result is the episode's folder."""

import io
import os
import platform
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from server import __version__
from server.rehearsal.scratch import scratch_home
from server.sweep.agents import HERE, Invitation, Launch, prepare_launch
from server.sweep.layout import AGENT_LOG, EPISODE_RECORD, PROMPT, SERVER_LOG
from server.sweep.records import FORMAT_VERSION, Ending, EpisodeRecord, Settings, SweepError, write_record
from server.sweep.relay import Relay
from server.sweep.selection import PackedTask
from server.sweep.task_server import TaskServer

# Seconds between two looks at whether the episode should end.
POLL_S = 0.1

# An agent that prints without end must not fill a run's folder.
MOST_LOG_BYTES = 8 * 2**20


class StoppedError(Exception):
    """The sweep was interrupted. The episode does not count, and is played again."""


@dataclass(frozen=True)
class Job:
    task: PackedTask
    seed: int
    settings: Settings
    agent_source: bytes | None
    attempt: int = 1


def play_episode(job: Job, is_stopped: Callable[[], bool]) -> bytes:
    """The episode's files as a ZIP. Whatever the agent does, they include a score."""
    if is_stopped():
        raise StoppedError
    if job.settings.version != __version__:
        raise SweepError(f"A worker has ksp-mcp {__version__}. Install {job.settings.version} on every worker.")
    with scratch_home() as folder, scratch_home() as agents_folder, scratch_home() as tasks_folder:
        task, text = str(job.task.unpack(tasks_folder)), job.task.texts[job.seed]
        with closing(TaskServer(task, job.seed, job.settings.toolset, folder)) as server:
            with closing(Relay(server)) as relay:
                invitation = Invitation(job.task.name, text, relay.port, relay.token, agents_folder)
                launch = prepare_launch(job.settings.agent, job.agent_source, invitation)
                (folder / PROMPT).write_bytes(invitation.prompt.encode(errors="replace"))
                began = time.monotonic()
                deadline = began + job.settings.time_limit_s
                exit_code = _run_agent(
                    launch, folder, lambda: is_stopped() or not server.is_running or time.monotonic() > deadline
                )
            if is_stopped():
                raise StoppedError
            record = EpisodeRecord(
                format_version=FORMAT_VERSION,
                ending=_ending(exit_code, server, relay),
                exit_code=exit_code,
                wall_s=round(time.monotonic() - began, 2),
                platform=f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
                attempt=job.attempt,
            )
        write_record(record, folder / EPISODE_RECORD)
        for log in (AGENT_LOG, SERVER_LOG):
            _keep_the_end(folder / log)
        return _zipped(folder)


def _run_agent(launch: Launch, folder: Path, is_over: Callable[[], bool]) -> int | None:
    """Its exit code, or None if it had to be ended."""
    command = [sys.executable, "-I", str(HERE / "keeper.py"), str(launch.input_file), *launch.command]
    environment = os.environ | launch.environment
    # Leaving the block closes the keeper's input, and waits while it ends the agent.
    with (
        open(folder / AGENT_LOG, "wb") as log,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, env=environment, start_new_session=True
        ) as keeper,
    ):
        while not is_over():
            with suppress(subprocess.TimeoutExpired):
                return keeper.wait(POLL_S)
    return None


def _ending(exit_code: int | None, server: TaskServer, relay: Relay) -> Ending:
    if not server.is_running:
        return "server_died"
    if exit_code is None:
        return "timed_out"
    if exit_code != 0:
        return "crashed"
    return "finished" if relay.was_used else "never_connected"


def _keep_the_end(log: Path) -> None:
    if log.stat().st_size > MOST_LOG_BYTES:
        with open(log, "rb") as file:
            file.seek(-MOST_LOG_BYTES, os.SEEK_END)
            end = file.read()
        log.write_bytes(b"[The start of this log was left out.]\n" + end)


def _zipped(folder: Path) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for file in folder.rglob("*"):
            archive.write(file, file.relative_to(folder))
    return content.getvalue()
