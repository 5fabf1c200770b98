"""The flights that a career can make now, by what each would earn."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from server.astro.refusal import RefusalError
from server.career.outlook import Outlook, Suggestion, career_call
from server.career.ventures import LANDED, Venture, ventures
from server.contracts.plans import Plan
from server.contracts.ways import pay_of, unmet
from server.wire.contracts import ConditionRow, ContractRow
from server.wire.fields import Document

# Funds that a point of science is worth while there is research left, and that a milestone pays, roughly.
SCIENCE_WORTH = 2000
MILESTONE_WORTH = 15_000

# A venture that would earn less is done with.
LEAST_WORTH = 20_000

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


# Gives the cost of the craft that those arguments of the designer make, or refuses.
Pricer = Callable[[Document], float]


def prospects(outlook: Outlook, price: Pricer, plan: Callable[[ContractRow], Plan]) -> Prospects:
    """It goes somewhere new if it can, and otherwise back to where most is left."""
    ladder = list(ventures(outlook))
    flights, beyond = [], None
    for venture in islice((each for each in ladder if each.is_new(outlook)), MOST_NEW):
        flight = _flight_for(_Gain.of(venture, outlook), price)
        if flight is None:
            beyond = venture
            break
        flights.append(flight)
    if not flights:
        gains = (_Gain.of(each, outlook) for each in ladder if not each.is_new(outlook))
        ranked = sorted((each for each in gains if each.worth >= LEAST_WORTH), key=lambda each: -each.worth)
        flights += islice(filter(None, (_flight_for(each, price) for each in ranked[:MOST_REVISITS])), 1)
    flights += _errands(outlook, plan, {name for flight in flights for name in flight.contracts})
    return Prospects(sorted(flights, key=lambda flight: -flight.worth), beyond)


@dataclass(frozen=True)
class _Gain:
    venture: Venture
    science: float
    firsts: Sequence[str]
    contracts: Sequence[ContractRow]
    worth: float

    @staticmethod
    def of(venture: Venture, outlook: Outlook) -> "_Gain":
        places = outlook.places_at(venture.body.name)
        best = (next((each.value for each in places if each.situation == name), 0) for name in venture.situations)
        science = sum(best)
        if venture.body is outlook.standing.system.home and LANDED in venture.situations:
            # A hop stays near the space centre, and so comes to the same ground each time.
            science *= "science" not in outlook.career.milestones.get(venture.body.name, ())
        firsts = [feat for feat in venture.feats if feat not in outlook.career.milestones.get(venture.body.name, ())]
        met = [each for each in outlook.contracts if _fulfils(venture, each)]
        offers = sorted((each for each in met if each.state == "offered"), key=pay_of, reverse=True)
        contracts = [*(each for each in met if each.state == "active"), *offers[: outlook.free_slots]]
        worth = science * _science_worth(outlook) + MILESTONE_WORTH * len(firsts) + sum(map(pay_of, contracts))
        return _Gain(venture, science, firsts, contracts, worth)

    @property
    def reason(self) -> str:
        gains = [f"about {self.science:.0f} science"] if self.science >= 1 else []
        gains += [f"the milestones {', '.join(self.firsts)}"] if self.firsts else []
        gains += [f"{pay_of(each):.0f} funds from contract {each.id}" for each in self.contracts]
        return f"It earns {'; '.join(gains)}."


def _science_worth(outlook: Outlook) -> float:
    return SCIENCE_WORTH if outlook.frontier else 0


def _fulfils(venture: Venture, contract: ContractRow) -> bool:
    """A mod's contract may show no condition at all."""
    goals = unmet(contract.conditions)
    return bool(goals) and all(_meets(venture, goal) for goal in goals)


def _meets(venture: Venture, condition: ConditionRow) -> bool:
    if condition.body != venture.body.name:
        return False
    if condition.kind == "science":
        return ("landing" if condition.situation == "LANDED" else "orbit") in venture.feats
    feat = "flag_plant" if condition.kind == "flag" else condition.feat
    return condition.kind in ("feat", "flag") and feat in venture.feats


def _flight_for(gain: _Gain, price: Pricer) -> Flight | None:
    design = gain.venture.design
    try:
        cost = round(price(design))
    except RefusalError:
        return None
    accepts = [career_call("accept", each.id, spends=False) for each in gain.contracts if each.state == "offered"]
    suggestion = Suggestion(do=gain.venture.name, why=gain.reason, calls=accepts, design=design, cost=cost)
    return Flight(gain.worth - cost, suggestion, [each.id for each in gain.contracts])


def _errands(outlook: Outlook, plan: Callable[[ContractRow], Plan], covered: Collection[str]) -> Iterator[Flight]:
    """The contracts that need a flight of their own. One that is accepted comes first, since it has a penalty."""
    left = (each for each in outlook.contracts if each.id not in covered)
    own = (each for each in left if each.kind not in MET_ON_THE_WAY or each.deadline_ut is not None)
    within_reach = (each for each in own if each.state == "active" or outlook.free_slots)
    ranked = sorted(within_reach, key=lambda each: (each.state != "active", -pay_of(each)))
    planned = ((each, plan(each)) for each in ranked[:MOST_TRIED])
    for contract, found in islice((each for each in planned if _is_worth_flying(*each)), MOST_CONTRACTS):
        is_offer = contract.state == "offered"
        why = f"Contract {contract.id} pays {pay_of(contract):.0f} funds."
        accepts = [career_call("accept", contract.id, spends=False)] if is_offer else []
        suggestion = Suggestion(do=contract.goal, why=why, calls=accepts, design=found.design, cost=found.cost)
        at_stake = 0 if is_offer else contract.funds_penalty
        yield Flight(pay_of(contract) + at_stake - (found.cost or 0), suggestion, [contract.id])


def _is_worth_flying(contract: ContractRow, plan: Plan) -> bool:
    return plan.design is not None and (contract.state == "active" or pay_of(contract) > (plan.cost or 0))
