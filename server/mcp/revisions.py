"""What differs between the five revisions of MCP."""

from typing import NamedTuple

from server.mcp.jsonrpc import INVALID_PARAMS, UNSUPPORTED_VERSION, JsonObject, RpcError

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
CLIENT_INFO_KEY = "io.modelcontextprotocol/clientInfo"
SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo"


class Revision(NamedTuple):
    """Named by its date, so that names compare in order of age."""

    name: str

    @property
    def has_batches(self) -> bool:
        return self.name == "2025-03-26"

    @property
    def has_annotations(self) -> bool:
        return self.name >= "2025-03-26"

    @property
    def has_progress_message(self) -> bool:
        return self.name >= "2025-03-26"

    @property
    def has_structured_content(self) -> bool:
        return self.name >= "2025-06-18"

    @property
    def omits_unreadable_id(self) -> bool:
        return self.name >= "2025-11-25"

    @property
    def is_stateless(self) -> bool:
        return self.name >= "2026-07-28"


SUPPORTED = ("2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
STATELESS = Revision("2026-07-28")
NEWEST_HANDSHAKE = Revision("2025-11-25")


def negotiate(requested: object) -> Revision:
    """The revision with which to answer `initialize`."""
    if not isinstance(requested, str):
        raise RpcError(INVALID_PARAMS, "initialize needs a protocolVersion.")
    has_handshake = requested in SUPPORTED and not Revision(requested).is_stateless
    return Revision(requested) if has_handshake else NEWEST_HANDSHAKE


def declared_in(meta: JsonObject) -> Revision:
    """The revision that a request names for itself."""
    requested = meta.get(VERSION_KEY)
    if not isinstance(requested, str):
        raise RpcError(INVALID_PARAMS, f"_meta needs {VERSION_KEY}, a string.")
    if requested not in SUPPORTED:
        versions = {"supported": list(SUPPORTED), "requested": requested}
        raise RpcError(UNSUPPORTED_VERSION, "Unsupported protocol version.", versions)
    if not isinstance(meta.get(CAPABILITIES_KEY), dict):
        raise RpcError(INVALID_PARAMS, f"_meta needs {CAPABILITIES_KEY}, an object.")
    return Revision(requested)
