"""The simulator has no images, so what the image kernels execute is counted from their assembly."""

import re

from cascade.code_stats import count_instructions
from cascade.system import Error

IMAGES = ["image-load", "image-sample-4"]


def exist_on(processor: str) -> bool:
    return processor != "gfx942"


def executed(assembly: str, key_count: int) -> int:
    """Every loop is a waterfall. One key picks image and sampler, so an inner loop runs once."""
    # The simulator counts a dual-issue pair as one.
    lines = [line.split(" :: ")[0] for line in assembly.split("\n.Lfunc_end")[0].splitlines()]
    labels: dict[str, int] = {}
    in_loops: set[int] = set()
    for index, line in enumerate(lines):
        if label := re.match(r"(\.LBB\w+):", line):
            labels[label[1]] = index
        elif branch := re.match(r"\ts_c?branch\w* (\S+)", line):
            if branch[1] not in labels:
                raise Error(f"cannot count code with a forward branch: {line.strip()}")
            in_loops.update(range(labels[branch[1]], index + 1))
    return sum(
        count_instructions(line) * (key_count if index in in_loops else 1)
        for index, line in enumerate(lines)
    )
