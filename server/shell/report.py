"""Compares runs of the scored tasks, with 95% intervals."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from server.report.comparison import build_report
from server.report.page import render_page
from server.report.replays import write_replays
from server.report.runs import read_runs
from server.report.text import render_text
from server.sweep.records import SweepError


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp report", description=__doc__)
    add = parser.add_argument
    add("runs", metavar="RUN", nargs="+", type=Path, help="a sweep's folder, a folder of score files, or score files")
    add("--html", metavar="FILE", type=Path, help="also write a page, with its replays in a folder beside it")
    add("--replays", type=str.lower, choices=("all", "failed", "none"), default="all", help="which (default: all)")
    add("--tasks", action="store_true", help="print a row for each task too")
    add("--json", action="store_true", help="print every figure as JSON")
    options = parser.parse_args(arguments)
    try:
        report = build_report(read_runs(options.runs))
        if page := options.html:
            page.parent.mkdir(parents=True, exist_ok=True)
            links = write_replays(report, page, options.replays)
            page.write_text(render_page(report, links), encoding="utf-8", errors="replace")
    except SweepError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename} cannot be used: {error.strerror}. Check the path.", file=sys.stderr)
        return 1
    print(json.dumps(report.to_json()) if options.json else render_text(report, options.tasks))
    return 0
