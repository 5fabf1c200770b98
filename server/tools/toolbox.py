"""Offers the declared tools to the protocol layer, and runs them against a game."""

import os
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError, OutcomeUnknownError
from server.bridge.game import Game
from server.journal.calls import in_brief
from server.journal.journal import Journal
from server.mcp.call import Call
from server.mcp.jsonrpc import INVALID_PARAMS, JsonObject, RpcError
from server.mcp.service import ToolError
from server.mcp.tools import ToolListing, Work
from server.tools.answers import answer_of
from server.tools.declaration import Arguments, Context, Tool
from server.tools.nearest import quote, suggest
from server.tools.open_missions import FREE_THE_GAME
from server.tools.parameters.unknown import UnknownArgumentError
from server.tools.stand_ins import within

if TYPE_CHECKING:
    from server.bridge.client import Bridge
    from server.mission.executive import Executive

# Gemini CLI adds this argument to every tool, to order its own calls, and sends it on.
CLIENTS_OWN = "wait_for_previous"

LONGEST_ERROR_TEXT = 4000

# So that a wait that times out stays small.
LONGEST_WARNING = 120


class Toolbox:
    def __init__(self, tools: Sequence[Tool], game: Game, journal: Journal | None = None) -> None:
        self._tools = {tool.name: tool for tool in tools}
        self._game = game
        self._journal = journal or Journal()
        self._has_black_box = journal is not None
        self._attaching = threading.Lock()
        self._token = ""
        self._missions: Executive | None = None

    def listings(self) -> list[ToolListing]:
        return [tool.listing() for tool in self._tools.values()]

    def prepare(self, name: str, arguments: JsonObject) -> Work:
        tool = self._tools.get(name)
        if tool is None:
            raise RpcError(INVALID_PARAMS, f"Unknown tool {quote(name)}. {suggest(name, self._tools)}")
        arguments = {key: value for key, value in arguments.items() if key != CLIENTS_OWN}
        try:
            checked = tool.check(arguments)
        except UnknownArgumentError as error:
            raise error.among({each.name: each.parameters for each in self._tools.values()}) from None
        return Work(lambda call: self._run(tool, arguments, checked, call), tool.is_observation(checked))

    def _run(self, tool: Tool, given: JsonObject, arguments: Arguments, call: Call) -> JsonObject:
        started, outcome = time.monotonic(), "internal_error"
        try:
            result, outcome = self._answer(tool, arguments, call), "ok"
        except ToolError as error:
            outcome = error.code
            error.hint = within(self._tools, error.hint)
            raise
        finally:
            call.leave_queue()
            brief = in_brief(given, (self._token, os.environ.get("KSP_MCP_TOKEN", "").strip()))
            self._journal.record_call(tool.name, time.monotonic() - started, outcome, brief)
        if isinstance(result.get("hint"), str):
            result = result | {"hint": within(self._tools, result["hint"])}
        problem = self._journal.store.take_problem()
        return result | {"journal_warning": problem[:LONGEST_WARNING]} if problem else result

    def _answer(self, tool: Tool, arguments: Arguments, call: Call) -> JsonObject:
        if tool.without_game:
            return tool.without_game(arguments)
        try:
            with self._game.reached() as bridge:
                self._token = bridge.endpoint.token
                context = Context(tool, arguments, call, bridge, self._executive(), self._journal)
                return answer_of(self._recorded(context), context)
        except OutcomeUnknownError as error:
            hint = f"Read {tool.verify_with} to see whether it ran, before you repeat it."
            raise ToolError(error.code, error.message, "Call it again." if tool.is_read_only else hint) from None
        except (BridgeError, RefusalError) as error:
            raise ToolError(error.code, error.message[:LONGEST_ERROR_TEXT], self._hint_for(error)) from None

    def _hint_for(self, error: BridgeError | RefusalError) -> str:
        """Core's way to another scene would interrupt a mission that flies."""
        mission = self._missions.open_mission() if self._missions else None
        if error.code == "wrong_scene" and mission and mission.state == "running":
            return f"Mission {mission.mission_id} is flying, and a change of scene would interrupt it. {FREE_THE_GAME}"
        return error.hint[:LONGEST_ERROR_TEXT]

    def _recorded(self, context: Context) -> JsonObject:
        self._attach_recorder(context.bridge)
        observer, earlier = context.bridge.observer, context.bridge.last_reading
        try:
            return context.tool.handler(context)
        except LinkError:
            observer = None
            raise
        finally:
            context.call.leave_queue()
            reading = context.bridge.last_reading
            if observer and not (reading and reading is not earlier and observer.is_abreast_of(reading)):
                (observer.catch_up_soon if context.tool.is_observation(context.arguments) else observer.catch_up)()

    def _executive(self) -> "Executive":
        with self._attaching:
            if self._missions is None:
                from server.mission.executive import Executive  # On first use, to keep it out of start-up.

                self._missions = Executive()
            return self._missions

    def _attach_recorder(self, bridge: "Bridge") -> None:
        with self._attaching:
            if self._has_black_box and bridge.observer is None:
                from server.journal.recorder import Recorder  # On first use, to keep it out of start-up.

                bridge.observer = Recorder(bridge, self._journal)
