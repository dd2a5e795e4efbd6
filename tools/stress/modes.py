"""Runs test/cases and the distribution's run tests with the smallest segments and constant collections."""

import os
import re
import signal
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from common import HERE, Fault, Settings, say

import conformance

CASES = HERE.parent.parent / "test/cases"
QUICK_SHARE = 12
SMALLEST_SEGMENTS = {"LOWGO_STACKSTRESS": "1"}
# A program that allocates too much to be collected at each allocation in this time gets a longer interval.
INTERVALS = (1, 101, 10007, 0)
CPU_SECONDS = 1
LAST_CPU_SECONDS = 60


def run(program: Path, variables: dict[str, str], seconds: int) -> tuple[int, str] | None:
    """The exit status and the output up to any traceback, or nothing if the CPU time was not enough."""
    result = subprocess.run(
        ["sh", "-c", 'ulimit -t "$0" && exec timeout 600 "$1"', str(seconds), program],
        cwd=program.parent,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if result.returncode == -signal.SIGKILL:
        return None
    output = result.stdout.decode(errors="replace")
    return result.returncode, re.split(r"^goroutine \d+ \[", output, flags=re.MULTILINE)[0]


def try_modes(program: Path) -> str:
    """Says how hard the program was pressed, if it behaved as it does when left alone."""
    expected = run(program, {}, LAST_CPU_SECONDS)
    for interval in INTERVALS:
        variables = SMALLEST_SEGMENTS | {"LOWGO_GCSTRESS": str(interval)}
        outcome = run(program, variables, CPU_SECONDS if interval else LAST_CPU_SECONDS)
        if outcome is not None and outcome == expected:
            return f"at LOWGO_GCSTRESS={interval}"
        if outcome is not None:
            raise Fault(f"at LOWGO_GCSTRESS={interval}, exit status {outcome[0]}: {outcome[1][:200]!r}")
    raise Fault("it does not end")


def distribution_tests(home: Path) -> Iterator[Path]:
    known = {name.rstrip("?") for name in conformance.known_failures()}
    for folder in conformance.FOLDERS:
        for test in sorted((home / folder).glob("*.go")):
            is_wanted = test.is_file() and str(test.relative_to(home)) not in known
            if is_wanted and conformance.action_of(test) in ("run", "rundir"):
                yield test


def judge(settings: Settings, test: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        packages = test.with_suffix(".dir")
        source = conformance.lay_out_module(packages, Path(scratch)) if packages.is_dir() else test
        try:
            return "pass " + try_modes(replace(settings, scratch=Path(scratch)).build(source))
        except (Fault, subprocess.CalledProcessError) as fault:
            say(f"FAIL {test}: {fault}")
            return "fail"


def hunt(settings: Settings) -> None:
    tests = sorted(CASES.glob("*.go"))
    if settings.quick:
        tests = [test for test in tests if zlib.crc32(test.name.encode(), settings.seed) % QUICK_SHARE == 0]
    else:
        tests += distribution_tests(settings.goroot / "test")
    tests = [test for test in tests if re.search(settings.only, str(test))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        counts = Counter(pool.map(lambda test: judge(settings, test), tests))
    for outcome, count in counts.most_common():
        say(f"{count} {outcome}")
    if counts["fail"] or not counts:
        raise Fault("not all programs pass")
