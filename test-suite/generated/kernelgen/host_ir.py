"""Rewrites a module of kernels for the host. Working on the text, it also serves reduced ones."""

import re

from . import launch
from .syntax import Instruction, parse

_ADDRESS_SPACE = re.compile(r",? addrspace\(\d+\)")
_DROPPED = re.compile(r"^(?:declare|attributes|target) .*|amdgpu_kernel | inreg| #\d+$"
                      r'| syncscope\("\w+"\)', re.MULTILINE)
_KERNEL = re.compile(r"^define amdgpu_kernel void (@\w+)", re.MULTILINE)
_MANGLING = re.compile(r"(@llvm\.mem\w+)\.p[\w.]+")
# `canonicalize` changes only NaNs, whose bits are never seen.
_IDENTITY = re.compile(r'call [^@\n]*(?:asm "", "[^"]*"|@llvm\.canonicalize[\w.]*)\((.*)\)')
_POINT = re.compile(r"(?<=call ptr )@\w+\.point\d")
_ATOMIC_NAMES = {"swap": "xchg", "smin": "min"}

_RUNTIME = """
declare i32 @host_workitem()
declare i32 @host_workgroup()
declare i32 @host_mbcnt(i32, i32)
declare i64 @host_ballot(i1 zeroext)
declare ptr @host_descriptor(ptr, i16 zeroext, i64)
declare ptr @host_buffer(ptr, i32, i32, i32, i64, i32)
declare ptr @host_point(ptr, i32, i32, i32)
declare i32 @host_ubfe(i32, i32, i32)
declare i32 @host_sbfe(i32, i32, i32)
declare void @host_check(i1 zeroext, i32)
declare void @host_scribble(ptr, i64)
declare i32 @host_main(i32, ptr)

define i32 @main(i32 %count, ptr %arguments) {
  %status = call i32 @host_main(i32 %count, ptr %arguments)
  ret i32 %status
}
"""


def size_of(type_: str) -> str:
    return f"i64 ptrtoint (ptr getelementptr ({type_}, ptr null, i32 1) to i64)"


def _buffer_access(call: Instruction, name: str, temporary: str, line: int) -> list[str]:
    loads = ".load" in name
    data, (buffer, *offsets, _) = (None, call.fields) if loads else (call.operand(0),
                                                                     call.fields[1:])
    lines = []
    if name.startswith("s."):
        lines = [f"{temporary}.bits = bitcast {buffer} to i128",
                 f"{temporary}.buffer = inttoptr i128 {temporary}.bits to ptr"]
        buffer, offsets = f"ptr {temporary}.buffer", [*offsets, "i32 0"]
    index = [] if name.startswith("struct.") else ["i32 0"]
    type_ = data.type if data else call.returns
    size = "i64 12" if type_.startswith("<3 x") else size_of(type_)  # Without the padding.
    arguments = ", ".join([buffer, *index, *offsets, size, f"i32 {line}"])
    lines.append(f"{temporary} = call ptr @host_buffer({arguments})")
    if loads:
        return [*lines, f"{call.result} = load {type_}, ptr {temporary}, align 1"]
    if ".store" in name:
        return [*lines, f"store {data}, ptr {temporary}, align 1"]
    operation = name.split(".")[4]
    return [*lines, f"{call.result} = atomicrmw {_ATOMIC_NAMES.get(operation, operation)} "
                    f"ptr {temporary}, {data} monotonic"]


def _target_call(call: Instruction, temporary: str, line: int) -> list[str]:
    name = call.opcode.removeprefix("llvm.amdgcn.")
    stem = name.split(".")[0]
    if stem in ("raw", "struct", "s"):
        return _buffer_access(call, name, temporary, line)
    if stem == "readfirstlane":
        return [f"{call.result} = freeze {call.fields[0]}"]
    if stem == "ballot":
        return [f"{call.result} = call i64 @host_ballot({call.fields[0]})"]
    if stem == "make":
        return [f"{call.result} = call ptr @host_descriptor({', '.join(call.fields[:3])})"]
    return [f"{call.result} = call i32 @host_{stem}({', '.join(call.fields)})"]


def translate(module: str) -> str:
    kernels = [f"ptr {name}" for name in _KERNEL.findall(module)] + ["ptr null"]
    text = _DROPPED.sub("", _ADDRESS_SPACE.sub("", module)).replace("addrspacecast", "bitcast")
    text = _POINT.sub("@host_point", text)
    lines = _IDENTITY.sub(r"freeze \1", _MANGLING.sub(r"\1", text)).split("\n")
    for number, line in enumerate(lines):
        if "@llvm.amdgcn." in line and (call := parse(line)):
            lines[number] = "  " + " ".join(_target_call(call, f"%host{number}", number + 1))
    scalars = ", ".join(map(str, launch.scalar_constants()))
    return "\n".join(lines) + _RUNTIME + f"""
@host_kernels = constant [{len(kernels)} x ptr] [{", ".join(kernels)}]

define void @host_launch(ptr %kernel, ptr %out, ptr %in) {{
  call void %kernel(ptr %out, ptr %in, ptr %in, {scalars})
  ret void
}}
"""
