"""A model on loopback that follows a script, and keeps what the client showed it."""

import json
import threading
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedModel:
    def __init__(self, dialect, script):
        """The script is a generator function of the tools' names. It yields a tool and arguments, and gets a result."""
        self.dialect = dialect
        self.tools = {}
        self.results = []
        self.fault = None
        self.has_finished = False
        self._script = script
        self._calls = None

    def answer(self, request):
        if self.has_finished or self.fault:
            return self.dialect.say("Done.")
        try:
            tools = self.dialect.tools(request)
            if not tools:
                return self.dialect.without_tools()
            name, arguments = self._next_call(request, tools)
            self.results.append({"tool": name})
            return self.dialect.call(tools[name], arguments, len(self.results))
        except StopIteration:
            self.has_finished = True
        except Exception as fault:
            self.fault = f"{fault!r}, after {str(self.results[-1:])[:1500]}"
        return self.dialect.say("Done.")

    def _next_call(self, request, tools):
        if self._calls is None:
            self.tools, self._calls = tools, self._script(set(tools))
            return next(self._calls)
        shown = self.results[-1]["shown"] = self.dialect.last_result(request)
        # A client may put words of its own round a result. One that it has cut does not parse.
        result, _ = json.JSONDecoder().raw_decode(shown, shown.index("{"))
        self.results[-1]["result"] = result
        assert "error" not in result, "the call was refused"
        return self._calls.send(result)


@contextmanager
def serving(model):
    """Gives its address."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if not self.path.partition("?")[0].endswith(model.dialect.path):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            events = model.answer(json.loads(body))
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            for event in events:
                named = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{named}data: {json.dumps(event)}\n\n".encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
