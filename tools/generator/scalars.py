"""Expressions on numbers, truth values and strings, with operands at the edges of their ranges."""

from .gotypes import BOOL, COMPLEXES, FLOATS, INT, INTEGERS, STRING, UINT, Complex, Float, Integer, Type
from .scope import ExpressionRule, Scope

PLAIN_FLOATS = ["0.0", "1.0", "0.1", "2.0", "2.5", "3e9"]
STRINGS = ['""', '"a"', '"ab"', '"héllo, 世界"', r'"\xff\x00\xc3"', '"0123456789abcdef0123456789abcdef!"']


def integer_literal(scope: Scope, kind: Integer) -> int:
    power = 1 << scope.between(0, kind.high.bit_length())
    edges = [0, 1, -1, kind.low, kind.low + 1, kind.high, power, power - 1, -power]
    value = scope.choose(
        [*edges, *(scope.between(2, 12) for _ in range(5)), scope.between(kind.low, kind.high)]
    )
    return min(max(value, kind.low), kind.high)


def literal(scope: Scope, kind: Type) -> str | None:
    """An untyped constant."""
    match kind:
        case Integer():
            return f"({integer_literal(scope, kind)})"
        case Float():
            return f"({scope.choose('+-')}{scope.choose([*kind.edges, *PLAIN_FLOATS])})"
        case Complex():
            return f"complex({literal(scope, kind.part)}, {literal(scope, kind.part)})"
    return {BOOL: scope.choose(["true", "false"]), STRING: scope.choose(STRINGS)}.get(kind)


def literal_value(scope: Scope, kind: Type) -> str | None:
    """A constant that the checker cannot see through. The optimiser can, unless it is opaque."""
    constant = literal(scope, kind)
    return constant and f"{scope.choose(['same', 'opaque'])}[{kind}]({constant})"


def operand(scope: Scope, kind: Type) -> str:
    return (scope.chance(0.4) and literal(scope, kind)) or scope.expression(kind)


def operands(scope: Scope, kind: Type) -> tuple[str, str]:
    """At most one of them is a constant."""
    pair = scope.expression(kind), operand(scope, kind)
    return pair if scope.chance(0.7) else (pair[1], pair[0])


def operators_of(kind: Type) -> list[str]:
    """Those that take any two operands of the type."""
    if isinstance(kind, Integer):
        return ["+", "-", "*", "&", "|", "^", "&^"]
    if isinstance(kind, Float | Complex):
        return ["+", "-", "*"]
    return ["&&", "||"] if kind == BOOL else []


def binary(scope: Scope, kind: Type) -> str | None:
    if not operators_of(kind):
        return None
    left, right = operands(scope, kind)
    return f"({left} {scope.choose(operators_of(kind))} {right})"


def unary(scope: Scope, kind: Type) -> str | None:
    if not operators_of(kind):
        return None
    operator = "!" if kind == BOOL else scope.choose("-^" if isinstance(kind, Integer) else "-")
    return f"({operator}{scope.expression(kind)})"


def division(scope: Scope, kind: Type) -> str | None:
    if isinstance(kind, Float | Complex):
        return f"({scope.expression(kind)} / {scope.expression(kind)})"
    if not isinstance(kind, Integer):
        return None
    divisor = scope.choose([f"({integer_literal(scope, kind) or 7})", f"({scope.expression(kind)} | 1)"])
    return f"({scope.expression(kind)} {scope.choose('/%')} {divisor})"


def shift(scope: Scope, kind: Type) -> str | None:
    if not isinstance(kind, Integer):
        return None
    count = scope.expression(scope.type_like(Integer) or INT)
    counts = [str(scope.between(0, 7)), f"({count} & {scope.choose([7, 31, 63, 127])})", f"uint64({count})"]
    return f"({scope.expression(kind)} {scope.choose(['<<', '>>'])} {scope.choose(counts)})"


def extremum(scope: Scope, kind: Type) -> str | None:
    if not isinstance(kind, Integer | Float) and kind != STRING:
        return None
    return f"{scope.choose(['min', 'max'])}({', '.join(operands(scope, kind))})"


def conversion(scope: Scope, kind: Type) -> str | None:
    if isinstance(kind, Complex):
        parts = f"complex({scope.expressions([kind.part] * 2)})"
        return scope.choose([parts, f"{kind}({scope.expression(scope.choose(COMPLEXES))})"])
    if not isinstance(kind, Integer | Float):
        return None
    source = scope.choose([*scope.types, scope.choose([*INTEGERS, *FLOATS])])
    value = scope.expression(source)
    if isinstance(source, Complex):
        source, value = source.part, f"{scope.choose(['real', 'imag'])}({value})"
    if isinstance(source, Float):
        # The top of a 64-bit range is not a float64, and would round up past it.
        target = kind if isinstance(kind, Integer) else None
        low, high = (target.low, target.high - (target.high >> 52)) if target else (-3e38, 3e38)
        is_exact = not target and kind.spelling >= source.spelling
        return f"{kind}({value})" if is_exact else f"{kind}(inRange(float64({value}), {low}, {high}))"
    if source == BOOL:
        return f"{kind}(count({value}))"
    return f"{kind}({value})" if isinstance(source, Integer) else None


def comparison(scope: Scope, kind: Type) -> str | None:
    compared = scope.any_type()
    if kind != BOOL or not compared.is_comparable():
        return None
    is_ordered = isinstance(compared, Integer | Float) or compared == STRING
    left, right = operands(scope, compared)
    if scope.chance(0.15):
        left, right = f"any(same[{compared}]({left}))", f"any(same[{compared}]({right}))"
        is_ordered = False
    return f"({left} {scope.choose(['==', '!=', '<', '<=', '>', '>='][: 6 if is_ordered else 2])} {right})"


def text(scope: Scope, kind: Type) -> str | None:
    if kind == INT and STRING in scope.types:
        return f"len({scope.expression(STRING)})"
    if kind != STRING:
        return None
    return scope.choose(
        [
            f"short({' + '.join(operands(scope, STRING))})",
            f"short({scope.expression(STRING)} + {' + '.join(operands(scope, STRING))})",
            f"string(rune({scope.expression(INT)}))",
            f"string([]rune({scope.expression(STRING)}))",
            f"string(part([]byte({scope.expression(STRING)}), {scope.expression(UINT)}))",
        ]
    )


EXPRESSIONS: list[ExpressionRule] = [
    *[binary, conversion, comparison] * 3,
    unary,
    division,
    shift,
    extremum,
    text,
]
