"""A new user's computer, and the steps that the README gives that user."""

import json
import os
import re
import subprocess
import venv
from importlib.util import find_spec
from pathlib import Path

from devtools.mcp_client import McpClient, ToolError

TO_ORBIT = [{"do": "launch"}, {"do": "orbit", "altitude": 80_000}]


def bare_environment(folder):
    """That of a new account, with nothing on its PATH. It keeps only this computer's way to the network."""
    (folder / "new home").mkdir()
    network = {name: value for name, value in os.environ.items() if re.search("PROXY|SSL|CERT|CA_BUNDLE", name.upper())}
    return network | {"HOME": str(folder / "new home"), "PATH": str(folder / "no programs"), "LANG": "C.UTF-8"}


def python_under_pep_668(folder):
    """This Python with pip and no other package, which refuses `pip install` as a system's does."""
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "pip").symlink_to(Path(find_spec("pip").origin).parent)
    (packages / "EXTERNALLY-MANAGED").write_text("[externally-managed]\n")
    # pip looks for that mark in the standard library's folder, and only outside a virtual environment.
    (packages / "managed.pth").write_text(
        "import sys, sysconfig; sys.base_prefix = sys.prefix; real = sysconfig.get_path; "
        f"sysconfig.get_path = lambda name, *rest, real=real, **more: {str(packages)!r} "
        "if name == 'stdlib' else real(name, *rest, **more)\n"
    )
    return folder / "bin" / "python"


def start_of_bundle(folder, **settings):
    """The command and the variables, filled in as the bundle's client does it."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    values = {name: option["default"] for name, option in manifest["user_config"].items()} | settings
    start = json.dumps(manifest["server"]["mcp_config"]).replace("${__dirname}", json.dumps(str(folder))[1:-1])
    for name, value in values.items():
        assert f"${{user_config.{name}}}" in start
        start = start.replace(f"${{user_config.{name}}}", json.dumps(value).strip('"'))
    return json.loads(start)


def assert_reaches_orbit(entry, environment, serve_with):
    """The server is started as a client does it, and designs a rocket that puts a kerbal in orbit."""
    serve_with(entry["command"], *entry["args"], env=environment | entry.get("env", {}))
    with McpClient() as client:
        client.open()
        while not _has_runtime(client):
            pass
        design = client.call("ksp_editor_design", steps=TO_ORBIT, crew=1, build=True)
        mission = client.call("ksp_mission_start", steps=design["steps"], confirm=True)
        while mission["state"] == "running":
            mission = client.call("ksp_mission_wait")
        assert mission["state"] == "succeeded" and mission["steps"][-1]["orbit"]["periapsis"] > 75_000


def _has_runtime(client):
    """Each call waits a while for the download."""
    try:
        return bool(client.call("ksp_status"))
    except ToolError as error:
        assert error.code == "fetching_runtime", error
        return False


def assert_one_command_leads_to_orbit(command, environment, serve_with, folder):
    def ksp_mcp(*arguments):
        return subprocess.run([*command, *arguments], env=environment, cwd=folder, capture_output=True, text=True)

    before = ksp_mcp("doctor", "--sim")
    assert before.returncode == 1 and "this computer has neither" in before.stderr
    installed = ksp_mcp("install", "--sim", "--client", "cursor")
    assert installed.returncode == 0 and "Fetching .NET" in installed.stderr, installed.stderr
    assert ksp_mcp("doctor", "--sim").returncode == 0
    entry = json.loads(Path(environment["HOME"], ".cursor", "mcp.json").read_bytes())["mcpServers"]["ksp"]
    assert_reaches_orbit(entry, environment, serve_with)
