"""Journeys to the far worlds, flown in the simulator and judged by its history."""

import pytest

from benchmarks.bench_far_worlds import SHIPS, fly, stack

HOME = {"do": "return"}


@pytest.mark.long
def test_laythe_and_back_takes_no_stopover_and_costs_what_the_check_said():
    trip = fly("chemical", [{"do": "transfer", "body": "Laythe"}, HOME], seed=1)
    assert trip.failure is None
    assert trip.delta_v[0] - trip.departure < 1300
    assert trip.delta_v[1] < 1300
    assert 0 < trip.error < 0.04


def test_a_nuclear_stage_leaves_by_kicks_and_captures_in_a_long_burn():
    trip = fly("nuclear", [{"do": "transfer", "body": "Duna"}], seed=1)
    assert trip.failure is None
    assert trip.departure < 1200  # In one burn it would take over 1,400.
    assert 0 < trip.error < 0.05


def test_an_ion_engine_waits_for_charge_and_keeps_its_probe_awake(monkeypatch):
    parts = ("probeStackSmall", "sasModule", "batteryBankMini", "xenonTankLarge")
    generator = {"id": "power", "part": "rtg", "parent_id": "p3", "place": "side", "symmetry": 2}
    probe = stack(*((part, None) for part in parts), ("ionEngine", 0), beside=[generator])
    monkeypatch.setitem(SHIPS, "flat", (probe, 0))
    # This takes about twice the charge that it can hold.
    trip = fly("flat", [{"do": "maneuver", "goal": "set_apoapsis", "altitude": 2_200_000}], seed=1, altitude=2e6)
    assert trip.failure is None


def test_a_stationary_satellite_stays_over_the_space_centre():
    place = {"do": "orbit", "longitude": -74.56}
    trip = fly("chemical", [place, {"do": "wait", "seconds": 2e6}, place], seed=1)
    assert trip.failure is None
    first, _, again = trip.report["steps"]
    assert abs(first["longitude"] + 74.56) < 0.3
    assert again.get("delta_v", 0) < 1


def test_a_free_return_costs_next_to_nothing_however_often_it_is_stopped():
    steps = [{"do": "flyby", "body": "Mun", "altitude": 100_000}, HOME]
    trip = fly("chemical", steps, seed=1, stops=range(1000, 26_000, 4000))
    assert trip.failure is None
    assert trip.resumed >= 5
    assert trip.delta_v[0] < 900 and trip.delta_v[1] < 15
    assert abs(trip.report["steps"][0]["flyby"]["altitude"] - 100_000) < 2000


@pytest.mark.long
def test_a_flyby_of_eve_is_flown_to_moho_for_less_than_any_direct_window():
    trip = fly("chemical", [{"do": "transfer", "body": "Moho", "assists": True}], seed=2)
    assert trip.failure is None
    assert sum(trip.delta_v) < 3700
    assert abs(trip.error) < 0.04
