"""The release files, and an install from git, each used away from the checkout."""

import hashlib
import json
import os
import py_compile
import re
import shutil
import subprocess
import sys
import time
import venv
import zipfile
from functools import partial
from pathlib import Path

import pytest
from made_up import BRIDGE, CONFIG, PLUGIN, ROOT, contents, run, succeed
from newcomer import (
    assert_one_command_leads_to_orbit,
    assert_reaches_orbit,
    bare_environment,
    python_under_pep_668,
    start_of_bundle,
)

from devtools import demo, release, wine
from devtools.cache import python_with
from devtools.mcp_client import McpClient
from devtools.toolchain import checking_tool, find_toolchain
from server import __version__
from server.bridge import products
from server.install import plugin
from server.tools.toolsets import TOOLSETS
from tests.integration.support import standalone_simulator

NAME = f"ksp-mcp-{__version__}"
WHEEL, CKAN = f"ksp_mcp-{__version__}-py3-none-any.whl", f"KspMcp-{__version__}-ckan.zip"
ARCHIVES = [WHEEL, f"{NAME}.zip", f"{NAME}.mcpb", CKAN]
UV = "uv==0.14.0"


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outputs")
    release.run(folder, "jeb/rockets")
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
    assert set(os.listdir(outputs)) == {*ARCHIVES, *(f"{name}.sha256" for name in ARCHIVES), *release.LISTINGS}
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


@pytest.mark.long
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


@pytest.mark.long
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


def test_an_upgrade_that_is_unpacked_over_the_old_folder_runs_no_stale_code(outputs, tmp_path):
    def unpack_with_dates():
        with zipfile.ZipFile(outputs / f"{NAME}.zip") as archive:
            for entry in archive.infolist():
                date = time.mktime((*entry.date_time, 0, 0, -1))
                os.utime(archive.extract(entry, tmp_path), (date, date))

    def version():
        return succeed(sys.executable, "-c", "import server; print(server.__version__)", cwd=tmp_path / NAME).strip()

    unpack_with_dates()
    source, former = tmp_path / NAME / "server" / "__init__.py", "0" * len(__version__)
    source.write_bytes(source.read_bytes().replace(__version__.encode(), former.encode()))
    undated = time.mktime((1980, 1, 1, 0, 0, 0, 0, 0, -1))  # As in the first release.
    os.utime(source, (undated, undated))
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    assert version() == former
    unpack_with_dates()
    assert version() == __version__


def test_the_bundle_asks_for_no_python_and_has_settings_for_the_simulator_and_the_tools(outputs, tmp_path, serve_with):
    folder = unpack(outputs / f"{NAME}.mcpb", tmp_path / "扩展 1")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert (manifest["manifest_version"], manifest["server"]["type"], manifest["version"]) == ("0.4", "uv", __version__)
    assert manifest["prompts_generated"] and "runtimes" not in manifest["compatibility"]
    serve_with(sys.executable, folder / manifest["server"]["entry_point"])
    for settings, toolset in (({}, "mission"), ({"all_tools": True}, "all")):
        with McpClient(environment=start_of_bundle(folder, **settings)["env"]) as client:
            assert client.open()["serverInfo"]["version"] == __version__ and client.request("prompts/list")["prompts"]
            assert len(client.request("tools/list")["tools"]) == len(TOOLSETS[toolset].tools)
    with McpClient(environment=start_of_bundle(folder, simulator=True, world="长征")["env"]) as client:
        client.open()
        assert client.call("ksp_status").items() >= {"backend": "simulator", "save": "长征"}.items()


def test_the_ckan_archive_is_the_plugin_under_gamedata_with_no_token(outputs, tmp_path):
    plugin_files = {f"GameData/KspMcp/{name}" for name in (*plugin.SHIPPED, plugin.CONFIG, "LICENSE")}
    assert names_in(outputs / CKAN) == {*plugin_files, "KspMcp.ckan"}
    assert re.search(r"(?m)^\s*token =$", (unpack(outputs / CKAN, tmp_path) / PLUGIN / plugin.CONFIG).read_text())


@pytest.mark.parametrize("archive", [CKAN, f"{NAME}.zip"])
def test_either_zip_has_what_ckan_needs_to_import_the_plugin(outputs, tmp_path, archive):
    [metadata] = (json.loads(file.read_bytes()) for file in unpack(outputs / archive, tmp_path).rglob("*.ckan"))
    assert {"spec_version", "identifier", "name", "abstract", "author", "license"} <= metadata.keys()
    [found] = tmp_path.rglob(metadata["install"][0]["find"])
    assert plugin.version_of(found) == metadata["version"] == __version__


