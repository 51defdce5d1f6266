"""Symbols and file names as people read them."""

import re
from collections.abc import Iterable

from cascade.system import run
from installation import tool


def printable(text: str) -> str:
    """Spell out what could steer a terminal or reorder a line."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def unquote(symbol: str) -> str:
    """Undo the assembly's quoting."""
    if not symbol.startswith('"'):
        return symbol
    return re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], symbol[1:-1])


def demangle(symbols: Iterable[str]) -> dict[str, str]:
    """The C++ names of those symbols that have one."""
    mangled = sorted({symbol for symbol in symbols if re.fullmatch(r"_Z[\w.$]+", symbol)})
    if not mangled:
        return {}
    return dict(zip(mangled, run(tool("llvm-cxxfilt"), stdin="\n".join(mangled)).splitlines()))
