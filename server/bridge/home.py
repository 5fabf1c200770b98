"""The folder where the server and the simulator keep their files."""

import os
from pathlib import Path

FOLDER_NAME = ".ksp-mcp"


def home_folder() -> Path:
    return Path(os.environ.get("KSP_MCP_HOME") or Path.home() / FOLDER_NAME)
