"""The whole mission, through each client and each revision."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from devtools import demo
from devtools.mcp_client import ROOT, ProtocolError, ToolError
from tests.integration.orbit_mission import TO_ORBIT, assert_in_orbit, run

HERE = Path(__file__).resolve().parent


@pytest.mark.parametrize(("major", "revision"), [(1, "2025-11-25"), (2, "2026-07-28")])
def test_the_official_client_flies_to_orbit(major, revision, tmp_path, check_against_schema):
    variable = f"KSP_MCP_TEST_CLIENT_V{major}"
    interpreter = os.environ.get(variable) or pytest.skip(f"{variable} is not set: `python dev.py test` sets it")
    server = {
        "command": sys.executable,
        "args": [str(HERE / "recorded_server.py"), str(tmp_path), "--sim"],
        "cwd": str(ROOT),
        "env": {"KSP_MCP_HOME": os.environ["KSP_MCP_HOME"]},
    }
    job = json.dumps({"server": server, "calls": TO_ORBIT}).encode()
    flight = subprocess.run(
        [interpreter, HERE / "official_client.py"], input=job, stdout=subprocess.PIPE, check=True, timeout=180
    )
    assert_in_orbit(json.loads(flight.stdout))
    sent, received = (
        [json.loads(line) for line in (tmp_path / name).read_bytes().splitlines()] for name in ("sent", "received")
    )
    assert revision in json.dumps(sent[0])
    assert any(message.get("method") == "notifications/progress" for message in received)
    check_against_schema(revision, sent, received)


@pytest.mark.parametrize("revision", ["2024-11-05", "2025-03-26", "2025-06-18"])
@pytest.mark.sampled(1)
def test_a_client_of_an_older_revision_flies_to_orbit(revision, connect, check_against_schema):
    client = connect("--sim", revision=revision, on_progress=lambda _: None)
    client.request("ping")
    client.request("tools/list")
    assert_in_orbit(run(client, TO_ORBIT))
    with pytest.raises(ToolError):
        client.call("ksp_editor_validate")
    with pytest.raises(ProtocolError):
        client.call("ksp_no_such_tool")
    check_against_schema(revision, client.sent, client.received)


@pytest.mark.long
def test_a_seed_repeats_a_flight_bit_for_bit_and_another_seed_does_not(connect):
    def fly(seed):
        results = run(connect("--sim", "--seed", seed), TO_ORBIT)
        assert_in_orbit(results)
        return results

    first = fly("7")
    assert fly("7") == first
    assert fly("8")[-1]["position"] != first[-1]["position"]


def test_the_demo_shows_each_part_and_comes_home_from_the_mun(capsys):
    assert demo.run() == 0
    printed = capsys.readouterr().out
    assert f"Checking: {printed.count('  + ')} parts" in printed
    assert "down on Mun" in printed
    assert "Kerman is home" in printed
