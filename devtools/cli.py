"""The commands of `dev.py`."""

import argparse
import subprocess
import sys
from collections.abc import Callable

from devtools import bench, checks, demo, release
from devtools.build import build_plugin, build_simulator
from devtools.cache import SetupError
from devtools.toolchain import find_toolchain


def _build() -> int:
    toolchain = find_toolchain()
    print(f"The simulator is in {build_simulator(toolchain)}")
    print(f"The plugin is in {build_plugin(toolchain)}")
    return 0


def _plugin(configuration: str) -> int:
    print(f"The plugin is in {build_plugin(find_toolchain(), configuration)}")
    return 0


def _demo(dashboard: bool) -> int:
    build_simulator(find_toolchain())
    return demo.run(dashboard)


COMMANDS: dict[str, tuple[Callable[..., int], str]] = {
    "demo": (_demo, "build a rocket in the simulator through MCP, and fly it to the Mun and back"),
    "build": (_build, "build the simulator and the plugin (against the game, if KSP_ROOT is set)"),
    "plugin": (_plugin, "build the plugin alone"),
    "test": (checks.run_all, "lint, check types and run the tests"),
    "format": (checks.format_all, "format the Python and the C#"),
    "bench": (bench.run, "measure flights and speed"),
    "release": (release.run, "write the release files to outputs/"),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python dev.py", description="Each command first fetches what it needs.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, purpose) in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    commands.choices["demo"].add_argument("--dashboard", action="store_true", help="fly slower, in mission control")
    commands.choices["test"].add_argument("--long", action="store_true", help="also the longest flights and installs")
    commands.choices["plugin"].add_argument(
        "--configuration", type=str.title, choices=("Release", "Debug"), default="Release"
    )
    commands.choices["bench"].add_argument("names", nargs="*", help=f"only these, of: {', '.join(bench.known())}")
    commands.choices["release"].add_argument(
        "--repository", metavar="OWNER/NAME", help="where on GitHub it will be published (default: origin)"
    )
    options = vars(parser.parse_args())
    run, _ = COMMANDS[options.pop("command")]
    try:
        return run(**options)
    except (SetupError, subprocess.CalledProcessError) as error:
        print(f"dev.py: {error}", file=sys.stderr)
        return 1
