"""The command line."""

import argparse
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager

from server import __version__, shell
from server.bridge import endpoint_files
from server.bridge.embedded import EmbeddedSimulator
from server.bridge.endpoint import DEFAULT_PORT
from server.bridge.errors import BridgeError
from server.bridge.game import Game, RunningGame
from server.bridge.home import home_folder
from server.bridge.products import SIMULATOR
from server.journal.journal import Journal
from server.mcp import stdio
from server.mcp.service import Identity
from server.shell._options import add_save_option
from server.tools.resources import ResourceLibrary
from server.tools.toolbox import Toolbox
from server.tools.toolsets import TOOLSETS, Toolset

LARGEST_SEED = 2**31 - 1
LARGEST_PORT = 2**16 - 1
SIMULATOR_OPTIONS = {"seed", "pace", "save", "scenario", "history"}

# As shells report a program that Ctrl-C has cut short.
INTERRUPTED = 130
ENDED_BY_INTERRUPTING = ("watch", "dashboard")


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stderr, io.TextIOWrapper):  # A client reads the log as UTF-8, whatever Windows' code page is.
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if arguments and arguments[0] in shell.COMMANDS:
            return _run_in_shell(arguments[0], arguments[1:])
        return _start(arguments)
    except KeyboardInterrupt:
        return 0
    except BridgeError as error:
        print(error.message, error.hint, file=sys.stderr)
        return 1


