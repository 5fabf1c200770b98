"""Writes the release files. The wheel is built first, and the others are made of what it holds."""

import hashlib
import os
import re
import subprocess
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

from devtools.build import build_plugin, build_simulator
from devtools.cache import ROOT, python_with
from devtools.toolchain import find_toolchain
from server import __version__
from server.install.plugin import CONFIG, SHIPPED

HATCHLING = "hatchling==1.33.0"
BUNDLED = "server/bundled/"
SIMULATOR_FILES = ("KspMcp.Simulator.exe", "KspMcp.Simulator.runtimeconfig.json", "KspMcp.Core.dll")
FOR_PLAYERS = (
    "LICENSE",
    "README*.md",
    "CONTRIBUTING.md",
    "*.ps1",
    "scripts/*.ps1",
    "docs/**/*",
    "examples/**/*",
    "benchmarks/README.md",
)
TEMPLATES = Path(__file__).with_name("packages")
BUNDLE_FILES = ("manifest.json", "pyproject.toml", "main.py")

# These tell the MCP registry and CKAN's index where the release can be downloaded.
LISTINGS = ("server.json", "KspMcp.netkan")


def run(folder: Path = ROOT / "outputs", repository: str | None = None) -> int:
    hatchling = [str(python_with("wheel", [HATCHLING])), "-m", "hatchling"]
    subprocess.run([*hatchling, "build", "--target", "wheel", "--directory", str(folder)], cwd=ROOT, check=True)
    wheel = folder / f"ksp_mcp-{__version__}-py3-none-any.whl"
    with zipfile.ZipFile(wheel) as archive:
        package = {name: archive.read(name) for name in archive.namelist() if name.startswith("server/")}

    name, licence = f"ksp-mcp-{__version__}", (ROOT / "LICENSE").read_bytes()
    bundle = {file: _filled(f"bundle/{file}") for file in BUNDLE_FILES}
    ckan = {"KspMcp.ckan": _filled("KspMcp.ckan")}  # CKAN imports a ZIP that is not in its index only with this.
    plugin = {
        path.removeprefix(BUNDLED): data for path, data in package.items() if path.startswith(f"{BUNDLED}GameData/")
    }
    archives = {
        f"{name}.zip": {f"{name}/{path}": data for path, data in (package | _for_players() | ckan).items()},
        f"{name}.mcpb": package | bundle | {"LICENSE": licence},
        f"KspMcp-{__version__}-ckan.zip": plugin | ckan | {"GameData/KspMcp/LICENSE": licence},
    }
    date = _date_of_sources()
    for file in (wheel, *(_write_zip(folder / file, contents, date) for file, contents in archives.items())):
        Path(f"{file}.sha256").write_bytes(f"{_digest(file)}  {file.name}\n".encode())
        print(f"{file} ({file.stat().st_size / 1e6:.1f} MB)")
    _write_listings(folder, repository or _repository(), folder / f"{name}.mcpb")
    return 0


def build_bundled() -> dict[str, Path]:
    """Each compiled file by its name in the wheel. They are listed, so that no game DLL can slip in."""
    toolchain = find_toolchain()
    simulator, plugin = build_simulator(toolchain), build_plugin(toolchain)
    return {f"{BUNDLED}simulator/{name}": simulator / name for name in SIMULATOR_FILES} | {
        f"{BUNDLED}GameData/KspMcp/{name}": plugin / name for name in (*SHIPPED, CONFIG)
    }


def _for_players() -> dict[str, bytes]:
    files = (file for pattern in FOR_PLAYERS for file in ROOT.glob(pattern) if file.is_file())
    return {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in files}


def _filled(template: str, **values: str) -> bytes:
    known = {"VERSION": __version__, **values}
    return re.sub(r"@([A-Z_0-9]+)@", lambda mark: known[mark[1]], (TEMPLATES / template).read_text("utf-8")).encode()


def _write_listings(folder: Path, repository: str | None, bundle: Path) -> None:
    if repository is None:
        print(f"{' and '.join(LISTINGS)} were not written. They need the release's address: add --repository.")
        return
    values = {"REPOSITORY": repository, "OWNER": repository.partition("/")[0], "BUNDLE_SHA256": _digest(bundle)}
    for name in LISTINGS:
        (folder / name).write_bytes(_filled(name, **values))
        print(folder / name)


def _repository() -> str | None:
    """As OWNER/NAME on GitHub."""
    origin = re.search(r"github\.com[:/]([^/]+/[^/]+?)(\.git)?/?$", _git("remote", "get-url", "origin"))
    return os.environ.get("GITHUB_REPOSITORY") or (origin[1] if origin else None)


def _date_of_sources() -> time.struct_time:
    """Python keeps a .pyc while its source has the same date and size, so each release needs a date of its own.

    It is the commit's, so that the same sources give the same hash. Sources that are not committed get today's.
    """
    committed = "" if _git("status", "--porcelain") else _git("log", "-1", "--format=%ct")
    return time.gmtime(int(committed) if committed else None)


def _git(*arguments: str) -> str:
    """Nothing, outside a checkout."""
    try:
        return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, errors="replace").stdout.strip()
    except FileNotFoundError:
        return ""


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _write_zip(path: Path, contents: Mapping[str, bytes], date: time.struct_time) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(contents):
            entry = zipfile.ZipInfo(name, date[:6])
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    return path
