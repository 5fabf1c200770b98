"""Codex, Claude Code and Gemini CLI, from their makers' npm packages, for the tests that drive them."""

import shutil
import subprocess
from pathlib import Path

from devtools.cache import cached

PACKAGES = ("@openai/codex@0.177.4", "@anthropic-ai/claude-code@2.1.358", "@google/gemini-cli@0.72.0")
OLDEST_NODE = 20
VARIABLE = "KSP_MCP_TEST_NODE_MODULES"


def real_clients_environment() -> dict[str, str]:
    """What tells the tests where they are. With no Node, or too old a one, it is empty, and those tests skip."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if node is None or npm is None or _major_version(node) < OLDEST_NODE:
        return {}

    def fill(folder: Path) -> None:
        # No package's own script is run. The download cache goes afterwards, since it doubles the folder.
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
        subprocess.run([npm, "install", "--prefix", folder, "--cache", folder / "npm", *options, *PACKAGES], check=True)
        shutil.rmtree(folder / "npm")

    return {VARIABLE: str(cached("real-clients", PACKAGES, fill) / "node_modules")}


def _major_version(node: str) -> int:
    return int(subprocess.check_output([node, "--version"], text=True).lstrip("v").partition(".")[0])
