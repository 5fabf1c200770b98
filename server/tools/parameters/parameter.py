"""What every kind of argument shares."""

import json
import sys
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, TypedDict

from server.mcp.jsonrpc import TOO_DEEP, JsonObject, broken_limit
from server.mcp.service import ToolError
from server.tools.nearest import quote

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    required: bool
    default: object
    waits: bool  # It asks the server to wait, and Core never sees it.
    for_server: bool  # It shapes the answer, and Core never sees it.


class Parameter(ABC):
    json_type: ClassVar[str]

    def __init__(self, name: str, description: str = "", **options: "Unpack[Options]") -> None:
        self.name = name
        self.description = description
        self.required = options.get("required", False)
        self.default = options.get("default")
        self.waits = options.get("waits", False)
        self.for_server = options.get("for_server", False)

    def schema(self) -> JsonObject:
        facts = {"type": self.json_type, **self._constraints(), "default": self.default}
        facts["description"] = f"{self.description} {self._facts_in_words()}".strip() or None
        return {key: value for key, value in facts.items() if value is not None}

    @property
    def unit(self) -> str | None:
        return None

    @property
    def default_in_words(self) -> str | None:
        if self.default is None:
            return None
        if isinstance(self.default, list):
            return " and ".join(self.default)
        return self.default if isinstance(self.default, str) else json.dumps(self.default)

    def check(self, value: object, path: str) -> object:
        """Returns the value in its proper type, or raises ToolError."""
        if isinstance(value, str) and self.json_type != "string":
            value = _decoded(value, path)
        return self._check(value, path)

    @abstractmethod
    def expectation(self) -> str:
        """What a value must be, in words."""

    @abstractmethod
    def example(self) -> object:
        """A value that passes the check."""

    @abstractmethod
    def _check(self, value: object, path: str) -> object: ...

    def _constraints(self) -> JsonObject:
        return {}

    def _range_in_words(self) -> str | None:
        return None

    def _facts_in_words(self) -> str:
        """Codex strips a schema's default and bounds, so the description repeats them."""
        default = self.default_in_words and f"default {self.default_in_words}"
        words = ", ".join(filter(None, (self.unit, self._range_in_words(), default)))
        if not words:
            return ""
        is_symbol = self.unit in ("m/s", "ms")
        return f"{words}." if is_symbol else f"{words[0].upper()}{words[1:]}."

    def _refusal(self, value: object, path: str, hint: str = "") -> ToolError:
        message = f"{path} must be {self.expectation()}, not {quote(value)}."
        return ToolError("invalid_argument", message, hint or self.description or f"Correct {path} and call again.")


def _decoded(text: str, path: str) -> object:
    """Some clients send every argument as a string."""
    try:
        limit = broken_limit(value := json.loads(text))
    except ValueError:
        return text
    except RecursionError:
        limit = TOO_DEEP
    if limit:
        raise ToolError("invalid_argument", f"{path}: {limit}", "Send something smaller or flatter.")
    return value


def require_finite(value: object, path: str) -> None:
    if isinstance(value, dict):
        for key, each in value.items():
            require_finite(each, f"{path}.{key[:40]}")
    elif isinstance(value, list):
        for index, each in enumerate(value):
            require_finite(each, f"{path}[{index}]")
    elif isinstance(value, int | float) and not abs(value) <= sys.float_info.max:
        raise ToolError("invalid_argument", f"{path} is {quote(value)}.", "Every number must be finite.")
