"""What the commands of tools/dev share: where the compilers are, and running a program."""

import argparse
import os
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path

TOOLS = Path(__file__).resolve().parent
ROOT = TOOLS.parent
LOWGO = ROOT / "build/bin/lowgo"
# With these the go command builds what lowgo does, and downloads no other version of itself.
GO_ENVIRONMENT = os.environ | {"CGO_ENABLED": "0", "GOTOOLCHAIN": "local"}
GOPATH = Path("/usr/share/gocode")  # Debian's Go libraries.
PROCESSORS = len(os.sched_getaffinity(0))
BUILD_SECONDS = 1200


@dataclass
class Outcome:
    status: int
    output: str

    def fault(self) -> str:
        return f"exit {self.status}: {self.output.strip().partition(chr(10))[0][:160]}"


def run(
    *command: str | Path,
    folder: Path | None = None,
    seconds: int = BUILD_SECONDS,
    environment: dict[str, str] | None = None,
) -> Outcome:
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            timeout=seconds,
            check=False,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except subprocess.TimeoutExpired:
        return Outcome(-1, f"no end after {seconds} s")
    return Outcome(result.returncode, result.stdout.decode(errors="replace"))


def cpu_seconds() -> float:
    """Of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def command_parser(name: str, description: str | None) -> argparse.ArgumentParser:
    """For `tools/dev NAME`, which passes --goroot."""
    parser = argparse.ArgumentParser(prog=f"tools/dev {name}", description=description)
    parser.add_argument(
        "--lowgo", type=lambda path: Path(path).resolve(), default=LOWGO, help="the compiler to test"
    )
    parser.add_argument(
        "--goroot", type=Path, default=ROOT / "build/lib/lowgo/goroot", help=argparse.SUPPRESS
    )
    return parser
