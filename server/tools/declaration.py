"""What a tool is made of. For one that Core carries out, see offer.py."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple, TypedDict, cast

from server.mcp.call import Call
from server.mcp.jsonrpc import JsonObject
from server.mcp.tools import ToolListing
from server.tools.parameters import Choice, Flag, Parameter, Text, check_fields, object_schema
from server.tools.sizes import CHAT_LIMIT, COMPACT_LIMIT, USUAL_LIMIT, cuts_results
from server.wire.command import Command, ReplyT

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from server.bridge.client import Bridge
    from server.journal.journal import Journal
    from server.mission.executive import Executive

CONFIRM = Flag("confirm", "Must be true.")
REQUEST_ID = Text("request_id", "Makes a repeat harmless.")
DETAIL = Choice("detail", options=("full", "compact"), for_server=True)

# Gives the main facts of a result, in about so many bytes.
Compactor = Callable[[JsonObject, int], JsonObject]


class Effect(Enum):
    READS = "reads"
    WAITS = "waits"  # An observation: it runs beside commands, and Core has no command of its name.
    CHANGES = "changes"
    DISCARDS = "discards"  # It can lose something that no other call brings back.


class Arguments(NamedTuple):
    """Checked values. The getters fall back on the declared default."""

    parameters: Sequence[Parameter]
    given: JsonObject

    @property
    def ask_to_wait(self) -> bool:
        return any(each.waits and self.given.get(each.name) for each in self.parameters)

    def for_core(self) -> JsonObject:
        kept_back = {each.name for each in self.parameters if each.waits or each.for_server}
        return {name: value for name, value in self.given.items() if name not in kept_back}

    def flag(self, name: str) -> bool:
        return cast(bool, self._value(name))

    def number(self, name: str) -> float:
        return cast(float, self._value(name))

    def integer(self, name: str) -> int:
        return cast(int, self._value(name))

    def optional_integer(self, name: str) -> int | None:
        return cast(int | None, self._value(name))

    def text(self, name: str) -> str:
        return cast(str, self._value(name))

    def optional_texts(self, name: str) -> list[str] | None:
        return cast(list[str] | None, self._value(name))

    def _value(self, name: str) -> object:
        return self.given.get(name, next(each.default for each in self.parameters if each.name == name))


class Context(NamedTuple):
    """All that a handler has to work with."""

    tool: "Tool"
    arguments: Arguments
    call: Call
    bridge: "Bridge"
    missions: "Executive"
    journal: "Journal"

    @property
    def is_compact(self) -> bool:
        return self.arguments.given.get(DETAIL.name) == "compact"

    @property
    def room(self) -> int:
        """The bytes that the result may take."""
        if self.tool.gives_picture:
            return self.tool.size_limit
        if self.is_compact:
            return COMPACT_LIMIT
        return CHAT_LIMIT if cuts_results(self.call.client) else self.tool.size_limit

    def command(self, name: str, arguments: JsonObject) -> JsonObject:
        self.call.raise_if_stopped()
        return self.bridge.command(name, arguments, self.call.deadline)

    def ask(self, command: Command[ReplyT], /) -> ReplyT:
        self.call.raise_if_stopped()
        return self.bridge.call(command, self.call.deadline)


def forward(context: Context) -> JsonObject:
    return context.command(context.tool.name, context.arguments.for_core())


class ToolOptions(TypedDict, total=False):
    handler: Callable[[Context], JsonObject]  # By default, the arguments go to Core's command of the same name.
    without_game: Callable[[Arguments], JsonObject]  # In place of a handler, for a tool that needs no game.
    verify_with: str  # What shows whether it ran, when its answer was lost.
    batchable: bool
    size_limit: int
    gives_picture: bool
    compact: Compactor  # For a tool that can answer at length, which then lists `detail`.
    pages: Sequence[str]  # The paths of the lists that `offset` and `next_offset` go through.
    is_exact: bool  # In full, its numbers are not rounded.


class Tool:
    def __init__(
        self,
        name: str,
        description: str,
        parameters: Sequence[Parameter] = (),
        *,
        effect: Effect,
        returns: str,
        **options: "Unpack[ToolOptions]",
    ) -> None:
        self.name = name
        self.description = description
        self.compact = options.get("compact")
        lacks_detail = self.compact and all(each.name != DETAIL.name for each in parameters)
        self.parameters = (*parameters, DETAIL) if lacks_detail else parameters
        self.effect = effect
        self.returns = returns  # For the reference only, so it costs a model no tokens.
        self.handler = options.get("handler", forward)
        self.without_game = options.get("without_game")
        self.verify_with = options.get("verify_with", "ksp_realtime_state")
        self.batchable = options.get("batchable", True)
        self.size_limit = options.get("size_limit", USUAL_LIMIT)
        self.gives_picture = options.get("gives_picture", False)
        self.pages = options.get("pages", ())
        self.is_exact = options.get("is_exact", False)

    @property
    def is_read_only(self) -> bool:
        return self.effect in (Effect.READS, Effect.WAITS)

    @property
    def fits_in_batch(self) -> bool:
        return self.batchable and self.effect is not Effect.WAITS

    def listing(self) -> ToolListing:
        return ToolListing(
            self.name,
            self.description,
            object_schema(self.parameters),
            read_only=self.is_read_only,
            destructive=self.effect is Effect.DISCARDS,
        )

    def check(self, given: JsonObject, prefix: str = "") -> Arguments:
        """A model that has learned `detail` gives it to every tool, so those that do not list it take it too."""
        is_unlisted = DETAIL.name in given and all(each.name != DETAIL.name for each in self.parameters)
        parameters = (*self.parameters, DETAIL) if is_unlisted else self.parameters
        return Arguments(parameters, check_fields(parameters, given, self.name, prefix))

    def is_observation(self, arguments: Arguments) -> bool:
        return self.effect is Effect.WAITS or (self.effect is Effect.READS and arguments.ask_to_wait)
