"""Checks that each value sent is received exactly once and in order, with 1, 2 and 8 workers."""

import os
import subprocess

from common import HERE, Fault, Settings, cpu_seconds, say

WORKERS = (1, 2, 8)
TOTAL_SECONDS = 30 * 60
QUICK_ROUNDS = 40
# A run that takes this much longer than it should has hung, and is made to print its goroutines.
PATIENCE_SECONDS = 300


def hunt(settings: Settings) -> None:
    program = settings.build(HERE / "exchange.go")
    seconds = (settings.seconds or TOTAL_SECONDS) // len(WORKERS)
    rounds = QUICK_ROUNDS if settings.quick else 1 << 62
    for workers in WORKERS:
        before = cpu_seconds()
        seed = settings.seed + (workers << 32)
        command = ["timeout", "-sQUIT", seconds + PATIENCE_SECONDS, program, seed, rounds, seconds]
        result = subprocess.run(
            [str(word) for word in command],
            env=os.environ | {"GOMAXPROCS": str(workers)},
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
        if result.returncode != 0:
            raise Fault(f"with {workers} workers, exit status {result.returncode}")
        say(f"GOMAXPROCS={workers}: {result.stdout.strip()}, {cpu_seconds() - before:.0f} s of CPU time")
