"""Uses all of the runtime's services at once, in many short runs, since some faults come only at a start."""

import os
import subprocess

from common import HERE, Fault, Settings, say

# Each run lasts a second, and they take turns among these.
MODES: list[dict[str, str]] = [{}, {"LOWGO_STACKSTRESS": "1"}, {"LOWGO_GCSTRESS": "500"}]
RUNS = 180
# After this a run has hung, and is made to print its goroutines.
PATIENCE_SECONDS = 120


def hunt(settings: Settings) -> None:
    program = settings.build(HERE / "mixture.go")
    runs = settings.seconds or (1 if settings.quick else RUNS)
    for run in range(runs):
        mode = MODES[run % len(MODES)]
        command = ["timeout", "-sQUIT", "-k10", str(PATIENCE_SECONDS), str(program)]
        status = subprocess.run(command, env=os.environ | mode, check=False).returncode
        if status != 0:
            raise Fault(f"run {run + 1}, with {mode}: exit status {status}")
    say(f"{runs} runs with no crash, hang or lost update")
