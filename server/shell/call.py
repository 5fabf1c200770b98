"""Calls one tool, and prints its result as JSON. A failure goes to stderr, with exit code 1."""

import argparse
import codecs
import json
import re
import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext

from server.bridge.embedded import EmbeddedSimulator
from server.bridge.game import RunningGame
from server.bridge.home import home_folder
from server.journal.journal import Journal
from server.mcp import jsonrpc
from server.mcp.call import Call
from server.mcp.jsonrpc import JsonObject, RpcError
from server.mcp.service import ToolError
from server.shell._options import add_save_option
from server.tools.catalogue import TOOLS
from server.tools.toolbox import Toolbox

# PowerShell takes a bare @FILE for its own, and before version 7.3 it strips the quotes from inside JSON.
HINT = 'Give each argument as NAME=VALUE, such as scene=FLIGHT, or put a JSON object in a file and give "@FILE".'
PAIR = re.compile(r"(\w+)=(.*)", re.DOTALL)
LOST_QUOTES = re.compile(r"\s*(\[\s*)?\{\s*\w+\s*:")


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp call", description=__doc__)
    parser.add_argument("tool", metavar="TOOL", help="such as ksp_status")
    parser.add_argument(
        "given", metavar="NAME=VALUE|JSON|@FILE", nargs="*", help="its arguments, as detail=compact; @- reads stdin"
    )
    parser.add_argument("--sim", action="store_true", help="on a simulator that lasts for this one call")
    add_save_option(parser)
    options = parser.parse_intermixed_args(arguments)
    if options.save and not options.sim:
        parser.error("--save is the simulator's: add --sim")
    try:
        given = _arguments(options.tool.lower(), options.given)
        with closing(EmbeddedSimulator(0, "turn", save=options.save) if options.sim else RunningGame()) as game:
            result = _see_through(Toolbox(TOOLS, game, Journal(home_folder())), options.tool.lower(), given)
    except RpcError as error:
        return _fail(ToolError("unknown_tool", error.body["message"], "docs/tools.md lists the tools."))
    except ToolError as error:
        return _fail(error)
    except KeyboardInterrupt:
        _fail(ToolError("interrupted", "The call was interrupted.", "Read the state: its work may have begun."))
        raise
    sys.stdout.buffer.write(jsonrpc.compact(result).encode(errors="backslashreplace") + b"\n")
    return 0


def _see_through(toolbox: Toolbox, tool: str, given: JsonObject) -> JsonObject:
    """A mission or a rehearsal is this process's own work, so the process stays until that ends or needs a decision."""
    result = toolbox.prepare(tool, given).run(Call())
    while result.get("state") == "running":
        if tool == "ksp_mission_rehearse":
            result = toolbox.prepare(tool, {"job_id": result["job_id"]}).run(Call())
        elif tool in ("ksp_mission_start", "ksp_mission_control"):
            result = toolbox.prepare("ksp_mission_wait", {}).run(Call())
        else:
            break
    return result


def _arguments(tool: str, words: Sequence[str]) -> JsonObject:
    """A later word overrides an earlier one."""
    given: JsonObject = {}
    for word in words:
        pair = PAIR.fullmatch(word)
        given |= {pair[1]: _value(tool, pair[1], pair[2])} if pair else _object(word)
    if limit := jsonrpc.broken_limit(given):
        raise ToolError("invalid_argument", limit, HINT)
    return given


def _value(tool: str, name: str, text: str) -> object:
    """JSON, unless the tool takes text there: a vessel may be named 7."""
    schemas = (each.listing().input_schema for each in TOOLS if each.name == tool)
    if any(schema["properties"].get(name, {}).get("type") == "string" for schema in schemas):
        return text
    _require_quotes(text)
    try:
        return jsonrpc.decode(text.encode(errors="replace"))
    except RpcError:
        return text


def _require_quotes(text: str) -> None:
    if LOST_QUOTES.match(text):
        message = "The JSON has no quotes round its names. Windows PowerShell and cmd take them out."
        raise ToolError("invalid_argument", message, HINT)


def _object(text: str) -> JsonObject:
    _require_quotes(text)
    try:
        given = jsonrpc.decode(_read(text[1:]) if text.startswith("@") else text.encode(errors="replace"))
    except (OSError, UnicodeError) as error:
        raise ToolError("invalid_argument", f"{text[1:]} cannot be read: {error}.", HINT) from None
    except RpcError as error:
        raise ToolError("invalid_argument", error.body["message"].partition(" Send one")[0], HINT) from None
    if not isinstance(given, dict):
        raise ToolError("invalid_argument", "The arguments are not a JSON object.", HINT)
    return given


def _read(path: str) -> bytes:
    with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
        content: bytes = file.read(jsonrpc.MAX_MESSAGE_BYTES + 1)
    # Windows PowerShell writes UTF-16.
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16").encode() if is_wide else content.removeprefix(codecs.BOM_UTF8)


def _fail(error: ToolError) -> int:
    print(json.dumps(error.to_json()), file=sys.stderr)
    return 1
