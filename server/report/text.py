"""A report as tables for a terminal."""

import textwrap
import unicodedata
from collections.abc import Sequence

from server.report import figures
from server.report.comparison import Difference, Report, Scope, Summary

SUMMARY_HEADINGS = ("Run", "Tasks", "Episodes", "Score", "Passed", *figures.COST_HEADINGS)
DIFFERENCE_HEADINGS = ("In pairs", "Tasks", "Episodes", "Difference in score", "Better / worse / tied", "Sign test p")
PROSE_COLUMNS = 110


def render_text(report: Report, with_tasks: bool = False) -> str:
    rows: list[Sequence[str]] = [SUMMARY_HEADINGS]
    for run in report.runs:
        rows.append(_summary(run.name, run.overall))
        parts = [*run.tiers, *(run.tasks if with_tasks else ())]
        rows += (_summary(_label(each), each) for each in sorted(parts, key=lambda each: each.tier or 0))
    blocks = [_table(rows)]
    if report.comparisons:
        pairs = [_difference(f"{each.run} - {each.baseline}", each.overall) for each in report.comparisons]
        blocks.append(_table([DIFFERENCE_HEADINGS, *pairs]))
    blocks.append(
        "\n".join(textwrap.fill(printable(each), PROSE_COLUMNS) for each in (*report.cautions, report.method))
    )
    return "\n\n".join(blocks)


def printable(text: str) -> str:
    """A name must not move a terminal's cursor, or start a row of its own."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _label(scope: Scope) -> str:
    return f"    {scope.task}" if scope.task else f"  tier {scope.tier}"


def _summary(label: str, row: Summary) -> list[str]:
    estimates = figures.with_interval(row.score, ".2f"), figures.with_interval(row.pass_rate, ".0%")
    return [label, str(row.tasks), str(row.episodes), *estimates, *figures.costs(row)]


def _difference(label: str, row: Difference) -> list[str]:
    estimate = figures.with_interval(row.score, "+.2f")
    return [label, str(row.tasks), str(row.episodes), estimate, figures.tally(row), figures.chance(row)]


def _table(rows: Sequence[Sequence[str]]) -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    first, *widths = (max(map(_width, column)) for column in zip(*cells, strict=True))
    return "\n".join(
        "  ".join([label + " " * (first - _width(label)), *map(str.rjust, rest, widths)]) for label, *rest in cells
    )


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
