"""What a newcomer's shell and Python do to a command."""

import re
import sys

import pytest
from made_up import ROOT, run

from server.mcp.service import ToolError
from server.shell import call


@pytest.mark.parametrize("start", ["server", "server.cli", "dev"])
def test_an_old_python_gets_a_plain_message_before_any_other_code_is_read(start):
    script = (
        "import sys; sys.version_info, sys.version = (3, 9, 6), '3.9.6 (default)'\n"
        f"try: import {start}\n"
        "finally: print([name for name in sys.modules if name.startswith(('server.', 'devtools'))])"
    )
    refused = run(sys.executable, "-c", script, cwd=ROOT)
    assert (refused.returncode, refused.stdout.strip()) == (1, "[]")
    assert re.fullmatch(r"KSP MCP needs Python 3\.10 or later, but .* is Python 3\.9\.6\. .*\n", refused.stderr)


def test_arguments_need_no_quotes_and_take_the_types_of_the_tool():
    assert call._arguments("ksp_parts_list", ["search=909", "limit=5"]) == {"search": "909", "limit": 5}
    assert call._arguments("ksp_mission_start", ['{"steps":[]}', "confirm=true"]) == {"steps": [], "confirm": True}


@pytest.mark.parametrize("word", ["{detail:compact}", "steps=[{do:launch}]"])
def test_json_that_powershell_has_stripped_of_its_quotes_is_explained(word):
    with pytest.raises(ToolError, match="PowerShell") as refusal:
        call._arguments("ksp_mission_start", [word])
    assert "NAME=VALUE" in refusal.value.hint and "'" not in refusal.value.hint


def test_no_command_in_the_manual_has_json_that_powershell_would_spoil():
    pages = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
    spoilt = re.compile(r"""(?m)^(ksp-mcp|py(thon3?)? -m server) .*( '[\[{]| @\w)""")
    assert [page.name for page in pages if spoilt.search(page.read_text("utf-8"))] == []
