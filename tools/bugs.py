"""Explores each bug in examples/bugs and its fixed twin, and prints the table of docs/concurrency.md.

It fails unless every bug is found, every failing seed replays exactly, and every twin is silent.
"""

import argparse
import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

from harness import ROOT, command_parser, run


def build(*command: str | Path) -> None:
    outcome = run(*command)
    if outcome.status != 0:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{outcome.output}")


def count_failures_under_gc(goroot: Path, source: Path, runs: int, scratch: Path) -> int:
    program = str(scratch / "gc")
    build(goroot / "bin/go", "build", "-o", program, source)
    return sum(run(program).status != 0 for _ in range(runs))


def count_exact_replays(program: str, explored: str, replays: int) -> int:
    """Each has another environment and GOMAXPROCS. All must show the explored failure and the same events."""
    paddings = ({f"PAD{n}": "x" for n in range(index)} for index in range(replays))
    outcomes = [
        run(program, environment=os.environ | padding | {"GOMAXPROCS": str(len(padding) + 1)})
        for padding in paddings
    ]
    first = outcomes[0]
    failure = first.output.split("\nlowgo: the last ")[0]
    return outcomes.count(first) if first.status != 0 and explored.startswith(failure) else 0


def examine(folder: Path, options: argparse.Namespace, scratch: Path) -> tuple[list[str], bool]:
    """Gives the row of the table, and whether all is well."""
    bug, twin = folder / "bug.go", folder / "fixed.go"
    symptom = bug.read_text().removeprefix("// ").split(":")[0].lower()
    flags = ["--leaks"] if symptom == "leak" else []
    explore = [options.lowgo, "run", "--explore", str(options.seeds)]
    explored = run(*explore, *flags, bug).output
    found = re.search(r"lowgo: seed (\d+) failed", explored)
    exact = 0
    if found:
        program = str(scratch / "seeded")
        build(options.lowgo, "build", "--seed", found[1], "--events", "1000", *flags, "-o", program, bug)
        exact = count_exact_replays(program, explored, options.replays)
    is_silent = run(*explore, "--leaks", twin).status == 0
    under_gc = (
        str(count_failures_under_gc(options.goroot, bug, options.gc_runs, scratch))
        if options.gc_runs
        else "-"
    )
    row = [
        f"`{folder.name}`",
        symptom,
        found[1] if found else "not found",
        under_gc,
        f"{exact} of {options.replays}",
        "silent" if is_silent else "FAILS",
    ]
    return row, is_silent and exact == options.replays


def main() -> int:
    parser = command_parser("bugs", __doc__)
    parser.add_argument("names", nargs="*", help="folders of examples/bugs; the default is all")
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--replays", type=int, default=100)
    parser.add_argument("--gc-runs", type=int, default=1000, help="0 leaves gc out")
    options = parser.parse_args()
    examples = ROOT / "examples/bugs"
    under_gc = f"Failures in {options.gc_runs:,} runs under gc"
    print(f"| Example | Symptom | Runs to find it | {under_gc} | Exact replays | Twin |")
    print("|---|---|--:|--:|--:|---|")
    is_all_well = True
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.names or sorted(path.name for path in examples.iterdir()):
            row, is_well = examine(examples / name, options, Path(scratch))
            print("| " + " | ".join(row) + " |", flush=True)
            is_all_well &= is_well
    return 0 if is_all_well else 1


if __name__ == "__main__":
    sys.exit(main())
