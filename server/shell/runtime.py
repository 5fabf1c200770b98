"""Fetches .NET for the simulator, if this computer has nothing that can run it. It needs no administrator."""

import argparse
from collections.abc import Sequence

from server.bridge import runtime
from server.install import output


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp runtime", description=__doc__)
    output.add_options(parser)
    options = parser.parse_args(arguments)
    runs_on = runtime.describe(runtime.provide())
    output.show(options, f"The simulator will run on {runs_on}.", {"runtime": runs_on})
    return 0
