"""The server's prompts and resources: the playbooks and the example craft, read when they are first asked for."""

import json
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from server.bridge.products import PACKAGE
from server.mcp.jsonrpc import compact
from server.mcp.library import Prompt, Resource

if TYPE_CHECKING:
    from server.tools.playbooks import Playbook

# A wheel carries the checkout's examples inside the package.
EXAMPLE_FOLDERS = (PACKAGE / "examples", PACKAGE.parent / "examples")


class ResourceLibrary:
    def __init__(self, withheld_tools: Collection[str] = ()) -> None:
        """A playbook that names one of these tools is left out, and so are the example craft with the designer."""
        self._withheld = withheld_tools

    def prompts(self) -> list[Prompt]:
        return [Prompt(each.name, each.description, each.arguments, partial(_render, each)) for each in self._books()]

    def resources(self) -> list[Resource]:
        books = [
            Resource(f"ksp://playbooks/{each.name}", each.name, each.description, "text/markdown", each.text)
            for each in self._books()
        ]
        return [*books, *(() if "ksp_editor_design" in self._withheld else _example_craft())]

    def _books(self) -> "list[Playbook]":
        from server.tools.playbooks import PLAYBOOKS

        return [each for each in PLAYBOOKS if not any(tool in each.text for tool in self._withheld)]


def _render(playbook: "Playbook", given: Mapping[str, str]) -> str:
    return playbook.text + "".join(f"\n{name}: {value}\n" for name, value in given.items() if value.strip())


def _example_craft() -> Iterator[Resource]:
    folder = next((each for each in EXAMPLE_FOLDERS if each.is_dir()), EXAMPLE_FOLDERS[0])
    for path in (*sorted(folder.glob("*.json")), *sorted(folder.glob("aircraft/*.json"))):
        craft = json.loads(path.read_bytes())
        if "parts" in craft:
            uri = f"ksp://craft/{path.stem}"
            yield Resource(uri, craft["name"], craft["description"], "application/json", compact(craft))
