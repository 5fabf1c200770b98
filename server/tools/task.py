"""The tools as a scored task offers them: with its text, without what it withholds, and counted."""

import re
from collections.abc import Collection, Iterator
from typing import Protocol

from server.mcp.call import Call
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.mcp.tools import ToolListing, ToolService, Work
from server.tools.observe import STATUS, WAIT_FOR_SCENE
from server.tools.sizes import size_of

OPENING = "This is a scored task: ksp_status gives its text, as task. Read it first."
HINT = "The task in ksp_status says what is left to use."

# The designer's arguments hold steps too, but it flies none.
FLYING_TOOLS = ("ksp_mission_start", "ksp_mission_control", "ksp_mission_rehearse")


class Tally(Protocol):
    def count_call(self) -> None: ...

    def count_result(self, size: int) -> None: ...


def instructions_for_task(usual: str, withheld: Collection[str]) -> str:
    """A sentence that names a withheld tool is left out."""
    sentences = re.split(r"(?<=\.)\s", usual)
    return " ".join([OPENING, *(each for each in sentences if not any(name in each for name in withheld))])


class TaskTools:
    """Core refuses the commands too. Here they are refused before any work, with those that the server runs itself."""

    def __init__(self, tools: ToolService, text: str, withheld: Collection[str], tally: Tally) -> None:
        self._tools, self._text, self._withheld, self._tally = tools, text, withheld, tally

    def listings(self) -> list[ToolListing]:
        return [self._narrowed(each) for each in self._tools.listings() if each.name not in self._withheld]

    def prepare(self, name: str, arguments: JsonObject) -> Work:
        self._tally.count_call()
        try:
            self._refuse_withheld(name, arguments)
            work = self._tools.prepare(name, arguments)
        except ToolError as error:
            self._tally.count_result(size_of(error.to_json()))
            raise
        return work._replace(run=lambda call: self._run(name, work, call))

    def _run(self, name: str, work: Work, call: Call) -> JsonObject:
        try:
            result = work.run(call)
        except ToolError as error:
            self._tally.count_result(size_of(error.to_json()))
            raise
        if name in (STATUS.name, WAIT_FOR_SCENE.name):
            result = self._status(result)
        result = {"task": self._text} | result if name == STATUS.name else result
        self._tally.count_result(size_of(result))
        return result

    def _status(self, status: JsonObject) -> JsonObject:
        """Core's list of what is withheld is left out, since the task's text says that in words."""
        shown = {key: value for key, value in status.items() if key != "withheld"}
        if "capabilities" in shown:
            shown["capabilities"] = [each for each in shown["capabilities"] if each not in self._withheld]
        return shown

    def _narrowed(self, listing: ToolListing) -> ToolListing:
        """Its withheld actions leave its schema."""
        properties, selector = listing.input_schema.get("properties", {}), _selector_of(listing.name)
        if "enum" not in properties.get(selector, {}):
            return listing
        left = [each for each in properties[selector]["enum"] if f"{listing.name}:{each}" not in self._withheld]
        properties = properties | {selector: properties[selector] | {"enum": left}}
        return listing._replace(input_schema=listing.input_schema | {"properties": properties})

    def _refuse_withheld(self, name: str, arguments: JsonObject) -> None:
        for key, words in _uses(name, arguments):
            if key in self._withheld:
                raise ToolError("withheld", f"This scored task withholds {words}.", HINT)


def _uses(name: str, arguments: JsonObject) -> Iterator[tuple[str, str]]:
    """What a call would use, as a task names it and in words. Its arguments have not been checked yet."""
    yield name, name
    selector = _selector_of(name)
    action = _word(arguments.get(selector))
    yield f"{name}:{action}", f"the {selector} {action} of {name}"
    if name == "ksp_help":
        topic = _word(arguments.get("topic"))
        yield from ((each, each) for each in (topic, f"ksp_{topic}"))
    if name == "ksp_mission_control" and "checkpoint" in arguments:
        yield "ksp_checkpoint:restore", "the restoring of checkpoints"
    for step in _objects(arguments.get("steps")) if name in FLYING_TOOLS else ():
        yield f"step:{_word(step.get('do'))}", f"the step {_word(step.get('do'))}"
    for command in _objects(arguments.get("commands")) if name == "ksp_batch" else ():
        yield _word(command.get("tool")), _word(command.get("tool"))


def _selector_of(tool: str) -> str:
    return "kind" if tool == "ksp_view" else "action"


def _word(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def _objects(value: object) -> list[JsonObject]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
