"""Conditions, loops, switches and jumps."""

from .gotypes import INT, INTEGERS, STRING, Array, Integer, Interface, Slice, Type, pointer_to, signed
from .observe import observe
from .scalars import integer_literal
from .scope import Scope, StatementRule, Variable, braces, lines


def used(*variables: Variable) -> str:
    return "; ".join(f"_ = {variable.name}" for variable in variables)


def jump(scope: Scope) -> str:
    targets = [*scope.jumps * 2, "return", f"return {scope.expressions(scope.results)}"]
    return braces(f"if {scope.condition()} && {scope.condition()}", scope.choose(targets))


def conditional(scope: Scope) -> str:
    then = braces(f"if {scope.condition()}", scope.inner().statements())
    return braces(f"{then} else", scope.inner().statements()) if scope.chance(0.5) else then


def loop(scope: Scope, head: str, *variables: Variable) -> str:
    """Each iteration has its own copy of the variables, which a closure that outlives it can tell."""
    label = scope.fresh("Loop") + "_"
    body = scope.inner(*variables, jumps=("break", f"break {label}", f"continue {label}")).statements()
    before = during = after = ""
    if scope.chance(0.3):
        kept, last = scope.fresh("kept"), variables[-1]
        before = f"var {kept} []func()"
        during = braces(f"{kept} = append({kept}, func()", observe(scope, last.name, last.type), tail=")")
        after = f"for _, show := range {kept} {{ show() }}"
    statement = braces(f"for {head}", used(*variables), during, body)
    return lines(before, f"{label}:" if label in body else "", statement, after)


def counted_loop(scope: Scope) -> str:
    kind = scope.any_type()
    carried, counter = scope.new_variable(kind), scope.fresh("n")
    both = f"{counter}, {carried.name}"
    step = scope.inner(*[carried] * 3).expression(kind)
    return loop(
        scope, f"{both} := 0, {scope.expression(kind)}; {counter} < 3; {both} = {counter}+1, {step}", carried
    )


def range_loop(scope: Scope) -> str:
    kind = scope.any_type()
    element: Type = kind
    if isinstance(kind, Slice) or (isinstance(kind, Array) and kind.length < 9):
        sequence, element = scope.expression(kind), kind.element
    elif kind == STRING:
        sequence, element = scope.expression(kind), signed("int32", 32)
    elif kind in INTEGERS and scope.chance(0.5):
        counter = scope.new_variable(kind)
        return loop(scope, f"{counter.name} := range {scope.expression(kind)} & 3", counter)
    else:
        sequence = f"each({scope.expressions([kind] * scope.between(1, 3))})"
    index, value = scope.new_variable(INT), scope.new_variable(element)
    return loop(scope, f"{index.name}, {value.name} := range {sequence}", index, value)


def goto_loop(scope: Scope) -> str:
    label, counter = scope.fresh("Again"), scope.fresh("n")
    body = braces("", scope.inner().statements())
    return lines(f"{counter} := 0", f"{label}:", body, f"if {counter}++; {counter} < 3 {{ goto {label} }}")


def switch(scope: Scope) -> str | None:
    kind = scope.any_type()
    if not kind.is_comparable():
        return None
    tag, values = scope.expression(kind), [scope.expression(kind) for _ in range(2)]
    if isinstance(kind, Integer) and scope.chance(0.6):
        tag = scope.choose([tag, f"{tag} & 3"])
        values = [str(value) for value in sorted({0, 1, integer_literal(scope, kind)})]
    heads = [*(f"case {value}:" for value in values), "default:"]
    scope.program.random.shuffle(heads)
    clauses = [
        lines(
            head,
            scope.inner(jumps=("break",)).statements(1, 2),
            "fallthrough" if index + 1 < len(heads) and scope.chance(0.3) else "",
        )
        for index, head in enumerate(heads)
    ]
    return braces(f"switch {tag}", *clauses)


def type_switch(scope: Scope) -> str:
    structs = scope.program.structs
    kinds = dict.fromkeys(
        [scope.any_type(), *(scope.choose([each, pointer_to(each)]) for each in structs[:2])]
    )
    tested = scope.choose([*kinds, scope.type_like(Interface) or INT])
    name = scope.fresh("v")
    clauses = [
        lines(
            f"case {kind}:",
            f"_ = {name}",
            scope.inner(Variable(name, kind), jumps=("break",)).statements(1, 2),
        )
        for kind in kinds
    ]
    return braces(
        f"switch {name} := any({scope.expression(tested)}).(type)", *clauses, "case nil:", "note(3)"
    )


def closure_block(scope: Scope) -> str:
    parameter = scope.new_variable(scope.any_type())
    body = scope.closure(parameter).statements()
    return braces(
        f"func({parameter.name} {parameter.type})", body, tail=f"({scope.expression(parameter.type)})"
    )


JUMPS: list[StatementRule] = [jump]
BRANCHES: list[StatementRule] = [conditional, switch, type_switch]
LOOPS: list[StatementRule] = [counted_loop, range_loop, goto_loop]
CLOSURES: list[StatementRule] = [closure_block]
