"""What the dashboard answers at each path."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from server.bridge.errors import BridgeError
from server.dashboard import MEDIA_TYPES, PAGE, replays
from server.dashboard.atlas import Atlas
from server.dashboard.game_link import GameLink, Locator
from server.dashboard.game_reader import GameReader
from server.dashboard.pictures import USUAL_SIZE, Size
from server.dashboard.problems import failed_stop
from server.dashboard.replies import Refusal, Stopped
from server.dashboard.stop import stop_and_pause
from server.journal.journal import Journal
from server.wire.record import Record


@dataclass(frozen=True)
class Reply:
    content: bytes
    media_type: str
    status: HTTPStatus = HTTPStatus.OK

    @staticmethod
    def of(value: Record, status: HTTPStatus = HTTPStatus.OK) -> "Reply":
        return Reply(json.dumps(value.to_json(), separators=(",", ":")).encode(), "application/json", status)

    @staticmethod
    def refusal(status: HTTPStatus, error: BridgeError) -> "Reply":
        return Reply.of(Refusal(error=error.as_failure()), status)


class Site:
    def __init__(self, locate: Locator, home: Path) -> None:
        # A journal of its own, so that reading a long flight holds up no tool call.
        self._journal = Journal(home)
        self._reader = GameReader(GameLink(locate), self._journal)
        # Each has a link of its own, so that neither Stop nor the instruments queue behind a long reading.
        self._stop_link = GameLink(locate)
        self._atlas = Atlas(GameLink(locate), home)
        self._files = {f"/{each.name}": each for each in PAGE.iterdir()} | {"/": PAGE / "index.html"}

    def answer(self, method: str, address: str) -> Reply:
        path, _, query = address.partition("?")
        try:
            if (method, path) == ("POST", "/api/stop"):
                return Reply.of(self._stop())
            if method == "GET" and (reply := self._get(path, dict(parse_qsl(query)))):
                return reply
            raise BridgeError("not_found", f"Nothing answers a {method} at this path.", "The page is at /.")
        except BridgeError as error:
            return Reply.refusal(HTTPStatus.NOT_FOUND if error.code == "not_found" else HTTPStatus.CONFLICT, error)

    def _stop(self) -> Stopped:
        try:
            return stop_and_pause(self._stop_link.bridge())
        except BridgeError as error:
            raise failed_stop(error) from None
        finally:
            self._reader.note_stop()

    def _get(self, path: str, query: Mapping[str, str]) -> Reply | None:
        if file := self._files.get(path):
            return Reply(file.read_bytes(), MEDIA_TYPES[file.suffix])
        if picture := re.fullmatch(r"/pictures/(\w+)\.svg", path):
            svg = self._reader.pictures.svg(picture[1], _size(query))
            return Reply(svg.encode(errors="replace"), MEDIA_TYPES[".svg"]) if svg else None
        record = self._read(path, query)
        return Reply.of(record) if record else None

    def _read(self, path: str, query: Mapping[str, str]) -> Record | None:
        match path.split("/")[1:]:
            case ["api", "state"]:
                return self._reader.state()
            case ["api", "fleet"]:
                return self._reader.fleet(query.get("centre", ""))
            case ["api", "track"]:
                return self._reader.ground_track()
            case ["api", "biomes", "game" | "simulator" as backend, body]:
                return self._atlas.map_of(unquote(body), backend == "game")
            case ["api", "flights"]:
                return replays.flights(self._journal)
            case ["api", "flights", number] if re.fullmatch("[0-9]{1,15}", number):
                return replays.replay(self._journal, int(number))
        return None


def _size(query: Mapping[str, str]) -> Size:
    given = re.fullmatch("([0-9]{1,5})x([0-9]{1,5})", query.get("size", ""))
    return Size.within_limits(int(given[1]), int(given[2])) if given else USUAL_SIZE
