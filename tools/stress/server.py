"""Checks that the memory, threads and descriptors of an HTTP server on loopback stay flat under load."""

import re
import subprocess
import time
from pathlib import Path

from common import HERE, Fault, Settings, say

SECONDS = 10 * 60
QUICK_SECONDS = 1
SAMPLES = 600
PARTS = 5
# How far the last part's highest sample may lie above the first's.
SLACK = {"MB": 8, "threads": 8, "descriptors": 32}
# A short run is still warming up, so it is only held to these.
CEILING = {"MB": 100, "threads": 100, "descriptors": 1000}


def sample(process: int) -> dict[str, int]:
    folder = Path(f"/proc/{process}")
    status = dict(re.findall(r"^(\w+):\s+(\d+)", (folder / "status").read_text(), re.MULTILINE))
    return {
        "MB": int(status.get("VmRSS", 0)) >> 10,
        "threads": int(status["Threads"]),
        "descriptors": len(list((folder / "fd").iterdir())),
    }


def start(*command: str | Path) -> subprocess.Popen[str]:
    """The program ends when its input is closed."""
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def hunt(settings: Settings) -> None:
    program = settings.build(HERE / "server.go")
    seconds = settings.seconds or (QUICK_SECONDS if settings.quick else SECONDS)
    samples: list[dict[str, int]] = []
    with start(program) as server:
        assert server.stdout
        with start(program, server.stdout.readline().strip()) as load:
            while len(samples) < SAMPLES and server.poll() is None and load.poll() is None:
                samples.append(sample(server.pid))
                time.sleep(seconds / SAMPLES)
            requests = load.communicate()[0]
    if server.returncode or load.returncode:
        raise Fault(f"the server's exit status is {server.returncode}, and the load's {load.returncode}")
    say(f"{int(requests):,} requests in {seconds} s")
    size = SAMPLES // PARTS
    for name, slack in SLACK.items():
        peaks = [
            max(each[name] for each in samples[first : first + size]) for first in range(0, SAMPLES, size)
        ]
        say(f"{name}, the most in each fifth: {', '.join(map(str, peaks))}")
        if peaks[-1] > (CEILING[name] if settings.quick else peaks[0] + slack):
            raise Fault(f"the {name} are not flat")
