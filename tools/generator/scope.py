"""What a rule can see and use at the place where it writes code."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

from .gotypes import BOOL, INT, Interface, Struct, Type

T = TypeVar("T")

# A rule returns Go source, or None where it does not apply.
ExpressionRule = Callable[["Scope", Type], str | None]
StatementRule = Callable[["Scope"], str | None]


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[Type, ...]
    results: tuple[Type, ...]


@dataclass
class Program:
    random: random.Random
    suffix: str  # Ends each package-level name, so that programs can share a file.
    interface: Interface
    leaf_rules: list[ExpressionRule]
    expression_rules: list[ExpressionRule]
    simple_statements: list[StatementRule] = field(default_factory=list)
    nesting_statements: list[StatementRule] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    numbers: Iterator[int] = field(default_factory=count)


@dataclass
class Scope:
    program: Program
    types: list[Type]
    variables: list[Variable] = field(default_factory=list)
    results: tuple[Type, ...] = ()
    jumps: tuple[str, ...] = ()  # The break and continue statements that are allowed here.
    blocks_left: int = 2
    operators_left: int = 2
    may_trace: bool = True

    def choose(self, choices: Sequence[T]) -> T:
        return self.program.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.program.random.random() < probability

    def between(self, low: int, high: int) -> int:
        return self.program.random.randint(low, high)

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self.program.numbers)}"

    def any_type(self) -> Type:
        """Mostly the type of a variable, so that values flow on."""
        return (
            self.choose(self.variables).type
            if self.variables and self.chance(0.6)
            else self.choose(self.types)
        )

    def type_like(self, kind: type[T]) -> T | None:
        found = [each for each in self.types if isinstance(each, kind)]
        return self.choose(found) if found else None

    def variable(self, kind: Type) -> str | None:
        found = [variable.name for variable in self.variables if variable.type == kind]
        return self.choose(found) if found else None

    def new_variable(self, kind: Type) -> Variable:
        return Variable(self.fresh("v"), kind)

    def untraced(self) -> "Scope":
        return replace(self, may_trace=False)

    def inner(self, *variables: Variable, jumps: tuple[str, ...] = ()) -> "Scope":
        return replace(
            self,
            variables=[*self.variables, *variables],
            jumps=self.jumps + jumps,
            blocks_left=self.blocks_left - 1,
        )

    def closure(self, *variables: Variable, results: tuple[Type, ...] = ()) -> "Scope":
        return replace(self.inner(*variables), results=results, jumps=(), may_trace=True)

    def expression(self, kind: Type) -> str:
        """A primary expression that is not a constant."""
        is_leaf = self.operators_left <= 0 or self.chance(0.2)
        operands = replace(self, operators_left=self.operators_left - 1)
        while True:
            rule = self.choose(self.program.leaf_rules if is_leaf else self.program.expression_rules)
            if source := rule(operands, kind):
                return source

    def expressions(self, kinds: Sequence[Type]) -> str:
        return ", ".join(map(self.expression, kinds))

    def condition(self) -> str:
        return self.expression(BOOL) if self.chance(0.5) else f"({self.expression(INT)}&1 == 0)"

    def statement(self) -> str:
        nests = self.blocks_left > 0 and self.chance(0.45)
        while True:
            rule = self.choose(self.program.nesting_statements if nests else self.program.simple_statements)
            if source := rule(self):
                return source

    def statements(self, low: int = 1, high: int = 3) -> str:
        """Adds what they declare to this scope."""
        return "\n".join(self.statement() for _ in range(self.between(low, high)))


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def braces(head: str, *body: str, tail: str = "") -> str:
    return lines(f"{head} {{", *("\t" + line for line in lines(*body).splitlines()), "}" + tail)
