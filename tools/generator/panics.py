"""defer, panic and recover. A defer in a loop gets a heap record, and nine together get stack records."""

from .gotypes import (
    INT,
    STRING,
    Array,
    Func,
    Integer,
    Interface,
    Map,
    Pointer,
    Slice,
    Struct,
    Type,
    pointer_to,
)
from .observe import observe
from .scope import Scope, StatementRule, braces, lines
from .values import any_place


def deferred_call(scope: Scope) -> str:
    place, kind = any_place(scope)
    calls = [
        f"note(uint64({scope.expression(INT)}))",
        f"set(&{place}, {scope.expression(kind)})",
        f"func(argument {kind}) {{ {observe(scope, 'argument', kind)} }}({place})",
        "noteWhetherPanicking()",
    ]
    if struct := scope.type_like(Struct):
        calls.append(f"{scope.expression(struct)}.show{scope.program.suffix}()")
    return f"defer {scope.choose(calls)}"


def many_defers(scope: Scope) -> str:
    return lines(*(f"defer note({scope.fresh('')})" for _ in range(scope.between(3, 9))))


def deferred_closure(scope: Scope) -> str:
    recovery = [
        "",
        "noteRecovered(recover())",
        f"if {scope.condition()} {{ noteRecovered(recover()) }}",
        "func() { noteRecovered(recover()) }()",
        "if value := recover(); value != nil { defer panic(value) }",
    ]
    return braces("defer func()", scope.choose(recovery), scope.closure().statements(1, 2), tail="()")


def explicit_panic(scope: Scope) -> str:
    return braces(f"if {scope.condition()}", f"panic({scope.expression(INT)})")


def checked_operation(scope: Scope, kind: Type) -> tuple[str, Type] | None:
    """An operation on a value of the type that has one run-time check, and the type of its result."""
    value = scope.expression(kind)
    index = f"{scope.expression(scope.type_like(Integer) or INT)}%{scope.choose([2, 5, 100])}"
    match kind:
        case Integer():
            return f"({value} {scope.choose(['/', '%', '<<', '>>'])} {scope.expression(kind)})", kind
        case Pointer():
            return f"(*{value})", kind.element
        case Slice() if scope.chance(0.5):
            return (
                f"clip({value})[{scope.choose([f'{index}:', f':{index}', f'1:{index}', f':1:{index}'])}]",
                kind,
            )
        case Slice() if scope.chance(0.3):
            return f"[2]{kind.element}({value})[1]", kind.element
        case Array(length=0):
            return None  # gc reports index 0, whatever the index was.
        case Slice() | Array():
            return f"{value}[{index}]", kind.element
        case Interface() if scope.program.structs:
            held = scope.choose(scope.program.structs)
            asserted = pointer_to(held) if held.has_pointer_receiver or scope.chance(0.5) else held
            return f"{value}.({asserted})", asserted
    return (f"{value}[{index}:]", kind) if kind == STRING else None


def fault(scope: Scope) -> str | None:
    scope, kind = scope.untraced(), scope.any_type()
    if isinstance(kind, Map):
        return f"{scope.expression(kind)}[{scope.expression(kind.key)}] = {scope.expression(kind.element)}"
    if isinstance(kind, Func):
        return f"if spend() {{ {scope.choose(['', 'defer '])}{scope.expression(kind)}() }}"
    if isinstance(kind, Pointer) and scope.chance(0.5):
        return f"*{scope.expression(kind)} = {scope.expression(kind.element)}"
    operation = checked_operation(scope, kind)
    return operation and f"{scope.variable(operation[1]) or '_'} = {operation[0]}"


def guarded(scope: Scope) -> str:
    """What was assigned before a panic must be seen after it."""
    inner = scope.closure()
    body = [inner.statements(), fault(inner) or explicit_panic(inner), inner.statements(0, 1)]
    return braces("func()", "defer func() { noteRecovered(recover()) }()", *body, tail="()")


DEFERS: list[StatementRule] = [deferred_call, deferred_call, many_defers]
PANICS: list[StatementRule] = [explicit_panic, fault]
HANDLERS: list[StatementRule] = [deferred_closure, guarded]
