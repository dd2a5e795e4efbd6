"""Declarations, assignments and calls, and the order in which their parts are evaluated."""

from .gotypes import INT, Func, Integer, Interface, Map, Slice, Type
from .observe import observe
from .scalars import operand, operators_of
from .scope import Scope, StatementRule, braces, lines
from .values import any_place


def declare(scope: Scope, kind: Type, value: str) -> str:
    variable = scope.new_variable(kind)
    scope.variables.append(variable)
    return f"var {variable.name} {kind} = {value}; _ = {variable.name}"


def declaration(scope: Scope) -> str:
    kind = scope.choose(scope.types)
    return declare(scope, kind, operand(scope, kind))


def assignment(scope: Scope) -> str:
    places = [any_place(scope) for _ in range(scope.choose([1, 1, 2, 3]))]
    return (
        f"{', '.join(place for place, _ in places)} = {', '.join(operand(scope, kind) for _, kind in places)}"
    )


def update(scope: Scope) -> str:
    place, kind = any_place(scope)
    operators = [operator for operator in operators_of(kind) if operator not in ("&&", "||")]
    if not operators:
        return f"set(&{place}, {scope.expression(kind)})"
    return scope.choose([f"{place} {scope.choose(operators)}= {operand(scope, kind)}", f"{place}++"])


def slice_statement(scope: Scope) -> str | None:
    kind = scope.type_like(Slice)
    if not kind:
        return None
    name, value, other = scope.fresh("s"), scope.expression(kind), scope.expression(kind)
    grow = f"for range {scope.between(1, 9)} {{ {name} = append({name}, {scope.expression(kind.element)}) }}"
    match scope.between(0, 3):
        case 0:
            return f"note(uint64(copy({value}, {other})))"
        case 1:
            return f"clear({value})"
        case 2:
            return f"if {name} := {value}; len({name}) > 1 {{ _ = append({name}[:0], {name}[1:]...) }}"
    return lines(f"var {name} {kind}", grow, declare(scope, kind, f"clip({name})"))


def map_statement(scope: Scope) -> str | None:
    kind = scope.type_like(Map)
    if not kind:
        return None
    key, element = operand(scope, kind.key), scope.expression(kind.element)
    operator = scope.choose(["=", "+=", "^="] if isinstance(kind.element, Integer) else ["="])
    actions = [
        *[f"m[{key}] {operator} {element}"] * 3,
        f"delete(m, {key})",
        braces(f"if element, ok := m[{key}]; ok", observe(scope, "element", kind.element)),
        "sum := uint64(0); for key := range m { sum += 1 + count(key == first(key, 0)) }; note(sum)",
    ]
    return braces(f"if m := {scope.expression(kind)}; m != nil", scope.choose(actions))


def receive_results(scope: Scope, call: str, kinds: tuple[Type, ...]) -> str:
    if not kinds:
        return call
    return f"{', '.join(scope.variable(kind) or '_' for kind in kinds)} = {call}"


def call(scope: Scope) -> str | None:
    if not scope.program.functions:
        return None
    callee = scope.choose(scope.program.functions)
    source = f"{callee.name}({', '.join(operand(scope, kind) for kind in callee.parameters)})"
    return braces("if spend()", receive_results(scope, source, callee.results))


def closure_call(scope: Scope) -> str | None:
    kind = scope.type_like(Func)
    if not kind:
        return None
    return braces(
        f"if f := {scope.expression(kind)}; f != nil && spend()", observe(scope, "f()", kind.result)
    )


def method_call(scope: Scope) -> str | None:
    kind = scope.type_like(Interface)
    if not kind:
        return None
    method, argument = f"change{scope.program.suffix}", scope.expression(INT)
    calls = [f"i.{method}({argument})", f"{kind}.{method}(i, {argument})", f"opaque(i.{method})({argument})"]
    return braces(f"if i := {scope.expression(kind)}; i != nil && spend()", f"note({scope.choose(calls)})")


def ordered_effects(scope: Scope) -> str:
    """Operands that change variables, which is well defined where only calls read them."""

    def effect(kind: Type) -> str:
        inner = scope.closure()
        return f"func() {kind} {{ {update(inner)}; return {inner.expression(kind)} }}()"

    kind = scope.any_type()
    a, b, index = effect(kind), effect(kind), f"{effect(INT)}&1"
    pair = scope.fresh("pair")
    forms = [
        f"{pair}[{index}], {pair}[0] = {a}, {b}",
        f"{pair} = [2]{kind}{{1: {a}, 0: {b}}}",
        f"{pair}[1] = []{kind}{{{a}, <-ready({b})}}[{index}]",
        f"{pair}[1], {pair}[0] = swapped({a}, pick({index} == 0 || {index} > 0, {b}, zero[{kind}]()))",
    ]
    results = (observe(scope, f"{pair}[{position}]", kind) for position in range(2))
    return lines(f"var {pair} [2]{kind}", scope.choose(forms), *results)


BASICS: list[StatementRule] = [declaration, assignment, assignment, update, call, closure_call, method_call]
COLLECTIONS: list[StatementRule] = [slice_statement, map_statement]
ORDER: list[StatementRule] = [ordered_effects]
