"""Measures how lowgo's time and memory grow with generated code. Start it as `tools/dev sizes`.

Each kind is built at a tenth of its size and in full, and then run. Input past a limit must
be refused, with its place, under a cap on memory. Time is CPU time, so a busy machine changes little.
"""

import random
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from generator.large import KINDS, REFUSALS, Kind
from harness import Outcome, command_parser, run

BUILD_BYTES = 4_000_000_000
REFUSAL_BYTES = 2_000_000_000
BUILD_SECONDS = 120
REFUSAL_SECONDS = 2
MAX_GROWTH = 20  # For ten times the input. Sorting and a processor's caches make it more than ten.
NOISE_SECONDS = 0.1


@dataclass
class Cost:
    outcome: Outcome
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def set_limits(memory: int) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    resource.setrlimit(resource.RLIMIT_CPU, (BUILD_SECONDS, BUILD_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def build(command: list[str], source: str, folder: Path, memory: int) -> Cost:
    (folder / "main.go").write_text(f"package main // {folder}\n{source}")  # New to the cache.
    # GNU time stands between, because a child's peak memory starts from its parent's.
    timed = ["time", "--quiet", "--format=%U %S %M", "--output=cost", *command, "-o", "program", "main.go"]
    result = subprocess.run(
        timed, cwd=folder, capture_output=True, preexec_fn=lambda: set_limits(memory), check=False
    )
    user, system, kilobytes = map(float, (folder / "cost").read_text().split())
    outcome = Outcome(result.returncode, result.stderr.decode(errors="replace"))
    return Cost(outcome, user + system, round(kilobytes / 1000))


def build_and_run(command: list[str], kind: Kind, size: int) -> tuple[Cost, str]:
    """The cost, and what went wrong."""
    source, expected = kind.make(size)
    with tempfile.TemporaryDirectory() as scratch:
        if kind.embeds:
            Path(scratch, "data").write_bytes(b"\0" + random.Random(size).randbytes(size - 1))
        cost = build(command, source, Path(scratch), BUILD_BYTES)
        outcome = run(Path(scratch, "program")) if cost.outcome.status == 0 else cost.outcome
    return cost, "" if outcome == Outcome(0, f"{expected}\n") else outcome.fault()


def measure_kind(command: list[str], kind: Kind, is_quick: bool) -> tuple[str, str]:
    """A row of the table, and what went wrong."""
    if is_quick:
        return kind.name, build_and_run(command, kind, kind.size // 100)[1]
    build_and_run(command, kind, 10)  # Puts the imports in the cache.
    small, fault = build_and_run(command, kind, kind.size // 10)
    if fault:
        return kind.name, fault
    large, fault = build_and_run(command, kind, kind.size)
    growth = max(large.seconds / max(small.seconds, NOISE_SECONDS), large.megabytes / small.megabytes)
    if growth > MAX_GROWTH and not fault:
        fault = f"grows {growth:.0f} times"
    return f"{kind.name} | {kind.size:,} | {small} | {large}", fault


def measure_refusal(command: list[str], name: str, is_quick: bool) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as scratch:
        cost = build(command, REFUSALS[name](), Path(scratch), REFUSAL_BYTES)
    row = f"{name} | refused | | {cost}"
    if cost.outcome.status != 1 or not re.match(r"\S*main.go:\d+:\d+: ", cost.outcome.output):
        return row, cost.outcome.fault()
    return row, "too slow" if cost.seconds > REFUSAL_SECONDS and not is_quick else ""


def main() -> int:
    parser = command_parser("sizes", __doc__)
    parser.add_argument("only", nargs="?", default="", help="an expression that the kind's name must match")
    parser.add_argument("--quick", action="store_true", help="a hundredth of each size, and no check of time")
    parser.add_argument("--flags", default="", help="flags for lowgo, as in --flags=-O0")
    arguments = parser.parse_args()
    command = [str(arguments.lowgo), "build", *arguments.flags.split()]
    wanted = re.compile(arguments.only).search
    results = chain(
        (measure_kind(command, kind, arguments.quick) for kind in KINDS if wanted(kind.name)),
        (measure_refusal(command, name, arguments.quick) for name in REFUSALS if wanted(name)),
    )
    faults = []
    for row, fault in results:
        print(f"| {row} |" + (f" FAIL {fault}" if fault else ""), flush=True)
        faults.append(fault)
    print(f"{faults.count('')} passed, {len(faults) - faults.count('')} failed")
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main())
