"""The flights that a career can make now, by what each would earn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from server.astro.refusal import RefusalError
from server.career.outlook import Outlook, Suggestion, career_call
from server.career.ventures import LANDED, Venture, Visit, far_ventures, near_ventures
from server.contracts.plans import Plan
from server.contracts.ways import pay_of, unmet
from server.wire.contracts import ConditionRow, ContractRow

# Funds that a point of science is worth while there is research left, and that a milestone pays, roughly.
SCIENCE_WORTH = 2000
MILESTONE_WORTH = 15_000

# A venture that would earn less is done with.
LEAST_WORTH = 20_000

# The share of the best venture's worth that an offer must pay, to be worth the time of designing for it.
LEAST_SHARE = 0.25

# Each of these is designed for, which takes up to a second or so.
MOST_NEW = 2
MOST_REVISITS = 3
MOST_CONTRACTS = 2
MOST_TRIED = 4

# Kinds of contract that a venture meets. One gets a flight of its own only when a deadline runs for it.
MET_ON_THE_WAY = ("exploration", "science", "flag")


@dataclass(frozen=True)
class Flight:
    worth: float
    suggestion: Suggestion
    contracts: Sequence[str]  # The ids of those that it meets.


@dataclass(frozen=True)
class Prospects:
    flights: Sequence[Flight]  # The best first.
    beyond: Venture | None  # The easiest new one for which there is no craft yet.


# Gives the cost of a venture's craft, or refuses. None if there was no time to tell.
Pricer = Callable[[Venture], int | None]


def prospects(outlook: Outlook, price: Pricer, plan: Callable[[ContractRow], Plan], goes_far: bool) -> Prospects:
    """It goes somewhere new if it can, and otherwise back to where most is left."""
    near = list(near_ventures(outlook))
    flights, beyond = _first_of(near, outlook, price)
    has_gone_round = not flights and beyond is None
    far = list(far_ventures(outlook)) if has_gone_round and goes_far else []
    if far:
        flights, beyond = _easiest_of(far, outlook, price)
        if flights:  # A new world pays for itself, so no offer is worth a flight of its own.
            owed = replace(outlook, free_slots=0)
            return Prospects([*flights, *_errands(owed, plan, flights)], beyond)
    if not flights and (goes_far or not has_gone_round):
        gains = (_Gain.of(each, outlook) for each in (*near, *far) if not each.is_new(outlook))
        ranked = sorted((each for each in gains if each.worth >= LEAST_WORTH), key=lambda each: -each.worth)
        flights += islice(filter(None, (_flight_for(each, price) for each in ranked[:MOST_REVISITS])), 1)
    flights += _errands(outlook, plan, flights)
    return Prospects(sorted(flights, key=lambda flight: -flight.worth), beyond)


def _first_of(ladder: Sequence[Venture], outlook: Outlook, price: Pricer) -> tuple[list[Flight], Venture | None]:
    """The next new ones, as far as the first that has no craft; and that one."""
    flights: list[Flight] = []
    for venture in islice((each for each in ladder if each.is_new(outlook)), MOST_NEW):
        flight = _flight_for(_Gain.of(venture, outlook), price)
        if flight is None:
            return flights, venture
        flights.append(flight)
    return flights, None


def _easiest_of(ladder: Sequence[Venture], outlook: Outlook, price: Pricer) -> tuple[list[Flight], Venture | None]:
    """One new flight, since each takes seconds to design; and the first that was passed over for want of a craft."""
    beyond = None
    for venture in (each for each in ladder if each.is_new(outlook)):
        if flight := _flight_for(_Gain.of(venture, outlook), price):
            return [flight], beyond
        beyond = beyond or venture
    return [], beyond


@dataclass(frozen=True)
class _Gain:
    venture: Venture
    science: float
    firsts: Sequence[str]
    contracts: Sequence[ContractRow]
    worth: float

    @staticmethod
    def of(venture: Venture, outlook: Outlook) -> "_Gain":
        science = sum(_science_at(visit, outlook) for visit in venture.visits)
        milestones = outlook.career.milestones
        firsts = [
            feat for visit in venture.visits for feat in visit.feats if feat not in milestones.get(visit.body.name, ())
        ]
        met = [each for each in outlook.contracts if _fulfils(venture, each)]
        offers = sorted((each for each in met if each.state == "offered"), key=pay_of, reverse=True)
        contracts = [*(each for each in met if each.state == "active"), *offers[: outlook.free_slots]]
        worth = science * _science_worth(outlook) + MILESTONE_WORTH * len(firsts) + sum(map(pay_of, contracts))
        return _Gain(venture, science, firsts, contracts, worth)

    @property
    def reason(self) -> str:
        gains = [f"about {self.science:.0f} science"] if self.science >= 1 else []
        gains += [f"the milestones {', '.join(dict.fromkeys(self.firsts))}"] if self.firsts else []
        gains += [f"{pay_of(each):.0f} funds from contract {each.id}" for each in self.contracts]
        return f"It earns {'; '.join(gains)}."


def _science_at(visit: Visit, outlook: Outlook) -> float:
    name = visit.body.name
    is_hop = visit.body is outlook.standing.system.home and LANDED in visit.situations
    if is_hop and "science" in outlook.career.milestones.get(name, ()):
        return 0  # A hop stays near the space centre, and so comes to the same ground each time.
    places = outlook.places_at(name)
    return sum(next((each.value for each in places if each.situation == where), 0) for where in visit.situations)


def _science_worth(outlook: Outlook) -> float:
    """Nothing while there is enough for every node that comes next: then it is funds that are short."""
    return SCIENCE_WORTH if sum(node.cost for node in outlook.frontier) > (outlook.career.science or 0) else 0


def _fulfils(venture: Venture, contract: ContractRow) -> bool:
    """A mod's contract may show no condition at all."""
    goals = unmet(contract.conditions)
    return bool(goals) and all(any(_meets(visit, goal) for visit in venture.visits) for goal in goals)


