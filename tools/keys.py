"""Looks for branches and addresses that depend on a key. Start it as `tools/dev keys`.

keys/main.go has valgrind take its keys for undefined, so valgrind reports each such use. The library makes
some on purpose, for instance to refuse a bad key. A use is a fault if gc's build makes none on that line,
with or without its assembly, and KNOWN has no reason for it.
"""

import fnmatch
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from harness import GO_ENVIRONMENT, TOOLS, command_parser, run

FOLDER = TOOLS / "keys"
# The collector looks at every word of a stack, and valgrind takes gc's signals for faults.
ENVIRONMENT = GO_ENVIRONMENT | {"GOGC": "off", "GODEBUG": "asyncpreemptoff=1"}
VALGRIND = ["valgrind", "--track-origins=yes", "--error-limit=no", "--num-callers=2", "--xml=yes"]
CONTROL = "main.leak "

# These branch on a result that the library makes public, where gc's build names a neighbouring line,
# or is reported only in some runs.
KNOWN = {
    "*/gcm.open instructions.go:*": "the overlay refuses a wrong tag, as the library does",
    "*/rsa.DecryptOAEP pkcs1v22.go:469": "it refuses bad padding, once all of it is checked",
    "*/rsa.DecryptOAEP pkcs1v22.go:473": "it returns the message, whose length is public",
    "*/ecdh.isZero *": "its caller refuses a key of zeros",
    "*/bigmod.(*Nat).SetOverflowingBytes *": "it refuses a number that is too long, by the loop in bitLen",
    "*/edwards25519.checkInitialized *": "it panics on a point of zeros, by a comparison in the runtime",
}


def must_run(*command: str | Path) -> str:
    outcome = run(*command, folder=FOLDER, environment=ENVIRONMENT)
    if outcome.status != 0:
        sys.exit(f"{command[0]} failed:\n{outcome.output}")
    return outcome.output


def uses_of_secrets(*build: str | Path) -> set[str]:
    """Each is a function and a line."""
    with tempfile.TemporaryDirectory() as scratch:
        program, report = Path(scratch, "program"), Path(scratch, "report.xml")
        must_run(*build, "-ldflags=-w", "-o", program, ".")
        must_run(*VALGRIND, f"--xml-file={report}", program)
        stacks = {
            ",".join(frame.findtext("ip", "") for frame in error.iterfind("stack[1]/frame"))
            for error in ElementTree.parse(report).iter("error")
            if "client request" in error.findtext("auxwhat", "")
        }
        uses = set(must_run(program, *stacks).splitlines()) if stacks else set()
    if not any(use.startswith(CONTROL) for use in uses):
        sys.exit(f"valgrind missed the planted leak in the build by {build[0]}")
    return uses


def main() -> int:
    parser = command_parser("keys", __doc__)
    parser.add_argument("--flags", default="", help="for lowgo, as in --flags=-O0")
    arguments = parser.parse_args()
    go = arguments.goroot / "bin/go"
    under_gc = uses_of_secrets(go, "build") | uses_of_secrets(go, "build", "-tags=purego")
    under_lowgo = uses_of_secrets(arguments.lowgo, "build", *arguments.flags.split())
    faults = 0
    for use in sorted(under_lowgo - under_gc):
        reason = next(
            (reason for pattern, reason in KNOWN.items() if fnmatch.fnmatchcase(use, pattern)), None
        )
        print(f"known: {use}: {reason}" if reason else f"FAIL {use}")
        faults += not reason
    print(f"keys: {len(under_lowgo)} lines use one under lowgo, {len(under_lowgo & under_gc)} under gc too")
    print(f"{len(under_lowgo) - faults} passed, {faults} failed")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
