"""select in all its shapes, and goroutines that run while their parent waits."""

from .gotypes import BOOL, Array, Struct
from .observe import observe
from .scope import Scope, StatementRule, braces, lines
from .values import any_place


def clause(scope: Scope, *, is_ready: bool) -> str:
    place, kind = any_place(scope)
    value = scope.expression(kind)
    blocked = [f"(chan {kind})(nil)", f"make(chan {kind})"]
    body = scope.inner(jumps=("break",))
    if scope.chance(0.4):
        channel = f"make(chan {kind}, 1)" if is_ready else scope.choose([*blocked, f"ready({value})"])
        head = f"trace({scope.fresh('')}, {channel}) <- {scope.expression(kind)}"
        return lines(f"case {head}:", body.statements(1, 2))
    sources = [f"ready({value})", f"closed(ready({value}))", f"closed(make(chan {kind}))"]
    receive = f"<-trace({scope.fresh('')}, {scope.choose(sources if is_ready else blocked)})"
    if scope.chance(0.5):
        targets = scope.choose([f"{place} = ", f"{place}, {scope.variable(BOOL) or '_'} = ", ""])
        return lines(f"case {targets}{receive}:", body.statements(1, 2))
    received = scope.new_variable(kind)
    body.variables.append(received)
    head = f"case {received.name}, ok := {receive}:"
    return lines(head, "note(count(ok))", observe(scope, received.name, kind), body.statements(0, 1))


def select(scope: Scope) -> str:
    has_ready_case = scope.chance(0.75)
    clauses = [clause(scope, is_ready=False) for _ in range(scope.choose([0, 0, 1, 2]))]
    if has_ready_case:
        clauses.append(clause(scope, is_ready=True))
    if not has_ready_case or scope.chance(0.4):
        clauses.append(lines("default:", scope.inner(jumps=("break",)).statements(1, 1)))
    scope.program.random.shuffle(clauses)
    return braces("select", *clauses)


def pipeline(scope: Scope) -> str:
    """Values cross between two goroutines whose selects park."""
    kind = scope.choose([scope.any_type(), scope.type_like(Struct) or scope.type_like(Array) or BOOL])
    send = "select { case channel <- value: case <-never: }"
    receive = "select { case value, ok = <-channel: case never <- 0: }"
    return braces(
        "",
        f"channel, never := make(chan {kind}, {scope.between(0, 2)}), make(chan int)",
        braces(
            f"go func(never chan int, values ...{kind})",
            "defer close(channel)",
            f"for _, value := range values {{ {send} }}",
            tail=f"(make(chan int), {scope.expressions([kind] * 3)})",
        ),
        braces(f"for value, ok := zero[{kind}](), true; ok;", receive, observe(scope, "value", kind)),
    )


def goroutine(scope: Scope) -> str:
    done, parameter = scope.fresh("done"), scope.new_variable(scope.any_type())
    start = braces(
        f"go func({parameter.name} {parameter.type})",
        f"defer close({done})",
        "defer func() { noteRecovered(recover()) }()",
        scope.closure(parameter).statements(),
        tail=f"({scope.expression(parameter.type)})",
    )
    return lines(f"{done} := make(chan struct{{}})", start, f"<-{done}")


STATEMENTS: list[StatementRule] = [select, select, select, pipeline, goroutine]
