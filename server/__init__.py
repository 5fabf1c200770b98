"""The MCP server through which a model plays Kerbal Space Program."""

import sys

__version__ = "0.1.0"

# Every way of starting comes here first, so this file keeps to what any Python can read.
if sys.version_info < (3, 10):  # noqa: UP036
    _FOUND = "KSP MCP needs Python 3.10 or later, but " + sys.executable + " is Python " + sys.version.split()[0]
    sys.exit(_FOUND + ". Install a newer one from https://www.python.org/downloads/, and run this again with it.")
