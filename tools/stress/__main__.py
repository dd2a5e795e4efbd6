"""Hunts for races and leaks in the runtime. Start it as `tools/dev stress`; docs/stress.md describes it."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

from common import HERE, Fault, Settings, cpu_seconds, say

# Each is a module with a function `hunt`.
HUNTS = ("model", "exchange", "mixture", "modes", "server", "peak", "exhaust")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/dev stress", description=__doc__)
    parser.add_argument("hunt", nargs="?", choices=HUNTS, help="the default is all of them")
    parser.add_argument("--quick", action="store_true", help="run the slice that the tests run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=int, help="how long exchange, mixture or server runs")
    parser.add_argument("--only", default="", help="an expression that the programs of modes must match")
    parser.add_argument("--flags", default="", help="flags for lowgo, as in --flags=-O0")
    parser.add_argument("--goroot", type=Path, default=Path(), help=argparse.SUPPRESS)
    parser.add_argument("--lowgo", type=Path, default=HERE.parent.parent / "build/bin/lowgo")
    return parser.parse_args()


def main() -> int:
    options = vars(parse_arguments())
    chosen = options.pop("hunt")
    sys.path.append(str(HERE.parent))  # For conformance.py.
    status = 0
    for name in [chosen] if chosen else HUNTS:
        before = cpu_seconds()
        with tempfile.TemporaryDirectory() as scratch:
            try:
                importlib.import_module(name).hunt(Settings(scratch=Path(scratch), **options))
                say(f"{name}: passed, in {cpu_seconds() - before:.0f} s of CPU time")
            except Fault as fault:
                say(f"{name}: FAILED: {fault}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
