"""Times `lowgo check std`, from an empty cache, against a gc-built go/types program on the same files.

The two run in turn, and each time is the median of its runs. Use an idle machine.
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent


def library_files(lowgo: Path, goroot: Path) -> list[tuple[str, Path]]:
    """The files that lowgo checks, with their packages' import paths."""
    own = lowgo.parent.parent / "lib/lowgo/go"
    trees = subprocess.run([lowgo, "emit", "--stage=ast", "std"], stdout=subprocess.PIPE, check=True).stdout
    files = [
        Path(os.fsdecode(name)).resolve()
        for name in re.findall(rb"^File (.*) package \w+$", trees, re.MULTILINE)
    ]
    roots = [root.resolve() for root in (own / "overlay", own, goroot / "src")]

    def package_of(file: Path) -> str:
        return next(str(file.parent.relative_to(root)) for root in roots if root in file.parents)

    return [(package_of(file), file) for file in files]


def seconds(command: list[str | Path], listing: str = "") -> float:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"LOWGO_CACHE": cache}
        start = time.perf_counter()
        subprocess.run(
            command, input=listing, text=True, stdout=subprocess.DEVNULL, env=environment, check=True
        )
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--goroot", type=Path, required=True, help="the Go 1.26 distribution that lowgo uses")
    parser.add_argument("--lowgo", type=Path, default=HERE.parent.parent / "build/bin/lowgo")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()

    files = library_files(args.lowgo.resolve(), args.goroot)
    listing = "".join(f"{package}\t{file}\n" for package, file in files)
    with tempfile.TemporaryDirectory() as scratch:
        reference = Path(scratch, "gotypes")
        build = [args.goroot / "bin/go", "build", "-o", reference, HERE / "gotypes.go"]
        subprocess.run(build, env=os.environ | {"CGO_ENABLED": "0", "GOTOOLCHAIN": "local"}, check=True)
        pairs = [
            (seconds([reference], listing), seconds([args.lowgo, "check", "std"])) for _ in range(args.runs)
        ]
    theirs, ours = (statistics.median(side) for side in zip(*pairs, strict=True))
    lines = sum(file.read_bytes().count(b"\n") for _, file in files)
    print(f"{len(files)} files, {lines} lines")
    print(f"go/types {theirs:.3f} s, lowgo {ours:.3f} s: {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
