"""Runs the tests of other people's libraries under gc and under lowgo, and prints a Markdown table.

Start it as `tools/dev projects [LIBRARY...]`, which installs the libraries of tools/projects.txt from Debian.
They are used in place, in GOPATH mode, in a sandbox whose only network is loopback. The exit status is 1 if a
test passes under gc and not under lowgo, unless tools/projects-known.txt gives the cause. Subtests count.

gc's results are kept in build/projects, beside a log of each library's last run under each compiler.
"""

import fnmatch
import hashlib
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import GOPATH, ROOT, TOOLS, command_parser, run

RESULTS = ROOT / "build/projects"
TEST_FLAGS = ["-json", "-vet=off", "-short", "-count=1", "-timeout=5m"]
SECONDS_FOR_A_LIBRARY = 3600

# For each test, named by its package and its own name, the last thing that happened to it.
Results = dict[str, str]


@dataclass
class Library:
    subject: str
    path: str
    debian: list[str]
    arguments: list[str]

    def file(self, suffix: str) -> Path:
        return RESULTS / f"{self.path.replace('/', '_')}.{suffix}"


def read_libraries() -> Iterator[Library]:
    subject = ""
    for line in (TOOLS / "projects.txt").read_text().splitlines():
        if line.startswith("["):
            subject = line.strip("[]")
        elif line and not line.startswith("#"):
            path, debian, *arguments = line.split()
            yield Library(subject, path, [f"golang-{name}-dev" for name in debian.split(",")], arguments)


def read_known_differences() -> list[str]:
    """Patterns for the names of tests."""
    lines = (TOOLS / "projects-known.txt").read_text().splitlines()
    return [" ".join(line.split()[:2]) for line in lines if line and not line.startswith("#")]


def debian_versions(packages: list[str]) -> list[str]:
    """Of the packages, and of all the Go packages that they depend on."""
    wanted = set(packages)
    while True:
        listing = run("dpkg-query", "--show", "--showformat=${Package}=${Version} ${Depends}\n", *wanted)
        named = set(re.findall(r"golang-[\w.+-]+-dev", listing.output))
        if named <= wanted:
            return sorted(re.findall(r"^\S+=\S+", listing.output, re.MULTILINE))
        wanted |= named


def sandbox(folder: Path, goroot: Path, compiler: Path) -> list[str | Path]:
    """A command prefix. Only the build caches keep what is written, and no socket leads outside."""
    caches = {
        "GOCACHE": Path(os.environ.get("GOCACHE", RESULTS / "gc-cache")).resolve(),
        "LOWGO_CACHE": Path(os.environ.get("LOWGO_CACHE", RESULTS / "lowgo-cache")).resolve(),
    }
    words: list[str | Path] = ["bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    for system in ("/usr", "/etc", "/bin", "/lib", "/lib64", "/sbin", "/sys"):
        words += ["--ro-bind-try", system, system]
    words += ["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--dir", "/tmp/home"]
    home = compiler.parent.parent
    for needed in (goroot, home, (home / "lib/lowgo/go").resolve()):
        words += ["--ro-bind-try", needed, needed]
    for cache in caches.values():
        cache.mkdir(parents=True, exist_ok=True)
        words += ["--bind", cache, cache]
    words += ["--overlay-src", GOPATH, "--tmp-overlay", GOPATH, "--chdir", folder, "--clearenv"]
    settings = {"HOME": "/tmp/home", "PATH": "/usr/bin:/bin", "PWD": folder, "LOWGO_GOROOT": goroot}
    settings |= {"GOPATH": GOPATH, "GO111MODULE": "off", "CGO_ENABLED": "0", "GOTOOLCHAIN": "local"}
    settings["LOWGO_VERIFY"] = "1"
    for name, value in (settings | caches).items():
        words += ["--setenv", name, str(value)]
    return words


def parse_event(line: str) -> dict[str, str]:
    """Errors from the compiler and the sandbox come as plain text."""
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        return {"Output": line + "\n"}


def run_tests(library: Library, goroot: Path, compiler: Path, log: Path) -> Results:
    prefix = sandbox(GOPATH / "src" / library.path, goroot, compiler)
    outcome = run(*prefix, compiler, "test", *TEST_FLAGS, *library.arguments, seconds=SECONDS_FOR_A_LIBRARY)
    results: Results = {}
    with log.open("w") as text:
        for line in outcome.output.split("\n"):
            event = parse_event(line)
            text.write(event.get("Output", ""))
            if "Test" in event and event["Action"] in ("run", "pass", "fail", "skip"):
                results[f"{event['Package']} {event['Test']}"] = event["Action"]
    return results


def results_under_gc(library: Library, goroot: Path) -> Results:
    inputs = [
        (goroot / "VERSION").read_text(),
        debian_versions(library.debian),
        TEST_FLAGS,
        library.arguments,
    ]
    kept = library.file(hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:16] + ".json")
    if kept.exists():
        return dict(json.loads(kept.read_text()))
    results = run_tests(library, goroot, goroot / "bin/go", library.file("gc.log"))
    if "pass" in results.values():
        draft = kept.with_suffix(".draft")
        draft.write_text(json.dumps(results))
        draft.replace(kept)
    return results


