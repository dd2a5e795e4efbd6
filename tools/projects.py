"""Runs the tests of other people's libraries under gc and under lowgo, and prints a Markdown table.

Start it as `tools/dev projects [LIBRARY...]`, which installs the libraries from Debian. They are used in
place, in GOPATH mode as Debian lays them out. Subtests count as tests. The exit status is 1 if lowgo passes
less than 99% of the tests that gc passes in any library.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness import GO_ENVIRONMENT, command_parser

GOPATH = Path("/usr/share/gocode")
ENVIRONMENT = GO_ENVIRONMENT | {"GO111MODULE": "off", "GOPATH": str(GOPATH)}
REQUIRED_SHARE = 0.99
# Some subtests are named after pointers.
ADDRESS = re.compile(r"\(0x[0-9a-f]+\)")


@dataclass
class Library:
    path: str
    debian: str
    packages: tuple[str, ...] = ("...",)
    flags: tuple[str, ...] = ()


# Where packages are named, the library's other suites are long or use the network.
LIBRARIES = [
    Library("github.com/google/go-cmp", "golang-github-google-go-cmp-dev"),
    Library("gopkg.in/yaml.v3", "golang-gopkg-yaml.v3-dev"),
    Library("github.com/yuin/goldmark", "golang-github-yuin-goldmark-dev"),
    Library("golang.org/x/sync", "golang-golang-x-sync-dev"),
    Library("github.com/spf13/cobra", "golang-github-spf13-cobra-dev"),
    Library("github.com/stretchr/testify", "golang-github-stretchr-testify-dev"),
    Library("google.golang.org/protobuf", "golang-google-protobuf-dev", ("proto", "encoding/protojson")),
    Library(
        "golang.org/x/sys",
        "golang-golang-x-sys-dev",
        ("cpu", "unix"),
        ("-run=AMD64|AVX|Auxv|Dirent|Dup|Env|Errno|Fcntl|Fstatat|Getwd|Mmap|Pipe|Poll|Rlimit|Time|Uname",),
    ),
    Library(
        "golang.org/x/crypto",
        "golang-golang-x-crypto-dev",
        ("blake2b", "chacha20poly1305", "curve25519/...", "salsa20/...", "sha3"),
        ("-short", "-skip=TestCounterOverflow"),  # It tests the assembly, and is not built without it.
    ),
    Library("github.com/cespare/xxhash", "golang-github-cespare-xxhash-dev", (".",)),
    Library(
        "github.com/json-iterator/go", "golang-github-json-iterator-go-dev", (".", "api_tests", "misc_tests")
    ),
    Library("github.com/sirupsen/logrus", "golang-github-sirupsen-logrus-dev", (".",)),
    Library("go.uber.org/zap", "golang-go.uber-zap-dev", (".", "zapcore")),
    Library(
        "github.com/klauspost/compress", "golang-github-klauspost-compress-dev", ("huff0", "s2"), ("-short",)
    ),
]
# The tests of yaml.v3 need it.
TEST_SUPPORT = ["golang-gopkg-check.v1-dev"]


def passing_tests(compiler: Path, library: Library) -> Counter[str]:
    packages = [f"./{package}" for package in library.packages]
    command = [str(compiler), "test", "-json", "-vet=off", *library.flags, *packages]
    folder = GOPATH / "src" / library.path
    result = subprocess.run(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, check=False)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    names = [f"{e['Package']} {e['Test']}" for e in events if e["Action"] == "pass" and "Test" in e]
    return Counter(ADDRESS.sub("(address)", name) for name in names)


def version_of(library: Library) -> str:
    command = ["dpkg-query", "--show", "--showformat=${source:Upstream-Version}", library.debian]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def compare(library: Library, gc: Path, lowgo: Path) -> bool:
    """Prints the library's row, and returns whether enough of its tests pass."""
    expected = passing_tests(gc, library)
    missing = sorted((expected - passing_tests(lowgo, library)).elements())
    passed = expected.total() - len(missing)
    share = passed / expected.total() if expected else 0
    print(
        f"| {library.path} | {version_of(library)} | {expected.total()} | {passed} | {share:.1%} |",
        flush=True,
    )
    for test in missing:
        print(f"passes only under gc: {test}", file=sys.stderr)
    return share >= REQUIRED_SHARE


def main() -> int:
    parser = command_parser("projects", __doc__)
    parser.add_argument("names", nargs="*", metavar="LIBRARY", help="a part of a path; the default is all")
    parser.add_argument("--list-debian", action="store_true", help="only name the Debian packages")
    args = parser.parse_args()
    chosen = [each for each in LIBRARIES if not args.names or any(name in each.path for name in args.names)]
    if not chosen:
        parser.error(f"no library matches {' '.join(args.names)}")
    if args.list_debian:
        print(*(library.debian for library in chosen), *TEST_SUPPORT)
        return 0
    print("| Library | Version | Pass under gc | Of those, under lowgo | Share |\n|---|---|--:|--:|--:|")
    verdicts = [compare(library, args.goroot / "bin/go", args.lowgo) for library in chosen]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
