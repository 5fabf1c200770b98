"""The note of which clients' files `install` has written, by which `--uninstall` and `doctor` find them."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from server.bridge.errors import BridgeError
from server.bridge.home import home_folder
from server.install.clients import CLIENTS

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Record:
    client: str
    file: str
    game: str | None
    """None for the simulator."""
    sha256: str
    """Of what was written. While the file has this hash, it can be put back as it was."""
    original: str | None
    """The backup from before the first install. None if there was no file, or it has since been changed by others."""
    created: list[str]
    """The file and its folders, if they were made for the entry, innermost first."""


def path() -> Path:
    return home_folder() / "clients.json"


def read() -> dict[str, Record]:
    """By file."""
    try:
        ledger = json.loads(path().read_bytes())
        if ledger["format_version"] != FORMAT_VERSION:
            raise ValueError(f"its format_version is {ledger['format_version']}, not {FORMAT_VERSION}")
        records = [Record(**fields) for fields in ledger["files"]]
        return {record.file: record for record in records if record.client in CLIENTS}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, LookupError, TypeError) as fault:
        message = f"{path()}, the list of the clients that were set up, cannot be read ({fault})."
        raise BridgeError("bad_configuration", message, "Delete it, and run install again.") from None


def write(records: Iterable[Record]) -> None:
    ledger = {"format_version": FORMAT_VERSION, "files": list(map(asdict, records))}
    path().parent.mkdir(parents=True, exist_ok=True)
    draft = path().with_suffix(".draft")
    draft.write_text(json.dumps(ledger, indent=2), "utf-8")
    draft.replace(path())
