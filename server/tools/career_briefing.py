"""Where a career stands, and the best things to do next, for the journal's briefing."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.career import spending
from server.career.flights import prospects
from server.career.outlook import Outlook, Suggestion, ToolCall
from server.career.ventures import Venture
from server.contracts.plans import Plan
from server.design.estimate import estimated_cost
from server.design.itineraries.wishes import mission_for
from server.design.options import Brief
from server.design.queries import fetch_reading, with_areas
from server.design.shortfall import OverLimitsError
from server.itinerary.steps import Launch
from server.tools.contracts import LONGEST_PLAN_S, OutOfTimeError, Planner
from server.tools.declaration import Context
from server.tools.design import DESIGN, request_of
from server.wire.career import Balance, CareerReply, Facility, ListTech, ReadCareer, TechRow
from server.wire.contracts import ContractRow, ListContracts
from server.wire.fields import Document
from server.wire.record import Record
from server.wire.science import SciencePlaceRow, SurveyScience

MOST_SUGGESTIONS = 3

HOW = (
    "Make a suggestion's calls. Then give any design to ksp_editor_design with build true, and its steps to "
    "ksp_mission_start with gather_science true. Spending may open a better flight: read the briefing again after it. "
    "A cost is the least: with science true, the designer adds instruments while funds allow, which can double it."
)
NOTHING = (
    "No flight was found that pays and fits the funds, parts and buildings. ksp_career contracts says what each lacks."
)
NO_CREW = "Nobody is free to fly, and nobody can be hired. Bring a crew home, or wait for one who is missing."

LEAVE_FLIGHT = ToolCall(tool="ksp_game", arguments={"action": "enter_space_center"})

# Warnings with which a flight is not worth suggesting for a crew.
DANGERS = ("fast_entry", "thin_margin", "not_enough_delta_v")

BUILDINGS: dict[str, Facility] = {
    "over_part_limit": "VehicleAssemblyBuilding",
    "over_mass_limit": "LaunchPad",
    "over_size_limit": "LaunchPad",
}


class ActiveContract(Record):
    id: str
    goal: str
    deadline_ut: float | None = None


class CareerBriefing(Balance):
    nodes_researched: int
    is_tree_complete: bool
    worlds_without_flag: Sequence[str]
    facilities: Document  # Those above the first level.
    contracts: Sequence[ActiveContract]
    next: Sequence[Suggestion]
    hint: str


def brief_career(context: Context) -> CareerBriefing | None:
    """None for a sandbox, and where a scored task withholds the designer, on which the advice rests."""
    status = context.bridge.read_status(context.call.deadline)
    if status.career is None or status.career.science is None or DESIGN.name in status.withheld:
        return None
    career = context.ask(ReadCareer())
    adviser = _Adviser(context, career)
    way_out = [LEAVE_FLIGHT] if status.scene == "FLIGHT" else []
    suggestions = adviser.suggestions()
    active = (each for each in adviser.outlook.contracts if each.state == "active")
    system = adviser.outlook.standing.system
    away = [body for body in system.bodies if body.has_surface and body is not system.home]
    return CareerBriefing(
        funds=career.funds,
        science=career.science,
        reputation=career.reputation,
        nodes_researched=len(career.researched),
        is_tree_complete=not adviser.outlook.frontier,
        worlds_without_flag=[each.name for each in away if "flag_plant" not in career.milestones.get(each.name, ())],
        facilities={name: level for name, level in career.facilities.items() if level > 1},
        contracts=[ActiveContract(id=each.id, goal=each.goal, deadline_ut=each.deadline_ut) for each in active],
        next=[each.replace(calls=[*way_out, *each.calls]) for each in suggestions],
        hint=HOW if suggestions else NO_CREW if adviser.outlook.lacks_crew else NOTHING,
    )


class _Adviser:
    def __init__(self, context: Context, career: CareerReply) -> None:
        self._ask = context.ask
        self._barred_by: dict[str, set[Facility]] = {}  # By a venture's name.
        self._last_start = context.call.deadline - LONGEST_PLAN_S
        self._planner = Planner(context, is_thorough=False)
        contracts, free_slots = self._contracts() if career.funds is not None else ([], 0)
        self.outlook = Outlook(
            self._planner.standing,
            career,
            self._planner.roster,
            self._ask(ListTech()).nodes,
            self._way_to,
            contracts,
            free_slots,
            cache(self._places_at),
        )

    def suggestions(self) -> list[Suggestion]:
        """Spending comes first, but the best flight always has a place."""
        research = spending.research(self.outlook)
        # A voyage takes seconds to design, and new parts would change it.
        found = prospects(self.outlook, self._price, self._plan, goes_far=research is None)
        upgrade = spending.upgrade(self.outlook, found.beyond, self._fits)
        wants = (spending.hire(self.outlook), research, spending.purchase(self.outlook), upgrade)
        purchases = list(filter(None, wants))
        flights = [flight.suggestion for flight in found.flights]
        best = [*purchases[: MOST_SUGGESTIONS - bool(flights)], *flights][:MOST_SUGGESTIONS]
        return best or list(filter(None, [spending.advance(self.outlook)]))

    def _contracts(self) -> tuple[list[ContractRow], int]:
        reply = self._ask(ListContracts())
        open_ones = [each for each in reply.contracts if each.state in ("offered", "active")]
        active = sum(each.state == "active" for each in open_ones)
        return open_ones, len(open_ones) if reply.max_active is None else max(0, reply.max_active - active)

    def _way_to(self, node: str) -> Sequence[TechRow]:
        try:
            return self._ask(ListTech(name=node)).nodes
        except BridgeError as error:
            if error.code != "unknown_tech":
                raise
            return ()

    def _places_at(self, body: str) -> Sequence[SciencePlaceRow]:
        return self._ask(SurveyScience(body=body)).places

    def _plan(self, contract: ContractRow) -> Plan:
        plan = self._planner.plan(contract) if time.monotonic() < self._last_start else Plan()
        return Plan() if plan.design and self._wants_for_crew(plan.design) else plan

    def _wants_for_crew(self, arguments: Document) -> bool:
        launches = (step for step in request_of(DESIGN.check(dict(arguments))).steps if isinstance(step, Launch))
        return self.outlook.lacks_crew and any(step.crew_count for step in launches)

    def _price(self, venture: Venture) -> int | None:
        """A voyage's craft takes long to design, so it is only estimated, where the estimate knows its kind."""
        if self._wants_for_crew(venture.design):
            raise RefusalError("crew_unavailable", "Nobody is free to fly.", "")
        try:
            brief = self._brief(venture.design)
            is_estimated = venture.is_voyage and not venture.has_two_ships
            cost = estimated_cost(brief) if is_estimated else self._planner.confirmed_cost(brief, DANGERS)
        except OverLimitsError as refusal:
            self._barred_by[venture.name] = {BUILDINGS[code] for code in refusal.limits if code in BUILDINGS}
            raise
        except OutOfTimeError:
            return None
        # The designer holds each launch to the funds by itself.
        funds = self.outlook.career.funds
        if funds is not None and cost > funds:
            raise RefusalError("cannot_afford", "The funds do not pay for all of its launches.", "")
        return round(cost)

    def _fits(self, venture: Venture, lifted: Collection[Facility]) -> bool:
        if venture.has_two_ships:
            return self._barred_by.get(venture.name) == set(lifted)
        career = self._planner.career
        site = career.facility_limits.VAB
        site = site.replace(max_mass=None, max_size=None) if "LaunchPad" in lifted else site
        site = site.replace(max_parts=None) if "VehicleAssemblyBuilding" in lifted else site
        upgraded = career.replace(facility_limits=career.facility_limits.replace(VAB=site))
        try:
            estimated_cost(replace(self._brief(venture.design), career=upgraded))
        except RefusalError:
            return False
        return True

    def _brief(self, arguments: Document) -> Brief:
        if time.monotonic() > self._last_start:
            raise OutOfTimeError
        request, career = request_of(DESIGN.check(dict(arguments))), self._planner.career
        mission = with_areas(self._ask, mission_for(request, fetch_reading(self._ask, request.steps, career)))
        brief = Brief(request, mission, self._planner.standing.catalogue, None, career)
        # The designer sheds instruments until a craft fits, so the fewest decide whether there is one.
        return replace(brief, leanness=len(brief.kits) - 1)
