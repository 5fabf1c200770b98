"""Plays an agent on the scored tasks, and keeps the results in a folder. Run it again to resume."""

import argparse
import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from server import __version__
from server.astro.refusal import RefusalError
from server.rehearsal.executors import usable_cores
from server.report.comparison import build_report
from server.report.runs import read_runs
from server.report.text import printable, render_text
from server.suite.solutions import SOLUTIONS
from server.sweep.agents import built_in_or_function, command_agent
from server.sweep.episode import Job
from server.sweep.layout import AGENT_LOG, SCORE, SERVER_LOG
from server.sweep.records import PlannedTask, Score, Settings, SweepError, read_record
from server.sweep.run_folder import RunFolder
from server.sweep.runner import play_all, still_to_play
from server.sweep.selection import choose_tasks, pack, parse_numbers
from server.sweep.workers import cluster_workers, local_workers
from server.tools.toolsets import TOOLSETS

DEFAULT_TIME_LIMIT_S = 3600.0
MOST_EPISODES = 100_000

USAGE = "%(prog)s --out FOLDER [options] (--agent AGENT | -- COMMAND...)"
EPILOG = (
    "COMMAND is any MCP client's, and no shell reads it. In it, {config} is the path of an mcpServers file, {server} "
    "the server's command, {prompt} the task and {prompt_file} a file of it. With neither of the last two, the task "
    "is its input. See docs/sweeps.md."
)


def main(arguments: Sequence[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    parser = _parser()
    options, command = parser.parse_args(arguments[:split]), arguments[split + 1 :]
    if bool(options.agent) == bool(command):
        parser.error("give either --agent, or a client's command after --")
    if not (options.jobs > 0 and 0 < options.time_limit < math.inf):
        parser.error("--jobs and --time-limit must be above 0")
    try:
        return _sweep(options, command)
    except SweepError as error:
        print(error, file=sys.stderr)
    except RefusalError as error:
        print(error.message, error.hint, file=sys.stderr)
    except BrokenPipeError:
        raise  # Of the output, and not of the run's folder.
    except OSError as error:
        print(f"The run cannot be kept in {options.out}: {error}. Mend that, and run this again.", file=sys.stderr)
    except KeyboardInterrupt:
        print("Interrupted. Run the same command to go on.", file=sys.stderr)
        raise
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ksp-mcp sweep", usage=USAGE, description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add("--out", metavar="FOLDER", type=Path, required=True, help="the run's folder")
    add("--agent", help="scripted, idle, FILE.py:FUNCTION or MODULE:FUNCTION")
    add("--task", metavar="NAME|FILE", nargs="+", action="extend", default=[], help="default: every task")
    add("--tier", metavar="LIST", help="every task of these tiers, such as 1,2")
    add("--seeds", metavar="LIST", default="1", help="such as 1-10 or 3,5 (default %(default)s)")
    add("--toolset", type=str.lower, choices=TOOLSETS, default="all")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        default=DEFAULT_TIME_LIMIT_S,
        help="of wall time for each episode (default %(default).0f)",
    )
    add("--jobs", metavar="N", type=int, default=usable_cores(), help="local episodes at once (default: the cores)")
    add(
        "--cluster",
        metavar="ADDRESS",
        default=os.environ.get("KSP_MCP_CLUSTER", "").strip(),
        help="a Dask scheduler (default: KSP_MCP_CLUSTER)",
    )
    add("--name", help="the run's name in reports (default: the folder's)")
    add("--retry", action="store_true", help="play again the episodes whose agent or server broke down")
    return parser


def _sweep(options: argparse.Namespace, command: Sequence[str]) -> int:
    agent, source = (command_agent(command), None) if command else built_in_or_function(options.agent)
    seeds = parse_numbers(options.seeds, "seeds")
    chosen = choose_tasks(options.task, parse_numbers(options.tier, "tiers") if options.tier is not None else ())
    if len(chosen) * len(seeds) > MOST_EPISODES:
        raise SweepError(f"A sweep has at most {MOST_EPISODES:,} episodes. Give fewer seeds.")
    if agent.kind == "scripted" and (unsolved := [task.name for task in chosen if task.name not in SOLUTIONS]):
        raise SweepError(f"There is no scripted solution of {unsolved[0]}. Give your own, as --agent FILE.py:FUNCTION.")
    tasks = [pack(task, seeds) for task in chosen]
    settings = Settings(agent=agent, toolset=options.toolset, time_limit_s=options.time_limit, version=__version__)
    planned = [PlannedTask(name=task.name, tier=task.tier, digest=task.digest, seeds=seeds) for task in tasks]
    # Seed by seed, so that a sweep that is cut short has tried every task.
    jobs = [Job(task, seed, settings, source) for seed in seeds for task in tasks]

    folder = RunFolder(options.out)
    with folder.locked():
        folder.plan(options.name, settings, planned)
        left = still_to_play(jobs, folder, options.retry)
        print(f"Episodes to play: {len(left)} of {len(jobs)}.", file=sys.stderr)
        faults = _play(left, folder, options)
    if faults:
        raise SweepError(f"Episodes that could not be played: {faults}. Run the same command to try them again.")
    print(render_text(build_report(read_runs([folder.path]))))
    return 0


def _play(jobs: Sequence[Job], folder: RunFolder, options: argparse.Namespace) -> int:
    """How many could not be played."""
    faults = 0
    with cluster_workers(options.cluster) if options.cluster else local_workers(options.jobs) as submit:
        for number, (job, fault) in enumerate(play_all(jobs, folder, submit), 1):
            if isinstance(fault, SweepError):
                raise fault  # The rest would meet it too.
            faults += fault is not None
            outcome = f"not played. {str(fault) or repr(fault)}" if fault else _outcome(job, folder)
            print(printable(f"[{number}/{len(jobs)}] {job.task.name}, seed {job.seed}: {outcome}"), file=sys.stderr)
    return faults


def _outcome(job: Job, folder: RunFolder) -> str:
    files = folder.episode_folder(job.task.name, job.seed)
    score, episode = read_record(Score, files / SCORE), folder.episode(job.task.name, job.seed)
    assert episode is not None
    outcome = f"{score.score:.2f}, {'passed' if score.passed else 'not passed'}, in {episode.wall_s:.0f} s"
    if episode.ending == "finished":
        return outcome
    log = SERVER_LOG if episode.ending == "server_died" else AGENT_LOG
    return f"{outcome} ({episode.ending.replace('_', ' ')}: see {files / log})"
