"""Checks that memory goes back to the system after a peak."""

import subprocess

from common import HERE, Fault, Settings, say

KINDS = ("list", "buffers", "goroutines", "stack")
AFTERWARDS = {"free": "debug.FreeOSMemory", "work": "twelve collections", "rest": "three idle minutes"}


def hunt(settings: Settings) -> None:
    program = settings.build(HERE / "peak.go")
    kept = []
    for afterwards in ["work"] if settings.quick else AFTERWARDS:
        runs = [
            subprocess.Popen([program, kind, afterwards], stdout=subprocess.PIPE, text=True) for kind in KINDS
        ]
        for kind, run in zip(KINDS, runs, strict=True):
            case = f"{kind}, then {AFTERWARDS[afterwards]}"
            say(f"{case}: {run.communicate()[0].strip()}")
            if run.returncode != 0:
                kept.append(case)
    if kept:
        raise Fault("memory was kept: " + "; ".join(kept))
