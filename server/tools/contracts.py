"""Gives each contract in an answer of Core's the plan that would meet it."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.contracts.passengers import expected_wrecks
from server.contracts.plans import Plan, plan_for
from server.contracts.ways import Standing, pay_of
from server.design.advice import research_needed
from server.design.aircraft.survey_jet import UNPROVEN_RANGE, is_for_aircraft, survey_jet
from server.design.catalogue import Catalogue
from server.design.designer import design_without_advice
from server.design.estimate import estimated_cost, require_near_limits
from server.design.home_rover import home_rover, stays_at_home
from server.design.itineraries.wishes import mission_for
from server.design.options import Brief
from server.design.queries import fetch_catalogue, fetch_reading, with_areas
from server.design.shortfall import PartsFallShortError
from server.itinerary.steps import Rescue
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.planning.readings import fetch_system
from server.tools.declaration import Context
from server.tools.design import DESIGN, request_of
from server.wire.career import ReadRoster
from server.wire.command import Command, ReplyT
from server.wire.contracts import ContractRow
from server.wire.fields import Document
from server.wire.vessels import ListVessels

# Seconds before a call's deadline after which no plan is begun.
LONGEST_PLAN_S = 15.0

# Seconds before it at which a design is given up, so that the answer is still in time.
SPARE_S = 8.0

HOW_TO_FLY = "Give its design to ksp_editor_design with build true, and the steps that come back to ksp_mission_start."
HOW = f"Accept a contract first. {HOW_TO_FLY}"

# All that is told of a contract that has ended.
ENDED_FIELDS = ("id", "kind", "goal", "state", "advance", "funds", "science", "reputation")


class OutOfTimeError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_time", "There was no time to design for it.", "Ask for it by name.")


class Planner:
    def __init__(self, context: Context, is_thorough: bool) -> None:
        """One that is not thorough gives up on a craft that an estimate puts far out of reach, which suits a list."""
        ask = self._ask = context.ask
        career = context.bridge.read_status(context.call.deadline).career
        assert career, "Only a save with limits has plans made for it"
        self.career = career
        self._last_start = context.call.deadline - LONGEST_PLAN_S
        self._is_thorough = is_thorough
        system, catalogue = fetch_system(ask)[0], fetch_catalogue(ask)
        vessels = ask(ListVessels()).vessels
        self.roster = ask(ReadRoster())
        crew = self.roster.crew
        self.standing = Standing(system, catalogue, career.facility_limits, crew, vessels)

    def with_plan(self, row: JsonObject) -> JsonObject:
        contract = ContractRow.parse(row)
        if contract.state not in ("offered", "active"):
            return {name: row[name] for name in ENDED_FIELDS}
        row = row | {"funds_to_earn": pay_of(contract)}
        if time.monotonic() > self._last_start:
            return row | Plan(note="There was no time for its plan. Ask for it by name.").to_json()
        return row | self.plan(contract).to_json()

    def plan(self, contract: ContractRow) -> Plan:
        return plan_for(contract, self.standing, partial(self._trial, contract))

    def _trial(self, contract: ContractRow, arguments: Document, catalogue: Catalogue) -> float:
        """A fault in one plan must not cost the list, nor the news that a contract has been accepted."""
        try:
            return self._cost(contract, arguments, catalogue)
        except LinkError:
            raise
        except (BridgeError, ToolError) as error:
            raise RefusalError(error.code, error.message, "") from None

    def _cost(self, contract: ContractRow, arguments: Document, catalogue: Catalogue) -> float:
        request = request_of(DESIGN.check(dict(arguments)))
        readable = [step for step in request.steps if contract.state == "active" or not isinstance(step, Rescue)]
        reading = fetch_reading(self._ask, readable, self.career)
        wrecks = expected_wrecks(contract, reading.system)
        reading = replace(reading, vessels=[*reading.vessels, *wrecks])
        if is_for_aircraft(request):
            jet = survey_jet(request, reading, catalogue, self._ask, is_built=True)
            if UNPROVEN_RANGE in jet.warnings:
                raise RefusalError(UNPROVEN_RANGE.code, "No jet of the designer's is sure to fly so high and back.", "")
            return jet.total_cost
        if stays_at_home(request, reading):
            return home_rover(request, reading, catalogue, self.career, self._ask, is_built=True).total_cost
        mission = mission_for(request, reading)
        brief = Brief(request, with_areas(self._ask, mission), catalogue, None, self.career)
        try:
            # Core would refuse a part that is not lent yet.
            if catalogue is not self.standing.catalogue:
                return estimated_cost(brief)
            if not self._is_thorough:
                require_near_limits(brief)
            return self.confirmed_cost(brief)
        except PartsFallShortError as error:
            raise RefusalError(error.code, error.message, self._research_for(brief)) from None

    def _research_for(self, brief: Brief) -> str:
        if not self._is_thorough:
            return "Ask for it by name, to learn what research would help."
        wanted = research_needed(brief, self._ask)
        return f"Research {wanted}." if wanted else "No research would help."

    def confirmed_cost(self, brief: Brief, dangers: Collection[str] = ("fast_entry",)) -> float:
        """Of a full design. One that has any of those warnings is refused."""

        def ask(command: Command[ReplyT]) -> ReplyT:
            if time.monotonic() > self._last_start + LONGEST_PLAN_S - SPARE_S:
                raise OutOfTimeError
            return self._ask(command)

        launches = design_without_advice(brief, ask).launches
        if danger := next((each for one in launches for each in one.warnings if each.code in dangers), None):
            raise RefusalError(danger.code, danger.message, "")
        return sum(each.rocket.review.analysis.total_cost for each in launches)


def with_plans(context: Context, answer: JsonObject) -> JsonObject:
    context.call.leave_queue()
    if DESIGN.name in context.bridge.read_status(context.call.deadline).withheld:
        return answer
    planner = Planner(context, is_thorough="name" in context.arguments.given)
    if "contract" in answer:
        contract = planner.with_plan(answer["contract"])
        return answer | {"contract": contract, "hint": _hint_for([contract])}
    contracts = [planner.with_plan(row) for row in answer["contracts"]]
    return answer | {"contracts": contracts, "hint": _hint_for(contracts)}


def _hint_for(contracts: Sequence[JsonObject]) -> str:
    if len(contracts) != 1 or contracts[0]["state"] != "active":
        return HOW
    if "steps" in contracts[0]:
        return "It is active. Give its steps to ksp_mission_start."
    return f"It is active. {HOW_TO_FLY}" if "design" in contracts[0] else "It is active, and has no plan yet."
