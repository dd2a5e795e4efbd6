# ruff: noqa: F821
"""Runs every file in examples/. Each must succeed with no input, and print NAME.out if there is one."""

from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent.parent
lit_config.load_config(config, str(tests / "lit.cfg.py"))

config.name = "examples"
config.suffixes = [".go"]
config.test_source_root = str(tests.parent / "examples")
# An example in a folder of its own needs input or signals, and has a test elsewhere.
config.excludes = [path.name for path in (tests.parent / "examples").iterdir() if path.is_dir()]
config.test_exec_root += "/examples"
config.test_format = lit.formats.ShTest(
    execute_external=True,
    preamble_commands=[
        "%lowgo build -o %t %s",
        "timeout 60 %t < /dev/null > %t.out 2>&1 || { cat %t.out; false; }",
        'example=%s; test ! -e "${example%%.go}.out" || diff "${example%%.go}.out" %t.out',
    ],
)
