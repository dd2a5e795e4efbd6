"""Puts programs together. Each has a few types and a few subjects, so that these meet often."""

import random
from collections.abc import Sequence
from dataclasses import replace

from . import (
    assignments,
    channels,
    control,
    gotypes,
    kernels,
    library,
    observe,
    panics,
    scalars,
    sharing,
    values,
)
from .gotypes import BOOL, INT, STRING, Integer, Interface, Opaque, Struct, Type
from .scope import Function, Program, Scope, Variable, braces, lines

SIMPLE_SUBJECTS = [assignments.COLLECTIONS, assignments.ORDER, control.JUMPS, panics.DEFERS, panics.PANICS]
NESTING_SUBJECTS = [control.BRANCHES, control.LOOPS, control.CLOSURES, panics.HANDLERS, channels.STATEMENTS]
SCALARS: list[Type] = [*gotypes.INTEGERS, *gotypes.FLOATS * 2, *gotypes.COMPLEXES, STRING, STRING, BOOL]


def new_scope(seed: int) -> Scope:
    chance = random.Random(seed)
    expressions = values.EXPRESSIONS + scalars.EXPRESSIONS + library.EXPRESSIONS * (chance.random() < 0.5)
    program = Program(chance, f"_{seed}", Interface(f"I_{seed}"), values.LEAVES, expressions)
    program.simple_statements = assignments.BASICS + observe.STATEMENTS * 2
    for subject in chance.sample(SIMPLE_SUBJECTS, 3):
        program.simple_statements += subject
    for subject in chance.sample(NESTING_SUBJECTS, 3):
        program.nesting_statements += subject
    return Scope(program, [INT, *chance.sample(SCALARS, 3)])


def new_struct(scope: Scope) -> Struct:
    count = scope.choose([0, 1, 2, 2, 3, 4, 7])
    fields = [
        ("_" if scope.chance(0.1) else scope.fresh("f"), scope.choose(scope.types)) for _ in range(count)
    ]
    has_pointer_receiver = scope.chance(0.5)
    if (embedded := scope.type_like(Struct)) and scope.chance(0.5):
        fields.insert(scope.between(0, count), (str(embedded), embedded))
        has_pointer_receiver = embedded.has_pointer_receiver
    struct = Struct(scope.fresh("S") + scope.program.suffix, tuple(fields), has_pointer_receiver)
    scope.program.structs.append(struct)
    return struct


def compound_type(scope: Scope) -> Type:
    element = scope.choose(scope.types)
    lengths = [0, 1, 2, 3, 5] if "[" in str(element) or isinstance(element, Struct) else [1, 2, 4, 8, 17, 40]
    return scope.choose(
        [
            gotypes.pointer_to(element),
            gotypes.pointer_to(element),
            gotypes.slice_of(element),
            gotypes.array_of(element, scope.choose(lengths)),
            gotypes.map_of(scope.choose([STRING, *gotypes.INTEGERS[:6]]), element),
            gotypes.func_of(element),
        ]
    )


def add_types(scope: Scope) -> None:
    if scope.chance(0.4):
        scope.types.append(scope.program.interface)
    for _ in range(scope.choose([0, 2, 4, 6])):
        scope.types.append(new_struct(scope) if scope.chance(0.35) else compound_type(scope))


def change_method(scope: Scope, struct: Struct) -> str:
    receiver = Variable("s", gotypes.pointer_to(struct) if struct.has_pointer_receiver else struct)
    method = scope.inner(receiver, receiver, Variable("amount", INT))
    return braces(
        f"func (s {receiver.type}) change{scope.program.suffix}(amount int) uint64",
        assignments.update(method),
        f"return uint64({method.expression(INT)})",
    )


def struct_source(scope: Scope, struct: Struct) -> str:
    fields = [name if name == str(kind) else f"{name} {kind}" for name, kind in struct.fields]
    shown = (observe.observe(scope, f"s.{name}", kind) for name, kind in struct.named_fields())
    return lines(
        braces(f"type {struct} struct", *fields),
        scope.choose(["", "//go:noinline"]),
        braces(f"func (s {struct}) show{scope.program.suffix}()", *shown),
        "" if any(name == str(kind) for name, kind in struct.fields) else change_method(scope, struct),
    )


