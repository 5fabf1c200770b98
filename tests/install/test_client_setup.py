"""`ksp-mcp install --client`, on configuration files as their owners and editors leave them."""

import codecs
import errno
import json
import os
import stat
import sys
from pathlib import Path

import pytest
from made_up import CONFIG, KSP_MCP, contents, make_game, run, succeed

from server import shell
from server.bridge import runtime
from server.bridge.errors import BridgeError
from server.bridge.products import LAUNCHER
from server.install import client_setup, jsonc, settings
from server.install.clients import CLIENTS

tomllib = __import__("tomllib" if sys.version_info >= (3, 11) else "tomli")

OTHER = '"other": {"command": "npx", "args": ["http://a//b", "/* text */", "}"]}'
JSON_FILES = [
    "",
    "{}",
    '{"theme":"深色"}',
    "// Nothing yet.",
    '{\n  "mcpServers": {}\n}\n',
    '{\n\t"mcpServers": {\n\t\t' + OTHER + ' // Mine.\n\t},\n\t"n": 1.10\n}',
    '/* Top. */ {\n    "mcpServers": { // Mine.\n        ' + OTHER + ',\n        // "old": {},\n    },\n}\n',
    '{"projects": {"/a": {"mcpServers": {"ksp": {"command": "theirs"}}}}, "mcpServers": {' + OTHER + "}}",
]
TOML_FILES = [
    "",
    'model = "o3" # Mine.',
    "# 我的\n[mcp_servers.other]\ncommand = 'C:\\tools\\x.exe'\nargs = [\n  \"a\", # One.\n]\n\n",
    "[tui]\nat = 1979-05-27 07:32:00Z\nbig = 1_000\n",
    'notes = """\n[mcp_servers.ksp]\ncommand = \\"x\\"\n"""\n[[hooks]]\nrun = 1\n[[hooks]]\nrun = 2\n',
    'mcp_servers = { other = { command = "x" } }\n',
    'mcp_servers.other.command = "x"\n[projects."C:\\\\a.b"]\ntrust_level = "trusted"\n',
    '[mcp_servers]\nother = { command = "x" }\n',
]
USERS_FILES = [*(("gemini", text) for text in JSON_FILES), *(("codex", text) for text in TOML_FILES)]


@pytest.fixture
def install(home, capsys, monkeypatch):
    monkeypatch.setattr(runtime, "find", lambda: ["dotnet"])
    monkeypatch.setattr(runtime, "variables_to_find_it", dict)

    def install(*options):
        assert shell.run("install", list(map(str, options))) == 0
        printed = capsys.readouterr().out
        return printed if "--text" in options else json.loads(printed)

    return install


def file_of(client, content=None):
    file = CLIENTS[client].files()[0]
    if content is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def read(file):
    return (tomllib.loads if file.suffix == ".toml" else jsonc.read)(file.read_text("utf-8-sig"))


def entry_of(client):
    return read(file_of(client))[CLIENTS[client].section]["ksp"]


def is_kept_in(old, new):
    """Every byte of the old is in the new, in order."""
    rest = iter(new)
    return all(byte in rest for byte in old)


def test_one_command_sets_up_every_client_for_the_game_and_one_undoes_it(install, game, home):
    before = contents(game)
    written = install("--ksp-root", game, "--client", ",".join(CLIENTS))["written"]
    app_data = {"win32": "AppData/Roaming", "darwin": "Library/Application Support"}.get(sys.platform, ".config")
    assert [Path(each["file"]).relative_to(home).as_posix() for each in written] == [
        f"{app_data}/Claude/claude_desktop_config.json",
        ".claude.json",
        ".codex/config.toml",
        ".cursor/mcp.json",
        ".gemini/settings.json",
        f"{app_data}/Code/User/mcp.json",
    ]
    for client in CLIENTS:
        entry = entry_of(client)
        assert (entry["command"], entry["args"]) == (sys.executable, [str(LAUNCHER), "--toolset", "mission"])
        assert entry["env"]["KSP_MCP_TOKEN"] == settings.read(game / CONFIG).token
    assert json.loads(file_of("vscode").read_bytes())["servers"]["ksp"]["type"] == "stdio"
    assert len(install("--ksp-root", game, "--uninstall")["undone"]) == len(CLIENTS)
    assert contents(game) == before and not [path for path in home.rglob("*") if path.is_file()]


