"""The two sides' measurements, paired up and ordered from worst to best."""

import json
import math
from dataclasses import asdict, dataclass
from typing import NamedTuple

import names
from cascade.comparison import Results, compiled_by_all, totals
from cascade.quality import figures
from compilers import Compiler

SIDES = ["base", "new"]
ORDER = "lost occupancy, more scratch, more waterfall loops, then the change in instructions"


class Metric(NamedTuple):
    key: str
    label: str
    more_is_better: bool = False
    decimals: int = 0


INSTRUCTIONS = Metric("instructions", "Instructions")
SCRATCH = Metric("scratch", "Scratch")
OCCUPANCY = Metric("occupancy", "Occupancy", more_is_better=True)
WATERFALLS = Metric("waterfalls", "Waterfalls")
FUNCTION_METRICS = [
    INSTRUCTIONS, Metric("vgprs", "VGPRs"), Metric("sgprs", "SGPRs"), SCRATCH, OCCUPANCY, WATERFALLS
]
SECONDS = Metric("seconds", "CPU time (s)", decimals=3)
FILE_METRICS = [SECONDS, Metric("megabytes", "Peak memory (MB)")]


@dataclass
class Change:
    metric: Metric
    base: float | None
    new: float | None

    @property
    def growth(self) -> float:
        """As a share of the base; 0 unless both sides have the figure."""
        if self.base is None or self.new is None or self.base == self.new:
            return 0
        return self.new / self.base - 1 if self.base else math.inf

    @property
    def loss(self) -> float:
        """Above 0 if the new side is worse, and below if it is better."""
        return -self.growth if self.metric.more_is_better else self.growth

    @property
    def badness(self) -> tuple[float, float]:
        return self.loss, abs((self.new or 0) - (self.base or 0))

    @property
    def percentage(self) -> str:
        return f"{self.growth:+.1%}" if 0 < abs(self.growth) < math.inf else ""

    def numbers(self) -> list[str]:
        values = self.base, self.new
        return ["-" if value is None else f"{value:,.{self.metric.decimals}f}" for value in values]

    def describe(self, arrow: str) -> str:
        """One number if the sides agree."""
        return arrow.join(dict.fromkeys(self.numbers()))


@dataclass
class Row:
    """A function or a file. A side that lacks the function, as after inlining, has None."""

    name: str
    file: str
    symbol: str | None
    base: dict[str, float | None] | None
    new: dict[str, float | None] | None

    def change(self, metric: Metric) -> Change:
        return Change(metric, (self.base or {}).get(metric.key), (self.new or {}).get(metric.key))


class Failure(NamedTuple):
    file: str
    side: str
    error: str


def _badness(row: Row) -> list[float]:
    """See ORDER."""
    losses = [max(row.change(metric).loss, 0) for metric in (OCCUPANCY, SCRATCH, WATERFALLS)]
    return [*losses, row.change(INSTRUCTIONS).loss]


def _function_rows(results: Results) -> list[Row]:
    rows = []
    for file, sides in results.items():
        base, new = (sides[side].functions for side in SIDES)
        for key in base | new:
            symbol = names.unquote(key)
            pair = [asdict(side[key]) if key in side else None for side in (base, new)]
            rows.append(Row(symbol, file, symbol, *pair))
    demangled = names.demangle(row.name for row in rows)
    for row in rows:
        row.name = demangled.get(row.name, row.name)
    return sorted(rows, key=_badness, reverse=True)


def _file_rows(results: Results) -> list[Row]:
    rows = [
        Row(file, file, None, *(
            {metric.key: getattr(sides[side], metric.key) for metric in FILE_METRICS}
            for side in SIDES
        ))
        for file, sides in results.items()
        if sides["base"].seconds is not None
    ]
    return sorted(rows, key=lambda row: row.change(SECONDS).loss, reverse=True)


class Report:
    def __init__(self, base: Compiler, new: Compiler, results: Results) -> None:
        self.compilers = dict(zip(SIDES, (base, new)))
        self.processor = base.processor
        self.failures = [
            Failure(file, side, measurement.error)
            for file, sides in results.items()
            for side, measurement in sides.items()
            if measurement.error
        ]
        self.results = compiled_by_all(results)
        self.functions = _function_rows(self.results)
        self.timings = _file_rows(self.results)
        self.totals = totals(self.results, SIDES)
        self.ratios = figures((sides["base"], sides["new"]) for sides in self.results.values())

    def to_json(self) -> str:
        compilers = {
            side: {"program": str(c.program), "version": c.version, "flags": c.flags}
            for side, c in self.compilers.items()
        }
        return json.dumps({
            "processor": self.processor,
            **compilers,
            "totals": {total.label: dict(zip(SIDES, total.values)) for total in self.totals},
            "ratios": self.ratios,
            "functions": [vars(row) for row in self.functions],
            "timings": [{"file": r.file, "base": r.base, "new": r.new} for r in self.timings],
            "failures": [failure._asdict() for failure in self.failures],
        }, indent=1)
