"""Builds the stand-in for the game: GameApi's declarations, with the behaviour that `stand_in/` gives them."""

import hashlib
import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import stock_modules
from plugin_files import BUILT, GAME_API, SIMULATOR

BEHAVIOUR = Path(__file__).parent / "stand_in"
TYPE = re.compile(r"( *)public .*?\b(?:class|struct) (\w+)")
MEMBER = re.compile(r"this(?=\[)|[=!]=(?=\()|\w+(?=(<\w+>)?\(| \{| =>|$)")


def members(source):
    """Each line, with the type and the member that it declares, if it does."""
    owners = {}
    for line in re.sub(r"(?<=[(,])\n +", "", source).splitlines():
        if declared := TYPE.match(line):
            owners[len(declared[1])] = declared[2]
        name = None if declared or not re.match(r" +(public|extern) ", line) else MEMBER.search(line)
        yield line, name and (owners[len(line) - len(line.lstrip()) - 4], name[0])


def with_body(line, member):
    """A property holds what it is given, a constructor does nothing, and a method that has no behaviour throws."""
    line = line.replace("extern ", "")
    if "{" in line:
        return re.sub(r"\{.*\}", "{ get; set; }", line)
    return line.removesuffix(";") + (" { }" if member[0] == member[1] else " => throw new NotSupportedException();")


def built(scratch):
    """The program, built only if something that goes into it has changed. The workers of one run share it."""
    inputs = [*BEHAVIOUR.rglob("*.cs*"), *GAME_API.glob("*/*.cs"), *SIMULATOR.glob("KspMcp.*.exe")]
    inputs += [SIMULATOR / "KspMcp.Core.dll", Path(__file__)]
    stock = stock_modules.declare(_game_sources())
    digest = hashlib.sha256(b"".join([stock.encode(), *(path.read_bytes() for path in sorted(inputs))]))
    kept = BUILT.parent / "stand-in" / digest.hexdigest()[:16]
    if not kept.exists():
        fresh = shutil.copytree(_build(scratch, stock).parent, kept.with_suffix(f".{os.getpid()}"))
        with suppress(OSError):  # Another worker was first.
            fresh.rename(kept)
    return kept / "StandIn.exe"


def _game_sources():
    return "\n".join(path.read_text(encoding="utf-8") for path in [*GAME_API.glob("*/*.cs"), *BEHAVIOUR.rglob("*.cs")])


def _build(folder, stock):
    given = {member for path in BEHAVIOUR.rglob("*.cs") for _, member in members(path.read_text(encoding="utf-8"))}
    for path in GAME_API.glob("*/*.cs"):
        lines = [
            with_body(line, member)
            if "extern " in line
            else re.sub(r"\b(class|struct) (?=[A-Z])", r"partial \1 ", line)
            for line, member in members(path.read_text(encoding="utf-8"))
            if "extern " not in line or member not in given
        ]
        (folder / f"{path.parent.name}.{path.name}").write_text("\n".join(lines), encoding="utf-8")
    (folder / "StockModules.cs").write_text(stock, encoding="utf-8")
    properties = {"Declarations": folder, "Simulator": SIMULATOR, "ArtifactsPath": folder / "built"}
    options = [*(f"-p:{name}={value}" for name, value in properties.items()), "--disable-build-servers"]
    run = subprocess.run(
        ["dotnet", "build", "-v", "q", BEHAVIOUR, *options], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stdout
    return next((folder / "built" / "bin").rglob("StandIn.exe"))
