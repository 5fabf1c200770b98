"""Prompts, resources and toolsets, in every revision."""

import json

import pytest

from devtools.mcp_client import STATELESS, ProtocolError
from server.mcp.revisions import SUPPORTED
from server.tools.toolsets import MISSION_NAMES


@pytest.mark.parametrize("revision", SUPPORTED)
def test_every_prompt_and_resource_can_be_read(revision, connect, check_against_schema):
    client = connect("--sim", revision=revision)
    assert client.received[0]["result"]["capabilities"].keys() == {"tools", "prompts", "resources"}
    for prompt in client.request("prompts/list")["prompts"]:
        given = {each["name"]: "Visit Minmus" for each in prompt["arguments"]}
        [message] = client.request("prompts/get", {"name": prompt["name"], "arguments": given})["messages"]
        assert ("Visit Minmus" in message["content"]["text"]) == bool(given)
    uris = [each["uri"] for each in client.request("resources/list")["resources"]]
    texts = {uri: client.request("resources/read", {"uri": uri})["contents"][0]["text"] for uri in uris}
    assert json.loads(texts["ksp://craft/mun_lander"])["parts"] and "ksp://playbooks/fly_mission" in texts
    assert json.loads(texts["ksp://craft/spaceplane"])["parts"] and len(texts) == len(uris)
    assert client.request("resources/templates/list")["resourceTemplates"] == []
    for method, params, code in (
        ("resources/read", {"uri": "ksp://craft/mcp"}, -32602 if revision == STATELESS else -32002),
        ("resources/read", {}, -32602),
        ("prompts/get", {"name": "nothing"}, -32602),
        ("prompts/get", {"name": "fly_mission", "arguments": {"goal": 3}}, -32602),
    ):
        with pytest.raises(ProtocolError) as refusal:
            client.request(method, params)
        assert refusal.value.code == code
    check_against_schema(revision, client.sent, client.received)


@pytest.mark.long
def test_the_mission_toolset_suffices_from_design_to_recovery(connect):
    client = connect("--sim", "--toolset", "mission")
    assert {each["name"] for each in client.request("tools/list")["tools"]} <= set(MISSION_NAMES)
    client.call("ksp_editor_design", destination="Kerbin", goal="orbit", return_home=True, crew=1, build=True)
    client.call(
        "ksp_mission_start", steps=[{"do": each} for each in ("launch", "orbit", "return", "recover")], confirm=True
    )
    while (report := client.call("ksp_mission_wait"))["state"] == "running":
        pass
    assert report["state"] == "succeeded"
    assert client.call("ksp_journal")["flights"][0]["outcome"] == "recovered"
