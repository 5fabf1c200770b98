"""The release files, and an install from git, each used away from the checkout."""

import hashlib
import json
import os
import re
import shutil
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from made_up import BRIDGE, PLUGIN, ROOT, run, succeed

from devtools import demo, release
from devtools.mcp_client import McpClient
from devtools.toolchain import checking_tool, find_toolchain
from server import __version__
from server.bridge import products
from server.install import plugin

NAME = f"ksp-mcp-{__version__}"
WHEEL, CKAN = f"ksp_mcp-{__version__}-py3-none-any.whl", f"KspMcp-{__version__}-ckan.zip"
ARCHIVES = [WHEEL, f"{NAME}.zip", f"{NAME}.mcpb", CKAN]


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    release.run(folder)
    return folder


@pytest.fixture
def player(monkeypatch, tmp_path):
    """The scripts' folder of an empty virtual environment, on a computer that has a .NET."""
    monkeypatch.setenv("DOTNET_ROOT", str(find_toolchain().dotnet.parent))
    venv.create(tmp_path / "环境 1")
    return tmp_path / "环境 1" / ("Scripts" if sys.platform == "win32" else "bin")


def pip_install(scripts):
    return [sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts), "install"]


def names_in(archive):
    with zipfile.ZipFile(archive) as opened:
        return set(opened.namelist())


def unpack(archive, folder):
    shutil.unpack_archive(archive, folder, "zip")
    return folder


def without_toolchain():
    folders = [
        each for each in os.get_exec_path() if not any(shutil.which(name, path=each) for name in ("dotnet", "mono"))
    ]
    return {"PATH": os.pathsep.join(folders)}


def assert_installs(game, *command):
    succeed(*command, "install", "--ksp-root", game)
    assert (game / BRIDGE).read_bytes().startswith(b"MZ") and plugin.version_of(game / PLUGIN) == __version__


def test_each_archive_has_its_hash_and_no_library_but_ours(outputs):
    assert sorted(os.listdir(outputs)) == sorted([*ARCHIVES, *(f"{name}.sha256" for name in ARCHIVES)])
    for name in ARCHIVES:
        digest = hashlib.sha256((outputs / name).read_bytes()).hexdigest()
        assert (outputs / f"{name}.sha256").read_text() == f"{digest}  {name}\n"
        names = names_in(outputs / name)
        assert {Path(each).name for each in names if each.endswith(".dll")} == {"KspMcpBridge.dll", "KspMcp.Core.dll"}
        assert not [each for each in names if re.search("GameApi|launcher.json|__pycache__|scratch/", each)]


def test_the_wheel_holds_every_file_of_the_package_and_requires_nothing(outputs, tmp_path):
    listed = succeed("git", "ls-files", "server", cwd=ROOT).splitlines()
    assert {name for name in listed if (ROOT / name).is_file()} <= names_in(outputs / WHEEL)
    metadata = next(unpack(outputs / WHEEL, tmp_path).glob("*.dist-info/METADATA")).read_text("utf-8")
    extras = [line.partition("extra == ")[2] for line in re.findall("Requires-Dist: .*", metadata)]
    assert sorted(extras) == ["'cluster'", "'inspect'", "'sim'"]


def test_the_wheel_flies_the_demo_and_installs_the_plugin(outputs, player, game, serve_with):
    succeed(*pip_install(player), "--no-index", outputs / WHEEL)
    assert_installs(game, player / "ksp-mcp")
    serve_with(player / "ksp-mcp")
    assert demo.run() == 0
    with McpClient() as client:
        client.open()
        assert any("mun_lander" in each["uri"] for each in client.request("resources/list")["resources"])


@pytest.mark.long
def test_an_install_from_git_gets_the_sdk_flies_the_demo_and_installs_the_plugin(sources, player, game, serve_with):
    (sources / "server" / "made_up" / "page.html").parent.mkdir()
    (sources / "server" / "made_up" / "page.html").write_text("<p>Any kind of data ships.</p>")
    author = ["-c", "user.name=Jeb", "-c", "user.email=jeb@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        succeed("git", *author, *command, cwd=sources)
    sources = sources.rename(sources.with_name("repository"))
    # Where git shares its folder with a dotnet, that one is used.
    bare = without_toolchain()
    bare = bare if shutil.which("git", path=bare["PATH"]) else {}
    succeed(*pip_install(player), f"git+{sources.as_uri()}", environment=bare)
    assert list(player.parent.rglob("server/made_up/page.html"))
    assert_installs(game, player / "ksp-mcp")
    serve_with(player / "ksp-mcp")
    assert demo.run() == 0


def test_a_build_from_source_with_no_sdk_to_fetch_says_so(sources, tmp_path):
    offline = {"KSP_MCP_CACHE": str(tmp_path / "cache"), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    build = run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        cwd=sources,
        environment=without_toolchain() | offline,
    )
    assert build.returncode == 1 and "Traceback" not in build.stderr
    assert re.search(r"needs the \.NET SDK.*offline", build.stderr)


def test_the_zip_needs_only_the_oldest_python(outputs, player, game, tmp_path, serve_with):
    folder = unpack(outputs / f"{NAME}.zip", tmp_path / "下载 1") / NAME
    assert {"install.ps1", "start-server.ps1", "scripts", "README.md", "README.zh-CN.md"} <= set(os.listdir(folder))
    command = [checking_tool("python"), "-S", folder / "server" / "launch.py"]
    assert succeed(command[0], "--version").startswith("Python 3.10.")
    assert_installs(game, *command)
    succeed(*command, "--self-test")
    serve_with(*command)
    with McpClient("--sim") as client:
        client.open()
        assert client.call("ksp_status")["backend"] == "simulator"


def test_the_bundle_starts_as_its_manifest_says(outputs, tmp_path, serve_with):
    folder = unpack(outputs / f"{NAME}.mcpb", tmp_path / "扩展 1")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert {"manifest_version", "name", "description", "author"} <= manifest.keys()
    assert manifest["version"] == __version__ and (folder / manifest["server"]["entry_point"]).is_file()
    start = manifest["server"]["mcp_config"]
    assert set(re.findall(r"user_config\.(\w+)", json.dumps(start))) == manifest["user_config"].keys()
    serve_with(sys.executable, *(word.replace("${__dirname}", str(folder)) for word in start["args"]))
    with McpClient() as client:
        assert client.open()["serverInfo"]["version"] == __version__


def test_the_ckan_archive_is_the_plugin_under_gamedata_with_no_token(outputs, tmp_path):
    assert names_in(outputs / CKAN) == {
        f"GameData/KspMcp/{name}" for name in (*plugin.SHIPPED, plugin.CONFIG, "LICENSE")
    }
    assert re.search(r"(?m)^\s*token =$", (unpack(outputs / CKAN, tmp_path) / PLUGIN / plugin.CONFIG).read_text())


def test_the_server_the_libraries_and_the_version_file_have_one_version():
    assert plugin.version_of(products.PLUGIN) == __version__
    assert f"<Version>{__version__}</Version>" in (ROOT / "ksp-plugin" / "Directory.Build.props").read_text()
