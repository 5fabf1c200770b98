"""Flies generated missions, and looks for a false success, a death with no warning, or something stored and lost."""

import argparse
import io
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import as_completed

from benchmarks.search.batches import try_seeds
from benchmarks.search.trial import Outcome
from server.rehearsal.executors import flight_executor

MISSIONS = 2000

# Seeds on one pair of processes: enough to pay for their start.
BATCH = 50


def _tally(words: Iterable[str | None]) -> str:
    return "; ".join(f"{word or 'nothing'} ({count:,})" for word, count in Counter(words).most_common()) or "none"


def summary(outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield "| Measure | Count |\n|---|---|"
    yield f"| Missions | {len(outcomes):,} |"
    yield f"| Ended as | {_tally(each.state for each in outcomes)} |"
    yield f"| Steps begun | {_tally(step for each in outcomes for step in each.steps)} |"
    yield f"| Upsets | {_tally(upset for each in outcomes for upset in each.upsets)} |"
    yield f"| Deaths, by what came before | {_tally(excuse for each in outcomes for excuse in each.excuses)} |"
    yield f"| Missions that broke a property | {sum(bool(each.broken) for each in outcomes):,} |"
    yield f"| How | {_tally(way for each in outcomes for way in each.broken)} |"


def headline(outcome: Outcome) -> str:
    return f"`--seeds {outcome.seed}` ({outcome.title}): {'; '.join(outcome.broken) or outcome.state}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--missions", type=int, default=MISSIONS, help="how many to fly (default %(default)s)")
    parser.add_argument("--first", type=int, default=1, help="the first seed (default 1)")
    parser.add_argument("--seeds", type=int, nargs="+", metavar="SEED", help="fly only these, and tell what happens")
    parser.add_argument("--jobs", type=int, help="missions at a time (default: one a core)")
    options = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    seeds = options.seeds or range(options.first, options.first + options.missions)
    outcomes: list[Outcome] = []
    with flight_executor(options.jobs) as executor:
        batches = [executor.submit(try_seeds, seeds[start : start + BATCH]) for start in range(0, len(seeds), BATCH)]
        for batch in as_completed(batches):
            outcomes += batch.result()
            for outcome in (each for each in batch.result() if options.seeds or each.broken):
                print(headline(outcome), *outcome.story, sep="\n    ", flush=True)
            print(f"{len(outcomes)} of {len(seeds)} flown", file=sys.stderr, flush=True)
    print(*summary(outcomes), sep="\n")
    sys.exit(any(each.broken for each in outcomes))


if __name__ == "__main__":
    main()