def _meets(visit: Visit, condition: ConditionRow) -> bool:
    if condition.body != visit.body.name:
        return False
    if condition.kind == "science":
        return ("landing" if condition.situation == "LANDED" else "orbit") in visit.feats
    feat = "flag_plant" if condition.kind == "flag" else condition.feat
    return condition.kind in ("feat", "flag") and feat in visit.feats


def _flight_for(gain: _Gain, price: Pricer) -> Flight | None:
    design = gain.venture.design
    try:
        cost = price(gain.venture)
    except RefusalError:
        return None
    accepts = [career_call("accept", each.id, spends=False) for each in gain.contracts if each.state == "offered"]
    suggestion = Suggestion(do=gain.venture.name, why=gain.reason, calls=accepts, design=design, cost=cost)
    return Flight(gain.worth - (cost or 0), suggestion, [each.id for each in gain.contracts])


def _errands(outlook: Outlook, plan: Callable[[ContractRow], Plan], ventures: Sequence[Flight]) -> list[Flight]:
    """The contracts that need a flight of their own. One that is accepted comes first, since it has a penalty."""
    covered = {name for flight in ventures for name in flight.contracts}
    to_beat = max((flight.worth for flight in ventures), default=0) * LEAST_SHARE
    left = (each for each in outlook.contracts if each.id not in covered)
    own = (each for each in left if each.kind not in MET_ON_THE_WAY or each.deadline_ut is not None)
    within_reach = (each for each in own if each.state == "active" or (outlook.free_slots and pay_of(each) > to_beat))
    ranked = sorted(within_reach, key=lambda each: (each.state != "active", -pay_of(each)))
    planned = ((each, plan(each)) for each in ranked[:MOST_TRIED])
    return [_errand(*each) for each in islice((each for each in planned if _is_worth_flying(*each)), MOST_CONTRACTS)]


def _errand(contract: ContractRow, plan: Plan) -> Flight:
    is_offer = contract.state == "offered"
    why = f"Contract {contract.id} pays {pay_of(contract):.0f} funds."
    accepts = [career_call("accept", contract.id, spends=False)] if is_offer else []
    suggestion = Suggestion(do=contract.goal, why=why, calls=accepts, design=plan.design, cost=plan.cost)
    at_stake = 0 if is_offer else contract.funds_penalty
    return Flight(pay_of(contract) + at_stake - (plan.cost or 0), suggestion, [contract.id])


def _is_worth_flying(contract: ContractRow, plan: Plan) -> bool:
    return plan.design is not None and (contract.state == "active" or pay_of(contract) > (plan.cost or 0))
