"""Compares escape analysis with gc's over the standard library. Start it as `tools/dev escapes`.

Whatever gc puts on the heap and lowgo in the frame, and each parameter that gc lets leak further than lowgo
does, needs one of the reasons in this file. Any other is printed with gc's account of it, and is a fault
until it is understood. Both compilers run without inlining, so that their places are the same.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from harness import GO_ENVIRONMENT, command_parser

LIBRARY_TAGS = "purego,math_big_pure_go"
NEVER = 255

CONSTANT = re.compile(r'".*("|\.\.\.)|\d+|[\w.]+\(-?\d+\)')
# For gc these are assembly, or declared without a body, so that all their arguments leak. For lowgo they are
# intrinsics, or Go in its runtime or overlay, which it analyses.
OWN_CALLEES = {
    *("LoadPointer", "StorePointer", "SwapPointer", "CompareAndSwapPointer", "StorepNoWB", "Casp1"),
    *("runtime_LoadAcquintptr", "typedmemmove", "typedmemclr", "newarray", "newobject"),
    *("block", "CompareString", "Swapper", "Stack"),
}

Line = tuple[str, int]


@dataclass
class Fact:
    """What lowgo found of a parameter, variable or allocation, in one instance of its function."""

    kind: str
    name: str
    function: str
    column: int
    on_heap: bool
    to_heap: int
    to_result: dict[str, int]


@dataclass
class Claim:
    """gc's word that something escapes, or that a parameter leaks to `target` after `derefs` dereferences."""

    line: Line
    column: int
    subject: str
    function: str
    target: str | None = None
    derefs: int = 0
    steps: list[tuple[str, Line]] = field(default_factory=list)


def line_of(file: str, number: int | str) -> Line:
    """The go command shortens a file's name for the folder in which it was first compiled."""
    return file.rpartition("/src/")[2], int(number)


def find_facts(lowgo: Path, packages: list[str]) -> dict[Line, list[Fact]]:
    facts = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [lowgo, "explain", "-N", *packages],
            env=GO_ENVIRONMENT | {"LOWGO_ESCAPE_FACTS": folder},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        for path in sorted(Path(folder).iterdir()):
            for each in map(json.loads, path.read_text().splitlines()):
                facts[line_of(each["file"], each["line"])].append(
                    Fact(
                        each["kind"],
                        each["name"],
                        each["function"],
                        each["column"],
                        each.get("onHeap", False),
                        each.get("toHeap", NEVER),
                        each.get("toResult", {}),
                    )
                )
    return facts


def find_claims(go: Path, packages: list[str]) -> Iterator[Claim]:
    command = [str(go), "build", f"-tags={LIBRARY_TAGS}", "-gcflags=all=-m=2 -l", *packages]
    output = subprocess.run(
        command, env=GO_ENVIRONMENT, cwd="/", capture_output=True, text=True, errors="replace", check=True
    ).stderr
    claim = None
    for file, line, column, text in re.findall(r"^(.+?\.go):(\d+):(\d+): (.*)", output, re.MULTILINE):
        place = line_of(file, line), int(column)
        if text.startswith(" "):
            if claim:
                step = re.fullmatch(r"(.*?)(?: at (\S+?):(\d+)(?::\d+)?)?", text.strip())
                assert step
                claim.steps.append((step[1], line_of(step[2] or "", step[3] or 0)))
            continue
        if claim:
            yield claim
        claim = None
        if found := re.fullmatch(r"parameter (\S+) leaks to (.+) for (.+) with derefs=(\d+):", text):
            claim = Claim(*place, found[1], found[3], found[2], int(found[4]))
        elif found := re.fullmatch(r"(.+) escapes to heap in (.+):", text):
            claim = Claim(*place, found[1], found[2])
    if claim:
        yield claim


def counterparts(claim: Claim, facts: list[Fact]) -> list[Fact]:
    """The compilers give expressions different columns, so all allocations on the line count."""
    if claim.target:
        return [fact for fact in facts if fact.kind == "parameter" and fact.name == claim.subject]
    variables = [f for f in facts if (f.kind, f.name, f.column) == ("variable", claim.subject, claim.column)]
    return variables or [fact for fact in facts if fact.kind == "allocation"]


