"""What `dev.py` fetches on computers other than this one."""

import platform
import sys

import pytest

from devtools import toolchain
from devtools.cache import SetupError
from server.bridge.runtime_fetch import NO_SUCH_PACKAGE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has a toolchain of another shape")


@pytest.fixture(autouse=True)
def no_tools(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("KSP_MCP_CACHE", str(tmp_path))


def test_apple_silicon_asks_for_no_mono_of_its_own_and_compiles_against_anothers_library(monkeypatch, tmp_path):
    asked = []

    def from_conda(name, specs, platform=None):
        asked.append((specs, platform))
        return tmp_path / name

    monkeypatch.setattr(toolchain, "from_conda", from_conda)
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr(sys, "platform", "darwin")
    found = toolchain.find_toolchain()
    assert asked == [(["dotnet-sdk 10.*"], None), ([toolchain.MONO], "linux-64")]
    assert (found.mono, found.references) == (None, tmp_path / "references/lib/mono/4.7.1-api")


@pytest.mark.parametrize(("code", "words"), [(NO_SUCH_PACKAGE, "has no mono .* for this computer"), (1, "offline")])
def test_a_package_that_does_not_exist_is_not_blamed_on_the_network(monkeypatch, tmp_path, code, words):
    (tmp_path / "fetch.py").write_text(f"raise SystemExit({code})")
    monkeypatch.setattr(toolchain, "CONDA_INSTALL", tmp_path / "fetch.py")
    monkeypatch.setattr(toolchain, "python_with", lambda *_: sys.executable)
    with pytest.raises(SetupError, match=words):
        toolchain.from_conda("toolchain", [toolchain.MONO])
