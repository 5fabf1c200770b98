"""Runs every check that changes nothing."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from server.bridge import endpoint
from server.bridge.endpoint import Endpoint
from server.bridge.errors import BridgeError
from server.doctor import entries, files, link, log, simulator
from server.doctor.finding import Finding, failed, from_error, ok
from server.install import game_folder, plugin, settings
from server.install.settings import Settings


@dataclass
class Checkup:
    """Further checks, such as a flight, start from the game and endpoint found here, and `add` to it."""

    game: Path | None = None
    settings: Settings | None = None
    endpoint: Endpoint | None = None
    findings: list[Finding] = field(default_factory=list)

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.state == "failed"]

    def add(self, check: str, findings: Iterable[Finding]) -> None:
        """An error ends this check as a failure, and the others go on."""
        try:
            for finding in findings:
                self.findings.append(finding)
        except BridgeError as error:
            self.findings.append(from_error(check, error))
        except OSError as error:
            self.findings.append(failed(check, f"A file cannot be read: {error}.", "See that you may read it."))


def run(ksp_root: str | None) -> Checkup:
    checkup = Checkup()
    checkup.add("game", _find_game(checkup, ksp_root))
    if checkup.game:
        checkup.add("plugin", files.examine(checkup.game))
    checkup.add("port", _reach(checkup))
    if checkup.game:
        checkup.add("log", log.examine(checkup.game))
    checkup.add("client", entries.examine(checkup.game, checkup.settings))
    checkup.add("runtime", simulator.examine_runtime())
    return checkup


def run_for_simulator() -> Checkup:
    checkup = Checkup()
    checkup.add("simulator", simulator.examine())
    checkup.add("client", entries.examine(None, None))
    return checkup


def _find_game(checkup: Checkup, ksp_root: str | None) -> Iterable[Finding]:
    checkup.game = game_folder.find_or_offer_simulator(ksp_root)
    yield ok("game", str(checkup.game))
    checkup.settings = settings.read(plugin.folder_in(checkup.game) / plugin.CONFIG)


def _reach(checkup: Checkup) -> Iterable[Finding]:
    # A shell seldom has the variables that `install` gave the client, so config.cfg stands in for those it lacks.
    given = checkup.settings
    usual = {"KSP_MCP_URL": given.url, "KSP_MCP_TOKEN": given.token} if given else {}
    checkup.endpoint = endpoint.find(usual | {name: value for name, value in os.environ.items() if value})
    if given:
        yield from link.compare(checkup.endpoint, given)
    yield from link.examine(checkup.endpoint, given)
