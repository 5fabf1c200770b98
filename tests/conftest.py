"""Keeps the usual run short: of a test that is marked `sampled(n)`, all but n cases count as `long`."""

from itertools import groupby

import pytest


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses among them.
def pytest_collection_modifyitems(items):
    usual = [item for item in items if item.get_closest_marker("sampled") and not item.get_closest_marker("long")]
    for _, group in groupby(usual, key=lambda item: (item.path, item.originalname)):
        cases = list(group)
        (count,) = cases[0].get_closest_marker("sampled").args
        kept = {index * len(cases) // count for index in range(count)}
        for index, case in enumerate(cases):
            if index not in kept:
                case.add_marker(pytest.mark.long)
