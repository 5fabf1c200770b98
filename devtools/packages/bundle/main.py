"""Starts the server with the bundle's settings. A manifest can put one in a variable, but cannot leave out a flag."""

import os

from server.cli import main

SETTINGS = (
    "KSP_MCP_BUNDLE_SIMULATOR",
    "KSP_MCP_BUNDLE_WORLD",
    "KSP_MCP_BUNDLE_ALL_TOOLS",
    "KSP_MCP_URL",
    "KSP_MCP_TOKEN",
)


def options() -> list[str]:
    for name in SETTINGS:
        if os.environ.get(name, "").startswith("${user_config."):  # The client had no value to put in its place.
            del os.environ[name]
    chosen = ["--toolset", "all" if os.environ.get("KSP_MCP_BUNDLE_ALL_TOOLS") == "true" else "mission"]
    if os.environ.get("KSP_MCP_BUNDLE_SIMULATOR") == "true":
        world = os.environ.get("KSP_MCP_BUNDLE_WORLD", "").strip()
        chosen += ["--sim", f"--save={world}"] if world else ["--sim"]
    return chosen


if __name__ == "__main__":
    raise SystemExit(main(options()))
