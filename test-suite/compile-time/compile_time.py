"""Times stock, the plain build and the release build: llc on the corpus, clang on its sources."""

import corpus
import scaling
import training
from cascade import speedups
from cascade.comparison import Results
from cascade.measure import time_in_turn, time_llc, with_release
from projects import Module

LANGUAGES = {".cl": "clang, OpenCL", ".hip": "clang, HIP"}
OPTIMIZED = "llc -O3"
EMPTY_KERNEL = "define amdgpu_kernel void @k() { ret void }"
# One run of a few milliseconds is mostly noise.
EMPTY_KERNEL_REPEATS = 30

# For each workload, such as "llc -O0", its timings.
Report = dict[str, Results]


def _from_source(modules: dict[str, Module], processor: str, repeat: int) -> Report:
    report: Report = {label: {} for label in LANGUAGES.values()}
    for name, module in modules.items():
        # The others are cut from a source that takes minutes as a whole.
        if not module.symbols:
            stock, ours = (corpus.compiler(module, processor, stock) for stock in (True, False))
            commands = with_release([*stock, "-O3"], [*ours, "-O3"])
            report[LANGUAGES[module.source.suffix]][name] = time_in_turn(commands, repeat)
    return report


def measure(processor: str, pattern: str, repeat: int) -> Report:
    modules = corpus.modules(processor, pattern)
    files = {name: corpus.bitcode(name, module, processor) for name, module in modules.items()}
    report = {
        label: {name: time_llc(file, processor, level, repeat) for name, file in files.items()}
        for label, level in [(OPTIMIZED, "-O3"), ("llc -O0", "-O0")]
    }
    report |= _from_source(modules, processor, repeat)
    runs = scaling.time_text(EMPTY_KERNEL, processor, max(repeat, EMPTY_KERNEL_REPEATS))
    return {**report, "llc, empty kernel": {"empty": runs}}


def faults(report: Report) -> list[str]:
    return [f"{label}: {text}" for label, runs in report.items() for text in speedups.faults(runs)]


def print_report(report: Report) -> None:
    groups = {}
    for label, timings in report.items():
        groups[label] = timings
        if len(timings) > 1:
            unseen = {name: row for name, row in timings.items() if name not in training.SEEN}
            groups[f"{label}, held out"] = unseen
    speedups.print_speedups(groups)
    for label, timings in report.items():
        if shares := speedups.memory_shares(timings):
            worst = ", ".join(f"{name} {share:.2f}x" for name, share in shares.items())
            print(f"Peak memory against stock's, at worst, in {label}: {worst}")
    for fault in faults(report):
        print(fault)
