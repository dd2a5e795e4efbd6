"""Times the programs in tools/benchmarks under lowgo and under gc, and prints Markdown tables.

Each program's output must equal the .out file beside it. The two executables run in turn, and a
program's speed-up is the median of the pairs. Use an idle machine.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from harness import GO_ENVIRONMENT, GOPATH, TOOLS, command_parser


@dataclass
class Run:
    seconds: float
    megabytes: float


@dataclass
class Comparison:
    group: str
    name: str
    gc: Run
    lowgo: Run
    speedup: float


def run(executable: Path, program: Path, settings: dict[str, str]) -> Run:
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        child = subprocess.Popen(executable, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=settings)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        transcript = f"{log.read()}exit {child.returncode}\n"
    if transcript != program.with_suffix(".out").read_text():
        sys.exit(f"bench: {program} gave the wrong output under {executable.name}:\n{transcript}")
    return Run(seconds, usage.ru_maxrss / 1024)


def median(runs: list[Run]) -> Run:
    return Run(
        statistics.median(one.seconds for one in runs),
        statistics.median(one.megabytes for one in runs),
    )


def compare(program: Path, goroot: Path, lowgo: Path, runs: int) -> Comparison:
    settings = GO_ENVIRONMENT
    if program.parent.name == "apps":
        settings = settings | {"GO111MODULE": "off", "GOPATH": str(GOPATH), "BENCH_GOROOT": str(goroot)}
    with tempfile.TemporaryDirectory() as scratch:
        theirs, ours = Path(scratch, "gc"), Path(scratch, "lowgo")
        for compiler, executable in ((goroot / "bin/go", theirs), (lowgo, ours)):
            subprocess.run([compiler, "build", "-o", executable, program], env=settings, check=True)
        pairs = [(run(theirs, program, settings), run(ours, program, settings)) for _ in range(runs)]
    return Comparison(
        program.parent.name,
        program.stem,
        median([gc for gc, _ in pairs]),
        median([mine for _, mine in pairs]),
        statistics.median(gc.seconds / mine.seconds for gc, mine in pairs),
    )


def geomeans(results: list[Comparison]) -> dict[str, float]:
    return {
        group: statistics.geometric_mean(result.speedup for result in members)
        for group, members in groupby(results, lambda result: result.group)
    }


def chart(means: dict[str, float]) -> str:
    """A bar for each group, with a line at gc's speed."""
    left, row, top = 80, 28, 26
    scale = 440 / max(1.0, *means.values())
    height = top + row * len(means)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="580" height="{height + 6}" '
        'font-family="sans-serif" font-size="14" fill="#222">',
        "<title>Speed of lowgo against gc</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for index, (group, mean) in enumerate(means.items()):
        y = top + row * index
        parts += [
            f'<text x="{left - 8}" y="{y + 16}" text-anchor="end">{group}</text>',
            f'<rect x="{left}" y="{y}" width="{mean * scale:.0f}" height="22" fill="#2b7bba"/>',
            f'<text x="{left + mean * scale + 6:.0f}" y="{y + 16}">{mean:.1f}x</text>',
        ]
    parts += [
        f'<path d="M{left + scale:.0f} {top - 6}V{height}" stroke="#222" stroke-dasharray="3"/>',
        f'<text x="{left + scale:.0f}" y="15" text-anchor="middle">gc</text>',
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def main() -> None:
    parser = command_parser("bench", __doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for GROUP/NAME")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--chart", type=Path, metavar="FILE", help="also draw the groups as SVG")
    args = parser.parse_args()

    programs = sorted((TOOLS / "benchmarks").glob("*/*.go"))
    programs = [path for path in programs if re.search(args.only, f"{path.parent.name}/{path.stem}")]
    if not programs:
        parser.error(f"no benchmark matches {args.only}")
    print("| Program | gc, s | lowgo, s | Speed-up | gc, MB | lowgo, MB |\n|---|--:|--:|--:|--:|--:|")
    results = []
    for program in programs:
        result = compare(program, args.goroot, args.lowgo, args.runs)
        results.append(result)
        print(
            f"| {result.group}/{result.name} | {result.gc.seconds:.3f} | {result.lowgo.seconds:.3f} "
            f"| {result.speedup:.2f}x | {result.gc.megabytes:.0f} | {result.lowgo.megabytes:.0f} |",
            flush=True,
        )
    means = geomeans(results)
    print("\n| Group | Geometric mean |\n|---|--:|")
    for group, mean in means.items():
        print(f"| {group} | {mean:.2f}x |")
    if args.chart:
        args.chart.write_text(chart(means))


if __name__ == "__main__":
    main()
