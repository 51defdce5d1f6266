"""Calls to functions that are generated as the kernel is."""

from .. import launch
from ..builder import Builder
from ..catalog import feature
from ..ir import FLAT, I32, I64, LDS, PRIVATE, Kind, Spread, Type, Value, pointer

CALLEE_STATEMENTS = 2


def _spell(value: Value, inreg: bool) -> str:
    return f"{value.type}{' inreg' * inreg} {value.name}"


def _passes(type_: Type) -> bool:
    """A callee has no LDS to return, and its stack does not outlive it."""
    return not (type_.kind is Kind.POINTER and type_.writable
                and type_.space in (FLAT, LDS, PRIVATE))


def _define(b: Builder, returns: Type, implicit: list[str],
            arguments: list[tuple[Value, bool]]) -> Value:
    callee = Builder(b.program, CALLEE_STATEMENTS, returns)
    parameters = list(implicit)
    for index, (argument, inreg) in enumerate(arguments):
        spread = Spread.FIXED if inreg else Spread.DIVERGENT
        parameters.append(_spell(callee.keep(Value(argument.type, f"%p{index}", spread)), inreg))
    callee.finish()
    name = f"@{b.program.name}.{b.new_name('callee')}"
    b.program.definitions.append(
        callee.text(f"internal {returns} {name}({', '.join(parameters)}) noinline"))
    return Value(pointer(FLAT), name)


def _call(b: Builder, targets: int) -> Value:
    returns = b.type(_passes, long=True)
    arguments = [(b.pick(b.any_type()), False) for _ in range(b.rng.randint(1, 3))]
    inreg = b.enabled("inreg") and b.chance(0.5)
    if inreg:
        arguments.append((b.fixed(b.one_of(I32, I64)), True))
    implicit = [str(b.row), str(launch.IN), _spell(launch.TABLE, inreg)]
    target, *others = (_define(b, returns, implicit, arguments) for _ in range(targets))
    for other in others:
        target = b.select(b.condition(), target, other)
    passed = ", ".join(implicit + [_spell(*argument) for argument in arguments])
    return b.emit(returns, f"call {returns} {target.name}({passed})", spread=Spread.DIVERGENT)


@feature(0.7, lambda b: b.is_kernel)
def direct_calls(b: Builder) -> Value:
    return _call(b, targets=1)


@feature(0.4, lambda b: b.is_kernel)
def indirect_calls(b: Builder) -> Value:
    return _call(b, targets=2)
