"""The cases of the sweep: one operation on one type each."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence


@dataclasses.dataclass(frozen=True)
class Type:
    """An IR scalar (lanes == 0) or fixed vector type."""

    element: str
    element_suffix: str
    element_bits: int
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def suffix(self) -> str:
        """The spelling of the type in the name of an overloaded intrinsic."""
        return (f"v{self.lanes}" if self.lanes else "") + self.element_suffix

    @property
    def is_float(self) -> bool:
        return "f" in self.element_suffix

    @property
    def is_pointer(self) -> bool:
        return self.element.startswith("ptr")

    @property
    def bits(self) -> int:
        return self.element_bits * max(self.lanes, 1)

    def with_lanes(self, lanes: int) -> Type:
        return dataclasses.replace(self, lanes=lanes)


def integer(bits: int, lanes: int = 0) -> Type:
    return Type(f"i{bits}", f"i{bits}", bits, lanes)


def pointer(space: int) -> Type:
    bits = {3: 32, 5: 32, 7: 160, 8: 128}.get(space, 64)
    return Type(f"ptr addrspace({space})", f"p{space}", bits)


def vectors_of(elements: Sequence[Type], lengths: Sequence[int]) -> list[Type]:
    return [e.with_lanes(n) for e in elements for n in lengths]


I1, I32, I64 = integer(1), integer(32), integer(64)
SCALAR_FLOATS = [
    Type("half", "f16", 16),
    Type("bfloat", "bf16", 16),
    Type("float", "f32", 32),
    Type("double", "f64", 64),
]


def usual_types() -> list[Type]:
    widths = (1, 2, 7, 8, 16, 24, 32, 33, 48, 64, 65, 96, 128, 160, 256)
    elements = [*map(integer, (1, 8, 16, 32, 64)), *SCALAR_FLOATS, pointer(1), pointer(3)]
    scalars = [*map(integer, widths), *SCALAR_FLOATS, *map(pointer, (0, 1, 3, 5, 8))]
    return scalars + vectors_of(elements, (2, 3, 4, 5, 8, 16))


def odd_types() -> list[Type]:
    """Types that no rule was written for."""
    widths = (3, 9, 17, 31, 40, 63, 80, 112, 127, 129, 192, 224, 255)
    elements = [*map(integer, (1, 8, 16, 32, 64)), *SCALAR_FLOATS, pointer(0), pointer(5)]
    odd_elements = [*map(integer, (2, 4, 12, 24, 48, 65, 128))]
    return [
        *map(integer, widths),
        *vectors_of(elements, (1, 6, 7, 13, 17, 33)),
        *vectors_of(odd_elements, (2, 3, 8)),
    ]


@dataclasses.dataclass(frozen=True)
class Operation:
    """IR that defines %r (unless result is None) from the operands %a, %b, %c."""

    name: str
    result: Type | None
    operands: tuple[Type, ...]
    body: str
    # The type of the memory that %a points to.
    memory: Type | None = None
    # A function that the body calls.
    callee: str = ""

    @property
    def label(self) -> str:
        types = [*self.operands, *filter(None, [self.result])]
        return ".".join([self.name, *(ty.suffix for ty in types)])


def binary(opcode: str, ty: Type) -> Operation:
    return Operation(opcode, ty, (ty, ty), f"%r = {opcode} {ty} %a, %b")


def compare(opcode: str, predicate: str, ty: Type) -> Operation:
    body = f"%r = {opcode} {predicate} {ty} %a, %b"
    return Operation(f"{opcode}.{predicate}", integer(1, ty.lanes), (ty, ty), body)


def cast(opcode: str, source: Type, result: Type) -> Operation:
    result = result.with_lanes(source.lanes) if opcode != "bitcast" else result
    return Operation(opcode, result, (source,), f"%r = {opcode} {source} %a to {result}")


def intrinsic(name: str, result: Type, *operands: Type, extra: str = "") -> Operation:
    """A call; the IR parser infers the overload suffix from the operand types."""
    arguments = ", ".join(f"{ty} %{v}" for ty, v in zip(operands, "abc"))
    body = f"%r = call {result} @llvm.{name}({arguments}{extra})"
    return Operation(name, result, operands, body)


def two_results(name: str, result: Type, other: Type, index: int, operand: Type) -> Operation:
    """One of the two results of an intrinsic."""
    pair = f"{{{other}, {result}}}" if index else f"{{{result}, {other}}}"
    body = f"%p = call {pair} @llvm.{name}({operand} %a)\n%r = extractvalue {pair} %p, {index}"
    return Operation(f"{name}.{index}", result, (operand,), body)


def constrained(name: str, result: Type, *operands: Type, rounds: bool = True) -> Operation:
    extra = ', metadata !"round.dynamic"' * rounds + ', metadata !"fpexcept.strict"'
    return intrinsic(f"experimental.constrained.{name}", result, *operands, extra=extra)


def integer_operations(ty: Type) -> Iterator[Operation]:
    for opcode in "add sub mul and or xor shl lshr ashr".split():
        yield binary(opcode, ty)
    if ty.lanes <= 4:  # Wider divisions only repeat the same long expansion.
        for opcode in "udiv sdiv urem srem".split():
            yield binary(opcode, ty)
    for predicate in ("eq", "ult", "sge"):
        yield compare("icmp", predicate, ty)
    for name in "smin umax uadd.sat ssub.sat ushl.sat".split():
        yield intrinsic(name, ty, ty, ty)
    for name in ("ctpop", "bitreverse"):
        yield intrinsic(name, ty, ty)
    if ty.element_bits % 16 == 0:
        yield intrinsic("bswap", ty, ty)
    for name in ("abs", "ctlz", "cttz"):
        yield intrinsic(name, ty, ty, extra=", i1 false")
    for name in ("fshl", "fshr"):
        yield intrinsic(name, ty, ty, ty, ty)
    yield intrinsic("scmp", integer(32, ty.lanes), ty, ty)
    scale = f", i32 {ty.element_bits // 2}"
    yield intrinsic("smul.fix", ty, ty, ty, extra=scale)
    if ty.lanes <= 2:
        yield intrinsic("ucmp", integer(2, ty.lanes), ty, ty)
        for name in "usub.sat sadd.sat sshl.sat".split():
            yield intrinsic(name, ty, ty, ty)
        for name in "umul.fix smul.fix.sat umul.fix.sat".split():
            yield intrinsic(name, ty, ty, ty, extra=scale)
        if ty.element_bits <= 32:
            for name in "sdiv.fix udiv.fix sdiv.fix.sat udiv.fix.sat".split():
                yield intrinsic(name, ty, ty, ty, extra=scale)
        for opcode in "udiv sdiv urem srem".split() if ty.element_bits > 4 else ():
            divisor = "splat (%s 7)" % ty.element if ty.lanes else "7"
            yield Operation(f"{opcode}.7", ty, (ty,), f"%r = {opcode} {ty} %a, {divisor}")
    flag = integer(1, ty.lanes)
    for name in ("uadd", "ssub", "umul", "smul"):
        pair = f"{{{ty}, {flag}}}"
        body = (
            f"%p = call {pair} @llvm.{name}.with.overflow({ty} %a, {ty} %b)\n"
            f"%v = extractvalue {pair} %p, 0\n"
            f"%o = extractvalue {pair} %p, 1\n"
            f"%r = select {flag} %o, {ty} %a, {ty} %v"
        )
        yield Operation(f"{name}.with.overflow", ty, (ty, ty), body)
    for bits in (1, 16, 32, 64, 128):
        if bits < ty.element_bits:
            yield cast("trunc", ty, integer(bits))
        elif bits > ty.element_bits and (bits <= 64 or not ty.lanes):
            yield cast("zext", ty, integer(bits))
            yield cast("sext", ty, integer(bits))
    if ty.lanes <= 3:
        for real in SCALAR_FLOATS:
            yield cast("sitofp", ty, real)
            yield cast("uitofp", ty, real)
    if ty.lanes:
        for name in "add mul and xor smax umin".split():
            yield intrinsic(f"vector.reduce.{name}", ty.with_lanes(0), ty)


def float_operations(ty: Type) -> Iterator[Operation]:
    for opcode in "fadd fsub fmul fdiv".split():
        yield binary(opcode, ty)
    yield Operation("fneg", ty, (ty,), f"%r = fneg {ty} %a")
    for predicate in ("olt", "une"):
        yield compare("fcmp", predicate, ty)
    for name in "fabs sqrt floor ceil trunc rint round canonicalize".split():
        yield intrinsic(name, ty, ty)
    for name in "minnum maximum minimumnum copysign".split():
        yield intrinsic(name, ty, ty, ty)
    for name in ("fma", "fmuladd"):
        yield intrinsic(name, ty, ty, ty, ty)
    yield intrinsic("ldexp", ty, ty, integer(32, ty.lanes))
    yield intrinsic("is.fpclass", integer(1, ty.lanes), ty, extra=", i32 519")
    if ty.lanes <= 3:
        yield binary("frem", ty)
        for name in "sin exp exp2 log log2".split():
            yield intrinsic(name, ty, ty)
        yield intrinsic("pow", ty, ty, ty)
        yield intrinsic("powi", ty, ty, I32)
        yield intrinsic("lround", integer(32, ty.lanes), ty)
        for bits in (1, 8, 16, 32, 64, 128):
            yield cast("fptosi", ty, integer(bits))
            yield cast("fptoui", ty, integer(bits))
            yield intrinsic("fptosi.sat", integer(bits, ty.lanes), ty)
    if ty.lanes <= 2:
        words = integer(32, ty.lanes)
        for bits in (7, 32, 64, 65, 256):
            yield intrinsic("fptoui.sat", integer(bits, ty.lanes), ty)
        yield intrinsic("fptosi.sat", integer(256, ty.lanes), ty)
        for name in ("llround", "lrint"):
            yield intrinsic(name, integer(64, ty.lanes), ty)
        for index in (0, 1):
            yield two_results("modf", ty, ty, index, ty)
        yield two_results("frexp", ty, words, 0, ty)
        yield two_results("frexp", words, ty, 1, ty)
        for name in ("fadd", "fsub", "fdiv"):
            yield constrained(name, ty, ty, ty)
        yield constrained("sqrt", ty, ty)
        yield constrained("sitofp", ty, words)
        yield constrained("fptosi", words, ty, rounds=False)
        yield constrained("floor", ty, ty, rounds=False)
    for real in SCALAR_FLOATS:
        if real.bits != ty.element_bits:
            yield cast("fpext" if real.bits > ty.element_bits else "fptrunc", ty, real)
    if ty.lanes:
        scalar = ty.with_lanes(0)
        yield intrinsic("vector.reduce.fadd", scalar, scalar, ty)
        yield intrinsic("vector.reduce.fmax", scalar, ty)


def pointer_operations(ty: Type) -> Iterator[Operation]:
    for predicate in ("eq", "ult"):
        yield compare("icmp", predicate, ty)
    for index in (integer(32, ty.lanes), integer(64, ty.lanes)):
        body = f"%r = getelementptr i32, {ty} %a, {index} %b"
        yield Operation("getelementptr", ty, (ty, index), body)
        yield cast("ptrtoint", ty, index)
        yield cast("inttoptr", index, ty)
    if ty.element_bits <= 64:
        yield intrinsic("ptrmask", ty, ty, integer(ty.element_bits, ty.lanes))
    if ty.element_suffix in ("p1", "p3", "p5"):
        yield cast("addrspacecast", ty, pointer(0))
        yield cast("addrspacecast", pointer(0).with_lanes(ty.lanes), ty)


def data_movement(ty: Type) -> Iterator[Operation]:
    yield Operation("freeze", ty, (ty,), f"%r = freeze {ty} %a")
    for flag in dict.fromkeys((I1, integer(1, ty.lanes))):
        body = f"%r = select {flag} %a, {ty} %b, {ty} %c"
        yield Operation("select", ty, (flag, ty, ty), body)
    body = (
        "br i1 %a, label %then, label %join\n"
        "then:\nstore volatile i32 0, ptr addrspace(3) null\nbr label %join\n"
        f"join:\n%r = phi {ty} [%b, %entry], [%c, %then]"
    )
    yield Operation("phi", ty, (I1, ty, ty), body)
    yield intrinsic("amdgcn.readfirstlane", ty, ty)
    callee = f"define internal {ty} @second.{ty.suffix}(i8 %a, {ty} %b) noinline {{ ret {ty} %b }}"
    body = f"%r = call {ty} @second.{ty.suffix}(i8 0, {ty} %a)"
    yield Operation("call", ty, (ty,), body, callee=callee)
    if not ty.lanes:
        return
    scalar = ty.with_lanes(0)
    if not ty.is_pointer:
        yield cast("bitcast", ty, integer(ty.bits))
        yield cast("bitcast", integer(ty.bits), ty)
    second = str(min(1, ty.lanes - 1))
    for kind, index, extra in (("constant", second, ()), ("dynamic", "%{}", (I32,))):
        body = f"%r = extractelement {ty} %a, i32 {index.format('b')}"
        yield Operation(f"extractelement.{kind}", scalar, (ty, *extra), body)
        body = f"%r = insertelement {ty} %a, {scalar} %b, i32 {index.format('c')}"
        yield Operation(f"insertelement.{kind}", ty, (ty, scalar, *extra), body)
    mask = ", ".join(f"i32 {2 * i + 1}" for i in reversed(range(ty.lanes)))
    body = f"%r = shufflevector {ty} %a, {ty} %b, {integer(32, ty.lanes)} <{mask}>"
    yield Operation("shufflevector", ty, (ty, ty), body)


def memory_operations(space: int, types: Sequence[Type]) -> Iterator[Operation]:
    ptr = pointer(space)
    writable = space != 4
    for ty in types:
        for align in (1, 16) if ty.bits <= 128 else (16,):
            body = f"%r = load {ty}, {ptr} %a, align {align}"
            yield Operation(f"load.align{align}", ty, (ptr,), body, ty)
            if writable:
                body = f"store {ty} %b, {ptr} %a, align {align}"
                yield Operation(f"store.align{align}", None, (ptr, ty), body, ty)
    if not writable:
        return
    order = 'syncscope("agent") monotonic'
    words = [integer(n) for n in (8, 16, 32, 64)]
    reals = SCALAR_FLOATS + [ty.with_lanes(2) for ty in SCALAR_FLOATS[:3]]
    for ty in words + reals + [pointer(1), pointer(3)]:
        body = f"%r = load atomic {ty}, {ptr} %a {order}, align 8"
        yield Operation("load.atomic", ty, (ptr,), body, ty)
        body = f"store atomic {ty} %b, {ptr} %a {order}, align 8"
        yield Operation("store.atomic", None, (ptr, ty), body, ty)
    for ty in words:
        body = (
            f"%p = cmpxchg {ptr} %a, {ty} %b, {ty} %c {order} monotonic\n"
            f"%r = extractvalue {{{ty}, i1}} %p, 0"
        )
        yield Operation("cmpxchg", ty, (ptr, ty, ty), body, ty)
    for names, values in (
        ("xchg add and nand umin uinc_wrap usub_sat", words),
        ("fadd fsub fmax fminimum", reals),
    ):
        for name in names.split():
            for ty in values:
                body = f"%r = atomicrmw {name} {ptr} %a, {ty} %b {order}"
                yield Operation(f"atomicrmw.{name}", ty, (ptr, ty), body, ty)


def all_operations(types: Sequence[Type]) -> list[Operation]:
    operations: list[Operation] = []
    for ty in types:
        if ty.is_pointer:
            operations += pointer_operations(ty)
        else:
            operations += float_operations(ty) if ty.is_float else integer_operations(ty)
        operations += data_movement(ty)
    for space in (0, 1, 3, 4, 5, 7):
        operations += memory_operations(space, types)
    return list({operation.label: operation for operation in operations}.values())


@dataclasses.dataclass(frozen=True)
class Case:
    operation: Operation
    uniform: bool

    @property
    def name(self) -> str:
        return f"{'u' if self.uniform else 'd'}.{self.operation.label}"

    @property
    def attributes(self) -> str:
        return "strictfp" if "constrained" in self.operation.name else ""

    def function(self) -> str:
        """The operation as a function; inreg makes its operands uniform."""
        attribute = " inreg" if self.uniform else ""
        parameters = ", ".join(
            f"{ty}{attribute} %{v}" for ty, v in zip(self.operation.operands, "abc")
        )
        result = self.operation.result
        header = f"define {result or 'void'} @{self.name}({parameters}) {self.attributes}"
        ret = f"ret {result} %r" if result else "ret void"
        return f"{header} {{\nentry:\n{self.operation.body}\n{ret}\n}}\n"


def module(cases: Sequence[Case], definitions: Sequence[str]) -> str:
    return "\n".join([*dict.fromkeys(case.operation.callee for case in cases), *definitions])
