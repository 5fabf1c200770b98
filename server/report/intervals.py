"""95% intervals. Each takes one value for each independent unit: a task's mean, or one seed's score within a task."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

from server.wire.record import Record

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

# A smaller spread or difference is rounding.
NEGLIGIBLE = 1e-9

BISECTIONS = 50


class Estimate(Record):
    mean: float
    low: float | None  # Null, with `high`, where the values cannot give an interval.
    high: float | None


def wilson(values: Sequence[float]) -> Estimate:
    """Wilson's score interval, for values from 0 to 1.

    Such values with mean p vary by at most p(1 - p), as passes and failures do. So it errs wide for partial credit,
    and it keeps a width when every value is the same.
    """
    count, mean = len(values), fmean(values)
    weight = Z * Z / count
    centre = (mean + weight / 2) / (1 + weight)
    margin = Z * math.sqrt(mean * (1 - mean) / count + weight / (4 * count)) / (1 + weight)
    return Estimate(mean=mean, low=max(0.0, min(mean, centre - margin)), high=min(1.0, max(mean, centre + margin)))


def paired_t(differences: Sequence[float]) -> Estimate:
    """Student's interval for the mean of differences from -1 to 1. With no spread, there is nothing to base one on."""
    count, mean = len(differences), fmean(differences)
    if count < 2 or (spread := stdev(differences)) < NEGLIGIBLE:
        return Estimate(mean=mean, low=None, high=None)
    margin = critical_t(count - 1) * spread / math.sqrt(count)
    return Estimate(mean=mean, low=max(-1.0, mean - margin), high=min(1.0, mean + margin))


def sign_test(better: int, worse: int) -> float:
    """The exact two-sided chance of a split so uneven, if each unit were as likely to go either way."""
    count = better + worse
    tail = sum(math.comb(count, wins) for wins in range(min(better, worse) + 1))
    return min(1.0, 2 * tail / (1 << count))


def critical_t(degrees_of_freedom: int) -> float:
    """The t within which Student's distribution holds CONFIDENCE, by bisection on the angle atan(t / sqrt(df))."""
    low, high = 0.0, math.pi / 2
    for _ in range(BISECTIONS):
        angle = (low + high) / 2
        if _probability_within(angle, degrees_of_freedom) < CONFIDENCE:
            low = angle
        else:
            high = angle
    return math.sqrt(degrees_of_freedom) * math.tan(low)


def _probability_within(angle: float, degrees_of_freedom: int) -> float:
    """The finite series in powers of the angle's cosine, which the distribution has for whole degrees of freedom."""
    is_odd = degrees_of_freedom % 2
    cosine = math.cos(angle)
    term = cosine if is_odd else 1.0
    series = 0.0
    for power in range(is_odd, degrees_of_freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    if is_odd:
        return (angle + math.sin(angle) * series) * 2 / math.pi
    return math.sin(angle) * series