def _run_in_shell(command: str, arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        code = shell.run(command, arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all it wants. Python flushes once more as it exits, so that must go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 0 if command in ENDED_BY_INTERRUPTING else INTERRUPTED
    return code


def _start(arguments: list[str]) -> int:
    parser = _parser()
    if (command := parser.parse_known_args(arguments)[0].command) in shell.COMMANDS:
        parser.error(f"{command} must come first")
    options = parser.parse_args(arguments)
    if not (options.sim or options.command == "sim") and SIMULATOR_OPTIONS & set(vars(options)):
        parser.error("--seed, --pace, --save, --scenario and --history are the simulator's: add --sim")
    _check_task_options(parser, options)
    seed, pace = getattr(options, "seed", 0), getattr(options, "pace", "turn")
    files = {name: getattr(options, name, None) for name in ("scenario", "history", "save")}
    if options.command == "sim" and "dashboard" in options:
        parser.error("--dashboard is the MCP server's: beside `sim`, run `ksp-mcp dashboard`")
    toolset = TOOLSETS[options.toolset]
    if options.self_test:
        return _self_test(toolset)
    if options.command == "sim":
        return _run_simulator(options.port, seed, pace, files)
    if options.task is not None:
        return _serve_task(seed, pace, toolset, options)
    game = EmbeddedSimulator(seed, pace, SIMULATOR, withheld=(), **files) if options.sim else RunningGame()
    return _serve(game, toolset, options)


def _check_task_options(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    if options.task is None:
        if options.score is not None:
            parser.error("--score is a task's: add --task NAME")
    elif not options.sim or options.command:
        parser.error("--task is played on the server's own simulator: give it --sim, and no command")
    elif {"save", "scenario", "history"} & set(vars(options)):
        parser.error("a task has a world of its own: leave out --save, --scenario and --history")


def _parser() -> argparse.ArgumentParser:
    # With no defaults of their own, these may stand before the command or after it.
    simulator = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    simulator.add_argument("--seed", type=_up_to(LARGEST_SEED), help="the simulator's scatter; 0 (default) has none")
    simulator.add_argument(
        "--pace",
        type=str.lower,
        choices=("turn", "realtime"),
        help="turn (default): a flight moves only while a wait is open",
    )
    add_save_option(simulator)
    simulator.add_argument("--scenario", metavar="FILE", help="vessels to start with, and faults to come")
    simulator.add_argument("--history", metavar="FILE", help="write what truly happens there, for the grader")
    parser = argparse.ArgumentParser(
        prog="ksp-mcp",
        description="An MCP server on stdio for Kerbal Space Program. It finds the game at KSP_MCP_URL "
        f"with KSP_MCP_TOKEN, else by its endpoint file, else on port {DEFAULT_PORT}.",
        parents=[simulator],
    )
    parser.add_argument("--sim", action="store_true", help="play the server's own simulator, not the game")
    parser.add_argument(
        "--toolset", type=str.lower, choices=TOOLSETS, default="all", help="mission: the few that missions need"
    )
    parser.add_argument(
        "--dashboard",
        nargs="?",
        type=_up_to(LARGEST_PORT),
        default=argparse.SUPPRESS,
        metavar="PORT",
        help="serve mission control too; its address goes to stderr",
    )
    parser.add_argument("--task", metavar="NAME", help="with --sim: serve a scored task, by its name or its file")
    parser.add_argument("--score", metavar="FILE", help="keep the task's score there, as JSON")
    parser.add_argument("--self-test", action="store_true", help="check the server, with no game or simulator")
    parser.add_argument("--version", action="version", version=f"ksp-mcp {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    sim = commands.add_parser("sim", parents=[simulator], help="run a simulator on its own, in the game's place")
    sim.add_argument(
        "--port", type=_up_to(LARGEST_PORT), default=DEFAULT_PORT, help="0 takes a free one (default %(default)s)"
    )
    for name in shell.COMMANDS:
        commands.add_parser(name, help=f"see ksp-mcp {name} --help")
    return parser


def _up_to(largest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) > largest:
            raise argparse.ArgumentTypeError(f"must be a whole number from 0 to {largest}")
        return int(text)

    return whole_number


def _identity(toolset: Toolset) -> Identity:
    return Identity("ksp-mcp", __version__, toolset.instructions)


def _serve(game: Game, toolset: Toolset, options: argparse.Namespace) -> int:
    with closing(game), _toolbox(game, toolset, options) as tools:
        stdio.serve(_identity(toolset), tools, ResourceLibrary(toolset.withheld))
    return 0


def _serve_task(seed: int, pace: str, toolset: Toolset, options: argparse.Namespace) -> int:
    # Kept out of start-up.
    from server.suite.attempt import attempt
    from server.suite.catalogue import find_task
    from server.suite.fields import TaskError
    from server.tools.task import TaskTools, instructions_for_task

    try:
        with (
            attempt(find_task(options.task), seed, pace, options.score) as play,
            _toolbox(play.game, toolset, options) as tools,
        ):
            stdio.serve(
                _identity(toolset)._replace(instructions=instructions_for_task(toolset.instructions, play.withheld)),
                TaskTools(tools, play.text, play.withheld, play.score),
                ResourceLibrary(toolset.withheld | play.withheld),
            )
    except TaskError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


@contextmanager
def _toolbox(game: Game, toolset: Toolset, options: argparse.Namespace) -> Iterator[Toolbox]:
    with ExitStack() as extras:
        if "dashboard" in options:
            from server.dashboard.beside import dashboard_beside

            game = extras.enter_context(dashboard_beside(game, options.dashboard))
        yield Toolbox(toolset.tools, game, Journal(home_folder()))


def _self_test(toolset: Toolset) -> int:
    from server.tools.self_test import SelfTest

    return SelfTest(_identity(toolset), toolset.tools).run()


def _run_simulator(port: int, seed: int, pace: str, files: Mapping[str, str | None]) -> int:
    from server.bridge.simulator_process import SimulatorProcess, simulator_options  # Kept out of start-up.

    token = os.environ.get("KSP_MCP_TOKEN", "").strip()
    process = SimulatorProcess(simulator_options(port, seed, pace, **files), token)
    try:
        port = process.wait_for_port()
        with endpoint_files.published("simulator", port, token):
            print(json.dumps({"port": port}), flush=True)
            return process.exit_code(wait_s=None) or 0
    finally:
        process.stop()
