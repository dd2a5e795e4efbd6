"""Builds the distribution's cmd/gofmt with lowgo and with gc, and compares their output and speed.

Both format all of the distribution's source, test data with syntax errors included. They run in turn, and
the speed-up is the median of the pairs. Use an idle machine.
"""

import hashlib
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import GO_ENVIRONMENT, command_parser, cpu_seconds


@dataclass
class Run:
    digest: str  # Of the output, the errors and the exit status.
    output_bytes: int
    seconds: float
    cpu_seconds: float


def run(gofmt: Path, source: Path) -> Run:
    with tempfile.TemporaryFile() as output:
        start, cpu_start = time.perf_counter(), cpu_seconds()
        result = subprocess.run([gofmt, "."], cwd=source, stdout=output, stderr=subprocess.PIPE, check=False)
        seconds, cpu = time.perf_counter() - start, cpu_seconds() - cpu_start
        output.seek(0)
        text = output.read()
    digest = hashlib.sha256(text + result.stderr + str(result.returncode).encode())
    return Run(digest.hexdigest(), len(text), seconds, cpu)


def main() -> int:
    parser = command_parser("gofmt", __doc__)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        builds = {Path(scratch, "gc"): args.goroot / "bin/go", Path(scratch, "lowgo"): args.lowgo}
        for gofmt, compiler in builds.items():
            subprocess.run(
                [compiler, "build", "-o", gofmt, "cmd/gofmt"], cwd=scratch, env=GO_ENVIRONMENT, check=True
            )
        pairs = [[run(gofmt, args.goroot / "src") for gofmt in builds] for _ in range(args.runs)]

    if len({each.digest for pair in pairs for each in pair}) > 1 or not pairs[0][0].output_bytes:
        print("The outputs differ.")
        return 1
    print(f"The outputs are equal: {pairs[0][0].output_bytes / 1e6:.0f} MB.\n")
    print("| | gc | lowgo | Speed-up |\n|---|--:|--:|--:|")
    for title, field in ("Elapsed", "seconds"), ("CPU time", "cpu_seconds"):
        times = [[getattr(each, field) for each in pair] for pair in pairs]
        gc, lowgo = (statistics.median(column) for column in zip(*times, strict=True))
        speedup = statistics.median(first / second for first, second in times)
        print(f"| {title} | {gc:.2f} s | {lowgo:.2f} s | {speedup:.2f}x |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
