"""The report as text."""

from collections.abc import Callable

from cascade.comparison import print_totals
from cascade.system import say
from names import printable
from report import FILE_METRICS, FUNCTION_METRICS, ORDER, SIDES, Metric, Report, Row

NAME_WIDTH = 100


def _print_rows(
    rows: list[Row], metrics: list[Metric], heading: str, name: Callable[[Row], str], count: int
) -> None:
    """The first metric also gets a column for its change."""
    lines = [[metrics[0].label, "Change", *(metric.label for metric in metrics[1:]), heading]]
    for row in rows[:count]:
        first, *others = [row.change(metric).describe(" -> ") for metric in metrics]
        lines.append([first, row.change(metrics[0]).percentage, *others, printable(name(row))])
    widths = [max(map(len, column)) for column in zip(*lines)][:-1]
    for line in lines:
        print(*map(str.rjust, line, widths), line[-1], sep="  ")
    if len(rows) > count:
        print(f"... and {len(rows) - count:,} more; --worst N shows them")
    print()


def _function_name(row: Row) -> str:
    name = row.name if len(row.name) <= NAME_WIDTH else row.name[:NAME_WIDTH] + "..."
    return f"{name} in {row.file}"


def print_report(report: Report, count: int) -> None:
    for side, compiler in report.compilers.items():
        print(printable(f"{side + ':':6}{compiler}  ({compiler.version})"))
    print(f"Files that both compile for {report.processor}: {len(report.results)}\n")
    if report.functions:
        print(f"Worst first: {ORDER}")
        _print_rows(report.functions, FUNCTION_METRICS, "Function", _function_name, count)
    if report.timings:
        _print_rows(report.timings, FILE_METRICS, "File", lambda row: row.file, count)
    if report.results:
        print_totals(report.results, SIDES)


def print_failures(report: Report) -> None:
    for file, side, error in report.failures:
        say(printable(f"The {side} compiler fails on {file}:"))
        for line in error.splitlines():
            say(f"  {printable(line.expandtabs())}")
