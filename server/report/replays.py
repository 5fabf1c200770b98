"""Writes the replays that a report's page links to, in a folder beside it."""

import hashlib
from pathlib import Path
from urllib.parse import quote

from server.bridge.errors import BridgeError
from server.dashboard.export import replay_page
from server.report.comparison import Report

NAME_LETTERS = 16


def write_replays(report: Report, page: Path, which: str) -> dict[str, str]:
    """The link for each home that has a flight. `which` is all, failed or none."""
    episodes = [each for run in report.runs for each in run.episodes]
    wanted = {"all": episodes, "failed": [each for each in episodes if not each.passed], "none": []}[which]
    folder = page.with_name(f"{page.stem}-replays")
    links = {}
    for home in {each.home for each in wanted if each.home}:
        try:
            replay = replay_page(Path(home))
        except BridgeError:
            continue  # Nothing flew, or its journal cannot be read.
        name = hashlib.sha256(home.encode(errors="replace")).hexdigest()[:NAME_LETTERS] + ".html"
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(replay, encoding="utf-8", errors="replace")
        links[home] = quote(f"{folder.name}/{name}", errors="replace")
    return links
