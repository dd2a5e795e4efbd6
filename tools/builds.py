"""Builds a generated module with gc or lowgo, and runs it."""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from generator.packages import MODULE
from harness import GO_ENVIRONMENT, Outcome, run

RUN_SECONDS = 300
UNOPTIMISED = ("-N", "-l")


@dataclass
class Module:
    """Its packages have one file each. They are in an order that can be compiled, so main is the last."""

    folder: Path
    sources: dict[str, str]

    def file_of(self, package: str) -> Path:
        return self.folder / ("" if package == "main" else package) / f"{package}.go"

    def write(self) -> None:
        for package, source in self.sources.items():
            self.file_of(package).parent.mkdir(parents=True, exist_ok=True)
            self.file_of(package).write_text(source)
        (self.folder / "go.mod").write_text(f"module {MODULE}\n\ngo 1.26\n")

    @property
    def program(self) -> Path:
        return self.folder / "program"

    def run(self, *settings: str) -> Outcome:
        return run("env", *settings, self.program, seconds=RUN_SECONDS)


@dataclass
class Compilers:
    goroot: Path
    lowgo: Path
    gc_library: list[str] = field(default_factory=list)  # Tells gc's tools where the compiled packages are.

    def find_gc_library(self, *packages: str) -> None:
        listing = "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}"
        command = [
            str(self.goroot / "bin/go"),
            "list",
            "-export",
            "-deps",
            "-f",
            listing,
            "runtime",
            *packages,
        ]
        environment = GO_ENVIRONMENT | {"GOROOT": str(self.goroot), "GOFLAGS": ""}
        self.gc_library = subprocess.check_output(command, env=environment, cwd="/", text=True).splitlines()

    def run_with_gc(self, module: Module, *flags: str) -> Outcome:
        """Calls gc's tools itself, so that the go command's cache does not fill with random programs."""
        tools, imports = self.goroot / "pkg/tool/linux_amd64", module.folder / "imports"
        archives = {package: module.folder / f"{package}.a" for package in module.sources}
        own = [f"packagefile {MODULE}/{package}={archive}" for package, archive in archives.items()]
        imports.write_text("\n".join(self.gc_library + own))
        for package, archive in archives.items():
            path = package if package == "main" else f"{MODULE}/{package}"
            options = [f"-p={path}", "-complete", "-dwarf=false", f"-importcfg={imports}", *flags]
            outcome = run(tools / "compile", *options, "-o", archive, module.file_of(package))
            if outcome.status != 0:
                return outcome
        outcome = run(
            tools / "link", "-s", "-w", "-importcfg", imports, "-o", module.program, archives["main"]
        )
        return outcome if outcome.status != 0 else module.run()

    def run_with_lowgo(self, module: Module, *flags: str, settings: tuple[str, ...] = ()) -> Outcome:
        outcome = run(
            "env", *settings, self.lowgo, "build", *flags, "-o", module.program, folder=module.folder
        )
        return outcome if outcome.status != 0 else module.run()
