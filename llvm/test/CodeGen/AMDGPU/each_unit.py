"""lit's %each_unit: run one function on the scalar unit, on the vector unit, and on both.

    %each_unit FILE [OPTION-OF-%run]... -- A,B...

FILE defines `@test(i64 %a, i64 %b) alwaysinline`, which passes each result of up to 64 bits to
`@show`. It runs on every pair of inputs, with each input uniform and divergent. The four ways must
agree. Each result is printed on one line: its name, then its bits in hexadecimal for each pair.
"""

import itertools
import re
import sys
import tempfile
from pathlib import Path

from cascade.system import Error, run, run_main

SHOW = re.compile(r"call void \(\.\.\.\) @show\((.*) %([\w.]+)\)")
# Lane L of workgroup G takes a uniform input from pair G and a divergent one from pair L.
INDICES = {"uniform": "%group", "divergent": "%lane"}
KERNEL = """
define amdgpu_kernel void @{a}_{b}(ptr addrspace(4) %pairs, ptr addrspace(1) %out) {{
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a.ptr = getelementptr [2 x i64], ptr addrspace(4) %pairs, i32 {a_index}, i32 0
  %b.ptr = getelementptr [2 x i64], ptr addrspace(4) %pairs, i32 {b_index}, i32 1
  %a = load i64, ptr addrspace(4) %a.ptr
  %b = load i64, ptr addrspace(4) %b.ptr
  %results = getelementptr {out_type}, ptr addrspace(1) %out, i32 {way}, i32 %group, i32 %lane
  call void @test(ptr addrspace(1) %results, i64 %a, i64 %b)
  ret void
}}
"""


def main() -> None:
    split = sys.argv.index("--")
    options, pairs = sys.argv[2:split], sys.argv[split + 1:]
    names: list[str] = []

    def store(show: re.Match[str]) -> str:
        slot = f"%slot.{len(names)}"
        address = f"{slot} = getelementptr i64, ptr addrspace(1) %results, i32 {len(names)}"
        names.append(show[2])
        return f"{address}\n  store volatile {show[1]} %{show[2]}, ptr addrspace(1) {slot}, align 8"

    module = SHOW.sub(store, Path(sys.argv[1]).read_text())
    module = module.replace("void @test(", "internal void @test(ptr addrspace(1) %results, ")
    count = len(pairs)
    ways = list(itertools.product(INDICES, repeat=2))
    for way, (a, b) in enumerate(ways):
        module += KERNEL.format(
            a=a, b=b, a_index=INDICES[a], b_index=INDICES[b], way=way,
            out_type=f"[{count} x [{count} x [{len(names)} x i64]]]",
        )

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "test.ll"
        source.write_text(module)
        output = run(
            sys.executable, "-m", "cascade.execute", source, *options, "--",
            *(f"--kernel={a}_{b}" for a, b in ways), f"--grid={count * count}", f"--block={count}",
            f"u64[]={','.join(pairs)}", f"u64[{len(ways) * count * count * len(names)}]",
        )
    values = output.splitlines()[1].split()[1:]

    def row(way: int, result: int) -> str:
        places = (((way * count + i) * count + i) * len(names) + result for i in range(count))
        return " ".join(f"{int(values[place]):x}" for place in places)

    for result, name in enumerate(names):
        rows = {f"{a} %a, {b} %b": row(way, result) for way, (a, b) in enumerate(ways)}
        if len(set(rows.values())) > 1:
            raise Error(f"%{name} differs" + "".join(f"\n{k}: {v}" for k, v in rows.items()))
        print(f"{name}: {row(0, result)}")


if __name__ == "__main__":
    run_main(main)
