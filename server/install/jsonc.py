"""Edits JSON that may have comments and trailing commas, and leaves the rest of its text as it is."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

GAP = re.compile(r"(?:\s+|//[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
INDENT = re.compile(r'^[ \t]+(?=")', re.MULTILINE)
LINE_END = re.compile(r"[ \t]*[\r\n]")
USUAL_INDENT = "  "


class Node(NamedTuple):
    value: object
    start: int
    end: int
    members: Sequence["Member"] = ()


class Member(NamedTuple):
    name: str
    start: int
    node: Node
    comma: int | None


def read(text: str) -> dict[str, object]:
    """Raises ValueError, with the line of the fault."""
    if _skip(text, 0) == len(text):
        return {}
    root = _root(text).value
    if not isinstance(root, dict):
        raise ValueError("it is not a JSON object")
    return root


def put(text: str, path: Sequence[str], value: object) -> str:
    """Every name on the way must be an object, or absent."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if _skip(text, 0) == len(text):
        text = f"{text.rstrip()}{newline}".lstrip() + "{}" + newline
    unit = found[0] if (found := INDENT.search(text)) else USUAL_INDENT

    def written(value: object, depth: int) -> str:
        return json.dumps(value, ensure_ascii=False, indent=unit).replace("\n", newline + unit * depth)

    node = _root(text)
    for depth, name in enumerate(path, start=1):
        if member := _member(node, name):
            node = member.node
            continue
        for inner in reversed(path[depth:]):
            value = {inner: value}
        line = f"{newline}{unit * depth}{written(name, 0)}: {written(value, depth)}"
        return _append(text, node, line, newline + unit * (depth - 1))
    return text[: node.start] + written(value, len(path)) + text[node.end :]


def drop(text: str, path: Sequence[str]) -> str:
    """The member must be there."""
    holder = _root(text)
    for name in path[:-1]:
        holder = _existing(holder, name).node
    member = _existing(holder, path[-1])
    start, end, comma = member.start, member.node.end, member.comma
    if comma is not None:
        text = text[:comma] + text[comma + 1 :]
    if LINE_END.match(text, end):
        start = len(text[:start].rstrip())
    text = text[:start] + text[end:]
    if comma is None and len(holder.members) > 1 and (comma := holder.members[-2].comma):
        text = text[:comma] + text[comma + 1 :]
    return text


def _append(text: str, holder: Node, line: str, closing_line: str) -> str:
    """After any comment that follows the last member, so that the comment stays with that member."""
    brace = holder.end - 1
    at = len(text[:brace].rstrip())
    last = holder.members[-1] if holder.members else None
    if last and last.comma is not None:
        line += ","
    if "\n" not in text[at:brace]:
        line += closing_line
    text = text[:at] + line + text[at:]
    if last and last.comma is None:
        text = text[: last.node.end] + "," + text[last.node.end :]
    return text


def _member(holder: Node, name: str) -> Member | None:
    """Of two with one name, a client takes the later."""
    return next((each for each in reversed(holder.members) if each.name == name), None)


def _existing(holder: Node, name: str) -> Member:
    member = _member(holder, name)
    assert member is not None
    return member


def _root(text: str) -> Node:
    root = _node(text, _skip(text, 0))
    if (rest := _skip(text, root.end)) < len(text):
        raise json.JSONDecodeError("Extra data", text, rest)
    return root


def _node(text: str, start: int) -> Node:
    closer = {"{": "}", "[": "]"}.get(text[start : start + 1])
    if closer is None:
        value, end = json.JSONDecoder().raw_decode(text, start)
        return Node(value, start, end)
    members: list[Member] = []
    at = _skip(text, start + 1)
    while not text.startswith(closer, at):
        if members and members[-1].comma is None:
            raise json.JSONDecodeError(f"Expecting ',' or '{closer}'", text, at)
        name, value_at = _name(text, at) if closer == "}" else ("", at)
        node = _node(text, value_at)
        after = _skip(text, node.end)
        has_comma = text.startswith(",", after)
        members.append(Member(name, at, node, after if has_comma else None))
        at = _skip(text, after + 1) if has_comma else after
    if closer == "]":
        return Node([each.node.value for each in members], start, at + 1)
    return Node({each.name: each.node.value for each in members}, start, at + 1, members)


def _name(text: str, start: int) -> tuple[str, int]:
    """A member's name, and where its value starts."""
    if not text.startswith('"', start):
        raise json.JSONDecodeError("Expecting a name in double quotes", text, start)
    name, end = json.JSONDecoder().raw_decode(text, start)
    colon = _skip(text, end)
    if not text.startswith(":", colon):
        raise json.JSONDecodeError("Expecting ':'", text, colon)
    return name, _skip(text, colon + 1)


def _skip(text: str, at: int) -> int:
    gap = GAP.match(text, at)
    assert gap is not None
    return gap.end()