def test_the_simulator_is_set_up_with_no_game_and_its_entry_starts_a_server(home):
    printed = succeed(*KSP_MCP, "install", "--sim", "--client", "Claude Desktop", "--save", "长征", "--text")
    assert str(file_of("claude-desktop")) in printed and "Closing its window is not enough" in printed
    assert ("in the tray" in printed) == (sys.platform == "win32")
    entry = entry_of("claude-desktop")
    assert entry["args"][1:] == ["--sim", "--save", "长征", "--toolset", "mission"]
    ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n'
    assert json.loads(succeed(entry["command"], *entry["args"], input=ping))["result"] == {}
    succeed(*KSP_MCP, "install", "--sim", "--uninstall")
    assert contents(home) == {}


@pytest.mark.parametrize(("mark", "newline"), [(b"", "\n"), (codecs.BOM_UTF8, "\r\n")], ids=["plain", "Notepad"])
@pytest.mark.parametrize(("client", "text"), USERS_FILES, ids=range(len(USERS_FILES)))
def test_all_else_in_the_file_is_kept_and_a_backup_is_made(install, client, text, mark, newline):
    original = mark + text.replace("\n", newline).encode()
    file, section = file_of(client, original), CLIENTS[client].section
    before = read(file)
    [change] = install("--sim", "--client", client)["written"]
    written, after = file.read_bytes(), read(file)
    assert after[section].pop("ksp")["args"][1] == "--sim" and after == {section: {}} | before
    assert Path(change["backup"]).read_bytes() == original and is_kept_in(original, written)
    assert written.startswith(mark) and (b"\r\n" not in original or written.count(b"\n") == written.count(b"\r\n"))

    assert install("--sim", "--client", client)["written"][0]["backup"] is None and file.read_bytes() == written
    install("--sim", "--client", client, "--toolset", "all")
    assert entry_of(client)["args"][-1] == "all"
    install("--uninstall", "--client", client)
    assert file.read_bytes() == original


@pytest.mark.parametrize(("client", "text"), USERS_FILES, ids=range(len(USERS_FILES)))
def test_uninstalling_keeps_what_the_user_has_changed_since(install, client, text):
    file, section = file_of(client, text), CLIENTS[client].section
    before, note = read(file), b"# Later.\n" if client == "codex" else b"// Later.\n"
    install("--sim", "--client", client)
    file.write_bytes(note + file.read_bytes())
    install("--sim", "--client", client, "--toolset", "all")
    install("--uninstall", "--sim")
    assert {section: {}} | read(file) == {section: {}} | before and is_kept_in(note + text.encode(), file.read_bytes())


@pytest.mark.parametrize(
    ("client", "text"),
    [
        (
            "gemini",
            '{"mcpServers": {"ksp": {\n"command": "python", "args": ["-m", "server", "--dashboard", "9000"], // Mine.\n'
            '"timeout": 5, "env": {"KSP_MCP_TOKEN": "old", "MINE": "1"}},\n"other": {}}}',
        ),
        (
            "codex",
            '[mcp_servers."ksp"] # Mine.\ncommand = "ksp-mcp"\ntimeout = 5\nargs = ["--dashboard", "9000"]\n'
            'env = { MINE = "1", KSP_MCP_TOKEN = "old" }\n[mcp_servers.other]\n',
        ),
        (
            "codex",
            "[mcp_servers.ksp]\ncommand = 'py'\nargs = ['C:\\old\\server\\launch.py', '--dashboard', '9000'] # Mine.\n"
            'timeout = 5\n[mcp_servers.other]\n[mcp_servers.ksp.env]\nMINE = "1"',
        ),
        (
            "codex",
            '[mcp_servers] # Mine.\nother = {}\nksp.command = "ksp-mcp"\nksp.args = ["--dashboard", "9000"]\n'
            'ksp.timeout = 5\nksp.env.MINE = "1"\n',
        ),
    ],
    ids=["JSON", "inline table", "scattered tables", "dotted keys"],
)
def test_an_entry_that_was_written_by_hand_keeps_the_users_own_settings(install, game, client, text):
    file = file_of(client, text)
    install("--ksp-root", game, "--client", client)
    assert entry_of(client)["env"]["KSP_MCP_TOKEN"] == settings.read(game / CONFIG).token
    install("--sim", "--client", client)
    assert entry_of(client) == {
        "command": sys.executable,
        "args": [str(LAUNCHER), "--sim", "--toolset", "mission", "--dashboard", "9000"],
        "timeout": 5,
        "env": {"MINE": "1", "KSP_MCP_HOME": os.environ["KSP_MCP_HOME"]},
    }
    assert "Mine." in file.read_text("utf-8")
    install("--uninstall", "--client", client)
    assert file.read_bytes() == text.encode()
    install("--uninstall", "--client", client)
    assert read(file) == {CLIENTS[client].section: {"other": {}}}


