"""Compares the errors of `lowgo check` with those that a test expects.

    verify.py FILE COMMAND...             runs COMMAND check FILE
    verify.py --package FILE COMMAND...   checks the file's folder instead
    verify.py --coverage                  lists the front end's diagnostics that no test names

A comment `ERROR name` or `ERROR name: text` expects the diagnostic that is declared with that name on its
line, or with `ERROR+N` N lines further down, and the text in its message. Any other error fails the test.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
STRING = r'"(?:[^"\\]|\\.)*"'
DECLARATION = re.compile(rf'Error<[^;{{]*>\s+\w+\{{\s*"([a-z0-9-]+)",((?:\s*{STRING})+)')
EXPECTATION = re.compile(r"ERROR(\+\d+)? ([a-z0-9-]+)(?:: (.*))?")


def declared():
    """A pattern for the message of each diagnostic, by name."""
    patterns = {}
    for folder in ("syntax", "check"):
        for source in (ROOT / "compiler" / folder).glob("*.cpp"):
            for name, literals in DECLARATION.findall(source.read_text()):
                text = "".join(part[1:-1] for part in re.findall(STRING, literals)).replace('\\"', '"')
                patterns[name] = ".*".join(map(re.escape, re.split(r"\{\d\}", text)))
    return patterns


def untested():
    tests = [path for folder in ("syntax", "check") for path in (ROOT / "test" / folder).glob("*.*")]
    named = {name for test in tests for _, name, _ in EXPECTATION.findall(test.read_text())}
    return [f"no test expects {name}" for name in sorted(declared().keys() - named)]


def differences(file, command, *, as_package):
    result = subprocess.run(
        [*command, "check", "." if as_package else file.name],
        cwd=file.parent,
        capture_output=True,
        check=False,
    )
    output = result.stderr.decode()
    errors = [
        (int(line), message)
        for line, message in re.findall(
            rf"^{re.escape(file.name)}:(\d+):\d+: (?!note: )(.*)", output, re.MULTILINE
        )
    ]
    faults = [] if result.returncode == (1 if errors else 0) else [f"status {result.returncode}\n{output}"]
    patterns = declared()
    for number, source in enumerate(file.read_text(errors="replace").split("\n"), 1):
        for offset, name, text in EXPECTATION.findall(source):
            line = number + int(offset or 0)
            matching = [e for e in errors if e[0] == line and re.match(patterns[name], e[1]) and text in e[1]]
            if matching:
                errors.remove(matching[0])
            else:
                faults.append(f"{file}:{line}: expected {name} {text}")
    return faults + [f"{file}:{line}: unexpected: {message}" for line, message in errors]


if __name__ == "__main__":
    as_package = sys.argv[1] == "--package"
    first, *command = sys.argv[1 + as_package :]
    found = untested() if first == "--coverage" else differences(Path(first), command, as_package=as_package)
    sys.exit("\n".join(found) or None)
