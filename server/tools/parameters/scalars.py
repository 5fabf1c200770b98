"""Arguments of one value: switches, numbers and text."""

import json
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.nearest import quote, suggest
from server.tools.parameters.parameter import Options, Parameter, require_finite
from server.tools.parameters.units import UNIT_OF

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Past this, a double on the other side could not hold a whole number exactly.
LARGEST_INTEGER = 2**53

# A bound from here up only guards the arithmetic, and is not worth a model's tokens.
LEAST_UNLISTED_BOUND = 10**9

LONGEST_PATH = 4096


class Flag(Parameter):
    json_type = "boolean"

    def expectation(self) -> str:
        return "true or false"

    def example(self) -> object:
        return False

    def _check(self, value: object, path: str) -> object:
        if isinstance(value, str):
            value = {"true": True, "false": False}.get(value.strip().lower(), value)
        if not isinstance(value, bool):
            raise self._refusal(value, path)
        return value


class Number(Parameter):
    json_type = "number"
    noun: ClassVar[str] = "a finite number"

    def __init__(
        self,
        name: str,
        description: str = "",
        *,
        minimum: float | None = None,
        maximum: float | None = None,
        **options: "Unpack[Options]",
    ) -> None:
        super().__init__(name, description, **options)
        self.minimum = minimum
        self.maximum = maximum

    def expectation(self) -> str:
        if self.maximum is None:
            return self.noun if self.minimum is None else f"{self.noun} of at least {self.minimum}"
        start = "up" if self.minimum is None else f"from {self.minimum}"
        return f"{self.noun} {start} to {self.maximum}"

    def example(self) -> object:
        return next((bound for bound in (self.minimum, self.maximum) if bound is not None), 0)

    @property
    def unit(self) -> str | None:
        is_angle = self.name == "pitch" and self.maximum != 1  # Otherwise it is the stick's.
        return "degrees" if is_angle else UNIT_OF.get(self.name)

    def _listed_bounds(self) -> tuple[float | None, float | None]:
        """That a time, a height or an offset is not negative goes without saying."""
        if self.maximum is not None and self.maximum < LEAST_UNLISTED_BOUND:
            return self.minimum, self.maximum
        return self.minimum or None, None

    def _constraints(self) -> JsonObject:
        return dict(zip(("minimum", "maximum"), self._listed_bounds(), strict=True))

    def _range_in_words(self) -> str | None:
        lowest, highest = self._listed_bounds()
        if highest is None:
            return None if lowest is None else f"from {lowest}"
        return f"up to {highest}" if lowest is None else f"{lowest} to {highest}"

    def _check(self, value: object, path: str) -> float:
        lowest = -sys.float_info.max if self.minimum is None else self.minimum
        highest = sys.float_info.max if self.maximum is None else self.maximum
        # NaN fails every comparison, so it is refused here too.
        if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
            raise self._refusal(value, path)
        return value


class Integer(Number):
    json_type = "integer"
    noun = "a whole number"

    def _check(self, value: object, path: str) -> int:
        number = super()._check(value, path)
        if abs(number) > LARGEST_INTEGER:
            raise self._refusal(value, path, f"The limit is {LARGEST_INTEGER}.")
        if number != int(number):
            raise self._refusal(value, path)
        return int(number)


class Text(Parameter):
    json_type = "string"

    def expectation(self) -> str:
        return "a string"

    def example(self) -> object:
        return "1"

    def _check(self, value: object, path: str) -> object:
        if not isinstance(value, str):
            raise self._refusal(value, path)
        return value


class FilePath(Text):
    """Made absolute here, since the game has a working folder of its own."""

    def example(self) -> object:
        return os.path.abspath("example.craft")

    def _check(self, value: object, path: str) -> object:
        # Windows' "Copy as path" adds quotes.
        text = str(super()._check(value, path)).strip().strip('"')
        if any(letter < " " or "\ud800" <= letter <= "\udfff" for letter in text[:LONGEST_PATH]) or text[LONGEST_PATH:]:
            raise ToolError(
                "invalid_argument",
                f"{path} is too long for a path, or holds a control character: {quote(value)}.",
                "In JSON, write each backslash twice, or use forward slashes.",
            )
        return os.path.abspath(os.path.expanduser(text))


class AnyScalar(Text):
    """Declared as a string, since clients want one type for a property. A number or a switch is taken as its text."""

    def _check(self, value: object, path: str) -> object:
        require_finite(value, path)
        return super()._check(json.dumps(value) if isinstance(value, int | float) else value, path)


class Choice(Parameter):
    json_type = "string"

    def __init__(
        self, name: str, description: str = "", *, options: Sequence[str], **common: "Unpack[Options]"
    ) -> None:
        super().__init__(name, description, **common)
        self.options = options

    def expectation(self) -> str:
        return f"one of {', '.join(self.options)}"

    def example(self) -> object:
        return self.options[0]

    def _constraints(self) -> JsonObject:
        return {"enum": list(self.options)}

    def _check(self, value: object, path: str) -> object:
        for option in self.options:
            if isinstance(value, str) and _letters(value) == _letters(option):
                return option
        raise self._refusal(value, path, suggest(str(value), self.options))


def _letters(name: str) -> str:
    """So that "Node burn" is node_burn, and "space_center" is SPACECENTER."""
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")
