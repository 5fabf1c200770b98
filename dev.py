"""Sets up, builds, tests and shows KSP MCP. It needs only Python: run `python dev.py --help`."""

import server  # noqa: F401  First, since it refuses a Python that is too old.
from devtools.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
