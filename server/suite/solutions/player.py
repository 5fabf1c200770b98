"""What every script does: read the task, call tools, and wait."""

import re
from collections.abc import Callable
from typing import Any, Protocol

Json = dict[str, Any]

NUMBER = r"(-?\d+(?:\.\d+)?)"


class Client(Protocol):
    def call(self, tool: str, /, **arguments: Any) -> Json:
        """Raises if the tool refuses."""
        ...


class GaveUpError(Exception):
    """The script has no way to go on."""


def step(kind: str, **fields: object) -> Json:
    return {"do": kind, **fields}


def maneuver(goal: str, **fields: object) -> Json:
    return step("maneuver", goal=goal, **fields)


class Player:
    def __init__(self, client: Client) -> None:
        self.call = client.call
        self.text: str = self.call("ksp_status")["task"]

    def figures(self, phrase: str) -> list[list[float]]:
        """The numbers at each `#`, wherever the task's text has that phrase."""
        pattern = NUMBER.join(map(re.escape, phrase.split("#")))
        return [[float(each) for each in found.groups()] for found in re.finditer(pattern, self.text)]

    def figure(self, phrase: str) -> float:
        return self.figures(phrase)[0][0]

    def words_after(self, phrase: str) -> list[str]:
        return re.findall(rf"{re.escape(phrase)} (\w+)", self.text)

    def state(self) -> Json:
        return self.call("ksp_flight_state")

    def vessels(self) -> dict[str, Json]:
        return {each["name"]: each for each in self.call("ksp_flight_vessels")["vessels"]}

    def attempt(self, *steps: Json, **options: object) -> Json:
        """Flies a mission to its end or its first decision."""
        report = self.call("ksp_mission_start", steps=steps, confirm=True, **options)
        while report["state"] == "running":
            report = self.call("ksp_mission_wait")
        return report

    def fly(self, *steps: Json, **options: object) -> Json:
        report = self.attempt(*steps, **options)
        if report["state"] != "succeeded":
            raise GaveUpError(f"A mission stopped at {report.get('do')}: {report.get('decision') or report}")
        return report

    def design(self, **request: object) -> list[Json]:
        """Builds the craft, and gives the steps that fly it."""
        return list(self.call("ksp_editor_design", build=True, **request)["steps"])

    def burn(self, **node: float) -> None:
        status = self.call("ksp_flight_maneuver_burn_start", auto_warp=True, confirm=True, **node)
        while status["state"] == "running":
            status = self.call("ksp_flight_guidance_status", wait_s=40)
        if status["state"] != "succeeded":
            raise GaveUpError(f"A burn stopped: {status.get('reason')}")

    def control(self, **controls: object) -> None:
        self.call("ksp_flight_set_controls", **controls)

    def use(self, part_id: str, action: str) -> None:
        self.call("ksp_flight_part_action", part_id=part_id, action=action)

    def wait(self, seconds: float, until: str = "flight.vessel_lost") -> Json:
        """Lets time pass, up to an event of that type. Gives the flight as it then is."""
        now = self.call("ksp_wait_for_event", timeout_s=seconds, types=[until], sections=["flight"])
        if not now.get("flight"):
            raise GaveUpError("The vessel is lost.")
        return dict(now["flight"])

    def wait_until(self, is_met: Callable[[Json], bool], interval: float, patience: float = 3600) -> Json:
        flight = self.state()
        end = flight["ut"] + patience
        while not is_met(flight):
            if flight["ut"] > end:
                raise GaveUpError(f"What was waited for did not come in {patience} s.")
            flight = self.wait(interval)
        return flight
