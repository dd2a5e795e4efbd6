"""Runs the programs in the Go distribution's test folder, in place. Start it as `tools/dev conformance`.

A test's first comment names what to do with it. Those that need gc's flags, assembly, cgo or the go command
are left out. A failure that is not in conformance-known.txt, or a pass that is, makes the exit status 1.
"""

import argparse
import re
import sys
import tempfile
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import PROCESSORS, TOOLS, Outcome, command_parser, run

KNOWN_FAILURES = TOOLS / "conformance-known.txt"
FOLDERS = [".", "abi", "chan", "fixedbugs", "interface", "ken", "syntax", "typeparam", "typeparam/mdempsky"]
TAGS = re.compile(r"linux|unix|amd64|gc|go1\.\d+|goexperiment\.regabi\w*")
NEEDS_GC = re.compile(r'import "C"|^\s*(import )?"os/exec"$|"runtime/cgo"', re.MULTILINE)
QUICK_SHARE = 12
RUN_SECONDS = 120


def holds(constraint: str) -> bool:
    """Evaluates a //go:build expression by reducing it from the inside out."""
    text = re.sub(r"[\w.]+", lambda tag: "1" if TAGS.fullmatch(tag[0]) else "0", constraint).replace(" ", "")

    def reduce(flat: str) -> str:
        choices = flat.replace("!0", "1").replace("!1", "0").split("||")
        return "1" if any("0" not in choice for choice in choices) else "0"

    while "(" in text:
        text = re.sub(r"\(([^()]*)\)", lambda inner: reduce(inner[1]), text)
    return reduce(text) == "1"


def action_of(test: Path) -> str:
    """The test's instruction with its flags, or nothing if the test is not for lowgo."""
    text = test.read_text(errors="replace")
    constraint = re.search(r"^//go:build (.*)", text.partition("\npackage ")[0], re.MULTILINE)
    if (constraint and not holds(constraint[1])) or NEEDS_GC.search(text):
        return ""
    if any(file.suffix != ".go" for file in test.with_suffix(".dir").glob("*")):
        return ""
    lines = (line for line in text.splitlines() if line.strip() and not line.startswith("//go:build"))
    return next(lines, "").removeprefix("//").strip()


def lay_out_module(packages: Path, module: Path) -> Path:
    """Gives each package in NAME.dir a folder in the module, and returns the main one's."""
    (module / "go.mod").write_text("module test\n\ngo 1.26\n")
    folders: dict[str, Path] = {}
    for file in sorted(packages.glob("*.go")):
        text = file.read_text().replace('"./', '"test/')
        clause = re.search(r"^package (\w+)", text, re.MULTILINE)
        folder = folders.setdefault(clause[1] if clause else "", module / file.stem)
        folder.mkdir(exist_ok=True)
        (folder / file.name.replace("_test.", "_.")).write_text(text)
        (folder / "bodyless.s").touch()
    return folders.get("main", module)


@dataclass
class Runner:
    """Each action returns why the test failed, or nothing."""

    lowgo: Path
    flags: list[str]

    def actions(self) -> dict[str, Callable[[Path, Path], str]]:
        return {
            "run": self.run_file,
            "rundir": self.run_folder,
            "compile": self.compile_file,
            "compiledir": self.compile_folder,
            "errorcheck": self.check_errors,
        }

    def run_file(self, test: Path, scratch: Path) -> str:
        return self.build_and_run(test, test, scratch)

    def run_folder(self, test: Path, scratch: Path) -> str:
        return self.build_and_run(test, lay_out_module(test.with_suffix(".dir"), scratch), scratch)

    def build_and_run(self, test: Path, source: Path, scratch: Path) -> str:
        outcome = run(self.lowgo, "build", *self.flags, "-o", scratch / "program", source)
        if outcome.status != 0:
            return "build: " + outcome.fault()
        outcome = run(scratch / "program", folder=scratch, seconds=RUN_SECONDS)
        golden = test.with_suffix(".out")
        expected = golden.read_text(errors="replace") if golden.exists() else ""
        return "" if outcome == Outcome(0, expected) else outcome.fault()

    def compile_file(self, test: Path, scratch: Path) -> str:
        # Go's own runner lets functions lack bodies, as an assembly file does.
        (scratch / "program.go").symlink_to(test)
        (scratch / "bodyless.s").touch()
        return self.generate_code(scratch)

    def generate_code(self, source: Path) -> str:
        outcome = run(self.lowgo, "emit", "--stage=asm", *self.flags, source)
        return outcome.fault() if outcome.status else ""

    def compile_folder(self, test: Path, scratch: Path) -> str:
        lay_out_module(test.with_suffix(".dir"), scratch)
        return self.generate_code(scratch / "...")

    def check_errors(self, test: Path, _: Path) -> str:
        outcome = run(self.lowgo, "check", test)
        lines = enumerate(test.read_text(errors="replace").split("\n"), 1)
        expected = {
            number for number, line in lines if re.search(r"// (GC_)?ERROR ", line) and "////" not in line
        }
        if outcome.status not in ([1] if expected else [0, 1]):  # A test may lack a function main.
            return outcome.fault()
        place = rf"^\S*{re.escape(test.name)}:(\d+)(?::\d+)?: (?!note:)"
        reported = {int(number) for number in re.findall(place, outcome.output, re.MULTILINE)}
        if reported == expected:
            return ""
        return f"no error on lines {sorted(expected - reported)}, errors on {sorted(reported - expected)}"


def known_failures() -> set[str]:
    lines = KNOWN_FAILURES.read_text().splitlines()
    return {line.split()[0] for line in lines if line.strip() and not line.startswith("#")}


def parse_arguments() -> argparse.Namespace:
    parser = command_parser("conformance", __doc__)
    parser.add_argument("only", nargs="?", default="", help="an expression that `ACTION NAME` must match")
    parser.add_argument(
        "--quick", action="store_true", help=f"run one test in {QUICK_SHARE}, always the same"
    )
    parser.add_argument("--flags", default="", help="flags for lowgo, as in --flags=-O0")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    home: Path = arguments.goroot / "test"
    actions = Runner(arguments.lowgo, arguments.flags.split()).actions()
    names = [
        str(test.relative_to(home))
        for folder in FOLDERS
        for test in sorted((home / folder).glob("*.go"))
        if test.is_file()
    ]
    if arguments.quick:
        names = [name for name in names if zlib.crc32(name.encode()) % QUICK_SHARE == 0]
    tests = {
        name: action
        for name in names
        if (action := action_of(home / name)) in actions and re.search(arguments.only, f"{action} {name}")
    }
    if not tests:
        sys.exit(f"conformance: no tests selected in {home}")

    def fault_of(name: str) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            return actions[tests[name]](home / name, Path(scratch))

    known, passed, expected = known_failures(), 0, 0
    with ThreadPoolExecutor(PROCESSORS) as pool:
        for count, (name, fault) in enumerate(zip(tests, pool.map(fault_of, tests), strict=True), 1):
            if sys.stderr.isatty():
                print(f"\033[K[{count}/{len(tests)}] {name}", end="\r", file=sys.stderr)
            if bool(fault) != (name in known) and f"{name}?" not in known:
                print(
                    f"FAIL {tests[name]} {name}: {fault or f'passes; remove it from {KNOWN_FAILURES.name}'}",
                    flush=True,
                )
            else:
                expected += bool(fault)
                passed += not fault
    failed = len(tests) - passed - expected
    print(f"conformance: {len(tests)} programs, of which {expected} fail as listed in {KNOWN_FAILURES.name}")
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
