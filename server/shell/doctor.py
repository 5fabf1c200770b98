"""Checks the game, the plugin, the clients and the simulator's runtime. Each failure comes with its mend."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import asdict

from server.doctor import checkup
from server.doctor.finding import Finding
from server.doctor.flight import run
from server.install import game_folder, output


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp doctor", description=__doc__)
    game_folder.add_option(parser)
    output.add_options(parser)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--fly", action="store_true", help="also fly a test rocket in a new sandbox, and write a report")
    kind.add_argument("--sim", action="store_true", help="check the simulator, and not the game")
    options = parser.parse_args(arguments)
    result = checkup.run_for_simulator() if options.sim else checkup.run(options.ksp_root)
    report = run.fly(result) if options.fly else None
    summary: dict[str, object] = {"ok": not result.failures, "findings": list(map(_as_json, result.findings))}
    if report:
        summary["assumptions"] = list(map(asdict, report.verdicts))
        summary["differences"] = list(map(asdict, report.differences))
    output.show(options, report.text() if report else "\n".join(map(str, result.findings)), summary)
    if not output.is_text(options):
        sys.stderr.writelines(f"{failure.message} {failure.mend}\n" for failure in result.failures)
    return int(bool(result.failures))


def _as_json(finding: Finding) -> dict[str, str]:
    return {"check": finding.check, "state": finding.state, "message": finding.message, "mend": finding.mend}
