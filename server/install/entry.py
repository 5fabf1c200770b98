"""A client's entry for this server: the command that starts it, and that command's environment."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from server.bridge import runtime
from server.bridge.products import LAUNCHER
from server.install.settings import Settings

NAME = "ksp"

# These say which game the server plays, so they go when an entry is changed to the simulator.
GAME_VARIABLES = ("KSP_MCP_URL", "KSP_MCP_TOKEN")

# Options that a later `install` keeps, unless it gives them anew. Without its --save, a user's world would seem lost.
USERS_OPTIONS = ("--dashboard",)
USERS_SIMULATOR_OPTIONS = ("--save", "--seed", "--pace", "--scenario", "--history")

# The ways of starting this server, in any release.
OUR_COMMAND = re.compile(
    r"server[/\\]launch\.py|start-server\.ps1|(^|[/\\ ])ksp-mcp(\.exe)?( |$)|-m server( |$)", re.IGNORECASE
)


@dataclass(frozen=True)
class Entry:
    command: str
    arguments: list[str]
    environment: dict[str, str] = field(repr=False)

    @staticmethod
    def for_game(settings: Settings, options: list[str]) -> "Entry":
        token = {"KSP_MCP_TOKEN": settings.token} if settings.token else {}
        return _entry(options, {"KSP_MCP_URL": settings.url, **token})

    @staticmethod
    def for_simulator(world: str | None, options: list[str]) -> "Entry":
        return _entry(["--sim", *(["--save", world] if world else []), *options], {})

    @staticmethod
    def read(fields: object) -> "Entry | None":
        """None unless it starts this server."""
        if not isinstance(fields, Mapping):
            return None
        command, arguments, environment = fields.get("command"), fields.get("args", []), fields.get("env", {})
        if not (isinstance(command, str) and isinstance(arguments, list) and isinstance(environment, Mapping)):
            return None
        entry = Entry(command, list(map(str, arguments)), {name: str(value) for name, value in environment.items()})
        return entry if OUR_COMMAND.search(" ".join([command, *entry.arguments])) else None

    def arguments_after(self, former: "Entry") -> list[str]:
        """With the options that the user had chosen in the former entry."""
        users = USERS_OPTIONS + (USERS_SIMULATOR_OPTIONS if "--sim" in self.arguments else ())
        kept = set(users) - set(self.arguments)
        arguments, is_kept = list(self.arguments), False
        for word in former.arguments:
            if word.startswith("--"):
                is_kept = word.partition("=")[0] in kept
            if is_kept:
                arguments.append(word)
        return arguments

    def fields(self) -> dict[str, object]:
        environment = {"env": self.environment} if self.environment else {}
        return {"command": self.command, "args": self.arguments, **environment}


def _entry(options: list[str], variables: dict[str, str]) -> Entry:
    """The interpreter goes by its whole path: a client's own `python` may be too old, or only the Store's stub."""
    home = os.environ.get("KSP_MCP_HOME")
    home_variable = {"KSP_MCP_HOME": os.path.abspath(home)} if home else {}
    # A client does not start its servers with the variables of the user's shell.
    return Entry(sys.executable, [str(LAUNCHER), *options], variables | home_variable | runtime.variables_to_find_it())
