"""Statements that fold a whole value into the program's hash."""

from .gotypes import (
    BOOL,
    STRING,
    Array,
    Complex,
    Float,
    Integer,
    Interface,
    Map,
    Pointer,
    Slice,
    Struct,
    Type,
)
from .scope import Scope, StatementRule, braces, lines


def observe(scope: Scope, value: str, kind: Type) -> str:
    """Evaluates `value` once."""
    name = scope.fresh("x")
    match kind:
        case Integer():
            return f"note(uint64({value}))"
        case Float():
            return f"noteFloat(float64({value}))"
        case Complex():
            parts = (observe(scope, f"{part}({name})", kind.part) for part in ("real", "imag"))
            return braces(f"if {name} := {value}; true", *parts)
        case Struct():
            return f"{value}.show{scope.program.suffix}()"
        case Array() | Slice():
            return braces(f"for _, {name} := range {value}", observe(scope, name, kind.element))
        case Pointer():
            return braces(f"if {name} := {value}; {name} != nil", observe(scope, f"(*{name})", kind.element))
        case Map():
            return f"note(uint64(len({value})))"
        case Interface():
            return f"if {name} := {value}; {name} != nil && spend() {{ {name}.show{scope.program.suffix}() }}"
    if kind == STRING:
        return f"noteString({value})"
    return f"note(count({value if kind == BOOL else f'any({value}) == nil'}))"


def observe_all(scope: Scope) -> str:
    return lines(*(observe(scope, variable.name, variable.type) for variable in scope.variables))


def observation(scope: Scope) -> str:
    kind = scope.any_type()
    return observe(scope, scope.expression(kind), kind)


STATEMENTS: list[StatementRule] = [observation]
