"""Makes cases of the order table: an operand in a form, beside a call or receive that changes it."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .order_table import ANY, COMPARABLE, FORMS, KINDS, OPERANDS, Kind
from .scope import braces, lines

EFFECTS = ["inlined($change, ", "called($change, ", "<-sent($change, "]
PACKAGE_LEVEL = " ;; "  # In a form, it parts a package-level declaration from what looks at it.


@dataclass(frozen=True)
class Case:
    form: str
    operand: str
    kind: Kind
    effect: str
    home: str  # Of its variables: "local", "global", or "generic" for a function with the type parameter T.

    def __str__(self) -> str:
        operand = re.sub(" +", " ", self.operand)
        return (
            f"{self.form}  | {operand} | {self.kind.spelling}, {self.effect.partition('(')[0]}, {self.home}"
        )

    def source(self, name: str) -> str:
        """Declares the function `name`."""
        variables, operand, change = (part.strip() for part in self.operand.split(";"))
        kind = self.kind
        values = [f"$was := (T)({kind.was})", f"$now := (T)({kind.now})"]
        declared = [*variables.split(" && "), f"$change := func() {{ {change} }}"]
        form = re.sub(r"\bX\b", lambda _: operand, with_effects(self.form, self.effect))
        if self.home == "local":
            text = braces(f"func {name}()", *values, "_, _ = was, now", *declared, form)
        elif self.home == "global":
            declaration, _, body = form.rpartition(PACKAGE_LEVEL)
            globals_ = (f"var {each.replace(':=', '=', 1)}" for each in values + declared)
            text = lines(*globals_, declaration, braces(f"func {name}()", body))
        else:
            constraint = "comparable" if kind.is_comparable else "any"
            generic = braces(f"func $generic[P {constraint}](was, now T)", *declared, form)
            call = braces(f"func {name}()", *values, "$generic(was, now)")
            text = lines(re.sub(r"\bT\b", "P", generic), call)
        text = re.sub(r"(?<!\$)\b(was|now)\b", r"$\1", text)
        return re.sub(r"\$(\w+)", rf"\1_{name}", re.sub(r"\bT\b", spelled(kind), text))


def spelled(kind: Kind) -> str:
    return f"({kind.spelling})" if kind.spelling.startswith(("*", "func", "chan")) else kind.spelling


def with_effects(form: str, effect: str) -> str:
    start = form.find("@(")
    if start < 0:
        return form
    end, depth = start + 2, 1
    while depth > 0:
        depth += {"(": 1, ")": -1}.get(form[end], 0)
        end += 1
    return f"{form[:start]}({effect}{form[start + 2 : end]}){with_effects(form[end:], effect)}"


def entries(table: dict[str, str]) -> Iterator[tuple[str, str, list[Kind]]]:
    for key, text in table.items():
        kinds = [
            kind
            for kind in KINDS
            if key == ANY or (key == COMPARABLE and kind.is_comparable) or kind.spelling in key.split("|")
        ]
        for line in text.strip().splitlines():
            yield key, line.strip(), kinds


@dataclass(frozen=True)
class Pair:
    form: str
    operand: str
    kinds: list[Kind]
    homes: list[str]

    def case(self, chance: random.Random) -> Case:
        kind, effect, home = chance.choice(self.kinds), chance.choice(EFFECTS), chance.choice(self.homes)
        return Case(self.form, self.operand, kind, effect, home)


def pairs() -> Iterator[Pair]:
    """Each form with each operand that suits it."""
    operands = list(entries(OPERANDS))
    for form_key, form, form_kinds in entries(FORMS):
        for operand_key, operand, operand_kinds in operands:
            may_be_generic = form_key in (ANY, COMPARABLE) and operand_key == ANY
            homes = (
                ["global"] if PACKAGE_LEVEL in form else ["local", "global", *["generic"] * may_be_generic]
            )
            if kinds := [kind for kind in form_kinds if kind in operand_kinds]:
                yield Pair(form, operand, kinds, homes)


PAIRS = list(pairs())


def package_source(cases: Sequence[tuple[str, Case]]) -> str:
    """Package orders, whose Main prints a line for each case: its label, and the digits that it saw."""
    return lines(
        Path(__file__).with_name("orders.go").read_text(),
        *(f"// {case}\n{case.source(f'c{number}')}" for number, (_, case) in enumerate(cases)),
        braces(
            "var cases = []labelled",
            *(f'{{"{label}", c{number}}},' for number, (label, _) in enumerate(cases)),
            tail="\n",
        ),
    )