def test_installing_again_keeps_the_world_and_mission_control_until_another_world_is_named(install):
    def options_after(*options):
        install("--sim", "--client", "codex", *options)
        return " ".join(entry_of("codex")["args"][1:])

    assert "http://127.0.0.1:8766/" in install("--sim", "--client", "codex", "--save", "长征", "--dashboard", "--text")
    assert options_after("--toolset", "all") == "--sim --toolset all --save 长征 --dashboard"
    assert options_after("--save", "New", "--dashboard") == "--sim --save New --toolset mission --dashboard"


def test_an_entry_is_known_in_the_capitals_that_windows_gives_a_programs_name(install):
    file_of("cursor", json.dumps({"mcpServers": {"ksp": {"command": r"C:\Python\Scripts\ksp-mcp.EXE"}}}))
    install("--sim", "--client", "cursor")
    assert entry_of("cursor")["command"] == sys.executable


@pytest.mark.parametrize(
    ("client", "content", "cause"),
    [
        ("cursor", '{\n"a": 1\n"b": 2}', "not valid JSON.*line 3"),
        ("cursor", '{"a": "C:\\Games"}', r"Invalid \\escape"),
        ("cursor", '{"a": 1} {"b": 2}', "Extra data"),
        ("cursor", '{"a": [1, /* no end', "not valid JSON"),
        ("cursor", "[" * 5000, "not valid JSON"),
        ("cursor", "[]", "not a JSON object"),
        ("cursor", '{"mcpServers": []}', "does not hold servers"),
        ("cursor", "{}".encode("utf-16"), "not UTF-8"),
        ("cursor", '{"a": "José"}'.encode("cp1252"), "not UTF-8"),
        ("cursor", '{"mcpServers": {"ksp": {"command": "krpc-server"}}}', "not this one"),
        ("codex", 'a = 1\nb = "C:\\Games"', "not valid TOML.*line 2"),
        ("codex", "[a]\n[a]", "a is there twice"),
        ("codex", "model = o3", "Expecting a value"),
        ("codex", 'mcp_servers = "none"', "does not hold servers"),
        ("codex", '[mcp_servers.ksp]\nurl = "http://example.invalid"', "not this one"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_file_that_cannot_be_edited_is_refused_before_anything_changes(
    install, game, tmp_path, client, content, cause
):
    file = file_of(client, content)
    before = contents(tmp_path)
    with pytest.raises(BridgeError, match=cause) as refusal:
        install("--ksp-root", game, "--client", "gemini", "--client", client)
    assert str(file) in refusal.value.message and "by hand" in refusal.value.hint and contents(tmp_path) == before


def test_a_disk_that_fills_leaves_the_file_as_it_was(install, monkeypatch):
    file, real = file_of("cursor", '{"mine": 1}'), client_setup._overwrite

    def overwrite(path, content):
        real(path, content[:20])
        if len(content) > 20:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(client_setup, "_overwrite", overwrite)
    with pytest.raises(BridgeError, match="No space left"):
        install("--sim", "--client", "cursor")
    assert file.read_text() == '{"mine": 1}' and install("--uninstall", "--sim")["undone"] == []


@pytest.mark.skipif(sys.platform == "win32", reason="a file there has its folder's rights")
def test_a_linked_file_stays_a_link_and_new_files_are_private(install, tmp_path):
    (tmp_path / "dotfiles.json").write_text("{}")
    file_of("claude-code").symlink_to(tmp_path / "dotfiles.json")
    linked, new = install("--sim", "--client", "claude-code,codex")["written"]
    assert file_of("claude-code").is_symlink() and "ksp" in read(tmp_path / "dotfiles.json")["mcpServers"]
    assert [stat.S_IMODE(os.stat(path).st_mode) for path in (linked["backup"], new["file"])] == [0o600, 0o600]


def test_an_entry_for_another_copy_of_the_game_outlives_this_ones_plugin(install, game, tmp_path):
    install("--ksp-root", make_game(tmp_path / "other"), "--client", "cursor")
    install("--ksp-root", game, "--client", "gemini")
    assert [each["client"] for each in install("--ksp-root", game, "--uninstall")["undone"]] == ["gemini"]
    assert entry_of("cursor")


def test_uninstalling_changes_nothing_while_a_clients_file_is_broken(install, game, tmp_path):
    install("--ksp-root", game, "--client", "cursor,gemini")
    file_of("gemini", "{")
    before = contents(tmp_path)
    with pytest.raises(BridgeError, match="not valid JSON"):
        install("--ksp-root", game, "--uninstall")
    assert contents(tmp_path) == before


def test_with_no_game_uninstalling_still_takes_out_the_entries(install, home):
    install("--sim", "--client", "codex")
    assert len(install("--uninstall")["undone"]) == 1 and contents(home) == {}


def test_a_client_whose_folder_was_moved_is_followed(install, tmp_path, monkeypatch):
    for name in ("CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "moved"))
    install("--sim", "--client", "codex,claude-code,gemini")
    assert sorted(os.listdir(tmp_path / "moved")) == [".claude.json", ".gemini", "config.toml"]


@pytest.mark.parametrize(
    ("existing", "expected"),
    [([], ["packaged"]), (["packaged"], ["packaged"]), (["usual"], ["usual"]), (["packaged", "usual"],) * 2],
)
def test_the_msix_build_of_claude_desktop_gets_the_file_that_it_reads(home, monkeypatch, existing, expected):
    package = home / "AppData/Local/Packages/Claude_pzs8sxrjxfjjc"
    files = {
        "packaged": package / "LocalCache/Roaming/Claude/claude_desktop_config.json",
        "usual": home / "AppData/Roaming/Claude/claude_desktop_config.json",
    }
    package.mkdir(parents=True)
    for name in existing:
        files[name].parent.mkdir(parents=True)
        files[name].write_text("{}")
    monkeypatch.setattr(sys, "platform", "win32")
    assert CLIENTS["claude-desktop"].files() == [files[name] for name in expected]


def test_a_new_file_that_the_stores_python_would_hide_is_not_reported_as_written(install, monkeypatch):
    hidden = r"C:\Users\Jeb\AppData\Local\Packages\PythonSoftwareFoundation.Python.3.13_x\LocalCache\Roaming"
    monkeypatch.setattr(os.path, "realpath", lambda path, **_: hidden)
    with pytest.raises(BridgeError, match="Microsoft Store"):
        install("--sim", "--client", "vscode")
    assert not file_of("vscode").exists()
    file_of("vscode", "")
    install("--sim", "--client", "vscode")
    assert entry_of("vscode")


def test_with_no_game_the_simulator_is_offered_and_an_unknown_client_gets_the_list(install):
    with pytest.raises(BridgeError) as refusal:
        install("--client", "codex")
    assert "add --sim" in refusal.value.hint
    refused = run(*KSP_MCP, "install", "--client", "chatgpt")
    assert refused.returncode == 2 and ", ".join(CLIENTS) in refused.stderr