def agrees(claim: Claim, fact: Fact) -> bool:
    if not claim.target:
        return fact.on_heap
    return min(fact.to_heap, fact.to_result.get(claim.target, NEVER)) <= claim.derefs


def last_name(function: str) -> str:
    return re.sub(r"\[.*", "", function).rpartition(".")[2]


def callees(claim: Claim) -> set[str]:
    calls = (
        re.match(r"from ((?:\(.*?\))?[\w.]+).* \(call(?: parameter)?\)", step) for step, _ in claim.steps
    )
    return {last_name(call[1]) for call in calls if call}


def own_reason(claim: Claim, facts: dict[Line, list[Fact]], goroot: Path) -> str | None:
    flow = " ".join(step for step, _ in claim.steps)
    source = (goroot / "src" / claim.line[0]).read_text().split("\n")[claim.line[1] - 1].strip()
    ranges = [line for step, line in claim.steps if step.endswith("(range-deref)")]
    holds = {
        "a constant needs no memory": bool(CONSTANT.fullmatch(claim.subject)),
        "append grows on the heap, and makes nothing else": claim.subject.startswith("append("),
        "a part of a concatenation is copied": " += " in (flow if claim.target else source),
        "go and defer copy their closure": claim.subject == "func literal"
        and source.startswith(("go ", "defer ")),
        "a closure copies a variable that never changes": not claim.target and flow.endswith("(reference)"),
        "all that a map holds is on the heap already": any(
            fact.kind == "map range" for line in ranges for fact in facts.get(line, [])
        ),
        "gc calls generic code through a dictionary": "go.shape" in flow + claim.function,
        "gc merges the calls of a recursion": bool(set(claim.function.split(".")) & callees(claim))
        or bool(
            claim.target and re.search(r"\(return\) .*\((assign|call parameter|interface-converted)", flow)
        ),
        "gc does not see the callee, and lowgo has its own": bool(callees(claim) & OWN_CALLEES),
        "a pointer stays in its own object": bool(re.search(r"from (\w+)\.\S+ = \1\.\S+ \(assign\)$", flow)),
    }
    return next((reason for reason, does in holds.items() if does), None)


def explain(
    differing: list[Claim], facts: dict[Line, list[Fact]], goroot: Path
) -> Iterator[tuple[Claim, str | None]]:
    """A difference in a callee's parameter explains those in its callers."""
    reasons = [own_reason(claim, facts, goroot) for claim in differing]
    while True:
        explained = {
            last_name(c.function) for c, reason in zip(differing, reasons, strict=True) if reason and c.target
        }
        following = [i for i, claim in enumerate(differing) if not reasons[i] and callees(claim) & explained]
        if not following:
            return zip(differing, reasons, strict=True)
        for index in following:
            reasons[index] = "it follows from such a difference in the callee"


def main() -> int:
    parser = command_parser("escapes", __doc__)
    parser.add_argument("packages", nargs="*", default=["std"], metavar="PACKAGE")
    arguments = parser.parse_args()
    facts = find_facts(arguments.lowgo, arguments.packages)
    # Wrappers, static data, functions that the overlay replaces and unused instances have no counterpart.
    claims = find_claims(arguments.goroot / "bin/go", arguments.packages)
    pairs = [(claim, found) for claim in claims if (found := counterparts(claim, facts.get(claim.line, [])))]
    differing = [claim for claim, found in pairs if not any(agrees(claim, fact) for fact in found)]
    counts: Counter[str | None] = Counter()
    for claim, reason in explain(differing, facts, arguments.goroot):
        counts[reason] += 1
        if not reason:
            print(
                f"FAIL {claim.line[0]}:{claim.line[1]}: {claim.subject} reaches {claim.target or 'the heap'}"
            )
            print(*(f"    {step}" for step, _ in claim.steps), sep="\n")
    failed = counts.pop(None, 0)
    print(
        f"escapes: lowgo agrees with {len(pairs) - len(differing)} of gc's {len(pairs)} findings. The rest:"
    )
    for reason, count in counts.most_common():
        print(f"{count:6} {reason}")
    print(f"{len(pairs) - failed} passed, {failed} failed")
    return 1 if failed or not pairs else 0


if __name__ == "__main__":
    sys.exit(main())
