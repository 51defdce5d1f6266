#!/usr/bin/env python3
"""Count the instructions of the buffer examples against their versions with hand-written checks."""

import json
import math
import re
import site
import tempfile
from pathlib import Path

site.addsitedir(str(Path(__file__).resolve().parents[2] / "scripts"))
from cascade import toolchain  # noqa: E402
from cascade.paths import BIN, ROOT, STOCK_BIN  # noqa: E402
from cascade.system import Error, run, run_main  # noqa: E402

EXAMPLES = ROOT / "amdgpu-extras" / "examples" / "buffers"


def _numbers(count: int) -> str:
    return "f32[]=" + ",".join(str(number * 7 % 11 - 5) for number in range(count))


# The simulator's arguments for each example that has a twin. No size fills its last workgroup.
LAUNCHES = {
    "saxpy": ["--grid=512", "--block=256", "f32=2", _numbers(2001), _numbers(2001), "u32=2001"],
    "stencil": ["--grid=1024", "--block=256", _numbers(1001), "f32[1001]", "u32=1001"],
    "matmul": ["--grid=48,64", "--block=16,16", _numbers(60 * 70), _numbers(70 * 45),
               f"f32[{60 * 45}]", "u32=60", "u32=70", "u32=45"],
}


def _simulate(code_object: Path, kernel: str, launch: list[str]) -> tuple[str, int]:
    """The output, and the number of instructions."""
    stats = code_object.with_suffix(".json")
    output = run(BIN / "amdgpu-sim", code_object, f"--kernel={kernel}", f"--stats={stats}", *launch)
    return output, json.loads(stats.read_text())["kernels"][0]["instructions"]


def measure(processor: str) -> dict[str, float]:
    """For each example, its instructions as a share of its twin's."""
    ratios = {}
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted(EXAMPLES.iterdir()):
            name, code_object = source.stem, Path(folder) / "example.hsaco"
            strict = toolchain.through_clang(toolchain.STRICT_LLC)
            run(*toolchain.clang(processor, source), "-O3", *strict, "-o", code_object)
            notes = run(STOCK_BIN / "llvm-readelf", "--notes", code_object)
            if set(re.findall(r"\.private_segment_fixed_size: *(\d+)", notes)) != {"0"}:
                raise Error(f"{source.name} uses scratch on {processor}")
            if name in LAUNCHES:
                output, count = _simulate(code_object, name, LAUNCHES[name])
                expected, by_hand = _simulate(code_object, f"{name}_by_hand", LAUNCHES[name])
                if output != expected:
                    raise Error(f"the kernels of {source.name} disagree on {processor}")
                ratios[name] = count / by_hand
    return {name: ratios[name] for name in LAUNCHES}


def describe(ratios: dict[str, float]) -> str:
    """Rounded up, so that 1.00 is never a loss."""
    return ", ".join(f"{name} {math.ceil(100 * ratio) / 100:.2f}" for name, ratio in ratios.items())


def main() -> None:
    for processor in toolchain.PROCESSORS:
        print(f"{processor}: {describe(measure(processor))}", flush=True)


if __name__ == "__main__":
    run_main(main)
