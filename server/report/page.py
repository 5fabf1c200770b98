"""A report as one page of HTML, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from server.report import figures
from server.report.comparison import Comparison, Difference, Report, RunReport, Scope, Summary
from server.report.intervals import Estimate
from server.report.markup import Markup, tag
from server.report.runs import Episode

STYLE = Path(__file__).with_name("page.css")
COLOURS = 6  # As many as the style has.
TITLE = "KSP MCP task report"

HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""

SUMMARY_HEADINGS = ("Episodes", "Score", "", "Passed", *figures.COST_HEADINGS)
DIFFERENCE_HEADINGS = ("", "Tasks", "Episodes", "Difference in score", "", "Better / worse / tied", "Sign test p")
EPISODE_HEADINGS = ("Run", "Seed", "Score", "Outcome", "Calls", "Results, kB", "Game minutes", "Δv, m/s", "Funds", "")


def render_page(report: Report, replays: Mapping[str, str]) -> str:
    """`replays` has the link for each home that has one."""
    sections = [tag("h1", TITLE), tag("p", report.method, class_="quiet")]
    if report.cautions:
        sections.append(tag("ul", *(tag("li", each) for each in report.cautions), class_="cautions"))
    sections += [tag("h2", "Runs"), _runs(report.runs)]
    sections.append(tag("p", "Calls, results and game minutes are means for one episode.", class_="quiet"))
    if report.comparisons:
        sections += [tag("h2", "In pairs"), *map(_comparison, report.comparisons)]
    if any(run.tiers for run in report.runs):
        sections += [tag("h2", "By tier"), _side_by_side("Tier", report.runs, [run.tiers for run in report.runs])]
    sections += [tag("h2", "By task"), _side_by_side("Task", report.runs, [run.tasks for run in report.runs])]
    sections += [tag("h2", "Episodes and replays"), *_episodes(report.runs, replays)]
    head = tag("title", TITLE) + tag("style", Markup(STYLE.read_text("utf-8")))
    return f"{HEAD}{head}</head>\n{tag('body', tag('main', *sections))}</html>\n"


def _runs(runs: Sequence[RunReport]) -> Markup:
    rows = []
    for index, run in enumerate(runs):
        how = "Loose score files"
        if settings := run.settings:
            how = f"{settings.agent.description} · {settings.toolset} tools · {settings.time_limit_s:g} s limit"
        label = tag("div", _run_name(index, run), tag("div", how, class_="quiet agent"))
        rows.append(_row([label], [str(run.overall.tasks), *_summary(run.overall, index)]))
    return _table(("Run", "Tasks", *SUMMARY_HEADINGS), 1, [rows])


def _side_by_side(heading: str, runs: Sequence[RunReport], summaries: Sequence[Sequence[Summary]]) -> Markup:
    """A group of rows for each tier or task, with a row in it for each run."""
    groups: dict[tuple[int, str], list[Markup]] = {}
    for index, run in enumerate(runs):
        for each in summaries[index]:
            rows = groups.setdefault((each.tier or 0, each.task or ""), [])
            rows.append(_row(["" if rows else _scope(each), _run_name(index, run)], _summary(each, index)))
    return _table((heading, "Run", *SUMMARY_HEADINGS), 2, [groups[key] for key in sorted(groups)])


def _comparison(comparison: Comparison) -> Markup:
    def rows(differences: Iterable[Difference]) -> list[Markup]:
        return [_row([_scope(each)], _difference(each)) for each in differences]

    by_task = _table(DIFFERENCE_HEADINGS, 1, [rows(comparison.tasks)])
    return tag(
        "section",
        tag("h3", tag("bdi", comparison.run), tag("span", " minus ", class_="quiet"), tag("bdi", comparison.baseline)),
        _table(DIFFERENCE_HEADINGS, 1, [rows([comparison.overall]), rows(comparison.tiers)]),
        tag("details", tag("summary", "Task by task"), by_task),
    )


def _episodes(runs: Sequence[RunReport], replays: Mapping[str, str]) -> Iterator[Markup]:
    tasks: dict[tuple[int, str], list[Markup]] = {}
    for index, run in enumerate(runs):
        for each in run.episodes:
            row = _row([_run_name(index, run)], _episode(each, replays.get(each.home or "")))
            tasks.setdefault((each.tier or 0, each.task), []).append(row)
    for (_, task), rows in sorted(tasks.items()):
        yield tag("details", tag("summary", task), _table(EPISODE_HEADINGS, 1, [rows]))


def _episode(episode: Episode, replay: str | None) -> list[str]:
    outcome = "passed" if episode.passed else "not passed"
    if episode.ending and episode.ending != "finished":
        outcome += f", {episode.ending.replace('_', ' ')}"
    faults = [f"missed {goal}" for goal in episode.goals_missed] + [f"broke {each}" for each in episode.limits_broken]
    return [
        "" if episode.seed is None else str(episode.seed),
        f"{episode.score:.2f}",
        tag("div", outcome, tag("div", ", ".join(faults), class_="quiet faults")),
        f"{episode.calls:,}",
        f"{episode.result_bytes / 1000:,.1f}",
        f"{episode.game_minutes:,.1f}",
        f"{episode.delta_v:,.0f}",
        f"{episode.funds_spent:,.0f}",
        tag("a", "Replay", href=replay) if replay else tag("span", "no replay", class_="quiet"),
    ]


def _summary(row: Summary, index: int) -> list[str]:
    bar = _bar(row.score, 0, _colour(index))
    return [str(row.episodes), _estimate(row.score, ".2f"), bar, _estimate(row.pass_rate, ".0%"), *figures.costs(row)]


def _difference(row: Difference) -> list[str]:
    estimate, bar = _estimate(row.score, "+.2f"), _bar(row.score, -1, "signed")
    return [str(row.tasks), str(row.episodes), estimate, bar, figures.tally(row), figures.chance(row)]


def _scope(scope: Scope) -> str:
    if scope.task:
        return tag(
            "span", tag("bdi", scope.task), tag("span", f" tier {scope.tier}" if scope.tier else "", class_="quiet")
        )
    return "All shared tasks" if scope.tier is None else f"Tier {scope.tier}"


def _run_name(index: int, run: RunReport) -> Markup:
    return tag("bdi", run.name, class_=f"run {_colour(index)}")


def _colour(index: int) -> str:
    return f"colour-{index % COLOURS}"


def _estimate(estimate: Estimate, form: str) -> Markup:
    interval = tag("span", figures.interval(estimate, form), class_="quiet")
    return tag("span", tag("b", f"{estimate.mean:{form}}"), " ", interval)


def _bar(estimate: Estimate, least: float, kind: str) -> Markup:
    """The mean as a dot and its interval as a line, on a scale from `least` to 1."""

    def place(value: float) -> float:
        return (value - least) / (1 - least)

    marks = [tag("span", class_="dot", style=f"left:{place(estimate.mean):.1%}")]
    if estimate.low is not None and estimate.high is not None:
        ends = f"left:{place(estimate.low):.1%};right:{1 - place(estimate.high):.1%}"
        marks.append(tag("span", class_="range", style=ends))
    return tag("div", *marks, class_=f"bar {kind}")


def _row(labels: Sequence[str], cells: Sequence[str]) -> Markup:
    return tag("tr", *(tag("th", each, scope="row") for each in labels), *(tag("td", each) for each in cells))


def _table(headings: Sequence[str], labels: int, groups: Iterable[Sequence[Markup]]) -> Markup:
    cells = (tag("th", each, class_="label" if index < labels else "") for index, each in enumerate(headings))
    table = tag("table", tag("thead", tag("tr", *cells)), *(tag("tbody", *rows) for rows in groups))
    return tag("div", table, class_="scrolls")
