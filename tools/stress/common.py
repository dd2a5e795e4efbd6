"""What the hunts share: their settings, building a program, and counting CPU time."""

import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


class Fault(Exception):
    """The hunt found something."""


@dataclass
class Settings:
    lowgo: Path
    goroot: Path
    scratch: Path
    quick: bool
    seed: int
    seconds: int | None
    only: str
    flags: str

    def build(self, source: Path) -> Path:
        program = self.scratch / "program"
        subprocess.run([self.lowgo, "build", *self.flags.split(), "-o", program, source], check=True)
        return program


def cpu_seconds() -> float:
    """Of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def say(line: str) -> None:
    print(line, flush=True)
