"""Compares random programs across gc, lowgo -O0 and lowgo's default. Start it as `tools/dev differential`.

The same seed always gives the same program. Several share an executable, because linking costs more than
compiling one. Any difference makes the exit status 1.
"""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import zip_longest
from pathlib import Path

from builds import UNOPTIMISED, Compilers, Module
from generator import library
from generator.packages import module_sources
from harness import PROCESSORS, Outcome, command_parser, cpu_seconds

PROGRAMS_PER_MODULE = 20
STRESS = ["LOWGO_GCSTRESS=1", "LOWGO_STACKSTRESS=1"]
# The settings and flags of each build. The default comes last, to be run again under stress.
LOWGO_BUILDS: dict[str, tuple[tuple[str, ...], list[str]]] = {
    "lowgo -O0": ((), ["-O0"]),
    "lowgo in pieces": (("LOWGO_PIECESTRESS=25",), []),
    "lowgo": (("LOWGO_VERIFY=1",), []),
}


def agrees(outcome: Outcome, *references: Outcome) -> bool:
    """Each line must be as one of gc's builds has it."""
    found, *expected = (each.output.splitlines() for each in (outcome, *references))
    if any(each.status != 0 for each in (outcome, *references)) or any(
        len(each) != len(found) for each in expected
    ):
        return False
    return all(line in choices for line, *choices in zip(found, *expected, strict=True))


def describe(outcome: Outcome, gc: Outcome) -> str:
    pairs = zip_longest(outcome.output.splitlines(), gc.output.splitlines(), fillvalue="nothing")
    odd = [line for line, expected in pairs if line != expected]
    return Outcome(outcome.status, "\n".join(odd)).fault()


def faults(compilers: Compilers, seeds: range) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        module = Module(Path(scratch), module_sources(seeds))
        module.write()
        references = [compilers.run_with_gc(module)]
        if references[0].status != 0:
            return [f"gc: {references[0].fault()}"]
        found = {
            name: compilers.run_with_lowgo(module, *flags, settings=settings)
            for name, (settings, flags) in LOWGO_BUILDS.items()
        }
        if found["lowgo"].status == 0:
            found["lowgo under stress"] = module.run(*STRESS)
        if not all(agrees(outcome, *references) for outcome in found.values()):
            references.append(compilers.run_with_gc(module, *UNOPTIMISED))
    return [
        f"{name}: {describe(each, references[0])}"
        for name, each in found.items()
        if not agrees(each, *references)
    ]


def differences(compilers: Compilers, seeds: range) -> list[str]:
    """A line for each program that differs, or for them all if they only differ together."""
    found = faults(compilers, seeds)
    if not found:
        return []
    halves = [seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]] if len(seeds) > 1 else []
    narrowed = [line for half in halves for line in differences(compilers, half)]
    verdict = "SKIP" if found[0].startswith("gc:") and "internal compiler error" in found[0] else "FAIL"
    return narrowed or [f"{verdict} --seed {seeds.start} --count {len(seeds)}: {'; '.join(found)}"]


def parse_arguments() -> argparse.Namespace:
    parser = command_parser("differential", __doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first program's")
    parser.add_argument("--count", type=int, default=5000, help="how many programs (default: %(default)s)")
    parser.add_argument(
        "--write", type=Path, metavar="FOLDER", help="only write them, as a module that traces"
    )
    parser.add_argument("--jobs", type=int, default=PROCESSORS)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    if arguments.write:
        Module(arguments.write, module_sources(seeds, tracing=True)).write()
        return 0
    groups = [
        seeds[start : start + PROGRAMS_PER_MODULE] for start in range(0, len(seeds), PROGRAMS_PER_MODULE)
    ]
    compilers = Compilers(arguments.goroot.resolve(), arguments.lowgo)
    compilers.find_gc_library(*library.PACKAGES)
    verdicts: Counter[str] = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for group, lines in zip(groups, pool.map(partial(differences, compilers), groups), strict=True):
            if sys.stderr.isatty():
                print(f"[{group.stop - seeds.start}/{len(seeds)}]", end="\r", file=sys.stderr)
            for line in lines:
                print(line, flush=True)
                verdicts[line.split()[0]] += 1
    print(f"differential: seeds {seeds.start} to {seeds[-1]}, {cpu_seconds():.0f} s of CPU time")
    print(f"differential: gc itself crashes on {verdicts['SKIP']}")
    print(f"{len(seeds) - verdicts.total()} passed, {verdicts['FAIL']} failed")
    return 1 if verdicts["FAIL"] else 0


if __name__ == "__main__":
    sys.exit(main())
