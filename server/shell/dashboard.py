"""Serves mission control for the running game or simulator until Ctrl-C, or writes its replays to one file."""

import argparse
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from server.bridge.errors import BridgeError
from server.bridge.home import home_folder
from server.dashboard import DEFAULT_PORT
from server.dashboard.export import replay_page
from server.dashboard.game_link import running_game
from server.dashboard.site import Site
from server.dashboard.web import Dashboard


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp dashboard", description=__doc__)
    parser.add_argument("--port", type=_port, help=f"0 takes a free one (default {DEFAULT_PORT}, if it is free)")
    parser.add_argument("--open", action="store_true", help="show the page in your browser")
    parser.add_argument("--home", type=_folder, help="the folder that holds the journal (default KSP_MCP_HOME)")
    parser.add_argument("--export", type=Path, metavar="FILE", help="write the replays as one page, and serve nothing")
    parser.add_argument("--flight", type=_flight, metavar="N", help="export only this flight, or open at it")
    options = parser.parse_args(arguments)
    home = options.home or home_folder()
    if options.export:
        _write(options.export, replay_page(home, options.flight))
        _announce("The replays are", options.export.resolve().as_uri(), options.open)
        return 0
    with Dashboard.listening(Site(running_game, home), options.port) as dashboard:
        fragment = f"#flight={options.flight}" if options.flight else ""
        _announce("Mission control is", dashboard.url + fragment, options.open)
        dashboard.serve_forever()
    return 0


def _announce(subject: str, address: str, opens: bool) -> None:
    print(f"{subject} at {address}", flush=True)
    if opens:
        webbrowser.open(address)


def _write(file: Path, page: str) -> None:
    try:
        file.write_text(page, "utf-8")
    except OSError as error:
        raise BridgeError("file_error", f"{file} cannot be written ({error.strerror}).", "Name another file.") from None


def _folder(text: str) -> Path:
    folder = Path(text).expanduser()
    if not folder.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return folder


def _flight(text: str) -> int:
    if not text.isdecimal() or len(text) > 15:
        raise argparse.ArgumentTypeError("must be a flight's number, as the list of replays shows it")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or len(text) > 5 or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a whole number from 0 to 65535")
    return int(text)
