"""Every file in examples/ does what it is there to show. Scenarios, missions and the career have tests of their own."""

import json

import pytest

from devtools.mcp_client import ROOT

EXAMPLES = ROOT / "examples"
CLIENT_CONFIG = EXAMPLES / "mcp.json"
NOT_CRAFT = ("scenarios", "missions")
FILES = sorted(path for path in EXAMPLES.rglob("*.json") if path.parent.name not in NOT_CRAFT)
CRAFT = [path for path in FILES if path != CLIENT_CONFIG]
BEGIN_IN_ORBIT = {"eve_lander"}
SERVERS = json.loads(CLIENT_CONFIG.read_bytes())["mcpServers"]


@pytest.mark.parametrize("path", CRAFT, ids=lambda path: path.relative_to(EXAMPLES).as_posix())
def test_an_example_craft_builds_and_may_be_launched(path, editor):
    craft = json.loads(path.read_bytes())
    assert craft["name"] and craft["description"]
    assert editor.call("ksp_editor_apply_craft", craft=craft, wait_for_completion=True)["state"] == "completed"
    assert editor.call("ksp_editor_validate")["errors"] == []
    analysis = editor.call("ksp_editor_analyze")
    is_payload = not any(stage["engine_count"] for stage in analysis["stages"])
    expected = ["no_thrust"] if is_payload else ["low_twr"] if path.stem in BEGIN_IN_ORBIT else []
    assert [error["code"] for error in analysis["errors"]] == expected
    assert analysis["part_count"] >= len(craft["parts"])


@pytest.mark.parametrize("name", SERVERS)
def test_an_example_client_entry_starts_the_server(name, connect):
    entry = SERVERS[name]
    assert [entry["command"], *entry["args"][:2]] == ["/path/to/python", "-m", "server"]
    client = connect(*entry["args"][2:], environment=entry["env"] | {"PYTHONPATH": str(ROOT)})
    assert "ksp_status" in [tool["name"] for tool in client.request("tools/list")["tools"]]
