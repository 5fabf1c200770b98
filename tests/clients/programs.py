"""How each client is run: against a model at a given address, with a dummy key, and with nothing that calls home."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from devtools.real_clients import VARIABLE
from tests.clients import dialects

KEY = "dummy"
PROMPT = "Put a kerbal in orbit."


def _node(script):
    return ["node", str(Path(os.environ[VARIABLE], script))]


def _codex(url, _home):
    settings = [
        'model_provider="scripted"',
        f'model_providers.scripted={{name="scripted",base_url="{url}/v1",env_key="SCRIPTED_KEY",wire_api="responses"}}',
        'mcp_servers.ksp.default_tools_approval_mode="approve"',
        "mcp_servers.ksp.required=true",
        "mcp_servers.ksp.startup_timeout_sec=60",
        "check_for_update_on_startup=false",
        "analytics.enabled=false",
        "feedback.enabled=false",
        'otel.metrics_exporter="none"',
        *(f"features.{name}=false" for name in ("plugins", "apps", "shell_snapshot")),
    ]
    options = [word for setting in settings for word in ("--config", setting)]
    command = [*_node("@openai/codex/bin/codex.js"), "exec", "--skip-git-repo-check", *options]
    return [*command, PROMPT], {"SCRIPTED_KEY": KEY}


def _claude_code(url, _home):
    off = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
    command = [*_node("@anthropic-ai/claude-code/cli-wrapper.cjs"), "--print", PROMPT, "--allowedTools", "mcp__ksp"]
    # Otherwise it shows only the tools' names, until the model searches for them.
    variables = {"ENABLE_TOOL_SEARCH": "false", **dict.fromkeys(off, "1")}
    return command, {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY, **variables}


def _gemini(url, home):
    settings = {
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "tools": {"useRipgrep": False},
    }
    # As the working folder's own, so that the user's settings stay as the installer wrote them.
    (home / "work" / ".gemini").mkdir()
    (home / "work" / ".gemini" / "settings.json").write_text(json.dumps(settings))
    command = [*_node("@google/gemini-cli/bundle/gemini.js"), "--model", "gemini-2.5-pro", "--approval-mode", "yolo"]
    return [*command, "--prompt", PROMPT], {
        "GOOGLE_GEMINI_BASE_URL": url,
        "GEMINI_API_KEY": KEY,
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
        "GEMINI_CLI_NO_RELAUNCH": "true",
    }


class Program(NamedTuple):
    dialect: object
    start: Callable  # From the model's address and the private home, to a command and its variables.


# By the installer's names for them.
PROGRAMS = {
    "codex": Program(dialects.Responses(), _codex),
    "claude-code": Program(dialects.Messages(), _claude_code),
    "gemini": Program(dialects.GenerateContent(), _gemini),
}
