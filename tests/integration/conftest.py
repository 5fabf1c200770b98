"""Fixtures for tests that run the real server on the real simulator. Build it first: `python dev.py build`."""

import json
from contextlib import ExitStack

import pytest
from jsonschema.validators import validator_for

from devtools.mcp_client import ROOT, McpClient
from tests.integration.mission_support import write_scenario

SCHEMAS = ROOT.parent / "shared" / "mcp" / "schema"
RESULT_OF = {
    "initialize": "InitializeResult",
    "server/discover": "DiscoverResult",
    "ping": "EmptyResult",
    "tools/list": "ListToolsResult",
    "tools/call": "CallToolResult",
    "prompts/list": "ListPromptsResult",
    "prompts/get": "GetPromptResult",
    "resources/list": "ListResourcesResult",
    "resources/templates/list": "ListResourceTemplatesResult",
    "resources/read": "ReadResourceResult",
}


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("KSP_MCP_HOME", str(tmp_path / "home"))


@pytest.fixture
def connect():
    with ExitStack() as clients:

        def start(*options, **settings):
            client = clients.enter_context(McpClient(*options, **settings))
            client.open()
            return client

        yield start


@pytest.fixture
def game(connect):
    client = connect("--sim")
    client.call("ksp_wait_for_scene", scene="EDITOR")
    return client


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    """One game in the VAB for a whole module's tests."""
    with McpClient("--sim", environment={"KSP_MCP_HOME": str(tmp_path_factory.mktemp("home"))}) as client:
        client.open()
        client.call("ksp_wait_for_scene", scene="EDITOR")
        yield client


@pytest.fixture
def placed(connect, tmp_path):
    """Starts a game whose first vessel is in flight."""

    def start(*vessels, faults=(), options=()):
        client = connect("--sim", "--scenario", write_scenario(tmp_path, *vessels, faults=faults), *options)
        client.call("ksp_wait_for_scene", scene="FLIGHT")
        return client

    return start


@pytest.fixture
def history(tmp_path):
    return tmp_path / "history.jsonl"


@pytest.fixture
def recorded(placed, history):
    """As `placed`, with scatter, and with a history for the grader."""
    return lambda *vessels: placed(*vessels, options=("--seed", "3", "--history", str(history)))


@pytest.fixture
def check_against_schema():
    """Call it last: with no copy of the specification's schemas, it skips the test from there on."""

    def check(revision, sent, received):
        if not SCHEMAS.is_dir():
            pytest.skip(f"the flight passed, but its messages were not validated: no MCP schemas in {SCHEMAS}")
        schema = json.loads((SCHEMAS / f"{revision}.json").read_bytes())
        root = "$defs" if "$defs" in schema else "definitions"

        def validate(value, definition):
            validator_for(schema)(schema | {"$ref": f"#/{root}/{definition}"}).validate(value)

        methods = {request["id"]: request["method"] for request in sent if "id" in request}
        assert sorted(message["id"] for message in received if "id" in message) == sorted(methods)
        for message in received:
            validate(message, "JSONRPCMessage")
            if "result" in message:
                validate(message["result"], RESULT_OF[methods[message["id"]]])
            elif "method" in message:
                validate(message, "ProgressNotification")

    return check
