"""Writes this server's entry into clients' files, with a backup, and takes it out again."""

import hashlib
import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from server.bridge.errors import BridgeError
from server.bridge.home import home_folder
from server.install import ledger
from server.install.client_file import BY_HAND, ClientFile
from server.install.clients import CLIENTS
from server.install.entry import Entry
from server.install.ledger import Record

# These files may hold keys and tokens.
PRIVATE = 0o600


@dataclass(frozen=True)
class Change:
    client: str
    file: str
    backup: str | None
    """None if there was no file, or it needed no change."""


def check(names: Iterable[str], entry: Entry) -> None:
    """Raises what `write` would for a file that cannot be edited. It changes nothing."""
    for _, file in _files_of(names):
        ledger.read()
        file.with_entry(entry)


def write(names: Iterable[str], entry: Entry, game: Path | None) -> list[Change]:
    return [_write(name, file, entry, game) for name, file in _files_of(names)]


def written_files(is_chosen: Callable[[Record], bool]) -> list[tuple[str, ClientFile]]:
    """Each with its client's name. It raises for one that cannot be edited, and changes nothing."""
    chosen = filter(is_chosen, ledger.read().values())
    return [(record.client, ClientFile(CLIENTS[record.client], Path(record.file))) for record in chosen]


def undo(files: Iterable[tuple[str, ClientFile]]) -> list[Change]:
    return [change for name, file in files if (change := _remove(name, file))]


def remove(names: list[str]) -> list[Change]:
    """Undoes what `write` did for these clients, or else takes out an entry that was added by hand."""
    written = written_files(lambda record: record.client in names)
    return undo(written + _files_of(name for name in names if name not in dict(written)))


def _files_of(names: Iterable[str]) -> list[tuple[str, ClientFile]]:
    return [(name, ClientFile(CLIENTS[name], path)) for name in names for path in CLIENTS[name].files()]


def _write(name: str, file: ClientFile, entry: Entry, game: Path | None) -> Change:
    content, records, key = file.with_entry(entry), ledger.read(), str(file.path)
    with _writing(file):
        backup = _back_up(name, file) if content != file.content else None
        original, created = backup, [str(path) for path in (file.path, *file.path.parents) if not os.path.lexists(path)]
        if (earlier := records.get(key)) and file.entry:
            original, created = (earlier.original, earlier.created) if _is_as_written(file, earlier) else (None, [])
        record = Record(name, key, str(game) if game else None, _hash(content), original, created)
        ledger.write((records | {key: record}).values())
        try:
            _store(file, content)
        except (OSError, BridgeError):
            ledger.write(records.values())
            raise
    return Change(name, key, backup)


def _remove(name: str, file: ClientFile) -> Change | None:
    records, change = ledger.read(), None
    record = records.pop(str(file.path), None)
    with _writing(file):
        if file.entry:
            change = Change(name, str(file.path), _back_up(name, file))
            if not (record and _put_back(file, record)):
                _store(file, file.without_entry())
        if record:
            ledger.write(records.values())
    return change


def _put_back(file: ClientFile, record: Record) -> bool:
    """Makes the file what it was before the first install, unless someone has changed it since."""
    if not _is_as_written(file, record):
        return False
    if record.created:
        file.path.unlink()
        with suppress(OSError):  # The client has put files of its own there.
            for folder in record.created[1:]:
                os.rmdir(folder)
        return True
    if record.original and os.path.isfile(record.original):
        _store(file, Path(record.original).read_bytes())
        return True
    return False


def _is_as_written(file: ClientFile, record: Record) -> bool:
    return file.content is not None and _hash(file.content) == record.sha256


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _back_up(name: str, file: ClientFile) -> str | None:
    if file.content is None:
        return None
    stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}"
    backup = home_folder().absolute() / "client-backups" / f"{name}-{stamp}{file.path.suffix}"
    _create(backup, file.content)
    return str(backup)


def _store(file: ClientFile, content: bytes) -> None:
    """In place, so that the file keeps its links, owner and rights."""
    if file.content is None:
        _create_in_sight(file.path, content)
    elif content != file.content:
        try:
            _overwrite(file.path, content)
        except OSError:
            with suppress(OSError):  # On a full disk, the old content still has its room.
                _overwrite(file.path, file.content)
            raise


def _overwrite(path: Path, content: bytes) -> None:
    with path.open("r+b") as opened:
        opened.write(content)
        opened.truncate()


def _create(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(PRIVATE)
    try:
        path.write_bytes(content)
    except OSError:
        path.unlink()
        raise


def _create_in_sight(path: Path, content: bytes) -> None:
    """A new file that the Microsoft Store's Python makes in AppData goes to a folder that only that Python sees."""
    _create(path, content)
    if "PythonSoftwareFoundation." in os.path.realpath(path):
        path.unlink()
        raise BridgeError(
            "install_failed",
            f"This Python is from the Microsoft Store, so Windows would hide a new {path} from the client.",
            f"Make that file in Notepad, with nothing in it, and try again. {BY_HAND}",
        )


@contextmanager
def _writing(file: ClientFile) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BridgeError(
            "install_failed",
            f"{file.path}, the configuration of {file.client.title}, could not be changed ({error}).",
            f"It is as it was. See that you may write there and that the disk has room, then try again. {BY_HAND}",
        ) from None
