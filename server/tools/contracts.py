"""Gives each contract in an answer of Core's the plan that would meet it."""

import json
import time

from server.astro.refusal import RefusalError
from server.contracts.plans import Plan, plan_for
from server.contracts.ways import Standing
from server.design.advice import research_needed
from server.design.catalogue import Catalogue
from server.design.designer import design_without_advice
from server.design.estimate import estimated_cost
from server.design.home_rover import home_rover, stays_at_home
from server.design.itineraries.wishes import mission_for
from server.design.options import Brief
from server.design.queries import fetch_catalogue, fetch_reading, with_areas
from server.design.shortfall import PartsFallShortError
from server.mcp.jsonrpc import JsonObject
from server.planning.readings import fetch_system
from server.tools.declaration import Context
from server.tools.design import DESIGN, request_of
from server.tools.resources import EXAMPLE_FOLDERS
from server.wire.career import ReadRoster
from server.wire.contracts import ContractRow
from server.wire.fields import Document
from server.wire.vessels import ListVessels

# Seconds before a call's deadline after which no plan is begun.
LONGEST_PLAN_S = 15.0

HOW = "Give a plan's design to ksp_editor_design with build true, and the steps that it returns to ksp_mission_start."


def _example_aircraft() -> dict[str, Document]:
    files = (path for folder in EXAMPLE_FOLDERS for path in (folder / "aircraft").glob("*.json"))
    return {path.stem: json.loads(path.read_bytes()) for path in files}


class Planner:
    def __init__(self, context: Context, is_thorough: bool) -> None:
        """One that is thorough has Core confirm each craft, as the designer will. That is too slow for a list."""
        ask = self._ask = context.ask
        career = context.bridge.read_status(context.call.deadline).career
        assert career, "Only a save with limits has plans made for it"
        self.career = career
        self._last_start = context.call.deadline - LONGEST_PLAN_S
        self._is_thorough = is_thorough
        system, catalogue = fetch_system(ask)[0], fetch_catalogue(ask)
        vessels = ask(ListVessels()).vessels
        crew = ask(ReadRoster()).crew
        self.standing = Standing(system, catalogue, career.facility_limits, crew, vessels, _example_aircraft())

    def with_plan(self, row: JsonObject) -> JsonObject:
        contract = ContractRow.parse(row)
        if contract.state not in ("offered", "active"):
            return {name: row[name] for name in ("id", "goal", "state")}
        if time.monotonic() > self._last_start:
            return row | {"plan": Plan(note="There was no time for its plan. Ask for it by name.").to_json()}
        return row | {"plan": self.plan(contract).to_json()}

    def plan(self, contract: ContractRow) -> Plan:
        return plan_for(contract, self.standing, self._trial)

    def _trial(self, arguments: Document, catalogue: Catalogue) -> float:
        request = request_of(DESIGN.check(dict(arguments)))
        reading = fetch_reading(self._ask, request.steps, self.career)
        if stays_at_home(request, reading):
            return home_rover(request, reading, catalogue, self.career, self._ask, is_built=True).total_cost
        mission = mission_for(request, reading)
        brief = Brief(request, with_areas(self._ask, mission), catalogue, None, self.career)
        # Core would refuse a part that is not lent yet.
        is_confirmed = self._is_thorough and catalogue is self.standing.catalogue
        try:
            return self._confirmed_cost(brief) if is_confirmed else estimated_cost(brief)
        except PartsFallShortError as error:
            raise RefusalError(error.code, error.message, self._research_for(brief)) from None

    def _research_for(self, brief: Brief) -> str:
        if not self._is_thorough:
            return "Ask for it by name, to learn what research would help."
        wanted = research_needed(brief)
        return f"Research {', '.join(part.name for part in wanted)}." if wanted else "No research would help."

    def _confirmed_cost(self, brief: Brief) -> float:
        launches = design_without_advice(brief, self._ask).launches
        if burning := next((each for one in launches for each in one.warnings if each.code == "fast_entry"), None):
            raise RefusalError(burning.code, burning.message, "")
        return sum(each.rocket.review.analysis.total_cost for each in launches)


def with_plans(context: Context, answer: JsonObject) -> JsonObject:
    context.call.leave_queue()
    planner = Planner(context, is_thorough="name" in context.arguments.given)
    if "contract" in answer:
        return answer | {"contract": planner.with_plan(answer["contract"]), "hint": HOW}
    return answer | {"contracts": [planner.with_plan(row) for row in answer["contracts"]], "hint": HOW}
