"""Spreads programs over the packages of one module, so that calls, types and generics cross between them."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from . import library, orders
from .program import declarations_of
from .scope import braces, lines

MODULE = "random"
LAYERS = ["lower", "upper", "main"]
ORDER_CASES_PER_PROGRAM = 2

PRELUDE = Path(__file__).with_name("prelude.go").read_text()
# The prelude's and its box's, then the generated fields, globals, functions and methods.
NAMES = [*re.findall(r"^(?:func|type) (\w+)", PRELUDE, re.MULTILINE), "get", "tag", "value"]
NAMES += [r"[fg]\d+(?:_\d+)?", r"(?:show|change)_\d+"]
NAME = re.compile(rf"\b(?:{'|'.join(NAMES)})\b")


def exported(source: str) -> str:
    """The packages import each other with a dot, so that no name needs more than a capital."""
    return NAME.sub(lambda found: found[0][0].upper() + found[0][1:], source)


def package_source(name: str, declarations: list[str]) -> str:
    below = ["prelude", *LAYERS[: LAYERS.index(name)]]
    uses = [*library.PACKAGES.values(), *(f"In_{each}" for each in below)]
    return lines(
        f"package {name}",
        *(f'import "{path}"' for path in library.PACKAGES),
        *(f'import . "{MODULE}/{each}"' for each in below),
        f'import "{MODULE}/orders"' if name == "main" else "",
        *(f"var _ = {each}" for each in uses),
        f"const In_{name} = 0",
        exported(lines(*declarations)),
    )


def module_sources(seeds: Sequence[int], *, tracing: bool = False) -> dict[str, str]:
    """By package. It runs the programs in turn, and with `tracing` prints each value that it hashes."""
    layers: dict[str, list[str]] = {name: [] for name in LAYERS}
    cases = []
    for seed in seeds:
        chance = random.Random(seed)
        *declarations, main = declarations_of(seed)
        homes = sorted(chance.choices(range(len(LAYERS)), k=len(declarations)))
        for declaration, home in zip(declarations, homes, strict=True):
            layers[LAYERS[home]].append(declaration)
        layers["main"].append(main)
        for pair in chance.sample(orders.PAIRS, ORDER_CASES_PER_PROGRAM):
            cases.append((f"{seed} order", pair.case(chance)))
    layers["main"].append(
        braces("func main()", *(f"run({seed}, main_{seed})" for seed in seeds), "orders.Main()")
    )
    settings = f"const tracing, In_prelude = {str(tracing).lower()}, 0"
    return {
        "prelude": lines(exported(PRELUDE), settings),
        "orders": orders.package_source(cases),
        **{name: package_source(name, declarations) for name, declarations in layers.items()},
    }
