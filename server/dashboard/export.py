"""Mission control as one file, with a home's flights in it. It opens in a browser with no server and no game."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from server.bridge.errors import BridgeError
from server.dashboard import MEDIA_TYPES, PAGE, replays
from server.dashboard.biomes import recorded_map
from server.dashboard.history import journal_panels
from server.dashboard.replies import FlightList, PageState
from server.journal.journal import FILE_NAME, Journal
from server.wire.record import Record

ENTRY_SCRIPT = '<script type="module" src="main.js"></script>'
CONTENT_POLICY = "default-src 'none'; script-src data: 'unsafe-inline'; style-src data:; img-src data:"


def replay_page(home: Path, flight: int | None = None) -> str:
    """With the one flight that is named, or else the latest fifty. `#flight=N` after its address opens one."""
    answers = {path: reply.to_json() for path, reply in _answers(home, flight)}
    # A module in a data: address can import another only by a bare name.
    modules = {each.name: _data_address(each.suffix, _text(each).replace('"./', '"')) for each in PAGE.glob("*.js")}
    scripts = (
        f'<meta http-equiv="Content-Security-Policy" content="{CONTENT_POLICY}">',
        f'<script type="importmap">{_embedded({"imports": modules})}</script>',
        f'<script type="application/json" id="answers">{_embedded(answers)}</script>',
        '<script type="module">import "main.js";</script>',
    )
    page = re.sub(r'(?<==")\w+\.(css|svg)(?=")', lambda name: _address_of(PAGE / name[0]), _text(PAGE / "index.html"))
    return page.replace(ENTRY_SCRIPT, "\n  ".join(scripts))


def _answers(home: Path, number: int | None) -> Iterator[tuple[str, Record]]:
    """What the page would ask a dashboard, by its path."""
    nothing = BridgeError("not_found", f"No flight is recorded in {home}.", "Name the server's KSP_MCP_HOME.")
    if not (home / FILE_NAME).is_file():
        raise nothing
    journal = Journal(home)
    with closing(journal.store):
        numbers = [each.flight for each in replays.flights(journal).flights] if number is None else [number]
        flights = [replays.replay(journal, each) for each in numbers]
        panels = journal_panels(journal, None)
    if not flights:
        raise nothing
    yield "state", PageState(journal=panels)
    yield "flights", FlightList(flights=[each.flight for each in flights if each.flight])
    for each in flights:
        assert each.flight, "a replay is of a flight"
        yield f"flights/{each.flight.flight}", each
        backend = each.flight.campaign.partition("/")[0]
        for body in {str(sample.get("body")) for sample in each.samples}:
            yield f"biomes/{backend}/{body}", recorded_map(home, body, backend == "game")


def _embedded(value: object) -> str:
    """With no `<`, a name cannot end the script that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _text(file: Path) -> str:
    return file.read_text("utf-8")


def _address_of(file: Path) -> str:
    return _data_address(file.suffix, _text(file))


def _data_address(suffix: str, text: str) -> str:
    return f"data:{MEDIA_TYPES[suffix]};charset=utf-8;base64,{b64encode(text.encode()).decode()}"
