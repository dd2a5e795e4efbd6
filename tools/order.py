"""Compares lowgo's order of evaluation with gc's, where the specification leaves it open.

Start it as `tools/dev order`. It tries each form in generator/order_table.py with each operand, and the seed
picks the type, the kind of call and the home of the variables. A case counts if gc agrees with gc -N -l.
Any difference makes the exit status 1.
"""

import argparse
import random
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from builds import UNOPTIMISED, Compilers, Module
from generator.orders import PAIRS, Case, package_source
from generator.packages import MODULE
from harness import PROCESSORS, command_parser, cpu_seconds

CASES_PER_FILE = 2000
MAIN = f'package main\n\nimport "{MODULE}/orders"\n\nfunc main() {{ orders.Main() }}\n'


def compare(compilers: Compilers, levels: list[str], cases: list[Case]) -> tuple[int, list[str]]:
    """How many cases count, and a line for each that differs."""
    with tempfile.TemporaryDirectory() as scratch:
        module = Module(
            Path(scratch), {"orders": package_source([("saw", case) for case in cases]), "main": MAIN}
        )
        module.write()
        found = {"gc": compilers.run_with_gc(module), "gc -N -l": compilers.run_with_gc(module, *UNOPTIMISED)}
        found |= {f"lowgo -O{level}": compilers.run_with_lowgo(module, f"-O{level}") for level in levels}
    for name, outcome in found.items():
        if outcome.status != 0:
            return 0, [f"FAIL {name}: {outcome.output[-2000:]}"]
    counted, differences = 0, []
    outputs = (outcome.output.splitlines() for outcome in found.values())
    for case, gc, plain, *ours in zip(cases, *outputs, strict=True):
        counted += gc == plain
        if gc == plain and (set(ours) != {gc} or "panic" in gc):
            differences.append(f"FAIL {case}: gc {gc}, lowgo {' and '.join(dict.fromkeys(ours))}")
    return counted, differences


def parse_arguments() -> argparse.Namespace:
    parser = command_parser("order", __doc__)
    parser.add_argument(
        "only", nargs="?", default="", metavar="REGEX", help="select cases by their description"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=len(PAIRS), help="a sample (default: all %(default)s)")
    parser.add_argument("--levels", nargs="+", default=["0", "2"], help="lowgo's -O (default: 0 2)")
    parser.add_argument("--print", action="store_true", help="print the cases' source")
    parser.add_argument("--jobs", type=int, default=PROCESSORS)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    chance = random.Random(arguments.seed)
    cases = [pair.case(chance) for pair in PAIRS]
    cases = [case for case in cases if re.search(arguments.only, str(case))]
    cases = chance.sample(cases, min(arguments.count, len(cases)))
    if arguments.print:
        print(package_source([("saw", case) for case in cases]))
        return 0
    compilers = Compilers(arguments.goroot.resolve(), arguments.lowgo)
    compilers.find_gc_library()
    files = [cases[start : start + CASES_PER_FILE] for start in range(0, len(cases), CASES_PER_FILE)]
    counted = failed = 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for count, differences in pool.map(partial(compare, compilers, arguments.levels), files):
            for line in differences:
                print(line, flush=True)
            counted += count
            failed += len(differences)
    print(f"order: {len(cases)} cases, {cpu_seconds():.0f} s of CPU time")
    print(f"gc agrees with gc -N -l in {counted}; lowgo differs in {failed}")
    return 1 if failed or not counted else 0


if __name__ == "__main__":
    sys.exit(main())
