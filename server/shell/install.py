"""Installs or updates the plugin in the game, and adds the server to an MCP client."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from server import __version__
from server.bridge import runtime
from server.bridge.endpoint import LOOPBACK
from server.bridge.errors import BridgeError
from server.bridge.products import own_command
from server.bridge.simulator_process import require_built
from server.dashboard import DEFAULT_PORT
from server.install import client_setup, clients, game_folder, output, plugin, settings
from server.install.client_setup import Change
from server.install.clients import CLIENTS
from server.install.entry import Entry
from server.shell._options import add_save_option
from server.tools.toolsets import TOOLSETS

FIRST_REQUEST = 'ask the model: "Design a rocket, and put a kerbal in an 80 km orbit."'


def main(arguments: Sequence[str]) -> int:
    options = _options(arguments)
    if options.uninstall:
        _uninstall(options)
    elif options.sim:
        _install_simulator(options)
    else:
        _install_plugin(options)
    return 0


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ksp-mcp install", description=__doc__)
    parser.add_argument(
        "--client",
        action="extend",
        type=_clients,
        default=[],
        metavar="NAME",
        help=f"write this client's configuration, with a backup: {', '.join(CLIENTS)} (default: print them all)",
    )
    game_folder.add_option(parser)
    parser.add_argument("--sim", action="store_true", help="set up the simulator, which needs no game")
    add_save_option(parser)
    parser.add_argument(
        "--toolset", type=str.lower, choices=TOOLSETS, default="mission", help="the tools to offer (default: mission)"
    )
    parser.add_argument("--dashboard", action="store_true", help="have the server serve mission control too")
    parser.add_argument(
        "--uninstall",
        action="store_true",
        help="remove the plugin and the clients' entries; with --client or --sim, only those entries. Saves are kept",
    )
    output.add_options(parser)
    options = parser.parse_args(arguments)
    if options.save and not options.sim:
        parser.error("--save is the simulator's: add --sim")
    if options.ksp_root and options.sim:
        parser.error("--sim uses no game: leave out --ksp-root, or --sim")
    options.client = list(dict.fromkeys(options.client))
    return options


def _clients(text: str) -> list[str]:
    """By name or by title, as "vscode" or "VS Code", with commas between."""

    def letters(words: str) -> str:
        return re.sub(r"[\W_]", "", words.lower())

    known = {letters(words): name for name, client in CLIENTS.items() for words in (name, client.title)}
    try:
        return [known[letters(words)] for words in text.split(",")]
    except KeyError:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(CLIENTS)}") from None


def _server_options(options: argparse.Namespace) -> list[str]:
    return ["--toolset", options.toolset, *(["--dashboard"] if options.dashboard else [])]


def _install_plugin(options: argparse.Namespace) -> None:
    game = game_folder.find_or_offer_simulator(options.ksp_root)
    folder = plugin.folder_in(game)

    def entry() -> Entry:
        return Entry.for_game(settings.read(folder / plugin.CONFIG), _server_options(options))

    client_setup.check(options.client, entry())
    kept_config = plugin.install(game)
    warnings = _warnings(game)
    if runtime.find() is None:
        warnings.append(f"Rehearsals need .NET, and this computer has none. {runtime.fetch_hint()}")
    config = "your config.cfg" if kept_config else "a new token"
    _set_up_clients(
        options,
        entry(),
        game,
        [f"Installed KSP MCP {__version__} in {folder}, with {config}.", *warnings],
        f"Then start the game, load a save, and {FIRST_REQUEST}\nIf it cannot connect, run: {own_command('doctor')}",
        {"plugin": str(folder), "kept_config": kept_config, "warnings": warnings},
    )


def _install_simulator(options: argparse.Namespace) -> None:
    def entry() -> Entry:
        return Entry.for_simulator(options.save, _server_options(options))

    require_built()
    client_setup.check(options.client, entry())
    runs_on = runtime.describe(runtime.provide())
    _set_up_clients(
        options,
        entry(),
        None,
        [f"The simulator of KSP MCP {__version__} will run on {runs_on}."],
        f"Then {FIRST_REQUEST}\nIf that fails, run: {own_command('doctor', '--sim')}",
        {"runtime": runs_on, "warnings": []},
    )


def _set_up_clients(
    options: argparse.Namespace, entry: Entry, game: Path | None, done: list[str], last: str, result: dict[str, object]
) -> None:
    changes, setups = client_setup.write(options.client, entry, game), clients.setups(entry)
    if changes:
        added = [_told("Added the server to", change) for change in changes]
        paragraphs = [*added, *(CLIENTS[name].restart for name in options.client)]
    else:
        offer = f"To have that done for you, run this again with --client and one of: {', '.join(CLIENTS)}."
        restart = f"Restart the client. To quit Claude Desktop, {clients.QUIT_DESKTOP}."
        paragraphs = [f"Add the server to your MCP client. {offer}", *map(str, setups), restart]
    if options.dashboard:
        paragraphs.append(f"While the client is open, mission control is at http://{LOOPBACK}:{DEFAULT_PORT}/")
    result |= {"version": __version__, "clients": list(map(asdict, setups)), "written": list(map(asdict, changes))}
    output.show(options, "\n\n".join([*done, *paragraphs, last]), result)


def _uninstall(options: argparse.Namespace) -> None:
    if options.client:
        _show_removal(options, client_setup.remove(options.client), "The plugin, if there is one, stays in the game.")
        return
    if options.sim:
        entries = client_setup.written_files(lambda record: record.game is None)
        _show_removal(options, client_setup.undo(entries), "Your worlds are kept.")
        return
    try:
        game = game_folder.find(options.ksp_root)
    except BridgeError as error:
        if error.code != "game_not_found" or not (entries := client_setup.written_files(lambda _: True)):
            raise
        note = "No game was found. If it has the plugin, run this again with --ksp-root."
        _show_removal(options, client_setup.undo(entries), note)
        return
    # An entry for another copy of the game stays.
    entries = client_setup.written_files(lambda record: record.game in (None, str(game)))
    folder = plugin.folder_in(game)
    removed, kept_in = plugin.uninstall(game)
    changes = client_setup.undo(entries)
    lines = [f"Removed {folder}." if removed else f"There is no plugin in {game}."]
    if kept_in:
        lines.append(f"Your own files from it, such as config.cfg, are kept in {kept_in}.")
    lines += [_told("Took the server out of", change) for change in changes]
    warnings = _warnings(game)
    result = {"plugin": str(folder), "removed": removed, "kept_in": str(kept_in) if kept_in else None}
    undone = list(map(asdict, changes))
    output.show(options, "\n".join([*lines, *warnings]), {**result, "warnings": warnings, "undone": undone})


def _show_removal(options: argparse.Namespace, changes: list[Change], note: str) -> None:
    lines = [_told("Took the server out of", change) for change in changes] or ["There was no entry to take out."]
    output.show(options, "\n".join([*lines, note]), {"undone": list(map(asdict, changes))})


def _told(deed: str, change: Change) -> str:
    backup = f"\nA copy of that file from just before is in {change.backup}." if change.backup else ""
    return f"{deed} {CLIENTS[change.client].title}, in {change.file}.{backup}"


def _warnings(game: Path) -> list[str]:
    return [f"{each} could not be deleted. The game does not load it: delete it." for each in plugin.leftovers(game)]
