"""Whether the entries that `install` wrote for the clients still start this server, for this game."""

import os
from collections.abc import Iterator
from pathlib import Path

from server.bridge.errors import BridgeError
from server.bridge.products import LAUNCHER, own_command
from server.doctor.finding import Finding, failed, from_error, ok, warning
from server.install import ledger
from server.install.client_file import ClientFile
from server.install.clients import CLIENTS
from server.install.ledger import Record
from server.install.settings import Settings


def examine(game: Path | None, settings: Settings | None) -> Iterator[Finding]:
    for record in ledger.read().values():
        try:
            yield _examine(record, settings if record.game == str(game) else None)
        except BridgeError as error:
            yield from_error("client", error)


def _examine(record: Record, settings: Settings | None) -> Finding:
    client, file = CLIENTS[record.client], Path(record.file)
    entry = ClientFile(client, file).entry
    played = ("--ksp-root", record.game) if record.game else ("--sim",)
    mend = f"Run this: {own_command('install', '--client', record.client, *played)}"
    if entry is None:
        return warning("client", f"{client.title} no longer has the server in {file}.", mend)
    paths = filter(os.path.isabs, [entry.command, *entry.arguments[:1]])
    if gone := next((path for path in paths if not os.path.lexists(path)), None):
        return failed("client", f"{client.title} starts the server by {gone}, which is gone.", mend)
    if settings and "--sim" not in entry.arguments:
        for name, value in (("KSP_MCP_URL", settings.url), ("KSP_MCP_TOKEN", settings.token)):
            if value and (entry.environment.get(name) or value) != value:
                return failed("client", f"The {name} that {client.title} has does not match config.cfg.", mend)
    if str(LAUNCHER) not in entry.arguments:
        return warning("client", f"{client.title} starts another copy of the server.", mend)
    return ok("client", f"{client.title} starts this server, for the {'game' if record.game else 'simulator'}.")
