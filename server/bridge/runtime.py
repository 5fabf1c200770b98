"""Finds what can run the simulator, a program for .NET Framework."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from server.bridge import runtime_fetch
from server.bridge.errors import BridgeError
from server.bridge.products import own_command

OLDEST_DOTNET = 8

ENVIRONMENT = {
    # The simulator formats nothing by culture, so it need not load ICU.
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_EnableDiagnostics": "0",
    # Compiling is most of a short run's time. So only a method that is called 2,048 times (0x800) is optimised, and
    # that at once. No runtimeconfig.json can say this.
    "DOTNET_TieredCompilation": "1",
    "DOTNET_TieredPGO": "0",
    "DOTNET_TC_CallCountingDelayMs": "0",
    "DOTNET_TC_CallCountThreshold": "800",
}

# An app on macOS gives the servers that it starts a PATH with none of these.
MAC_FOLDERS = ("/usr/local/share/dotnet", "/opt/homebrew/bin", "/Library/Frameworks/Mono.framework/Commands")

# A slower download goes on behind the call, which must answer within 45 s.
FETCH_PATIENCE_S = 25.0


def cache_folder() -> Path:
    usual = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("KSP_MCP_CACHE") or Path(usual) / "ksp-mcp").resolve()


def find() -> list[str] | None:
    """The words that go before the simulator's path: none on Windows, whose own .NET Framework runs it."""
    if sys.platform == "win32":
        return []
    for dotnet in _programs("dotnet"):
        if _is_recent(dotnet):
            return [dotnet]
    return next(([mono] for mono in _programs("mono")), None)


def describe(runtime: list[str]) -> str:
    return runtime[0] if runtime else "the .NET Framework of Windows"


def variables_to_find_it() -> dict[str, str]:
    """What a server needs, if it is started without this shell's variables and with a bare PATH."""
    if sys.platform == "win32":
        return {}
    is_cache_moved = any(map(os.environ.get, ("KSP_MCP_CACHE", "XDG_CACHE_HOME")))
    variables = {"KSP_MCP_CACHE": str(cache_folder())} if is_cache_moved else {}
    dotnet = next(filter(_is_recent, _programs("dotnet")), None)
    if dotnet and not Path(dotnet).is_relative_to(cache_folder()):
        variables["DOTNET_ROOT"] = str(Path(dotnet).resolve().parent)
    return variables


def fetch_hint() -> str:
    return f"To fetch it, run this once in a terminal: {own_command('runtime')}"


def provide() -> list[str]:
    """For a user who has asked for it: fetches one if there is none, however long that takes."""
    if (found := find()) is not None:
        return found
    return _fetched(_fetch())


def find_or_fetch() -> list[str]:
    """For a tool call: only the [sim] extra gives leave to download."""
    if (found := find()) is not None:
        return found
    if not runtime_fetch.has_fetcher():
        message = f"The simulator needs .NET {OLDEST_DOTNET} or later, or Mono, and neither was found."
        raise BridgeError("no_runtime", message, fetch_hint())
    return _fetched(_download.wait(FETCH_PATIENCE_S))


def _fetched(failure: str) -> list[str]:
    if (found := find()) is not None:
        return found
    raise BridgeError(
        "no_runtime",
        f"The server could not fetch .NET from conda-forge ({failure or 'it does not run here'}).",
        f"Go online and try again, or install .NET {OLDEST_DOTNET} or later, or Mono.",
    )


def _fetch() -> str:
    """Returns why it failed, if it did."""
    # Filled under another name, so that no server ever finds half a runtime.
    folder, partial = cache_folder() / "runtime", cache_folder() / f"runtime-{os.getpid()}.part"
    print(f"Fetching .NET from conda-forge into {folder}. That happens once.", file=sys.stderr, flush=True)
    try:
        runtime_fetch.fetch(partial)
        if find() is None:
            shutil.rmtree(folder, ignore_errors=True)
            partial.rename(folder)
        return ""
    except (runtime_fetch.FetchError, OSError) as error:
        return str(error)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _programs(name: str) -> Iterator[str]:
    folders = [
        os.environ.get("DOTNET_ROOT"),
        *os.get_exec_path(),
        Path.home() / ".dotnet",
        *(MAC_FOLDERS if sys.platform == "darwin" else ()),
        cache_folder() / "runtime" / "lib" / "dotnet",
        # The SDK that a build from source has fetched.
        *(marker.parent / "lib" / "dotnet" for marker in cache_folder().glob("toolchain-*/.complete")),
    ]
    return filter(None, (shutil.which(name, path=folder) for folder in folders if folder))


def _is_recent(dotnet: str) -> bool:
    try:
        listing = subprocess.run([dotnet, "--list-runtimes"], stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return any(int(major) >= OLDEST_DOTNET for major in re.findall(rb"Microsoft\.NETCore\.App (\d+)", listing.stdout))


class _Download:
    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._failure = ""

    def wait(self, patience_s: float) -> str:
        """Starts it unless it is under way, and returns why it failed, if it did."""
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()
        self._thread.join(patience_s)
        if self._thread.is_alive():
            raise BridgeError(
                "fetching_runtime",
                "The simulator's .NET runtime is still being fetched. That happens once.",
                "Call again in a moment.",
            )
        return self._failure

    def _run(self) -> None:
        self._failure = _fetch()


_download = _Download()
