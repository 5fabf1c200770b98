"""The files by which a game, or a simulator in its place, says where it listens."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from server.bridge import steam
from server.bridge.home import FOLDER_NAME, home_folder
from server.bridge.processes import is_alive, is_open

FORMAT_VERSION = 1
LARGEST_FILE_BYTES = 65536


class Listing(NamedTuple):
    backend: str
    pid: int
    port: int
    token: str

    def __repr__(self) -> str:
        """Without the token, so that no log shows it."""
        return f"{self.backend} {self.pid} on port {self.port}"


def folder() -> Path:
    return home_folder() / "endpoints"


@contextmanager
def published(backend: str, port: int, token: str) -> Iterator[None]:
    """This process's file. If it cannot be written, KSP_MCP_URL still finds the process."""
    path, listing = folder() / f"{os.getpid()}.json", Listing(backend, os.getpid(), port, token)
    draft = path.with_suffix(".tmp")
    try:
        folder().mkdir(0o700, parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with open(draft, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            json.dump({"version": FORMAT_VERSION, **listing._asdict()}, file)
        draft.replace(path)
    except OSError as error:
        print(f"No endpoint file was written ({error}). Set KSP_MCP_URL to reach this {backend}.", file=sys.stderr)
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def of_living_processes() -> list[Listing]:
    """One for each port: the newest, since a crashed game's process id may have passed to another program."""
    found = [_read(path, is_in_prefix=False) for path in _files(folder())]
    found += [_read(path, is_in_prefix=True) for each in _folders_under_wine() for path in _files(each)]
    dated = sorted(filter(None, found), key=lambda each: each[0])
    return list({listing.port: listing for _, listing in dated}.values())


def _folders_under_wine() -> list[Path]:
    """Under Proton or Wine, the game's home is on a Windows drive of its own."""
    if sys.platform == "win32":
        return []
    wine = Path(os.environ.get("WINEPREFIX") or Path.home() / ".wine")
    drives = (prefix / "drive_c" / "users" for prefix in (*steam.proton_prefixes(), wine))
    return [user / FOLDER_NAME / "endpoints" for users in drives for user in _children(users)]


def _children(parent: Path) -> list[Path]:
    try:
        return list(parent.iterdir())
    except OSError:
        return []


def _files(parent: Path) -> list[Path]:
    return [path for path in _children(parent) if path.suffix == ".json" and os.path.isfile(path)]


def _read(path: Path, is_in_prefix: bool) -> tuple[float, Listing] | None:
    """None if the file is unsound, or its process has ended."""
    try:
        with path.open("rb") as file:
            fields, written = json.loads(file.read(LARGEST_FILE_BYTES)), os.fstat(file.fileno()).st_mtime
        listing = Listing(str(fields["backend"]), int(fields["pid"]), int(fields["port"]), fields["token"] or "")
        is_sound = 0 < listing.pid < 2**31 and 0 < listing.port < 2**16 and listing.token.isprintable()
        if not is_sound or fields["version"] != FORMAT_VERSION:
            return None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return None
    # Wine's process ids mean nothing outside it, so there only the port can tell.
    is_under_wine = is_in_prefix or (fields.get("windows") is True and sys.platform != "win32")
    is_running = is_open(listing.port) if is_under_wine else is_alive(listing.pid)
    return (written, listing) if is_running else None