def outermost(test: str) -> str:
    package, name = test.split(" ", 1)
    return f"{package} {name.partition('/')[0]}"


def passing_only_under_gc(gc: Results, lowgo: Results) -> Iterator[str]:
    """Some subtests are named after pointers or random numbers, so a new name stands in for a missing one."""
    renamed = Counter(outermost(test) for test, end in lowgo.items() if end == "pass" and test not in gc)
    for test, end in gc.items():
        if end != "pass" or lowgo.get(test) == "pass":
            continue
        if test not in lowgo and renamed[outermost(test)] > 0:
            renamed[outermost(test)] -= 1
        else:
            yield test


def compare(library: Library, goroot: Path, lowgo: Path | None, known: list[str]) -> Counter[str]:
    """Reports on the library as it goes, and returns its counts. Without `lowgo`, only gc runs."""
    start = time.monotonic()
    expected = results_under_gc(library, goroot)
    counts = Counter(libraries=1, gc=Counter(expected.values())["pass"])
    if counts["gc"] == 0:
        counts["faults"] += 1
        print(f"nothing passes under gc; see {library.file('gc.log')}", file=sys.stderr)
    elif lowgo:
        results = run_tests(library, goroot, lowgo, library.file("lowgo.log"))
        differing = list(passing_only_under_gc(expected, results))
        faults = [test for test in differing if not any(fnmatch.fnmatchcase(test, each) for each in known)]
        counts.update(
            lowgo=counts["gc"] - len(differing), known=len(differing) - len(faults), faults=len(faults)
        )
        for test in faults[:20]:
            print(f"passes only under gc: {test} ({results.get(test, 'not run')})", file=sys.stderr)
        if faults:
            print(f"{len(faults)} in all; see {library.file('lowgo.log')}", file=sys.stderr)
    passed = f"{counts['lowgo']} of {counts['gc']}" if lowgo else counts["gc"]
    print(f"{library.path}: {passed} pass, in {time.monotonic() - start:.0f} s", file=sys.stderr, flush=True)
    return counts


def print_table(rows: dict[str, Counter[str]]) -> None:
    print("| Subject | Projects | Pass under gc | Of those, under lowgo | Known differences | Faults |")
    print("|---|--:|--:|--:|--:|--:|")
    for subject, counts in rows.items():
        figures = (f"{counts[column]:,}" for column in ("libraries", "gc", "lowgo", "known", "faults"))
        print(f"| {subject} | {' | '.join(figures)} |")


def main() -> int:
    parser = command_parser("projects", __doc__)
    parser.add_argument("names", nargs="*", metavar="LIBRARY", help="a part of a path; the default is all")
    parser.add_argument("--gc-only", action="store_true", help="only record gc's results")
    parser.add_argument("--list-debian", action="store_true", help="only name the Debian packages")
    args = parser.parse_args()
    chosen = [each for each in read_libraries() if any(name in each.path for name in args.names or [""])]
    if not chosen:
        parser.error(f"no library matches {' '.join(args.names)}")
    if args.list_debian:
        print(*sorted({package for library in chosen for package in library.debian}))
        return 0
    RESULTS.mkdir(parents=True, exist_ok=True)
    known = read_known_differences()
    rows: dict[str, Counter[str]] = {}
    for library in chosen:
        counts = compare(library, args.goroot.resolve(), None if args.gc_only else args.lowgo, known)
        rows.setdefault(library.subject, Counter()).update(counts)
    rows["All"] = sum(rows.values(), Counter())
    if not args.gc_only:
        print_table(rows)
    return 1 if rows["All"]["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
