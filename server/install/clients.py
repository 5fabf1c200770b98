"""The MCP clients: where each keeps its servers, and what to give it."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from server.bridge.products import command_line
from server.install import toml
from server.install.entry import NAME, Entry

DESKTOP_FILE = Path("Claude", "claude_desktop_config.json")


@dataclass(frozen=True)
class Client:
    title: str
    files: Callable[[], list[Path]]
    restart: str
    section: str = "mcpServers"
    names_transport: bool = False

    def fields_of(self, entry: Entry) -> dict[str, object]:
        return ({"type": "stdio"} if self.names_transport else {}) | entry.fields()


@dataclass(frozen=True)
class ClientSetup:
    """For a user who adds the entry by hand."""

    client: str
    where: str
    configuration: dict[str, object] | str

    def __str__(self) -> str:
        given = self.configuration
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        return f"== {self.client}: {self.where}\n{text}"


def _folder(variable: str, *in_home: str) -> Path:
    return Path(os.path.abspath(os.environ.get(variable) or Path.home().joinpath(*in_home)))


def _settings_folder() -> Path:
    if sys.platform == "win32":
        return _folder("APPDATA", "AppData", "Roaming")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return _folder("XDG_CONFIG_HOME", ".config")


def _desktop_files() -> list[Path]:
    """The MSIX build reads a copy of its own, and the usual file only while it has none.

    So each file that exists is written, and no copy is made that would hide the user's other servers.
    """
    usual = _settings_folder() / DESKTOP_FILE
    if sys.platform != "win32":
        return [usual]
    packages = sorted(_folder("LOCALAPPDATA", "AppData", "Local").glob("Packages/Claude_*"))
    copies = [package / "LocalCache" / "Roaming" / DESKTOP_FILE for package in packages]
    return [file for file in (*copies, usual) if os.path.exists(file)] or copies or [usual]


QUIT_DESKTOP = {
    "win32": "right-click its icon in the tray, by the clock, and choose Quit",
    "darwin": "press Command-Q",
}.get(sys.platform, "choose Quit in its menu")

CLIENTS = {
    "claude-desktop": Client(
        "Claude Desktop",
        _desktop_files,
        f"Quit Claude Desktop, and start it again. Closing its window is not enough: {QUIT_DESKTOP}.",
    ),
    "claude-code": Client(
        "Claude Code",
        lambda: [_folder("CLAUDE_CONFIG_DIR") / ".claude.json"],
        "Start a new session of Claude Code.",
        names_transport=True,
    ),
    "codex": Client(
        "Codex",
        lambda: [_folder("CODEX_HOME", ".codex") / "config.toml"],
        "Start Codex again.",
        section="mcp_servers",
    ),
    "cursor": Client("Cursor", lambda: [Path.home() / ".cursor" / "mcp.json"], "Quit Cursor, and start it again."),
    "gemini": Client(
        "Gemini CLI",
        lambda: [_folder("GEMINI_CLI_HOME") / ".gemini" / "settings.json"],
        "Start Gemini CLI again, in a folder that you have told it to trust.",
    ),
    "vscode": Client(
        "VS Code",
        lambda: [_settings_folder() / "Code" / "User" / "mcp.json"],
        "Quit VS Code, and start it again.",
        section="servers",
        names_transport=True,
    ),
}


def setups(entry: Entry) -> list[ClientSetup]:
    return [_setup(name, client, entry) for name, client in CLIENTS.items()]


def _setup(name: str, client: Client, entry: Entry) -> ClientSetup:
    if name == "claude-code":
        variables = [word for pair in entry.environment.items() for word in ("--env", "=".join(pair))]
        add = ["claude", "mcp", "add", NAME, "--scope", "user", *variables, "--", entry.command, *entry.arguments]
        return ClientSetup(client.title, "run this command", command_line(add))
    files, fields = client.files(), client.fields_of(entry)
    if files[0].suffix == ".toml":
        return ClientSetup(client.title, str(files[0]), toml.put("", (client.section, NAME), fields).rstrip())
    return ClientSetup(client.title, " and ".join(map(str, files)), {client.section: {NAME: fields}})
