# ruff: noqa: F821
"""The regression tests. docs/testing.md says how to write one."""

import os
import shlex
from pathlib import Path

import lit.formats

build = Path(lit_config.params["build"])
source = Path(__file__).resolve().parent

config.name = "lowgo"
config.suffixes = [".go", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source)
config.test_exec_root = str(build / "test/output")
config.test_format = lit.formats.ShTest(execute_external=True)

config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), lit_config.params["llvm"], os.environ["PATH"]]
)
config.environment["LOWGO_CACHE"] = str(build / "test/cache")
config.environment["LOWGO_VERIFY"] = "1"
for name in ("LOWGO_GOROOT", "GOROOT"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

# The first test to import a package waits for it to be compiled, so the limit is generous.
config.substitutions.append(("%lowgo", "timeout 900 " + shlex.quote(str(build / "bin/lowgo"))))
config.substitutions.append(("%examples", shlex.quote(str(source.parent / "examples"))))
