"""Prints telemetry, with the events since the line before, as JSON Lines. It never moves a simulator's clock."""

import argparse
import itertools
import math
import os
import sys
import time
from collections.abc import Sequence

from server.bridge.game import RunningGame
from server.bridge.records import SECTIONS
from server.mcp.jsonrpc import compact
from server.tools.compact.flight import STATE_DETAIL, compact_telemetry
from server.wire.limits import EVENT_RING_SIZE

PATIENCE_S = 10


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp watch", description=__doc__)
    parser.add_argument("--interval", type=_seconds, default=1, metavar="S", help="between lines (default 1)")
    parser.add_argument("--duration", type=_seconds, default=math.inf, metavar="S", help="default: until Ctrl-C")
    parser.add_argument("--count", type=_whole, metavar="N", help="stop after this many lines")
    parser.add_argument("--since", type=_whole, metavar="CURSOR", help="0 for every event held (default: from now)")
    parser.add_argument("--sections", nargs="*", choices=SECTIONS, default=["editor", "flight"])
    parser.add_argument("--detail", choices=STATE_DETAIL.options, default=STATE_DETAIL.default)
    options = parser.parse_args(arguments)
    game, since, start = RunningGame(), options.since, time.monotonic()
    for line in itertools.islice(itertools.count(), options.count):
        moment = min(line * options.interval, options.duration)
        time.sleep(max(0.0, start + moment - time.monotonic()))
        with game.reached() as bridge:
            deadline = time.monotonic() + PATIENCE_S
            now = bridge.telemetry(deadline, since=since, limit=EVENT_RING_SIZE, sections=options.sections)
        since = now.next_since
        try:
            print(compact(compact_telemetry(now.source) if options.detail == "compact" else now.source), flush=True)
        except OSError:
            # The reader has had enough, as `head` does. This keeps Python from trying the pipe again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            break
        if moment >= options.duration:
            break
    return 0


def _seconds(text: str) -> float:
    try:
        if 0.01 <= (seconds := float(text)) <= 1e6:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("must be from 0.01 to 1,000,000 seconds")


def _whole(text: str) -> int:
    if not text.isdecimal() or len(text) > 15:
        raise argparse.ArgumentTypeError("must be a whole number")
    return int(text)
