"""A few seeds of the search for lies, and that each of its three properties can be broken."""

import random
from contextlib import closing

import pytest

from benchmarks.campaign.fleet import example
from benchmarks.campaign.flight import fly_steps
from benchmarks.search.crafts import draft_of
from benchmarks.search.ledger import Ledger, World
from benchmarks.search.properties import Forewarning, false_successes
from benchmarks.search.rig import Rig
from benchmarks.search.slips import SLIPS
from benchmarks.search.trial import try_seed
from server.grader.history import Event, Moment

SEEDS = range(1, 21)
BURNT = [Moment(50, None, 0, [Event("destroyed", crew=["Jebediah Kerman"], cause="heat")], {})]


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with closing(Rig(tmp_path_factory.mktemp("search"))) as started:
        yield started


def place(rig, craft):
    rig.open({"vessels": [{"craft": craft, "active": True, "orbit": {"periapsis": 100_000}}]}, seed=0)


@pytest.mark.long
def test_generated_missions_break_no_property(rig):
    outcomes = [try_seed(rig, seed) for seed in SEEDS]
    assert {each.seed: each.story for each in outcomes if each.broken} == {}
    assert "succeeded" in {each.state for each in outcomes}
    assert "stop" in {upset for each in outcomes for upset in each.upsets}


@pytest.mark.parametrize("slip", dict.fromkeys(SLIPS), ids=lambda slip: slip.__name__)
def test_a_slip_changes_a_craft_and_leaves_it_one_that_can_be_flown(rig, slip):
    sound, draft = (draft_of(example("mun_lander"), rig.open_editor) for _ in range(2))
    slip(draft, random.Random(1))
    assert draft.craft != sound.craft
    place(rig, draft.craft)


def test_a_false_success_and_each_loss_are_noticed(rig):
    place(rig, draft_of(example("orbiter"), rig.open_editor).craft)
    before = World.read(rig.call)
    report = fly_steps(rig.client, [{"do": "checkpoint", "name": "kept"}, {"do": "wait", "seconds": 5}])
    longer = [{"do": "checkpoint"}, {"do": "wait", "seconds": 500}]
    assert false_successes(rig.timeline(), longer, report) == ["wait: false_success (not_done)"]
    assert list(before.lost_in(World.read(rig.call))) == ["lost_in_kill (ut)"]

    ledger = Ledger()
    ledger.enter_steps(report)
    assert list(ledger.missing(rig.call, report)) == []
    ledger.notes.append("never taken")
    rig.call("ksp_checkpoint", action="delete", name="kept", confirm=True)
    losses = ledger.missing(rig.call, report | {"state": "failed"})
    assert list(losses) == ["lost_note", "lost_mission_record", "lost_checkpoint"]


@pytest.mark.parametrize(
    ("told", "is_excused"),
    [
        (Forewarning(), False),
        (Forewarning(warnings=["Under 5% of the Δv is spare."]), False),
        (Forewarning(warnings=["It has no heat shield."]), True),
        (Forewarning(first_fault_ut=60), False),
        (Forewarning(first_fault_ut=40), True),
    ],
)
def test_only_an_earlier_fault_or_a_warning_of_its_kind_excuses_a_death(told, is_excused):
    assert list(told.unforeseen(BURNT)) == ([] if is_excused else ["unwarned_death (heat)"])
