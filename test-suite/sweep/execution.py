"""Runs cases in the simulator and compares their results with the host's.

Each run of a case has a record in one buffer: the operands, then the result. The first operand
of an operation on memory is the memory itself, between guard bytes. A divergent case takes one
record for each work-item, a uniform one for each workgroup.
"""

import itertools
import struct
import tempfile
from collections.abc import Sequence
from pathlib import Path

from cascade import toolchain
from cascade.paths import BIN
from cascade.system import Argument, Error, run

import inputs
from failures import Failures, crash_cause
from meanings import UNSPECIFIED, Lanes, meaning_of, pack, unpack
from operations import Case, Type, module
from reals import FORMATS

FILL = b"\xa5"
GUARD_BYTES = 16


def can_run(case: Case) -> bool:
    operation = case.operation
    first = operation.operands[0].element_suffix
    is_buffer = first == "p7" or (first, operation.name) == ("p8", "getelementptr")
    return not is_buffer and operation.name not in UNSPECIFIED


def _size(ty: Type) -> int:
    return (ty.bits + 7) // 8


class Kernel:
    def __init__(self, case: Case, start: int, seed: int) -> None:
        self.case, self.start = case, start
        operation = self.operation = case.operation
        self.types = [operation.memory or operation.operands[0], *operation.operands[1:]]
        self.types += filter(None, [operation.result])
        self.runs = inputs.operands(operation, seed)
        sizes = [(_size(ty) + 15) // 16 * 16 for ty in self.types]
        sizes[0] += 2 * GUARD_BYTES * bool(operation.memory)
        *self.offsets, self.stride = itertools.accumulate(sizes, initial=0)
        self.memory_bytes = sizes[0]
        if operation.memory:
            self.offsets[0] = GUARD_BYTES + operation.name.endswith("align1")

    def data(self) -> bytes:
        data = bytearray(FILL * self.stride * len(self.runs))
        for index, values in enumerate(self.runs):
            for ty, offset, lanes in zip(self.types, self.offsets, values):
                at = index * self.stride + offset
                data[at:at + _size(ty)] = pack(lanes, ty).to_bytes(_size(ty), "little")
        return bytes(data)

    def _copy(self, tag: str, source: str, destination: str) -> list[str]:
        """Volatile, so that the access under test is not optimised away."""
        lines = []
        for i in range(0, self.memory_bytes, 16):
            lines += [
                f"%{tag}.from{i} = getelementptr i8, {source}, i32 {i}",
                f"%{tag}.to{i} = getelementptr i8, {destination}, i32 {i}",
                f"%{tag}{i} = load volatile <4 x i32>, {source.split('%')[0]}%{tag}.from{i}",
                f"store volatile <4 x i32> %{tag}{i}, {destination.split('%')[0]}%{tag}.to{i}",
            ]
        return lines

    def _memory(self) -> tuple[list[str], list[str]]:
        """The lines that make %a point to the memory, and those that save it afterwards."""
        pointer, record = self.operation.operands[0], "ptr addrspace(1) %record"
        point = f"%a = getelementptr i8, {pointer} %memory, i32 {self.offsets[0]}"
        if pointer.element_suffix == "p3":
            place = f"getelementptr [{self.memory_bytes} x i8], {pointer} @local, i32 %id"
        elif pointer.element_suffix == "p5":
            place = f"alloca [{self.memory_bytes} x i8], align 16, addrspace(5)"
        else:
            # Through an integer, so that the address space is not inferred.
            address = f"%address = ptrtoint {record} to i64"
            hidden = "%hidden = xor i64 %address, %zero"
            return [address, hidden, f"%memory = inttoptr i64 %hidden to {pointer}", point], []
        memory = f"{pointer} %memory"
        before = [f"%memory = {place}", *self._copy("in", record, memory), point]
        return before, self._copy("out", memory, record)

    def text(self) -> str:
        operation = self.operation
        unit = "workgroup" if self.case.uniform else "workitem"
        lines = [
            f"%id = call i32 @llvm.amdgcn.{unit}.id.x()",
            f"%first = getelementptr i8, ptr addrspace(1) %data, i32 {self.start}",
            f"%record = getelementptr [{self.stride} x i8], ptr addrspace(1) %first, i32 %id",
        ]
        names = [*"abc"[: len(operation.operands)], "r"]
        for name, ty, offset in list(zip(names, self.types, self.offsets))[bool(operation.memory):]:
            lines.append(f"%{name}.at = getelementptr i8, ptr addrspace(1) %record, i32 {offset}")
            if name != "r":
                lines.append(f"%{name} = load {ty}, ptr addrspace(1) %{name}.at, align 16")
        before, after = self._memory() if operation.memory else ([], [])
        body = operation.body.replace("addrspace(3) null", "addrspace(3) @local")
        lines += [*before, body, *after]
        if operation.result:
            lines.append(f"store {operation.result} %r, ptr addrspace(1) %r.at, align 16")
        header = f"@{self.case.name}(ptr addrspace(1) %data, i64 %zero) {self.case.attributes}"
        return "\n".join([f"define amdgpu_kernel void {header} {{\nentry:", *lines, "ret void\n}"])

    def _differs(self, record: bytes, position: int, expected: Lanes) -> str | None:
        ty, offset = self.types[position], self.offsets[position]
        found = unpack(int.from_bytes(record[offset:offset + _size(ty)], "little"), ty)
        for want, got in zip(expected, found):
            both_nan = ty.is_float and all(map(FORMATS[ty.element].is_nan, (want or 0, got)))
            if want is not None and want != got and not both_nan:
                return f"{got:#x}, not {want:#x}"
        if record[offset + _size(ty):][: -(offset + _size(ty)) % 16].strip(FILL):
            return "a write past the end"
        return None

    def check(self, data: bytes) -> str | None:
        meaning = meaning_of(self.operation)
        for index, values in enumerate(self.runs):
            record = data[self.start + index * self.stride:][: self.stride]
            result, problem = meaning(*values), None
            if self.operation.memory:
                result, memory = result
                guards = record[: self.offsets[0]] + record[: self.memory_bytes][-GUARD_BYTES + 1:]
                is_stray = guards.strip(FILL)
                problem = "a stray write" if is_stray else self._differs(record, 0, memory)
            if problem := problem or (result and self._differs(record, -1, result)):
                shown = "; ".join(" ".join(map(hex, lanes)) for lanes in values)
                return f"{shown} gives {problem}"
        return None


def lay_out(cases: Sequence[Case], seed: int) -> tuple[list[Kernel], str]:
    kernels, start = [], 0
    for case in cases:
        kernels.append(Kernel(case, start, seed))
        start += kernels[-1].stride * inputs.COUNT
    size = max(kernel.memory_bytes for kernel in kernels) * inputs.COUNT
    local = f"@local = internal addrspace(3) global [{size} x i8] poison, align 16"
    return kernels, module(cases, [local, *(kernel.text() for kernel in kernels)])


def _simulate(llc: Sequence[Argument], kernels: Sequence[Kernel], text: str) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        object_file, code, data = (Path(name) / part for part in ("k.o", "k.hsaco", "data"))
        run(*llc, "-o", object_file, stdin=text)
        toolchain.link(object_file, code)
        data.write_bytes(b"".join(kernel.data() for kernel in kernels))
        output = run(
            BIN / "amdgpu-sim", code,
            *(word for kernel in kernels for word in ("--kernel", kernel.case.name)),
            "--grid", str(inputs.COUNT),
            "--block", str(1 if kernels[0].case.uniform else inputs.COUNT),
            f"u64[]=@{data}", "i64=0",
        )
    words = output.split()[1:]
    return struct.pack(f"<{len(words)}Q", *map(int, words))


def find_wrong_values(llc: Sequence[Argument], cases: Sequence[Case], seed: int) -> Failures:
    """The cases must be all uniform or all divergent."""
    kernels, text = lay_out(cases, seed)
    try:
        data = _simulate(llc, kernels, text)
    except Error as error:
        if len(cases) == 1:
            return {cases[0].name: crash_cause(1, str(error).partition("\n")[2])}
        halves = cases[: len(cases) // 2], cases[len(cases) // 2:]
        return find_wrong_values(llc, halves[0], seed) | find_wrong_values(llc, halves[1], seed)
    return {kernel.case.name: problem for kernel in kernels if (problem := kernel.check(data))}
