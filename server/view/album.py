"""The folder of saved pictures. A caller gives a name, never a path."""

import os
import re
from pathlib import Path

from server.bridge.errors import BridgeError

NAME = re.compile(r"(?!(con|prn|aux|nul|(com|lpt)[\d¹²³]) *\.)\w[\w .()-]{0,59}\.(svg|png)", re.IGNORECASE)


def place_for(home: Path, name: str, overwrite: bool) -> Path:
    if not NAME.fullmatch(name):
        raise BridgeError(
            "invalid_argument",
            "save_as must be a file's name with no folder, of at most 64 characters, ending in .svg or .png.",
            'Give one such as "lander.svg". It goes into the pictures folder of KSP_MCP_HOME.',
        )
    path = home.absolute() / "pictures" / name
    if not Path(os.path.realpath(path.parent)).is_relative_to(os.path.realpath(home)):
        raise BridgeError("write_failed", f"{path.parent} is a link out of KSP_MCP_HOME.", "Make it a plain folder.")
    if os.path.lexists(path) and not overwrite:
        raise _exists(path)
    return path


def save(path: Path, content: bytes, overwrite: bool) -> None:
    """To overwrite is to replace the name, so a link is never written through."""
    draft = path.with_name(f".{os.urandom(6).hex()}.part") if overwrite else path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            try:
                file.write(content)
                file.close()
                draft.replace(path)
            except OSError:
                draft.unlink()
                raise
    except OSError as error:
        if isinstance(error, FileExistsError) and os.path.lexists(path):
            raise _exists(path) from None
        hint = "Choose another name, or set KSP_MCP_HOME to a folder that can be written."
        raise BridgeError("write_failed", f"{path} cannot be written: {error.strerror}.", hint) from None


def _exists(path: Path) -> BridgeError:
    return BridgeError("file_exists", f"{path} exists.", "Choose another name, or give overwrite: true.")
