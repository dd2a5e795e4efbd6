"""Checks formatting and runs the linters. Start it as `tools/dev lint [PATH...]`.

clang-tidy passes over a file if it was clean before and neither it nor any header it includes has changed.
"""

import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache
from pathlib import Path

from harness import PROCESSORS, ROOT

BUILD = ROOT / "build"
STAMPS = BUILD / "lint"
INCLUDE = re.compile(rb'^\s*#\s*include "([^"]+)"', re.MULTILINE)


def project_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    wanted = [str(Path(path).resolve()) for path in paths]
    listing = subprocess.run(command + wanted, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    return [Path(name) for name in listing.split("\0") if (ROOT / name).is_file()]


def complaints(command: list[str], files: list[Path], *, output_is_fault: bool = False) -> str:
    """What the tool has against the files, or nothing."""
    if not files:
        return ""
    result = subprocess.run(
        [*command, *map(str, files)], cwd=ROOT, capture_output=True, text=True, check=False
    )
    if result.returncode == 0 and not (output_is_fault and result.stdout):
        return ""
    return result.stdout + result.stderr or f"{command[0]} failed\n"


@cache
def direct_includes(file: Path) -> list[Path]:
    folders = [file.parent, ROOT / "compiler", ROOT / "runtime"]
    candidates = [folder / name.decode() for name in INCLUDE.findall(file.read_bytes()) for folder in folders]
    return [path.resolve() for path in candidates if path.is_file()]


def fingerprint(file: Path, command: str) -> str:
    """Covers the file, the project's headers that it includes, its flags and its clang-tidy settings."""
    reached, pending = {file}, [file]
    while pending:
        new = set(direct_includes(pending.pop())) - reached
        reached |= new
        pending += new
    reached |= {folder / ".clang-tidy" for folder in file.parents if (folder / ".clang-tidy").is_file()}
    return hashlib.sha256(
        b"\0".join([command.encode(), *(p.read_bytes() for p in sorted(reached))])
    ).hexdigest()


def tidy(files: list[Path]) -> str:
    commands = {
        Path(row["file"]): row["command"] for row in json.loads((BUILD / "compile_commands.json").read_text())
    }
    stamps = {file: STAMPS / fingerprint(ROOT / file, commands.get(ROOT / file, "")) for file in files}
    changed = [file for file in files if not stamps[file].exists()]
    STAMPS.mkdir(exist_ok=True)
    found = ""
    with ThreadPoolExecutor(PROCESSORS) as pool:
        runs = {
            pool.submit(complaints, ["clang-tidy-22", "--quiet", "-p", str(BUILD)], [f]): f for f in changed
        }
        for count, run in enumerate(as_completed(runs), 1):
            print(f"[{count}/{len(runs)}] clang-tidy {runs[run]}", file=sys.stderr, flush=True)
            found += run.result()
            if not run.result():
                stamps[runs[run]].touch()
    return found


def main() -> int:
    files = project_files(sys.argv[1:])

    def ending(*suffixes: str, in_tests: bool = True) -> list[Path]:
        return [f for f in files if f.suffix in suffixes and (in_tests or f.parts[0] != "test")]

    checks: dict[str, Callable[[], str]] = {
        "clang-format": lambda: complaints(
            ["clang-format-22", "--dry-run", "--Werror"], ending(".cpp", ".h")
        ),
        "gofmt": lambda: complaints(["gofmt", "-d"], ending(".go", in_tests=False), output_is_fault=True),
        "ruff": lambda: (
            complaints(["ruff", "check"], ending(".py"))
            + complaints(["ruff", "format", "--diff"], ending(".py"))
        ),
        "mypy": lambda: complaints(["mypy", "--strict"], ending(".py", in_tests=False)),
        "clang-tidy": lambda: tidy(ending(".cpp")),
    }
    failed = 0
    for name, check in checks.items():
        found = check()
        failed += bool(found)
        print(f"{found}{name}: {'FAILED' if found else 'clean'}", flush=True)
    print(f"{len(checks) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
