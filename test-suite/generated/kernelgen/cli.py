"""The command line."""

import argparse
import multiprocessing
import os
import shlex
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from cascade.paths import BIN
from cascade.system import positive_int

from . import catalog, host, program, reducer, tools, variants
from .device import Device, Toolchain
from .failures import COMPILE_KINDS
from .program import Recipe
from .runner import Finding, Job
from .variants import PROCESSORS

SCRIPT = Path(__file__).resolve().parents[1] / "kernels.py"
SEEDS_IN_SUMMARY = 6

Action = Callable[[argparse.Namespace], int]


def _seeds(text: str) -> list[int]:
    seeds: list[int] = []
    for item in text.split(","):
        first, is_range, last = item.partition("-")
        try:
            span = range(int(first), int(last if is_range else first) + 1)
        except ValueError:
            span = range(0)
        if not span:
            raise argparse.ArgumentTypeError(f"'{item}' is not a seed or a range such as 0-99")
        seeds += span
    return list(dict.fromkeys(seeds))


def _features(text: str) -> list[str]:
    for name in text.split(","):
        if name not in catalog.names():
            raise argparse.ArgumentTypeError(f"no feature '{name}'; the command `features` "
                                             "lists them")
    return text.split(",")


def _common_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    add = parser.add_argument
    add("--mcpu", action="append", choices=PROCESSORS, default=[],
        help="default: all for `run`, otherwise gfx1100")
    add("--without", type=_features, action="extend", default=[], metavar="FEATURE[,...]")
    add("--statements", type=positive_int, default=program.DEFAULT_STATEMENTS,
        help="the size of a kernel (default: %(default)s)")
    add("--buffer-pointers", action="store_true",
        help="make most pointers ones into address spaces 7 and 9")
    add("--idioms", action="store_true", help="add the shapes that the combines look for")
    add("--llc", type=Path, default=BIN / "llc")
    add("--llc-flag", action="append", default=[], metavar="FLAG",
        help="as in --llc-flag=-global-isel; -O2 and the like override the seed's level")
    add("--simulator", type=Path, default=BIN / "amdgpu-sim")
    return parser


def _repeat_options(options: argparse.Namespace) -> list[str]:
    """The common options that differ from their defaults, but for the processor."""
    words = []
    for name, default in vars(_common_options().parse_args([])).items():
        value, flag = getattr(options, name), "--" + name.replace("_", "-")
        if name != "mcpu" and value != default:
            values = value if isinstance(value, list) else [value]
            words += [flag if item is True else f"{flag}={item}" for item in values]
    return words


def _toolchain(options: argparse.Namespace) -> Toolchain:
    return Toolchain(options.llc, tuple(options.llc_flag), options.simulator)


def _recipe(options: argparse.Namespace) -> Recipe:
    return Recipe(frozenset(options.without), options.statements, options.buffer_pointers,
                  options.idioms)


def _device(options: argparse.Namespace) -> Device:
    processor = PROCESSORS[options.mcpu[-1] if options.mcpu else "gfx1100"]
    return Device(_toolchain(options), processor, variants.variant(options.seed))


def _module(options: argparse.Namespace) -> str:
    if getattr(options, "file", None):
        return str(options.file.read_text())
    return _device(options).module([program.generate(options.seed, _recipe(options))])


def _with_commands(device: Device, module: str) -> str:
    commands = ([*device.llc_command(), "-filetype=obj", "k.ll", "-o", "k.o"],
                ["ld.lld", "-shared", "k.o", "-o", "k.hsaco"],
                device.simulator_command(Path("k.hsaco"), module))
    return "".join(f"; {shlex.join(command)}\n" for command in commands) + "\n" + module


def _report(finding: Finding, options: argparse.Namespace) -> None:
    seeds, processor = ",".join(map(str, finding.seeds)), finding.processor
    flags = " ".join(variants.variant(finding.seeds[0]).flags(processor))
    command = [os.path.relpath(SCRIPT), "run", seeds, f"--mcpu={processor.name}",
               *_repeat_options(options)]
    print(f"FAIL seed {seeds} ({flags}): {finding.failure.kind}: {finding.failure.detail}\n"
          f"  {shlex.join(command)}", flush=True)


