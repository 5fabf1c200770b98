"""Answers one client's messages, choosing the revision request by request."""

from collections.abc import Callable

from server.mcp import jsonrpc, library, results, revisions
from server.mcp.batch import BatchReply
from server.mcp.call import Call, SendProgress
from server.mcp.faults import log_fault
from server.mcp.jsonrpc import (
    INTERNAL_ERROR,
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    JsonObject,
    Request,
    RequestId,
    RpcError,
)
from server.mcp.library import Library
from server.mcp.revisions import Revision
from server.mcp.runner import Runner
from server.mcp.service import Identity, ToolError
from server.mcp.tools import ToolService

CAPABILITIES: JsonObject = {"tools": {}, "resources": {}, "prompts": {}}
UNCACHED: JsonObject = {"ttlMs": 0, "cacheScope": "private"}

# Clients kill a server that outlives its input by 2 s.
CLOSING_GRACE_S = 1.0

# Called exactly once for each message, with None if it gets no response.
Reply = Callable[[JsonObject | None], None]


class Session:
    def __init__(self, identity: Identity, tools: ToolService, texts: Library, send: Callable[[object], None]) -> None:
        self._identity = identity
        self._server_info = {"name": identity.name, "version": identity.version}
        self._tools = tools
        self._texts = texts
        self._send = send
        self._runner = Runner()
        self._negotiated = revisions.NEWEST_HANDSHAKE
        self._client_info: object = None

    def receive(self, line: bytes) -> None:
        try:
            message = jsonrpc.decode(line)
            if not isinstance(message, list):
                self._handle(message, self._reply_alone, in_batch=False)
            elif message and self._negotiated.has_batches:
                batch = BatchReply(len(message), self._send)
                for member in message:
                    self._handle(member, batch.add, in_batch=True)
            else:
                raise RpcError(INVALID_REQUEST, "A batch needs revision 2025-03-26, and at least one message.")
        except RpcError as error:
            self._send(self._failure(None, error))

    def close(self) -> None:
        self._runner.close(CLOSING_GRACE_S)

    def _reply_alone(self, response: JsonObject | None) -> None:
        if response is not None:
            self._send(response)

    def _handle(self, message: object, reply: Reply, in_batch: bool) -> None:
        if jsonrpc.is_response(message):
            reply(None)
            return
        try:
            request = jsonrpc.read_request(message)
            if request.id is None:
                self._notice(request)
                reply(None)
            elif request.method == "tools/call":
                self._call_tool(request.id, request, reply)
            elif request.method == "initialize" and in_batch:
                raise RpcError(INVALID_REQUEST, "initialize cannot be part of a batch.")
            else:
                reply({"jsonrpc": "2.0", "id": request.id, "result": self._answer(request)})
        except RpcError as error:
            reply(None if jsonrpc.is_notification(message) else self._failure(jsonrpc.id_of(message), error))
        except Exception as fault:
            log_fault("A message could not be handled")
            reply(self._failure(jsonrpc.id_of(message), RpcError(INTERNAL_ERROR, f"A fault in the server: {fault!r}.")))

    def _notice(self, notification: Request) -> None:
        cancelled = notification.params.get("requestId")
        if notification.method == "notifications/cancelled" and jsonrpc.is_id(cancelled):
            self._runner.cancel(cancelled)

    def _answer(self, request: Request) -> JsonObject:
        offer = {"capabilities": CAPABILITIES, "instructions": self._identity.instructions}
        if request.method == "initialize":
            self._negotiated = revisions.negotiate(request.params.get("protocolVersion"))
            self._client_info = request.params.get("clientInfo")
            return {"protocolVersion": self._negotiated.name, "serverInfo": self._server_info, **offer}
        if request.method == "server/discover":
            revisions.declared_in(request.meta)
            discovery = {"supportedVersions": list(revisions.SUPPORTED), **offer, **UNCACHED}
            return self._completed(discovery, revisions.STATELESS)
        revision = self._revision_of(request)
        if request.method == "ping" and not revision.is_stateless:
            return {}
        if request.method == "prompts/get":
            return self._completed(library.get_prompt(self._texts, request.params), revision)
        answer = self._cacheable(request, revision)
        if request.params.get("cursor"):
            raise RpcError(INVALID_PARAMS, "Unknown cursor: each list is one page.")
        return self._completed(answer | UNCACHED if revision.is_stateless else answer, revision)

    def _cacheable(self, request: Request, revision: Revision) -> JsonObject:
        match request.method:
            case "tools/list":
                return {"tools": [results.tool_entry(tool, revision) for tool in self._tools.listings()]}
            case "prompts/list":
                return {"prompts": library.list_prompts(self._texts)}
            case "resources/list":
                return {"resources": library.list_resources(self._texts)}
            case "resources/templates/list":
                return {"resourceTemplates": []}
            case "resources/read":
                return library.read_resource(self._texts, request.params, revision)
        offered = "This server offers tools, prompts and resources."
        raise RpcError(METHOD_NOT_FOUND, f"Unknown method {request.method[:80]!r}. {offered}")

    def _call_tool(self, request_id: RequestId, request: Request, reply: Reply) -> None:
        revision = self._revision_of(request)
        name = request.params.get("name")
        if not isinstance(name, str):
            raise RpcError(INVALID_PARAMS, "tools/call needs the name of a tool.")

        def finish(outcome: JsonObject | ToolError | None) -> None:
            if outcome is None:
                reply(None)
            else:
                result = self._completed(results.tool_result(outcome, revision), revision)
                reply({"jsonrpc": "2.0", "id": request_id, "result": result})

        try:
            work = self._tools.prepare(name, jsonrpc.optional_object(request.params, "arguments"))
            call = Call(self._progress_sender(request, revision), self._client_of(request))
            self._runner.start(request_id, call, work, finish)
        except ToolError as error:
            finish(error)

    def _progress_sender(self, request: Request, revision: Revision) -> SendProgress | None:
        token = request.meta.get("progressToken")
        if not jsonrpc.is_id(token):
            return None
        return lambda progress, message: self._send(results.progress_notification(token, progress, message, revision))

    def _client_of(self, request: Request) -> str:
        info = request.meta.get(revisions.CLIENT_INFO_KEY, self._client_info)
        return str(info.get("name", "")) if isinstance(info, dict) else ""

    def _revision_of(self, request: Request) -> Revision:
        return revisions.declared_in(request.meta) if revisions.VERSION_KEY in request.meta else self._negotiated

    def _completed(self, result: JsonObject, revision: Revision) -> JsonObject:
        if not revision.is_stateless:
            return result
        return {"resultType": "complete", **result, "_meta": {revisions.SERVER_INFO_KEY: self._server_info}}

    def _failure(self, request_id: RequestId | None, error: RpcError) -> JsonObject:
        if request_id is None and self._negotiated.omits_unreadable_id:
            return {"jsonrpc": "2.0", "error": error.body}
        return {"jsonrpc": "2.0", "id": request_id, "error": error.body}
