"""Compares random programs across gc, lowgo -O0 and lowgo's default. Start it as `tools/dev differential`.

The same seed always gives the same program. Several share an executable, because linking costs more than
compiling one. Any difference makes the exit status 1.
"""

import argparse
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from generator.program import file_source
from harness import GO_ENVIRONMENT, PROCESSORS, Outcome, command_parser, cpu_seconds, run

PROGRAMS_PER_FILE = 20
RUN_SECONDS = 300
STRESS = ["LOWGO_GCSTRESS=1", "LOWGO_STACKSTRESS=1"]
# The settings and flags of each build. The default comes last, to be run again under stress.
LOWGO_BUILDS = {
    "lowgo -O0": ([], ["-O0"]),
    "lowgo in pieces": (["LOWGO_PIECESTRESS=25"], []),
    "lowgo": ([], []),
}


@dataclass
class Compilers:
    goroot: Path
    lowgo: Path
    imports: Path  # Tells gc's linker where the compiled runtime is.

    def find_gc_runtime(self) -> None:
        listing = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
        command = [str(self.goroot / "bin/go"), "list", "-export", "-deps", "-f", listing, "runtime"]
        environment = GO_ENVIRONMENT | {"GOROOT": str(self.goroot), "GOFLAGS": ""}
        self.imports.write_bytes(subprocess.check_output(command, env=environment, cwd=self.imports.parent))

    def build_with_gc(self, source: Path, program: Path, *flags: str) -> Outcome:
        tools, archive = self.goroot / "pkg/tool/linux_amd64", source.with_suffix(".a")
        outcome = run(
            tools / "compile", "-p=main", "-complete", "-dwarf=false", *flags, "-o", archive, source
        )
        if outcome.status != 0:
            return outcome
        return run(tools / "link", "-s", "-w", "-importcfg", self.imports, "-o", program, archive)

    def outcomes(self, seeds: range) -> dict[str, Outcome]:
        with tempfile.TemporaryDirectory() as scratch:
            source, program = Path(scratch, "main.go"), Path(scratch, "program")
            source.write_text(file_source(seeds))

            def after(build: Outcome) -> Outcome:
                return build if build.status != 0 else run(program, seconds=RUN_SECONDS)

            found = {"gc": after(self.build_with_gc(source, program))}
            for name, (settings, flags) in LOWGO_BUILDS.items():
                found[name] = after(run("env", *settings, self.lowgo, "build", *flags, "-o", program, source))
            if found["lowgo"].status == 0:
                found["lowgo under stress"] = run("env", *STRESS, program, seconds=RUN_SECONDS)
            if found["gc"] != found["lowgo"] == after(self.build_with_gc(source, program, "-N")):
                print(f"note: in the file from seed {seeds.start}, gc differs from gc -N, which counts")
                found["gc"] = found["lowgo"]
            return found

    def differences(self, seeds: range) -> list[str]:
        """A line for each program that differs, or for them all if they only differ together."""
        found = self.outcomes(seeds)
        if found["gc"].status == 0 and all(outcome == found["gc"] for outcome in found.values()):
            return []
        halves = [seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]] if len(seeds) > 1 else []
        summary = "; ".join(f"{name}: {outcome.fault()}" for name, outcome in found.items())
        narrowed = [line for half in halves for line in self.differences(half)]
        return narrowed or [f"FAIL --seed {seeds.start} --count {len(seeds)}: {summary}"]


def parse_arguments() -> argparse.Namespace:
    parser = command_parser("differential", __doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first program's")
    parser.add_argument("--count", type=int, default=5000, help="how many programs (default: %(default)s)")
    parser.add_argument("--print", action="store_true", help="print them as one file that traces its values")
    parser.add_argument("--jobs", type=int, default=PROCESSORS)
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    if arguments.print:
        print(file_source(seeds, tracing=True))
        return 0
    files = [seeds[start : start + PROGRAMS_PER_FILE] for start in range(0, len(seeds), PROGRAMS_PER_FILE)]
    failed = 0
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(arguments.jobs) as pool:
        compilers = Compilers(arguments.goroot.resolve(), arguments.lowgo, Path(scratch, "imports"))
        compilers.find_gc_runtime()
        for file, differences in zip(files, pool.map(compilers.differences, files), strict=True):
            if sys.stderr.isatty():
                print(f"[{file.stop - seeds.start}/{len(seeds)}]", end="\r", file=sys.stderr)
            for line in differences:
                print(line, flush=True)
            failed += len(differences)
    print(f"differential: seeds {seeds.start} to {seeds[-1]}, {cpu_seconds():.0f} s of CPU time")
    print(f"{len(seeds) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
