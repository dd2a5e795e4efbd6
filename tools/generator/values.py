"""Expressions that build, take apart and pass on values of any type."""

from .gotypes import (
    BOOL,
    INT,
    UINT,
    Array,
    Func,
    Interface,
    Map,
    Opaque,
    Pointer,
    Slice,
    Struct,
    Type,
    pointer_to,
)
from .scalars import literal_value, operand
from .scope import ExpressionRule, Scope, braces


def variable(scope: Scope, kind: Type) -> str | None:
    return scope.variable(kind)


def zero(scope: Scope, kind: Type) -> str | None:
    return f"zero[{kind}]()" if scope.chance(0.1) else None


def select_part(scope: Scope, whole: str, kind: Type) -> tuple[str, Type] | None:
    """A field, element or pointee. It is addressable if the whole is."""
    match kind:
        case Struct() if kind.named_fields():
            name, part = scope.choose(kind.named_fields())
            return f"{whole}.{name}", part
        case Array() if kind.length > 0:
            indexes = [str(scope.between(0, kind.length - 1)), f"{scope.expression(UINT)}%{kind.length}"]
            return f"{whole}[{scope.choose(indexes)}]", kind.element
        case Pointer():
            return f"(*sure({whole}))", kind.element
        case Slice():
            return f"(*at({whole}, {operand(scope, INT)}))", kind.element
    return None


def any_place(scope: Scope) -> tuple[str, Type]:
    root = scope.choose(scope.variables)
    found = root.name, root.type
    while scope.chance(0.7) and (part := select_part(scope, *found)):
        found = part
    return found


def place(scope: Scope, kind: Type) -> str | None:
    if not scope.variables or scope.operators_left < 0:
        return None
    return next((source for source, found in (any_place(scope) for _ in range(4)) if found == kind), None)


def part_of_value(scope: Scope, kind: Type) -> str | None:
    whole = scope.choose(scope.types)
    if isinstance(whole, Map) and whole.element == kind:
        return f"{scope.expression(whole)}[{operand(scope, whole.key)}]"
    if isinstance(whole, Map | Slice) and kind == INT:
        return f"len({scope.expression(whole)})"
    if isinstance(whole, Map | Pointer | Func | Interface) and kind == BOOL:
        return f"({scope.expression(whole)} == nil)"
    part = select_part(scope, scope.expression(whole), whole)
    return part[0] if part and part[1] == kind else None


def composite(scope: Scope, kind: Type) -> str | None:
    match kind:
        case Struct() if scope.chance(0.5) and len(kind.named_fields()) == len(kind.fields):
            elements = [operand(scope, part) for _, part in kind.fields]
        case Struct():
            chosen = [field for field in kind.named_fields() if scope.chance(0.6)]
            scope.program.random.shuffle(chosen)
            elements = [f"{name}: {operand(scope, part)}" for name, part in chosen]
        case Array():
            indexes = scope.program.random.sample(range(kind.length), min(kind.length, scope.between(1, 3)))
            elements = [f"{index}: {operand(scope, kind.element)}" for index in indexes]
        case Slice():
            elements = [operand(scope, kind.element) for _ in range(scope.between(0, 3))]
        case Map():
            elements = [f"{scope.expression(kind.key)}: {operand(scope, kind.element)}"]
        case _:
            return None
    return f"({kind}{{{', '.join(elements)}}})"


def address(scope: Scope, kind: Type) -> str | None:
    if not isinstance(kind, Pointer):
        return None
    target = place(scope, kind.element) or scope.variable(kind.element) or composite(scope, kind.element)
    return f"(&{target})" if target and scope.chance(0.8) else f"new({scope.expression(kind.element)})"


def slicing(scope: Scope, kind: Type) -> str | None:
    if not isinstance(kind, Slice):
        return None
    arrays = [v.name for v in scope.variables if isinstance(v.type, Array) and v.type.element == kind.element]
    return scope.choose(
        [
            *(f"{name}[:]" for name in arrays),
            f"make({kind}, {scope.expression(INT)}&7)",
            f"part({scope.expression(kind)}, {scope.expression(UINT)})",
            f"clip(append(clip({scope.expression(kind)}), {operand(scope, kind.element)}))",
        ]
    )


def function_value(scope: Scope, kind: Type) -> str | None:
    """Making it has no effect, though calling it may."""
    if not isinstance(kind, Func):
        return None
    if scope.chance(0.3):
        return f"(box[{kind.result}]{{value: {scope.expression(kind.result)}}}).get"
    inner = scope.closure(results=(kind.result,))
    body = inner.statements(1, 2) if scope.blocks_left > 0 else ""
    return braces(f"(func() (_ {kind.result})", body, f"return {inner.expression(kind.result)}", tail=")")


def interface_value(scope: Scope, kind: Type) -> str | None:
    if not isinstance(kind, Interface) or not scope.program.structs or scope.operators_left < -1:
        return None
    held = scope.choose(scope.program.structs)
    if not held.has_pointer_receiver and scope.chance(0.7):
        return f"{kind}({scope.expression(held)})"
    return f"{kind}(sure({scope.expression(pointer_to(held))}))"


def passed_on(scope: Scope, kind: Type) -> str | None:
    """The same value, after a trip through a call, a closure, a channel or an interface."""
    value = scope.expression(kind)
    trips = [
        f"opaque({value})",
        f"pick({scope.condition()}, {value}, {scope.expression(kind)})",
        f"first(swapped({scope.expression(scope.any_type())}, {value}))",
        f"last({scope.expression(kind)}, {value})",
        f"func() {kind} {{ return {value} }}()",
        f"(box[{kind}]).get(box[{kind}]{{1, {value}}})",
        f"(<-ready({value}))",
    ]
    if not isinstance(kind, Interface | Opaque):
        trips.append(f"any({value}).({kind})")
    return scope.choose(trips)


def traced(scope: Scope, kind: Type) -> str | None:
    return f"trace({scope.fresh('')}, {scope.expression(kind)})" if scope.may_trace else None


BUILDERS: list[ExpressionRule] = [composite, address, function_value, interface_value]
LEAVES: list[ExpressionRule] = [*[variable] * 6, *[place] * 3, literal_value, zero, *BUILDERS]
EXPRESSIONS: list[ExpressionRule] = [*BUILDERS, *[part_of_value, place] * 3, slicing, passed_on, traced]
