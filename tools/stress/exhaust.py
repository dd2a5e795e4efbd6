"""Checks that running out of memory, threads or stack ends in gc's kind of message and exit status 2."""

import re
import subprocess

from common import HERE, Fault, Settings, say

MEMORY = "runtime: out of memory: .*\nfatal error: out of memory"
STACK = "runtime: goroutine stack exceeds 1000000000-byte limit\nfatal error: stack overflow"
THREADS = r"runtime: program exceeds \d+-thread limit\nfatal error: thread exhaustion"
NO_THREAD = "runtime: failed to create new OS thread .*\nfatal error: newosproc"

# What runs out, `ulimit -v` in KB, and how the report starts. An ordinary program says nothing.
QUICK_CASES = [
    ("nothing", "4000000", ""),
    ("nothing", "200000", ""),
    ("buffers", "4000000", MEMORY),
    ("one buffer", "4000000", MEMORY),
    ("one buffer", "unlimited", MEMORY),
    ("objects", "200000", MEMORY),
    ("goroutines", "200000", MEMORY),
    ("stack", "200000", MEMORY),
    ("threads", "200000", MEMORY),
    ("few threads", "4000000", THREADS),
]
LONG_CASES = [
    ("objects", "4000000", MEMORY),
    ("goroutines", "4000000", MEMORY),
    ("stack", "4000000", STACK),
    ("stack", "unlimited", STACK),
    ("threads", "4000000", f"{THREADS}|{NO_THREAD}"),
    ("threads", "unlimited", f"{THREADS}|{NO_THREAD}"),
]


def hunt(settings: Settings) -> None:
    program = settings.build(HERE / "exhaust.go")
    for resource, limit, report in QUICK_CASES + ([] if settings.quick else LONG_CASES):
        result = subprocess.run(
            ["sh", "-c", 'ulimit -v "$0" && exec timeout 600 "$@"', limit, program, resource],
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        case = f"{resource} under ulimit -v {limit}: exit status {result.returncode}"
        if result.returncode != (2 if report else 0) or not re.match(report or r"\Z", result.stderr):
            raise Fault(f"{case}\n{result.stderr[:1000]}")
        say(case)
