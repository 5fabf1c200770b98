"""How the text and the page both write a row's figures."""

from server.report.comparison import Difference, Summary
from server.report.intervals import Estimate

COST_HEADINGS = ("Calls", "Results, kB", "Game minutes", "Crew lost")


def interval(estimate: Estimate, form: str) -> str:
    if estimate.low is None or estimate.high is None:
        return "[no interval]"
    return f"[{estimate.low:{form}}, {estimate.high:{form}}]"


def with_interval(estimate: Estimate, form: str) -> str:
    return f"{estimate.mean:{form}} {interval(estimate, form)}"


def costs(row: Summary) -> list[str]:
    return [f"{row.calls:,.0f}", f"{row.result_bytes / 1000:,.1f}", f"{row.game_minutes:,.1f}", str(row.crew_lost)]


def tally(row: Difference) -> str:
    return f"{row.better} / {row.worse} / {row.tied}"


def chance(row: Difference) -> str:
    return "<0.001" if row.sign_test_p < 0.001 else f"{row.sign_test_p:.3f}"
