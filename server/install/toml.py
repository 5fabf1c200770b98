"""Edits TOML, and leaves the rest of its text as it is."""

import json
import re
from collections.abc import Mapping, Sequence

from server.install.toml_outline import BARE_KEY, Item, Key, Outline

REST_OF_LINE = re.compile(r"[^\r\n]*")
COMMA_AFTER = re.compile(r"\s*,[ \t]*")


def read(text: str) -> dict[str, object]:
    """Raises ValueError. Of a table that is repeated, it gives the last."""
    root: dict[str, object] = {}
    for item in Outline(text).items:
        table = root
        for name in item.key[:-1]:
            inner = table.setdefault(name, {})
            if not isinstance(inner, dict):
                raise ValueError(f"{name} is both a value and a table")
            table = inner
        if item.value == {}:
            table.setdefault(item.key[-1], {})
        else:
            table[item.key[-1]] = item.value
    return root


def put(text: str, path: Sequence[str], value: object) -> str:
    """Every name on the way must be a table, or absent. A table can only be added."""
    key, items = tuple(path), Outline(text).items
    newline = "\r\n" if "\r\n" in text else "\n"
    if same := next((item for item in items if item.key == key), None):
        return text[: same.value_start] + _written(value) + text[same.end :]
    holders = [item for item in items if _is_within(key, item.key)]
    holder = max(holders, key=lambda item: len(item.key), default=None)
    assignment = f"{_dotted(key[len(holder.key) :] if holder else key)} = {_written(value)}"
    if holder and holder.value_start is not None:
        has_keys = any(item is not holder and _is_within(item.key, holder.key) for item in items)
        at = holder.value_start + len("{")
        return f"{text[:at]} {assignment}{',' if has_keys else ' '}{text[at:]}"
    if isinstance(value, Mapping):
        lines = [*([""] if text.strip() else []), *_table(key, value)]
        ended = text if text.endswith("\n") or not text else text + newline
        return ended + "".join(line + newline for line in lines)
    if holder is None:
        return assignment + newline + text
    at = _end_of_line(text, _last_of(holder, items).end)
    return text[:at] + newline + assignment + text[at:]


def drop(text: str, path: Sequence[str]) -> str:
    while item := next((each for each in reversed(Outline(text).items) if _is_within(each.key, tuple(path))), None):
        text = _without_inline(text, item) if item.is_inline else _without_line(text, item)
    return text


def _without_line(text: str, item: Item) -> str:
    before, after = text[: item.start].rstrip(" \t"), text[_end_of_line(text, item.end) :]
    if item.value_start is None:
        before = re.sub(r"(?<=\n)\r?\n\Z", "", before)  # The blank line above a header.
    return before + re.sub(r"^\r?\n", "", after)


def _without_inline(text: str, item: Item) -> str:
    if comma := COMMA_AFTER.match(text, item.end):
        return text[: item.start] + text[comma.end() :]
    return re.sub(r",\s*\Z", "", text[: item.start]) + text[item.end :]


def _last_of(header: Item, items: list[Item]) -> Item:
    """The last key before the next header."""
    last = header
    for item in items[items.index(header) + 1 :]:
        if item.value_start is None:
            break
        last = last if item.is_inline else item
    return last


def _end_of_line(text: str, at: int) -> int:
    rest = REST_OF_LINE.match(text, at)
    assert rest is not None
    return rest.end()


def _is_within(key: Key, table: Key) -> bool:
    return key[: len(table)] == table


def _table(key: Key, values: Mapping[str, object]) -> list[str]:
    tables = {name: value for name, value in values.items() if isinstance(value, Mapping)}
    return [
        f"[{_dotted(key)}]",
        *(f"{_dotted((name,))} = {_written(value)}" for name, value in values.items() if name not in tables),
        *(line for name, value in tables.items() for line in _table((*key, name), value)),
    ]


def _dotted(key: Key) -> str:
    return ".".join(name if BARE_KEY.fullmatch(name) else _written(name) for name in key)


def _written(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_dotted((name,))} = {_written(each)}" for name, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)  # A JSON string, or a list of them, is TOML too.
