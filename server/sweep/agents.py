"""The kinds of agent, and the command line that starts each."""

import hashlib
import json
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from server.sweep.records import Agent, SweepError

HERE = Path(__file__).parent
SERVER_NAME = "ksp"

BRIEF = (
    "Play Kerbal Space Program through the ksp tools. Nobody will answer questions, and you may confirm any action "
    "that the task needs. Only what happens in the game is scored. Stop when the task is done.\n\nThe task: "
)

# These stand for whole words. Inside a longer one, such as a script for `sh -c`, a task's text could be run as code.
PROMPT, SERVER = "{prompt}", "{server}"
CONFIG, PROMPT_FILE = "{config}", "{prompt_file}"

# Windows runs these through its shell, whatever the caller asks.
BATCH_SUFFIXES = (".bat", ".cmd")


def built_in_or_function(name: str) -> tuple[Agent, bytes | None]:
    """With the source of a function that is in a file, which must travel to a worker."""
    if name.lower() == "scripted":
        return Agent(kind="scripted"), None
    if name.lower() == "idle":
        return Agent(kind="idle"), None
    place, _, function = name.rpartition(":")
    if not place or not function.isidentifier():
        raise SweepError(f"There is no agent {name!r}. Give scripted, idle, FILE.py:FUNCTION or MODULE:FUNCTION.")
    if not is_file_name(place):
        return Agent(kind="function", function=name), None
    try:
        source = Path(place).read_bytes()
    except OSError as error:
        raise SweepError(f"{place} cannot be read: {error.strerror}. Check the path after --agent.") from None
    return Agent(kind="function", function=name, digest=hashlib.sha256(source).hexdigest()), source


def is_file_name(place: str) -> bool:
    return place.lower().endswith(".py")


def command_agent(words: Sequence[str]) -> Agent:
    for word in words:
        for placeholder in (PROMPT, SERVER):
            if placeholder in word and word != placeholder:
                raise SweepError(
                    f"{placeholder} must be a word of its own, so that no shell can run it. "
                    f"Inside a word, use {PROMPT_FILE} or {CONFIG}."
                )
    return Agent(kind="command", command=tuple(words))


@dataclass(frozen=True)
class Launch:
    command: list[str]
    environment: dict[str, str]
    input_file: Path


@dataclass(frozen=True)
class Invitation:
    """What an agent is told. Its `folder` is apart from the server's files."""

    task: str
    text: str
    port: int
    token: str
    folder: Path

    @property
    def prompt(self) -> str:
        return BRIEF + self.text


def prepare_launch(agent: Agent, source: bytes | None, invitation: Invitation) -> Launch:
    if agent.kind == "command":
        return _client_launch(agent.command, invitation)
    orders = {
        "task": invitation.task,
        "text": invitation.text,
        "port": invitation.port,
        "token": invitation.token,
        "function": agent.function or agent.kind,
        "copy": None,
    }
    if source is not None:
        copy = invitation.folder / "ksp_mcp_agent.py"
        copy.write_bytes(source)
        orders["copy"] = str(copy)
    input_file = invitation.folder / "orders.json"
    input_file.write_text(json.dumps(orders), encoding="utf-8")
    return Launch([sys.executable, "-u", str(HERE / "python_agent.py")], {}, input_file)


def _client_launch(words: Sequence[str], invitation: Invitation) -> Launch:
    server = [sys.executable, "-I", str(HERE / "connector.py"), str(invitation.port), invitation.token]
    config, prompt_file, nothing = (invitation.folder / name for name in ("mcp.json", "prompt.txt", "empty"))
    entry = {"command": server[0], "args": server[1:]}
    config.write_text(json.dumps({"mcpServers": {SERVER_NAME: entry}}), encoding="utf-8")
    prompt_file.write_bytes(invitation.prompt.encode(errors="replace"))
    nothing.touch()

    whole_words = {PROMPT: [invitation.prompt], SERVER: server}
    paths = {CONFIG: str(config), PROMPT_FILE: str(prompt_file)}
    any_path = re.compile("|".join(map(re.escape, paths)))
    command = [_program(words)]
    for word in words[1:]:
        command += whole_words.get(word) or [any_path.sub(lambda found: paths[found[0]], word)]
    takes_prompt = any(word == PROMPT or PROMPT_FILE in word for word in words)
    environment = {"KSP_MCP_CONFIG": str(config), "KSP_MCP_PROMPT_FILE": str(prompt_file)}
    return Launch(command, environment, nothing if takes_prompt else prompt_file)


def _program(words: Sequence[str]) -> str:
    program = shutil.which(words[0])
    if program is None:
        raise SweepError(f"There is no program {words[0]!r}. Give the command after --, as separate words.")
    if program.lower().endswith(BATCH_SUFFIXES) and PROMPT in words:
        raise SweepError(f"{program} is a batch file, which could run the task's text. Leave {PROMPT} out.")
    return program