def signature(variables: Sequence[Variable]) -> str:
    return f"({', '.join(f'{variable.name} {variable.type}' for variable in variables)})"


def function_source(outer: Scope) -> str:
    """Declares a function, and lets later code call it. A generic one is called through two instances."""
    scope = replace(outer, types=list(outer.types), variables=list(outer.variables))
    name, type_parameters = scope.fresh("f") + scope.program.suffix, ""
    number, anything = Integer("N", 0, 127), Opaque("T")
    if is_generic := scope.chance(0.3):
        type_parameters = "[N integer, T any]"
        scope.types += [number, anything, gotypes.slice_of(number), gotypes.pointer_to(anything)]
    kinds = [*outer.types, *[number, anything] * is_generic * 2]
    parameters = [scope.new_variable(scope.choose(kinds)) for _ in range(scope.choose([1, 2, 3, 4, 10]))]
    results = [scope.new_variable(scope.choose(kinds)) for _ in range(scope.choose([0, 1, 1, 2, 5]))]
    scope.variables += parameters + results
    scope.results = tuple(result.type for result in results)
    if is_small := scope.chance(0.3):  # Small enough to be inlined.
        scope.blocks_left = 0
    body = scope.statements(0, 1) if is_small else scope.statements(3, 5)
    scope.variables = scope.variables[len(outer.variables) :]
    source = braces(
        f"func {name}{type_parameters}{signature(parameters)} {signature(results)}",
        body,
        "" if is_small else observe.observe_all(scope),
        f"return {scope.expressions(scope.results)}",
    )
    for _ in range(1 + is_generic):
        arguments = {number: outer.choose(gotypes.INTEGERS), anything: outer.choose(outer.types)}
        outer.program.functions.append(
            Function(
                f"{name}[{arguments[number]}, {arguments[anything]}]" if is_generic else name,
                tuple(arguments.get(parameter.type, parameter.type) for parameter in parameters),
                tuple(arguments.get(result.type, result.type) for result in results),
            )
        )
    return source


def main_source(scope: Scope, opening: str) -> str:
    """Calls each function a few times, with arguments that vary."""
    inner = scope.inner(*[Variable("round", INT)] * 3)
    inner.operators_left = 1
    steps = []
    for function in scope.program.functions:
        call = f"{function.name}({inner.expressions(function.parameters)})"
        results = [scope.new_variable(kind) for kind in function.results]
        names = ", ".join(result.name for result in results)
        seen = (observe.observe(scope, result.name, result.type) for result in results)
        steps.append(braces("attempt(func()", f"{names} := {call}" if results else call, *seen, tail=")"))
    return braces(
        f"func main{scope.program.suffix}()",
        opening,
        kernels.kernel(scope) if scope.chance(0.25) else "",
        braces("for turn := range 4", "round := turn * 37; _ = round", *steps, observe.observe_all(scope)),
    )


def declarations_of(seed: int) -> list[str]:
    """Each uses only those before it. The last is the function main_SEED."""
    scope = new_scope(seed)
    program = scope.program
    add_types(scope)
    methods = f"show{program.suffix}(); change{program.suffix}(int) uint64"
    parts = [f"type {program.interface} interface {{ {methods} }}"]
    # The order of initialisation is not the subject, and a cycle must not arise: these trace and use nothing.
    initial = replace(scope.untraced(), blocks_left=0, variables=[])
    for kind in program.random.sample(scope.types, 2):
        scope.variables.append(Variable(scope.fresh("g") + program.suffix, kind))
        parts.append(f"var {scope.variables[-1].name} {kind} = {scalars.operand(initial, kind)}")
    parts = [lines(*parts, *(struct_source(scope, struct) for struct in program.structs))]
    parts += [function_source(scope) for _ in range(scope.between(2, 3))]
    scene = sharing.scene(scope.untraced())
    return [*parts, scene.declarations, main_source(scope, scene.statement)]
