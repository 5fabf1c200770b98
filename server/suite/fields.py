"""Reads the objects of a task's file, and names the place of any fault."""

import json
import math
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

LONGEST_QUOTE = 60


class TaskError(ValueError):
    """A task cannot be found, read or begun. Its text names the cause."""


def quote(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)[:LONGEST_QUOTE]


def nearest(given: str, known: Collection[str]) -> str:
    close = get_close_matches(given[:LONGEST_QUOTE].lower(), list(known), 1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known) or 'nothing, as yet'}."


class Fields:
    def __init__(self, source: object, path: str = "") -> None:
        if not isinstance(source, dict):
            raise TaskError(f"{path or 'A task'} must be an object, not {quote(source)}.")
        self.source: Mapping[str, Any] = source
        self._path = path

    def __contains__(self, key: str) -> bool:
        return self.source.get(key) is not None

    def place_of(self, key: str) -> str:
        return f"{self._path}.{key}" if self._path else key

    def wrong(self, key: str, wanted: str) -> TaskError:
        if key not in self:
            return TaskError(f"{self.place_of(key)} is missing: give {wanted}.")
        return TaskError(f"{self.place_of(key)} must be {wanted}, not {quote(self.source[key])}.")

    def allow_only(self, *keys: str) -> None:
        for key in self.source:
            if key not in keys:
                raise TaskError(f"There is no field {quote(self.place_of(key))}. {nearest(key, keys)}")

    def text(self, key: str) -> str:
        value = self.source.get(key)
        if not isinstance(value, str) or not value.strip():
            raise self.wrong(key, "some text")
        return value.strip()

    def texts(self, key: str) -> list[str]:
        """One may stand alone."""
        value = self.source[key] if key in self else []
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str) and each.strip() for each in values):
            raise self.wrong(key, "a name or a list of names")
        return [each.strip() for each in values]

    def choice(self, key: str, known: Collection[str]) -> str:
        return self.one_of(key, self.text(key), known)

    def one_of(self, key: str, given: str, known: Collection[str]) -> str:
        """In any letter case."""
        for each in known:
            if each.casefold() == given.casefold():
                return each
        raise TaskError(f"{self.place_of(key)} cannot be {quote(given)}. {nearest(given, known)}")

    def number(self, key: str, least: float = -math.inf, default: float | None = None) -> float:
        value = self.source[key] if key in self else default
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if value is None or not is_number or not abs(value) < 1e300 or value < least:
            raise self.wrong(key, "a number" if least == -math.inf else f"a number of at least {least:g}")
        return value

    def positive(self, key: str, default: float | None = None) -> float:
        value = self.number(key, default=default)
        if value <= 0:
            raise self.wrong(key, "a number above 0")
        return value

    def whole(self, key: str, default: int | None = None) -> int:
        value = self.positive(key, default)
        if value != int(value):
            raise self.wrong(key, "a whole number")
        return int(value)

    def flag(self, key: str) -> bool:
        if key in self and not isinstance(self.source[key], bool):
            raise self.wrong(key, "true or false")
        return bool(self.source.get(key))

    def child(self, key: str) -> "Fields":
        return Fields(self.source[key] if key in self else {}, self.place_of(key))

    def children(self, key: str) -> "list[Fields]":
        values = self.source[key] if key in self else []
        if not isinstance(values, list):
            raise self.wrong(key, "a list")
        return [Fields(each, f"{self.place_of(key)}[{index}]") for index, each in enumerate(values)]
