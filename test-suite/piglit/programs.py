"""Reads piglit's OpenCL program tests."""

import itertools
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from cascade.debian import unpack_package
from cascade.system import Error
from values import Type

FOLDERS = ["generated_tests/cl", "tests/cl/program/execute"]


@dataclass
class Argument:
    index: int
    type: Type
    length: int | None  # In elements, for a buffer.
    values: list[int] | None  # The bits of each component; None stands for NULL.
    tolerance: float
    in_ulps: bool


@dataclass
class Case:
    name: str
    kernel: str
    grid: list[int]
    block: list[int] | None
    offset: list[int]
    needs_images: bool
    inputs: list[Argument]
    outputs: list[Argument]


@dataclass
class Program:
    source: Path
    flags: list[str]
    cases: list[Case]


def find_programs() -> dict[str, Path]:
    """The files by name, such as builtin/math/builtin-float-sin-1.0.generated.cl."""
    package = unpack_package("piglit", *(f"*/piglit/{folder}/*" for folder in FOLDERS))
    found = {
        str(file.relative_to(root)): file
        for folder in FOLDERS
        for root in package.glob(f"usr/lib/*/piglit/{folder}")
        for file in root.rglob("*")
        if file.suffix in (".cl", ".program_test")
    }
    return dict(sorted(found.items()))


def parse_argument(text: str) -> Argument:
    match = re.fullmatch(
        r"(\d+)\s+(?:buffer\s+(\w+)\[(\d+)\]|(\w+))\s+(repeat\s+)?(.*?)"
        r"(?:\s+tolerance\s+(\S+)(\s+ulp)?)?",
        text,
    )
    if not match:
        raise ValueError(f"cannot read the argument '{text}'")
    index, element, length, scalar, repeat, words, tolerance, ulp = match.groups()
    kind = Type.named(element or scalar)
    count = int(length or 1) * kind.components
    values = None if words == "NULL" else [kind.encode(word) for word in words.split()]
    if values and repeat:
        values = list(itertools.islice(itertools.cycle(values), count))
    if values is not None and len(values) != count:
        raise ValueError(f"expected {count} values in '{text}'")
    return Argument(
        int(index), kind, int(length) if length else None, values, float(tolerance or 0), bool(ulp)
    )


def parse_case(config: dict[str, str], entries: list[tuple[str, str]], number: int) -> Case:
    settings = config | {"name": f"case {number}"} | dict(entries)

    def sizes(key: str, default: str) -> list[int]:
        words = settings.get(key, default).split()
        return [int(word) for word in words[: int(settings.get("dimensions", 1))]]

    needs_images = any(re.match(r"\d+\s+(image|sampler)\b", value) for _, value in entries)

    def arguments(wanted: str) -> list[Argument]:
        return [parse_argument(text) for key, text in entries if key == wanted and not needs_images]

    return Case(
        settings["name"],
        settings["kernel_name"],
        sizes("global_size", "1 1 1"),
        None if settings.get("local_size", "NULL") == "NULL" else sizes("local_size", ""),
        sizes("global_offset", "0 0 0"),
        needs_images,
        arguments("arg_in"),
        arguments("arg_out"),
    )


def parse_sections(text: str) -> list[list[tuple[str, str]]]:
    """The keys and values of [config], then of each [test]."""
    text = re.sub(r"\\[ \t]*\n", " ", re.sub(r"#.*", "", text))
    sections = re.split(r"(?m)^\s*\[(?:config|test)\]", text)[1:]
    return [re.findall(r"(?m)^\s*(\w+)\s*:[ \t]*(.*?)\s*$", section) for section in sections]


def read_program(path: Path) -> Program:
    text = path.read_text()
    try:
        if path.suffix == ".cl":
            text = text[text.index("/*!"):text.index("!*/")]
        first, *tests = parse_sections(text)
        config = dict(first)
        cases = [parse_case(config, entries, number) for number, entries in enumerate(tests)]
    except (ValueError, KeyError) as error:
        raise Error(f"{path} is not a program test that can be read: {error}") from None
    standard = "CL2.0" if int(config.get("clc_version_min", 0)) >= 20 else "CL1.2"
    flags = [f"-cl-std={standard}", *shlex.split(config.get("build_options", ""))]
    return Program(path.parent / config.get("program_source_file", path.name), flags, cases)
