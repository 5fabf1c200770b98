"""Codex, Claude Code and Gemini CLI fly to orbit, set up by the installer and steered by a scripted model."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from devtools.mcp_client import ROOT
from devtools.real_clients import VARIABLE
from server.tools.sizes import CHAT_LIMIT, size_of
from server.tools.toolsets import TOOLSETS
from tests.clients.conversation import BIG_CRAFT

pytestmark = pytest.mark.skipif(
    VARIABLE not in os.environ, reason="the real clients need Node.js 20, with which `dev.py test` fetches them"
)

OWN_NETWORK = ["unshare", "--user", "--map-root-user", "--net"]

# All that a client inherits. So it sees none of this computer's keys, proxies or settings.
INHERITED = (VARIABLE, "PATH", "LD_LIBRARY_PATH", "DOTNET_ROOT", "SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT")

# Each client's longest answers are in the full toolset. The installer's own choice is tried once.
CASES = [("codex", "mission"), ("codex", "all"), ("claude-code", "all"), ("gemini", "all")]


def can_make_a_network():
    return bool(shutil.which("unshare")) and subprocess.run([*OWN_NETWORK, "true"], capture_output=True).returncode == 0


@pytest.fixture(scope="module", params=CASES, ids="-".join)
def conversation(request, tmp_path_factory):
    (program, toolset), home = request.param, tmp_path_factory.mktemp("client")
    for name in ("work", "temp"):
        (home / name).mkdir()
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home))
    environment |= dict.fromkeys(("TMPDIR", "TEMP"), str(home / "temp"))

    def python(*arguments, within=()):
        run = subprocess.run(
            [*within, sys.executable, "-m", *arguments], cwd=ROOT, env=environment, capture_output=True
        )
        assert run.returncode == 0, run.stderr.decode(errors="replace")
        return run.stdout

    chosen = () if toolset == "mission" else ("--toolset", toolset)
    python("server", "install", "--sim", "--client", program, *chosen)
    within, flags = (OWN_NETWORK, ["--own-network"]) if can_make_a_network() else ((), ())
    record = json.loads(python("tests.clients.conversation", program, str(home), *flags, within=within))
    assert (record["exit_code"], record["fault"], record["has_finished"]) == (0, None, True), record["log"]
    return record | {"toolset": toolset, "last": {each["tool"]: each["result"] for each in record["results"]}}


def test_the_model_is_shown_every_tool_with_its_units_ranges_and_defaults(conversation):
    shown = {name: json.dumps(tool) for name, tool in conversation["tools"].items()}
    assert set(shown) == {tool.name for tool in TOOLSETS[conversation["toolset"]].tools}
    assert "m/s" in shown["ksp_status"]
    assert "0 to 16, default 0" in shown["ksp_editor_design"]
    assert "Tonnes" in shown["ksp_editor_design"]
    if conversation["toolset"] == "all":
        assert "-1 to 1" in shown["ksp_flight_set_controls"]


def test_the_model_reaches_orbit_with_no_refused_call(conversation):
    state = conversation["last"]["ksp_flight_state"]
    assert conversation["last"]["ksp_mission_wait"]["state"] == "succeeded"
    assert (state["situation"], state["crew_count"]) == ("ORBITING", 1)
    assert state["orbit"]["periapsis"] > 70_000


def test_the_longest_answers_reach_the_model_whole(conversation):
    last = conversation["last"]
    for tool in {"ksp_parts_list", "ksp_editor_get_craft", "ksp_watch"} & set(conversation["tools"]):
        assert 0.85 * CHAT_LIMIT < size_of(last[tool]) <= CHAT_LIMIT, tool
    if conversation["toolset"] == "all":
        page = last["ksp_editor_get_craft"]
        assert len(BIG_CRAFT["parts"]) < len(page["craft"]["parts"]) == page["next_offset"] < page["part_count"]
        assert last["ksp_watch"]["samples"][-1]["t"] == 1.2
