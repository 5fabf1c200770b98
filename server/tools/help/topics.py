"""Finds a topic, and explains it."""

import re
from collections.abc import Sequence

from server.itinerary.steps import KINDS
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.declaration import Tool
from server.tools.help.codes import all_codes
from server.tools.help.examples import OF_TOOLS, step_example
from server.tools.help.fields import in_full
from server.tools.help.subjects import SUBJECTS, UNITS
from server.tools.mission_steps import fields_of
from server.tools.nearest import quote, suggest
from server.tools.parameters import Parameter
from server.tools.playbooks import ON_THE_GROUND, PLAYBOOKS

# A link to a page of the manual, which a model cannot follow.
LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
SEE_PAGE = re.compile(rf" See {LINK.pattern}\.")

# What a client puts before a tool's name, as in mcp__ksp__ksp_status.
CLIENTS_PREFIX = re.compile(r".*(?=ksp_[a-z])")

CODES = "codes"
OTHER_NAMES = {"errors": CODES, "error_codes": CODES, "compact": "detail", "mission": "steps", "edit": "operations"}
OTHER_NAMES |= dict.fromkeys(("rover", "aircraft", "plane", "spaceplane", "shuttle", "mining"), ON_THE_GROUND.name)

LONGEST_TOPIC = 200


def explain(given: str, tools: Sequence[Tool]) -> JsonObject:
    topic = CLIENTS_PREFIX.sub("", "_".join(given[:LONGEST_TOPIC].lower().split()), count=1)
    topic = OTHER_NAMES.get(topic, topic)
    playbooks = {playbook.name: playbook for playbook in PLAYBOOKS}
    by_name = {tool.name: tool for tool in tools}
    if not topic:
        return _index()
    if topic in KINDS:
        return _step(topic) | _code(topic)
    if topic in playbooks:
        return {"playbook": topic, "text": playbooks[topic].text}
    if subject := SUBJECTS.get(topic):
        return {"subject": topic, "text": subject.text} | ({"example": subject.example} if subject.example else {})
    if topic == CODES:
        return {"subject": CODES, "codes": " ".join(all_codes())}
    if tool := by_name.get(topic) or by_name.get(f"ksp_{topic}"):
        return _tool(tool)
    if code := _code(topic):
        return code
    known = [*KINDS, *playbooks, *SUBJECTS, *by_name, *all_codes()]
    raise ToolError("unknown_topic", f"There is no topic {quote(given)}.", suggest(topic, known))


def _index() -> JsonObject:
    return {
        "steps": list(KINDS),
        "playbooks": {playbook.name: playbook.description for playbook in PLAYBOOKS},
        "subjects": {name: subject.about for name, subject in SUBJECTS.items()} | {CODES: "The list of all codes."},
        "units": UNITS,
        "hint": "Any tool's name is a topic too, and so is the code of any error, warning or failure.",
    }


def _step(kind: str) -> JsonObject:
    does = _plain(KINDS[kind].__doc__ or "")
    fields = _fields(kind, fields_of(kind))
    return {"step": kind, "does": does, "fields": fields, "example": step_example(kind), "units": UNITS}


def _tool(tool: Tool) -> JsonObject:
    return {
        "tool": tool.name,
        "does": tool.description,
        "fields": _fields(tool.name, tool.parameters),
        "returns": _plain(tool.returns),
        "example": OF_TOOLS.get(tool.name, {}),
        "units": UNITS,
    }


def _code(name: str) -> JsonObject:
    code = all_codes().get(name)
    return {"code": name, "about": code.subject, "means": code.means, "next": code.next} if code else {}


def _fields(owner: str, parameters: Sequence[Parameter]) -> dict[str, str]:
    return {parameter.name: in_full(owner, parameter) for parameter in parameters}


def _plain(text: str) -> str:
    return LINK.sub(r"\1", SEE_PAGE.sub("", " ".join(text.split())))
