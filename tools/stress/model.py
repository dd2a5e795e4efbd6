"""Searches the Spin model of channels and select, and checks that it catches each fault that is planted."""

import os
import re
import subprocess
from collections.abc import Iterable

from common import HERE, Fault, Settings, say

# In the order of the model's numbers, each with a part of the assertion that must catch it.
FAULTS = {
    "a waiter is claimed without compare-and-swap": "isReadied|deliveries",
    "channels are locked in the order of the cases": "isLocked",
    "the default is taken after peeking alone": "wasAlwaysReady",
    "the inlined send ignores waiting receivers": "isAnyReady",
    "close forgets the senders": "isAnyReady",
    "the lock is released before the waiter is queued": "isAnyReady",
    "a select leaves its losing waiters queued": "isFinished",
    "a peek misses that the channel is closed": "wasAlwaysReady",
}
# A search keeps all its states, so the scenarios of three goroutines are taken a slice at a time.
SLICES = 251
REPORT_EVERY = 50


def search(settings: Settings, goroutines: int, part: int, parts: int, fault: int = 0) -> tuple[int, str]:
    """Gives the number of states, and the first violation or nothing."""
    values = {"FAULT": fault, "GOROUTINES": goroutines, "SLICE": part, "SLICES": parts}
    output = subprocess.run(
        ["./pan", "-E", "-n", "-w22"],
        cwd=settings.scratch,
        env=os.environ | {name: str(value) for name, value in values.items()},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    states = re.search(r"(\d+) states, stored", output)
    violation = re.search(r"^pan:1: (.*)", output, re.MULTILINE)
    if not states or "too small" in output or (not violation and "not completed" in output):
        raise Fault("the search did not finish:\n" + output)
    return int(states[1]), violation[1] if violation else ""


def verify(settings: Settings, goroutines: int, chosen: Iterable[int], parts: int) -> None:
    total, searched = 0, 0
    for part in chosen:
        states, violation = search(settings, goroutines, part, parts)
        if violation:
            raise Fault(f"{goroutines} goroutines, slice {part} of {parts}: {violation}")
        total, searched = total + states, searched + 1
        if searched % REPORT_EVERY == 0:
            say(f"{searched} slices so far: {total:,} states")
    say(f"{goroutines} goroutines, {searched} of {parts} slices: {total:,} states, no violation")


def plant(settings: Settings, number: int, description: str) -> None:
    violations = (search(settings, 3, part, SLICES, number)[1] for part in range(1, SLICES))
    violation = next(filter(None, violations), "nothing")
    if not re.search(FAULTS[description], violation):
        raise Fault(f"if {description}, the model finds {violation}")
    say(f"caught: {description}")


def hunt(settings: Settings) -> None:
    subprocess.run(["spin", "-a", HERE / "channels.pml"], cwd=settings.scratch, check=True)
    level = "-O0" if settings.quick else "-O2"
    subprocess.run(
        ["gcc", level, "-w", "-DSAFETY", "-DNOFAIR", "-o", "pan", "pan.c"], cwd=settings.scratch, check=True
    )
    faults = list(enumerate(FAULTS, 1))
    for number, description in faults[:2] if settings.quick else faults:
        plant(settings, number, description)
    if settings.quick:
        verify(settings, 2, [settings.seed % 11], 11)
    else:
        verify(settings, 2, [0], 1)
        verify(settings, 3, range(SLICES), SLICES)
