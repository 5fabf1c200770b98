"""Core's own tests of the bridge, on Mono, against the DLL that is shipped, in the cultures that break text."""

import re
import shutil
import subprocess

import pytest
from plugin_files import BUILT, CORE, PLUGINS, REPOSITORY

TESTS = BUILT / "KspMcp.Tests" / "release"
OTHER_CULTURES = [pytest.param(each, marks=pytest.mark.long) for each in ("tr-TR", "zh-CN")]


@pytest.mark.parametrize("culture", ["de-DE", *OTHER_CULTURES])
@pytest.mark.parametrize("group", ["Bridge.", "Config.", "Json."])
def test_the_shipped_bridge_passes_its_tests(tmp_path, group, culture):
    if not (shutil.which("mono") and TESTS.exists()):
        pytest.skip("it needs mono on PATH, and the C# tests built by `python dev.py test`")
    shutil.copytree(TESTS, tmp_path, dirs_exist_ok=True)
    shutil.copy(PLUGINS / f"{CORE}.dll", tmp_path)
    command = ["mono", tmp_path / "KspMcp.Tests.exe", REPOSITORY, group, culture]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert re.search(r"^[1-9]\d* passed, 0 failed", run.stdout, re.MULTILINE), run.stdout + run.stderr
