"""The report as one HTML page with no script. It is built as a tree, so that names stay text."""

from bisect import bisect_right
from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from names import printable
from report import (
    FILE_METRICS, FUNCTION_METRICS, INSTRUCTIONS, OCCUPANCY, ORDER, SECONDS, SIDES, Change, Metric,
    Report, Row,
)

CHART_ROWS = 8
# The histogram's bins are these percentages apart, on either side of no change.
STEPS = [2, 5, 10, 20, 50]
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _add(parent: Element, tag: str, text: str = "", kind: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {"class": kind, **attributes} if kind else attributes)
    element.text = printable(text)
    return element


def _verdict(loss: float) -> str:
    return "worse" if loss > 0 else "better" if loss < 0 else "same"


def _add_name(parent: Element, row: Row) -> None:
    """One line, which the style cuts short and a click opens."""
    name = _add(parent, "div", row.name, "name", tabindex="0")
    if row.symbol is not None:
        _add(name, "span", f" {row.file}", "note")


def _add_header(body: Element, report: Report) -> None:
    _add(body, "h1", f"Two compilations for {report.processor}")
    counts = f"Files: {len(report.results):,}. Functions: {len(report.functions):,}."
    _add(body, "p", f"{counts} Figures read base → new; red is worse and green is better.", "note")
    for side, compiler in report.compilers.items():
        line = _add(body, "p", kind="side")
        _add(line, "b", side)
        _add(line, "code", str(compiler))
        _add(line, "span", compiler.version, "note")
    for file, side, error in report.failures:
        details = _add(body, "details", kind="failure")
        _add(details, "summary", f"Left out: the {side} compiler fails on {file}")
        _add(details, "pre").text = "\n".join(map(printable, error.expandtabs().splitlines()))


def _add_totals(body: Element, report: Report) -> None:
    tiles = _add(body, "section", kind="tiles")
    for label, decimals, (base, new) in report.totals:
        if label == "Functions":  # The header has their number, and fewer is no better.
            continue
        change = Change(Metric("", label, label.startswith(OCCUPANCY.label), decimals), base, new)
        tile = _add(tiles, "div", kind="card")
        _add(tile, "div", label, "note")
        headline = change.percentage or ("from 0" if change.loss else "same")
        _add(tile, "div", headline, f"headline {_verdict(change.loss)}")
        _add(tile, "div", change.describe(" → "))


def _add_histogram(parent: Element, rows: list[Row]) -> None:
    losses = [row.change(INSTRUCTIONS).loss for row in rows if row.base and row.new]
    # Bin 0 is no change, and bins count outwards from it.
    counts = Counter(
        (1 + bisect_right(STEPS, 100 * abs(loss))) * ((loss > 0) - (loss < 0)) for loss in losses
    )
    spans = [f"{low}–{high}%" for low, high in zip([0, *STEPS], STEPS)] + [f"≥{STEPS[-1]}%"]
    card = _add(parent, "div", kind="card")
    _add(card, "h3", "Functions by their change in instructions")
    chart = _add(card, "div", kind="histogram")
    for index in range(len(spans), -len(spans) - 1, -1):
        column = _add(chart, "div", kind=_verdict(index))
        _add(column, "div", f"{counts[index]:,}" if counts[index] else "")
        height = 90 * counts[index] / max(counts.values(), default=1)
        _add(column, "div", kind="bar", style=f"height:{height:.1f}px")
        _add(column, "div", spans[abs(index) - 1] if index else "same", "note")
        _add(column, "div", "more" if index > 0 else "fewer" if index else "count", "note")


def _add_chart(parent: Element, rows: list[Row], metric: Metric) -> None:
    """A pair of bars for each of the worst rows that changed."""
    changed = [row for row in rows if row.change(metric).loss]
    changed.sort(key=lambda row: row.change(metric).badness, reverse=True)
    worse = sum(row.change(metric).loss > 0 for row in changed)
    card = _add(parent, "div", kind="card chart")
    counts = f" {worse:,} worse, {len(changed) - worse:,} better" if changed else " no change"
    _add(_add(card, "h3", metric.label), "span", counts, "note")
    shown = [(row, row.change(metric)) for row in changed[:CHART_ROWS]]
    longest = max((max(change.base or 0, change.new or 0) for _, change in shown), default=0)
    for row, change in shown:
        _add_name(card, row)
        pair = _add(card, "div", kind="pair")
        bars = _add(pair, "div")
        for side, value, kind in zip(SIDES, (change.base, change.new), ("", _verdict(change.loss))):
            width = f"width:{100 * (value or 0) / longest:.1f}%"
            _add(bars, "div", kind=f"bar {kind or side}", style=width, title=side)
        _add(pair, "div", change.describe(" → "), _verdict(change.loss))


def _add_table(body: Element, rows: list[Row], metrics: list[Metric], heading: str) -> None:
    table = _add(_add(body, "div", kind="scroll"), "table")
    head = _add(_add(table, "thead"), "tr")
    for label in heading, metrics[0].label, "Change", *(metric.label for metric in metrics[1:]):
        _add(head, "th", label)
    lines = _add(table, "tbody")
    for row in rows:
        line = _add(lines, "tr")
        _add_name(_add(line, "td"), row)
        for metric in metrics:
            change = row.change(metric)
            _add(line, "td", change.describe(" → "), _verdict(change.loss))
            if metric == metrics[0]:
                _add(line, "td", change.percentage, _verdict(change.loss))


def render(report: Report) -> str:
    html = Element("html", lang="en")
    head = _add(html, "head")
    _add(head, "meta", charset="utf-8")
    _add(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
    SubElement(head, "meta", {"http-equiv": "Content-Security-Policy", "content": POLICY})
    _add(head, "title", f"{report.compilers['new']} against {report.compilers['base']}")
    _add(head, "style").text = Path(__file__).with_suffix(".css").read_text()

    body = _add(html, "body")
    _add_header(body, report)
    _add_totals(body, report)
    if report.functions:
        _add_histogram(body, report.functions)
        _add(body, "h2", "The worst changes")
        _add(body, "p", "The grey bar is the base. Click a name to see all of it.", "note")
        charts = _add(body, "section", kind="charts")
        for metric in FUNCTION_METRICS:
            _add_chart(charts, report.functions, metric)
        if report.timings:
            _add_chart(charts, report.timings, SECONDS)
        _add(body, "h2", "Every function")
        units = "Scratch is in bytes for each lane, and occupancy in waves for each SIMD."
        _add(body, "p", f"Worst first: {ORDER}. {units}", "note")
        _add_table(body, report.functions, FUNCTION_METRICS, "Function")
    if report.timings:
        _add(body, "h2", "Compile time")
        _add_table(body, report.timings, FILE_METRICS, "File")
    return f"<!DOCTYPE html>\n{tostring(html, encoding='unicode', method='html')}\n"