def _summarize(findings: list[Finding]) -> None:
    groups = defaultdict(list)
    for finding in findings:
        groups[finding.failure.kind, finding.failure.cause].append(finding)
    for (kind, cause), group in sorted(groups.items(), key=lambda item: -len(item[1])):
        examples = " ".join(f"{finding.seeds[0]}/{finding.processor.name}"
                            for finding in group[:SEEDS_IN_SUMMARY])
        print(f"{len(group):5} {kind}: {cause}\n        {examples}")


def _run(options: argparse.Namespace) -> int:
    processors = [PROCESSORS[name] for name in dict.fromkeys(options.mcpu or PROCESSORS)]
    job = Job(_toolchain(options), _recipe(options), processors, options.compile_only)
    batches = variants.batches(options.seeds)
    findings: list[Finding] = []
    total = 0
    with multiprocessing.Pool(options.jobs) as pool:
        # One job runs here, so that stopping early leaves no batch half done.
        results = pool.imap(job.check, batches) if options.jobs > 1 else map(job.check, batches)
        for batch, found in zip(batches, results):
            total += len(batch) * len(processors)
            findings += found
            for finding in found:
                _report(finding, options)
            if options.max_failures and len(findings) >= options.max_failures:
                break
    _summarize(findings)
    print(f"{total - len(findings)} passed, {len(findings)} failed")
    return bool(findings)


def _show(options: argparse.Namespace) -> int:
    print(_with_commands(_device(options), _module(options)), end="")
    return 0


def _check(options: argparse.Namespace) -> int:
    failure = reducer.examine(_device(options), _module(options))
    print(f"{failure.kind}: {failure.detail}" if failure else "agrees with the host")
    return bool(failure)


def _reduce(options: argparse.Namespace) -> int:
    device, module = _device(options), _module(options)
    failure = reducer.examine(device, module)
    if not failure:
        raise tools.SuiteError(f"seed {options.seed} does not fail on {device.processor.name}")
    test = [str(SCRIPT), "still-fails", f"--mcpu={device.processor.name}",
            *_repeat_options(options), "--", str(options.seed)]
    reduced = reducer.reduce(device, module, failure, test)
    failure = reducer.examine(device, reduced, failure.kind in COMPILE_KINDS) or failure
    print(f"; {failure.kind}: {failure.detail}\n{_with_commands(device, reduced)}", end="")
    return 0


def _still_fails(options: argparse.Namespace) -> int:
    return not reducer.still_fails(_device(options), _module(options), options.kind, options.cause)


def _audit(options: argparse.Namespace) -> int:
    for seeds in variants.batches(options.seeds):
        kernels = [program.generate(seed, _recipe(options)) for seed in seeds]
        host.outputs(kernels, variants.variant(seeds[0]).block, guarded=True)
    print(f"{len(options.seeds)} kernels are well defined")
    return 0


def _list_features(_: argparse.Namespace) -> int:
    print("\n".join(catalog.names()))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Generates kernels from seeds, compiles and "
                                     "simulates them, and compares with the host.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: Action, summary: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, parents=[_common_options()], help=summary,
                                    description=summary)
        added.set_defaults(action=action)
        return added

    run = command("run", _run, "check seeds, and list the failures by cause")
    run.add_argument("--compile-only", action="store_true")
    run.add_argument("--max-failures", type=positive_int,
                     help="stop after the batch that reaches this many")
    run.add_argument("-j", "--jobs", type=positive_int, default=1)
    audit = command("audit", _audit, "look for undefined behaviour in seeds, on the host alone")
    for many in (run, audit):
        many.add_argument("seeds", type=_seeds, help="as in 7 or 0-999,1234")

    show = command("show", _show, "print a seed's kernel and the commands that run it")
    reduce = command("reduce", _reduce, "print a small kernel that fails as a seed's does")
    check = command("check", _check, "check an edited kernel, with its seed's flags and launch")
    still_fails = command("still-fails", _still_fails, "the test for llvm-reduce")
    for single in (show, reduce, check, still_fails):
        single.add_argument("seed", type=int)
    still_fails.add_argument("kind")
    still_fails.add_argument("cause")
    for of_file in (check, still_fails):
        of_file.add_argument("file", type=Path)
    command("features", _list_features, "list the names that --without takes")
    return parser


def main() -> int:
    options = _parser().parse_args()
    try:
        return int(options.action(options))
    except (tools.SuiteError, tools.Failed, OSError) as error:
        print(f"error: {str(error).strip()}", file=sys.stderr)
        return 2
