"""The Inspect AI extra, as a wheel installs it, with Inspect's mock model."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from devtools.inspect_extra import VARIABLE
from devtools.mcp_client import ROOT
from server.bridge.products import SIMULATOR
from server.report.runs import read_runs
from server.tools.catalogue import TOOLS
from tests.integration.sweep_support import AWKWARD, STEPS, write_study

SCRIPT = Path(__file__).with_name("inspect_play.py")
TIMEOUT_S = 600


def install_wheel(folder):
    """With the simulator that is already built, since the wheel's own hook would compile it again."""
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--no-hooks", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    packages = folder / "site-packages"
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(packages)
    shutil.copytree(SIMULATOR, packages / "server" / "bundled" / "simulator")
    return packages


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


@pytest.fixture(scope="module")
def played(tmp_path_factory, out):
    python = os.environ.get(VARIABLE) or pytest.skip("python dev.py test installs Inspect AI, on Python 3.11 or later")
    folder = tmp_path_factory.mktemp("inspect")
    parameters = {"task": str(write_study(folder / "study")), "seeds": 3, "out": str(out)}
    private = {"PYTHONPATH": str(install_wheel(folder)), "XDG_DATA_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    command = [python, SCRIPT, json.dumps(parameters), json.dumps(STEPS)]
    run = subprocess.run(command, cwd=folder, env=os.environ | private, capture_output=True, timeout=TIMEOUT_S)
    assert run.returncode == 0, run.stderr.decode()
    return json.loads(run.stdout.splitlines()[-1])


def test_a_model_that_plays_well_passes_and_one_that_only_says_so_scores_nothing(played):
    assert played["well"]["means"] == {"score": 1, "passed": 1}
    assert played["idle"]["means"] == {"score": 0, "passed": 0}


def test_the_model_is_given_the_task_and_the_servers_tools(played):
    assert AWKWARD in played["well"]["prompt"]
    assert played["well"]["tools"] == [tool.name for tool in TOOLS]


def test_refusals_and_pictures_reach_the_model(played):
    refusal, *rest = played["well"]["errors"]
    assert "confirm" in json.loads(refusal)["error"]["code"]
    assert rest == [None] * 3
    assert played["well"]["content"][-1] == ["text", "image"]


def test_a_sample_that_meets_a_limit_is_still_scored(played):
    assert (played["endless"]["limit"], played["endless"]["means"]["score"]) == ("message", 0)


def test_a_report_reads_what_each_model_played(played, out):
    runs = read_runs([out / "mockllm_well", out / "mockllm_idle"])
    assert [(each.task, each.seed, each.score) for run in runs for each in run.episodes] == [
        ("climb", 3, 1),
        ("climb", 3, 0),
    ]
    assert Path(runs[0].episodes[0].home, "journal.sqlite").is_file()
