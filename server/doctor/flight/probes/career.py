"""Probes in a new career: each purchase is to charge what the game said that it would, and once."""

from collections.abc import Callable, Iterator

from server.bridge.errors import BridgeError
from server.doctor.finding import Finding, ok
from server.doctor.flight import crafts, sandbox
from server.doctor.flight.flight import SETTLING, Flight, UnmeasuredError, disproving
from server.doctor.flight.gauge import between, fact, near
from server.doctor.flight.probes.editor import launch
from server.mission.outing import work
from server.wire.analysis import AnalyzeCraft
from server.wire.career import HireKerbal, ListTech, ReadCareer, ResearchNode, UpgradeFacility
from server.wire.contracts import AcceptContract, ListContracts
from server.wire.controls import RecoverVessel
from server.wire.game import EnterVab, ListSaves
from server.wire.science import RunExperiments

# The game keeps some sums in single precision.
FUNDS_TOLERANCE = 1

FIRST_NODES = 2

# The first science of a career is a milestone, which adds a little of its own.
MILESTONE_SCIENCE = 3


def begin(flight: Flight) -> Iterator[Finding]:
    name = sandbox.free_name((save.name for save in flight.pilot.call(ListSaves()).saves), sandbox.CAREER_NAME)
    try:
        sandbox.start_career(flight.link, name)
    except BridgeError as error:
        if error.code != "save_not_allowed":
            raise
        raise UnmeasuredError(f"allowedSaves lacks {name}.") from None
    flight.link.read()  # Its events are not those of a probe.
    yield ok("career", f"Made the career {name}, which you may delete afterwards.")
    nodes = flight.pilot.call(ListTech()).nodes
    yield near("career", "Nodes that can come first", len(nodes), FIRST_NODES, 0, "nodes").about("tech_tree")


def contract(flight: Flight) -> Iterator[Finding]:
    offers = [each for each in flight.pilot.call(ListContracts()).contracts if each.kind == "exploration"]
    if not offers:
        raise UnmeasuredError("the career has no offer of exploration yet.")
    is_read = all(condition.kind == "feat" for offer in offers for condition in offer.conditions)
    seen, wrong = "The first contracts' conditions are understood.", "A first contract's condition is not understood."
    yield fact("contract", is_read, seen, wrong).about("contract_fields")
    before = _funds(flight)
    flight.pilot.act(AcceptContract(name=offers[0].id))
    paid = _funds(flight) - before
    yield near("contract", "Its advance", paid, offers[0].advance, FUNDS_TOLERANCE, "funds").about("contract_calls")


def purchases(flight: Flight) -> Iterator[Finding]:
    yield _charged(flight, "An upgrade cost", lambda: flight.pilot.act(UpgradeFacility(name="LaunchPad")).cost)
    yield _charged(flight, "A kerbal cost", lambda: flight.pilot.act(HireKerbal()).cost)


def research(flight: Flight) -> Iterator[Finding]:
    """What a pod learns on the pad pays for the first node."""
    pilot = flight.pilot
    before, price = _funds(flight), pilot.call(AnalyzeCraft(craft=crafts.CAPSULE)).total_cost
    flight.change_scene(EnterVab(), "EDITOR")
    yield launch(flight, "research", crafts.CAPSULE)
    pilot.pause(SETTLING)
    yield near("research", "The launch cost", before - _funds(flight), price, FUNDS_TOLERANCE, "funds").about(
        "launch_cost"
    )
    promised = work(pilot, RunExperiments()).value_aboard
    flight.change_scene(RecoverVessel(), "SPACECENTER")
    tree = pilot.call(ListTech())
    earned, node = tree.science or 0, tree.nodes[0]
    yield between("research", "Its results earned", earned, promised - 0.1, promised + MILESTONE_SCIENCE, "science")
    with disproving("tech_tree", "career_unchanged"):
        done = pilot.act(ResearchNode(name=node.id))
    yield near("research", "A node cost", earned - (done.science or 0), node.cost, 0.1, "science").about("tech_tree")
    yield near("research", "It unlocked", len(done.unlocked), len(node.parts), 0, "parts").about("tech_tree")


def _charged(flight: Flight, subject: str, buy: Callable[[], float]) -> Finding:
    before = _funds(flight)
    with disproving("career_charges", "career_unchanged"):
        price = buy()
    return near("funds", subject, before - _funds(flight), price, FUNDS_TOLERANCE, "funds").about("career_charges")


def _funds(flight: Flight) -> float:
    return flight.pilot.call(ReadCareer()).funds or 0
