"""Where each table and key of a TOML text lies. The standard library cannot say, and has no TOML before 3.11."""

import re
from typing import NamedTuple, NoReturn

Key = tuple[str, ...]

SPACE = re.compile(r"[ \t]*")
GAP = re.compile(r"(?:\s+|#[^\r\n]*)*")
LINE_END = re.compile(r"[ \t]*(?:#[^\r\n]*)?(?=\r?\n|\Z)")
BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
LONG_STRINGS = (r'"{3}(?:[^"\\]|\\.|"(?!""))*"{3,5}', r"'{3}(?:[^']|'(?!''))*'{3,5}")
SHORT_STRINGS = (r'"(?:[^"\\\r\n]|\\.)*"', r"'[^'\r\n]*'")
STRING = re.compile("|".join(LONG_STRINGS + SHORT_STRINGS), re.DOTALL)
# A truth value, a number or a date.
SCALAR = re.compile(r"true|false|[+-]?(?:inf|nan)|[+-]?\d[\w.:+-]*(?: \d\d:[\w.:+-]*)?")
ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|x[0-9A-Fa-f]{2}|[ \t]*\r?\n\s*|.)")
ESCAPED = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "e": "\x1b", '"': '"', "\\": "\\"}


class Item(NamedTuple):
    """A table's header, or a key with its value."""

    key: Key  # From the root.
    value: object  # An empty dictionary for a table. A scalar that is no string stays as it was written.
    start: int
    value_start: int | None  # None for a header.
    end: int
    is_inline: bool = False  # It lies between braces.


class Outline:
    """Raises ValueError, with the line of the fault."""

    def __init__(self, text: str) -> None:
        self.items: list[Item] = []
        self._text, self._at = text, 0
        table: Key = ()
        repeated: list[Key] = []
        seen: set[Key] = set()
        self._take(GAP)
        while self._at < len(text):
            start = self._at
            if self._accept("["):
                is_repeated = self._accept("[")
                table = self._key()
                self._expect("]]" if is_repeated else "]")
                repeated += [table] if is_repeated else []
                items = [Item(table, {}, start, None, self._at)]
            else:
                items = self._assignment(table, is_inline=False)
            for item in items:
                if item.key in seen and not any(item.key[: len(each)] == each for each in repeated):
                    self._fail(f"{'.'.join(item.key)} is there twice")
                seen.add(item.key)
            self.items += items
            self._take(LINE_END, "Expecting the end of the line")
            self._take(GAP)

    def _assignment(self, table: Key, is_inline: bool) -> list[Item]:
        """The key, and then those inside its value."""
        start = self._at
        key = table + self._key()
        self._expect("=")
        self._take(SPACE)
        value_start = self._at
        value, inner = self._value(key)
        return [Item(key, value, start, value_start, self._at, is_inline), *inner]

    def _value(self, key: Key) -> tuple[object, list[Item]]:
        if self._accept("["):
            values: list[object] = []
            while self._has_more("]", is_first=not values):
                values.append(self._value(key)[0])
            return values, []
        if self._accept("{"):
            inner: list[Item] = []
            while self._has_more("}", is_first=not inner):
                inner += self._assignment(key, is_inline=True)
            return {}, inner
        if self._text.startswith(("'", '"'), self._at):
            return self._string(), []
        return self._take(SCALAR, "Expecting a value"), []

    def _has_more(self, closer: str, is_first: bool) -> bool:
        self._take(GAP)
        if not is_first and not self._text.startswith(closer, self._at):
            self._expect(",")
            self._take(GAP)
        return not self._accept(closer)

    def _key(self) -> Key:
        names: list[str] = []
        while not names or self._accept("."):
            self._take(SPACE)
            is_quoted = self._text.startswith(("'", '"'), self._at)
            names.append(self._string() if is_quoted else self._take(BARE_KEY, "Expecting a key"))
            self._take(SPACE)
        return tuple(names)

    def _string(self) -> str:
        written = self._take(STRING, "A string has no end")
        is_long = written.startswith(("'''", '"""'))
        inside = re.sub(r"^\r?\n", "", written[3:-3]) if is_long else written[1:-1]
        return inside if written[0] == "'" else ESCAPE.sub(self._unescaped, inside)

    def _unescaped(self, escape: re.Match[str]) -> str:
        code = escape[1]
        if "\n" in code:
            return ""
        if len(code) > 1:
            return chr(int(code[1:], 16))
        if code not in ESCAPED:
            self._fail(f"\\{code} means nothing between double quotes")
        return ESCAPED[code]

    def _accept(self, mark: str) -> bool:
        is_there = self._text.startswith(mark, self._at)
        self._at += len(mark) if is_there else 0
        return is_there

    def _expect(self, mark: str) -> None:
        if not self._accept(mark):
            self._fail(f"Expecting '{mark}'")

    def _take(self, pattern: re.Pattern[str], fault: str = "") -> str:
        found = pattern.match(self._text, self._at) or self._fail(fault)
        self._at = found.end()
        return found[0]

    def _fail(self, fault: str) -> NoReturn:
        line = self._text.count("\n", 0, self._at) + 1
        raise ValueError(f"{fault}: line {line}")
