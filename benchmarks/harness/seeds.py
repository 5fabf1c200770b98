"""What the benchmarks share that fly each of their cases with many seeds."""

import argparse
import io
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.search.rig import Rig
from devtools.mcp_client import ToolError
from server.rehearsal.executors import flight_executor

FlightT = TypeVar("FlightT")

# Flights on one pair of processes.
BATCH = 20


def parse_with_seeds(parser: argparse.ArgumentParser, runs: int) -> argparse.Namespace:
    """Beside the parser's own options it has `jobs`, and `seeds`, which is never empty."""
    parser.add_argument("--runs", type=int, default=runs, help=f"fly seeds 1 to this (default {runs})")
    parser.add_argument("--seeds", type=int, nargs="+", metavar="SEED", help="fly only these, in place of --runs")
    parser.add_argument("--jobs", type=int, help="flights at a time (default: one a core)")
    options = parser.parse_args()
    options.seeds = options.seeds or range(1, max(1, options.runs) + 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return options


def fly_on_rigs(
    fly: Callable[[Rig, str, int], FlightT],
    refused: Callable[[str, int, str], FlightT],
    cases: Sequence[str],
    seeds: Sequence[int],
    jobs: int | None,
) -> list[FlightT]:
    """Each case with each seed. `refused` makes the record of a flight that a tool refused, from the reason."""
    pairs = [(case, seed) for seed in seeds for case in cases]
    batches = [pairs[start : start + BATCH] for start in range(0, len(pairs), BATCH)]
    with flight_executor(jobs) as executor:
        return [flight for batch in executor.map(partial(_fly_batch, fly, refused), batches) for flight in batch]


def _fly_batch(
    fly: Callable[[Rig, str, int], FlightT],
    refused: Callable[[str, int, str], FlightT],
    pairs: Sequence[tuple[str, int]],
) -> list[FlightT]:
    flights = []
    with tempfile.TemporaryDirectory() as home, closing(Rig(Path(home))) as rig:
        for case, seed in pairs:
            try:
                flights.append(fly(rig, case, seed))
            except ToolError as error:
                flights.append(refused(case, seed, f"{error.code}. {error.message}"))
            print(flights[-1], file=sys.stderr, flush=True)  # On stderr, so that the table stays whole.
    return flights
