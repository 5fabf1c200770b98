"""Journeys to the far worlds, flown in the simulator and judged by its history."""

from benchmarks.bench_far_worlds import fly

HOME = {"do": "return"}


def test_laythe_and_back_takes_no_stopover_and_costs_what_the_check_said():
    trip = fly("chemical", [{"do": "transfer", "body": "Laythe"}, HOME], seed=1)
    assert trip.failure is None
    assert trip.delta_v[0] - trip.departure < 1300
    assert trip.delta_v[1] < 1300
    assert 0 < trip.error < 0.04
