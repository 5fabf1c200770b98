import shutil

import pytest
import stand_in_build
from running_game import RunningGame


@pytest.fixture(scope="session")
def stand_in(tmp_path_factory):
    if not (shutil.which("dotnet") and shutil.which("mono")):
        pytest.skip("dotnet and mono are not both on PATH")
    return stand_in_build.built(tmp_path_factory.mktemp("stand-in"))


@pytest.fixture
def game(stand_in, tmp_path):
    """A test fails if an exception reaches the game's loop, or if the plugin logs one that it did not cause."""
    running = RunningGame(stand_in, tmp_path)
    yield running
    running.quit()
    assert "[EXC]" not in running.log
    assert [line for line in running.log.splitlines() if "Exception" in line and "is broken" not in line] == []