def test_the_listings_lead_to_the_files_of_this_release(outputs):
    server, netkan = (json.loads((outputs / name).read_bytes()) for name in release.LISTINGS)
    assert (server["name"], server["version"]) == ("io.github.jeb/ksp-mcp", __version__)
    assert len(server["description"]) <= 100  # The registry's limit.
    [package] = server["packages"]
    assert package["identifier"] == f"https://github.com/jeb/rockets/releases/download/v{__version__}/{NAME}.mcpb"
    assert (outputs / f"{NAME}.mcpb.sha256").read_text().startswith(f"{package['fileSha256']} ")
    pattern = netkan["$kref"].removeprefix("#/ckan/github/jeb/rockets/asset_match/")
    assert [name for name in os.listdir(outputs) if re.search(pattern, name)] == [CKAN]


@pytest.fixture
def bare_computer(tmp_path):
    if sys.platform != "linux":
        pytest.skip("Windows and macOS have runtimes outside PATH")
    return bare_environment(tmp_path)


@pytest.mark.long
def test_the_zip_reaches_orbit_on_a_systems_python_with_no_dotnet(outputs, bare_computer, tmp_path, serve_with):
    folder, python = unpack(outputs / f"{NAME}.zip", tmp_path / "下载") / NAME, python_under_pep_668(tmp_path / "usr")
    assert "externally-managed-environment" in run(python, "-m", "pip", "install", "--no-index", "py-rattler").stderr
    assert_one_command_leads_to_orbit([python, "-m", "server"], bare_computer, serve_with, folder)


@pytest.mark.long
def test_the_wheel_reaches_orbit_with_no_dotnet_and_no_pip(outputs, bare_computer, player, tmp_path, serve_with):
    succeed(*pip_install(player), "--no-index", outputs / WHEEL)  # As pipx does it.
    assert_one_command_leads_to_orbit([player / "ksp-mcp"], bare_computer, serve_with, tmp_path)


@pytest.mark.long
def test_the_bundle_reaches_orbit_by_uv_with_no_dotnet(outputs, bare_computer, tmp_path, serve_with):
    start = start_of_bundle(unpack(outputs / f"{NAME}.mcpb", tmp_path / "扩展 1"), simulator=True)
    uv = python_with("uv", [UV]).with_name(start["command"])
    # This Python stands for the one that uv would download.
    environment = bare_computer | {"UV_PYTHON": os.path.realpath(sys.executable)}
    assert_reaches_orbit(start | {"command": uv}, environment, serve_with)


@pytest.fixture
def windows():
    """Wine's own programs would hold the pipes of the first command, so an idle one goes first."""
    python = wine.windows_python() or pytest.skip(wine.NO_WINE)
    idle = [*python.command, "-c", "import sys; print(flush=True); sys.stdin.read()"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(idle, env=os.environ | python.variables, **pipes) as process:
        process.stdout.readline()
        yield python


def test_the_zip_installs_under_wine_and_the_entry_that_it_writes_flies(outputs, windows, game, tmp_path, serve_with):
    folder, before = unpack(outputs / f"{NAME}.zip", tmp_path / "下载 1") / NAME, contents(game)
    variables = windows.variables | {
        "CLAUDE_CONFIG_DIR": wine.windows_path(tmp_path),
        "KSP_MCP_HOME": wine.windows_path(tmp_path / "stored"),
        "KSP_ROOT": wine.windows_path(game),
    }

    def ksp_mcp(*arguments):
        return json.loads(succeed(*windows.command, "-m", "server", *arguments, cwd=folder, environment=variables))

    # Wine has no .NET, so a simulator outside it takes the game's place.
    with standalone_simulator("secret") as (_, port):
        assert not ksp_mcp("install")["kept_config"] and (game / BRIDGE).is_file()
        (game / CONFIG).write_text(f"port = {port}\ntoken = secret\n")
        assert ksp_mcp("install", "--client", "claude-code")["kept_config"] and ksp_mcp("doctor")["ok"]
        entry = json.loads((tmp_path / ".claude.json").read_bytes())["mcpServers"]["ksp"]
        under_wine = {"command": windows.command[0], "args": [entry["command"], *entry["args"]], "env": entry["env"]}
        # Python under Wine does not start with a file of Linux's as its stderr, and that is what pytest gives.
        assert_reaches_orbit(under_wine, os.environ | windows.variables, partial(serve_with, stderr=subprocess.DEVNULL))
    ksp_mcp("install", "--uninstall")
    assert contents(game) == before and not (tmp_path / ".claude.json").exists()


def test_the_server_the_libraries_and_the_version_file_have_one_version():
    assert plugin.version_of(products.PLUGIN) == __version__
    assert f"<Version>{__version__}</Version>" in (ROOT / "ksp-plugin" / "Directory.Build.props").read_text()
