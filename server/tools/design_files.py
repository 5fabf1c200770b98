"""Craft that a compact answer names by a file's path, since they would fill it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from server.bridge.errors import BridgeError
from server.bridge.home import home_folder
from server.mcp import jsonrpc
from server.mcp.jsonrpc import JsonObject, RpcError


def by_path(steps: Sequence[JsonObject]) -> list[JsonObject]:
    return [step | {"craft": _kept(step["craft"])} if isinstance(step.get("craft"), dict) else step for step in steps]


def with_craft(step: JsonObject) -> JsonObject:
    """Puts such a craft back into its step, since the game may not see this server's folders."""
    named = step.get("craft")
    if isinstance(named, str) and Path(named).parent == _folder():
        with suppress(OSError, ValueError, RpcError):  # The launch's own reading of the path then says what is wrong.
            craft = jsonrpc.decode(Path(named).read_bytes())
            return step | {"craft": craft} if isinstance(craft, dict) else step
    return step


def _folder() -> Path:
    return home_folder().absolute() / "designs"


def _kept(craft: JsonObject) -> str:
    """A file is named by its content, so no design replaces another."""
    from hashlib import blake2s  # On first use, to keep it out of start-up.

    content = jsonrpc.compact(craft).encode(errors="backslashreplace")
    path = _folder() / f"{blake2s(content, digest_size=5).hexdigest()}.json"
    try:
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        hint = "Give detail: full, or set KSP_MCP_HOME to a folder that can be written."
        raise BridgeError("write_failed", f"{path} cannot be written: {error.strerror}.", hint) from None
    return str(path)
