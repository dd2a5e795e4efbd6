"""Runs libFuzzer on the parser, the checker and the go.mod reader. Start it as `tools/dev fuzz`.

The seeds are the project's own tests. What the fuzzers learn, and any input that fails, stays in the build
folder's `fuzz`; give such a file to the fuzzer's executable to see the failure again.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from harness import ROOT, cpu_seconds

SHARES = {"parser": 0.2, "checker": 0.75, "gomod": 0.05}
LIMITS = ["-max_len=3000", "-timeout=30", "-rss_limit_mb=2048", "-detect_leaks=0"]
PART_OF_TEST = re.compile(rb"^(?://|#)--- *(\S+)\n", re.MULTILINE)
COMMENT = re.compile(rb"[ \t]*// .*")
DECLARATION = re.compile(rb"^(?=(?:func|type|var|const) )", re.MULTILINE)


def test_inputs() -> list[tuple[str, bytes]]:
    """The name and text of each file in the tests, and of each that split-file would unpack from one."""
    found = []
    for file in sorted(
        [*ROOT.glob("test/**/*.go"), *ROOT.glob("test/**/*.test"), *ROOT.glob("examples/*.go")]
    ):
        whole, *parts = PART_OF_TEST.split(file.read_bytes())
        found += [(file.name, whole), *zip(map(bytes.decode, parts[::2]), parts[1::2], strict=True)]
    return found


def seeds_for(target: str) -> list[bytes]:
    if target == "gomod":
        return [text for name, text in test_inputs() if name.endswith(("go.mod", "go.work"))]
    sources = [COMMENT.sub(b"", text) for name, text in test_inputs() if name.endswith(".go")]
    # Small seeds run faster, and more of their mutations stay valid.
    declarations = [part for text in sources for part in DECLARATION.split(text)[1:]]
    return sources + [b"package p\n" + part for part in declarations]


def fuzz(build: Path, target: str, options: list[str]) -> bool:
    home = build / "fuzz" / target
    seeds, corpus = home / "seeds", home / "corpus"
    for folder in seeds, corpus:
        folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(seeds_for(target)):
        (seeds / str(number)).write_bytes(text)
    words = f"-dict={ROOT / 'tools/fuzz' / ('gomod.dict' if target == 'gomod' else 'go.dict')}"
    command = [str(build / f"bin/lowgo-fuzz-{target}"), *LIMITS, words, f"-artifact_prefix={home}/", *options]
    before = cpu_seconds()
    with (home / "log").open("w") as log:
        status = subprocess.run([*command, corpus, seeds], stderr=log, check=False).returncode
    report = (home / "log").read_text(errors="replace")
    runs = re.findall(r"^#(\d+)\t", report, re.MULTILINE) or [0]
    seconds = cpu_seconds() - before
    print(f"{target}: {runs[-1]} inputs in {seconds:.0f} s of CPU time", flush=True)
    if status != 0:
        print(re.split(r"^#\d+\t.*\n", report, flags=re.MULTILINE)[-1], flush=True)
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"some of: {', '.join(SHARES)}")
    parser.add_argument("--minutes", type=float, default=30, help="for all together (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=-1, help="stop each fuzzer after so many inputs")
    parser.add_argument("--seed", type=int, default=0, help="for the mutations (default: a random one)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    targets: list[str] = arguments.targets or list(SHARES)
    if not set(targets) <= set(SHARES):
        parser.error(f"the targets are {', '.join(SHARES)}")
    passed = 0
    total_share = sum(SHARES[target] for target in targets)
    for target in targets:
        seconds = max(1, round(60 * arguments.minutes * SHARES[target] / total_share))
        options = [f"-max_total_time={seconds}", f"-runs={arguments.runs}", f"-seed={arguments.seed}"]
        if arguments.runs >= 0:
            options = [*options[1:], "-keep_seed=1"]  # Without coverage, no seed would seem worth keeping.
        passed += fuzz(arguments.build, target, options)
    print(f"{passed} passed, {len(targets) - passed} failed")
    return 0 if passed == len(targets) else 1


if __name__ == "__main__":
    sys.exit(main())
