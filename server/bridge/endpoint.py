"""Where a bridge listens, and the token that it wants."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from server.bridge import endpoint_files, processes
from server.bridge.endpoint_files import Listing
from server.bridge.errors import BridgeError

LOOPBACK = processes.LOOPBACK
DEFAULT_PORT = 8765


class Endpoint(NamedTuple):
    host: str
    port: int
    token: str

    def __repr__(self) -> str:
        """Without the token, so that no log shows it."""
        return f"{self.host}:{self.port}"


def find(environment: Mapping[str, str], in_use: Endpoint | None = None) -> Endpoint:
    """By the settings, else by an endpoint file, else on the usual port. A game in use is kept while it runs."""
    given, is_named = from_environment(environment), bool(environment.get("KSP_MCP_URL", "").strip())
    if is_named and given.token:
        return given
    listings = endpoint_files.of_living_processes()

    def endpoint_of(listing: Listing) -> Endpoint:
        return Endpoint(LOOPBACK, listing.port, given.token or listing.token)

    if is_named:
        named = (each for each in listings if each.port == given.port and given.host in (LOOPBACK, "localhost"))
        return next(map(endpoint_of, named), given)
    if in_use and in_use in map(endpoint_of, listings):
        return in_use
    running = [each for each in listings if is_listening(each)]
    if len(running) > 1:
        choices = ", ".join(f"{url_of(each)} ({each.backend}, process {each.pid})" for each in running)
        raise BridgeError("several_games", f"Several are running: {choices}.", "Set KSP_MCP_URL to one of them.")
    return endpoint_of(running[0]) if running else given


def url_of(listing: Listing) -> str:
    return f"http://{LOOPBACK}:{listing.port}"


def is_listening(listing: Listing) -> bool:
    return processes.is_open(listing.port)


def from_environment(environment: Mapping[str, str]) -> Endpoint:
    usual = f"http://{LOOPBACK}:{DEFAULT_PORT}"
    url = environment.get("KSP_MCP_URL", "").strip() or usual
    token = environment.get("KSP_MCP_TOKEN", "").strip()
    if not token.isprintable():
        raise BridgeError("bad_configuration", "KSP_MCP_TOKEN holds a control character.", "Copy it from config.cfg.")
    bad_url = BridgeError("bad_configuration", f"KSP_MCP_URL is {url!r}, not an HTTP address.", f"Write it as {usual}.")
    try:
        parts = urlsplit(url)
        port = parts.port or DEFAULT_PORT
    except ValueError:
        raise bad_url from None
    if parts.scheme != "http" or not parts.hostname or " " in url:
        raise bad_url
    return Endpoint(parts.hostname, port, token)
