"""The checks of a mission step's fields, made from the steps' own declarations."""

from collections.abc import Callable
from functools import cache
from typing import cast

from server.itinerary.steps import KINDS, CraftSource, Crew
from server.mcp.jsonrpc import JsonObject
from server.tools.parameters import Choice, Document, Integer, ListOf, Parameter, Text, check_fields, parameters_of
from server.tools.parameters.unknown import UnknownArgumentError
from server.wire.limits import MOST_NAMED_CREW

KIND = Choice("do", options=tuple(KINDS), required=True)

# Every kind of step, in as few words as a model needs.
USAGE = "; ".join(kind + step.usage for kind, step in KINDS.items())


class Craft(Document):
    """Craft JSON, or a name or path as text."""

    def expectation(self) -> str:
        return "an object, or a name or a path"

    def check(self, value: object, path: str) -> object:
        return value if isinstance(value, str) and not value.lstrip().startswith("{") else super().check(value, path)


class CrewChoice(ListOf):
    """How many kerbals, or their names."""

    COUNT = Integer("crew", minimum=0)

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, description, item=Text("name"), most=MOST_NAMED_CREW)

    def expectation(self) -> str:
        return f"{self.COUNT.expectation()}, or a list of up to {self.most} names"

    def _check(self, value: object, path: str) -> object:
        return self.COUNT.check(value, path) if isinstance(value, int | float) else super()._check(value, path)


# The fields that take values of more than one type.
UNIONS: dict[object, Callable[[str, str], Parameter]] = {CraftSource: Craft, Crew: CrewChoice}


@cache
def fields_of(kind: str) -> list[Parameter]:
    declared = KINDS[kind].declared.values()
    unions = [UNIONS[field.type](field.key, field.description) for field in declared if field.type in UNIONS]
    return [*unions, *parameters_of(KINDS[kind], without=[each.name for each in unions])]


class StepEntry(Document):
    def example(self) -> object:
        return {"do": "stage"}

    def _check(self, value: object, path: str) -> object:
        given = cast(JsonObject, super()._check(value, path))
        named = given["do"].strip() if isinstance(given.get("do"), str) else given.get("do")
        kind = str(check_fields((KIND,), {"do": named}, path, f"{path}.")["do"])
        try:
            return check_fields((KIND, *fields_of(kind)), given | {"do": kind}, f"{path} ({kind})", f"{path}.")
        except UnknownArgumentError as error:
            raise error.among({other: fields_of(other) for other in KINDS}) from None
