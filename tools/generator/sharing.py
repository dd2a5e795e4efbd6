"""Memory that LLVM does not see being used: by the collector, another goroutine, or a view of another type.

Each scene declares some functions, and gives the statement that calls them and looks at the results.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .gotypes import INT, Type, pointer_to
from .library import pointer_trip
from .observe import observe
from .scope import Scope, braces, lines


@dataclass
class Scene:
    declarations: str
    statement: str


# Each is the address of an element of the slice `@`, which has at least 4. `k` is from 1 to 3.
ADDRESSES = [
    "&@[len(@)-1]",
    "&@[len(@)-1]",
    "&@[len(@)-k]",
    "&@[len(@)-2:][1]",
    "&@[k:][len(@)-k-1]",
    "&@[cap(@)-3+k-1]",
    "lastOf(@)",
    "&@[k]",
]


def held_pointer(scope: Scope, kind: Type, collect: str) -> str:
    """Sets p to a pointer into a or b."""
    a, b = (scope.choose(ADDRESSES).replace("@", name) for name in "ab")
    return scope.choose(
        [
            f"if k&1 != 0 {{ p = {a} }} else {{ p = {b} }}",
            f"p = pick(k&1 != 0, {a}, {b})",
            f"switch k {{ case 1: p = {a}; case 2: p = {b}; default: p = &a[0] }}",
            f"for range k {{ p = {a}; a, b = b, a }}",
            f"pair := [2]*{kind}{{{a}, {b}}}; p = pair[k&1]",
            f"p = func() *{kind} {{ if k > 1 {{ return {a} }}; return {b} }}()",
            f"for i := k + 1000; i < len(a)+1000; i += len(a) / 2 {{ {collect}; p = &a[i-1000] }}",
        ]
    )


def guarded_pointer(scope: Scope, kind: Type) -> str:
    """Sets p to a pointer into whichever of a and b is not nil.

    Without bounds checks, LLVM merges the two addresses and subtracts their common offset at the load.
    """
    address = scope.choose(ADDRESSES)
    a, b = (address.replace("@", name) for name in "ab")
    return f"if len(a) > 0 {{ p = {a} }} else if len(b) > 0 {{ p = {b} }} else {{ return zero[{kind}]() }}"


def pointer_across_collection(scope: Scope, name: str, kind: Type) -> Scene:
    """The arrays fill their size classes, so that their ends lie in other objects."""
    length = scope.choose([4, 8, 16, 64])
    collect = f"collect[{kind}]({length})"
    arrays = [f"filled({length}, {scope.expression(kind)})" for _ in range(2)]
    if scope.choose([True, False]):
        pointer = held_pointer(scope, kind, collect)
    else:
        pointer = guarded_pointer(scope, kind)
        arrays[scope.between(0, 1)] = "nil"
    function = braces(
        f"//go:noinline\nfunc {name}(a, b []{kind}, k int) {kind}",
        f"var p *{kind}",
        pointer,
        scope.choose([collect, f"defer note(1); {collect}", f"for range k&1 + 1 {{ {collect} }}"]),
        "return *p",
    )
    return Scene(function, observe(scope, f"{name}({', '.join(arrays)}, {scope.between(1, 3)})", kind))


def pointer_beyond_frame(scope: Scope, name: str, kind: Type) -> Scene:
    pointer = pointer_to(kind)
    address = scope.choose(["&v", f"&(&box[{kind}]{{value: v}}).value", f"&[]{kind}{{v}}[0]"])
    function = braces(
        f"//go:noinline\nfunc {name}(v {kind}) {pointer}", f"return {pointer_trip(scope, address, pointer)}"
    )
    calls = ", ".join(f"{name}({scope.expression(kind)})" for _ in range(2))
    seen = (observe(scope, each, pointer) for each in "pq")
    return Scene(function, braces(f"if p, q := {calls}; true", "note(0)", *seen))


def message_by_atomics(scope: Scope, name: str, kind: Type) -> Scene:
    """Two goroutines take turns at a plain variable. One of them waits in a callee that has only atomics."""
    is_global = scope.chance(0.5)
    turn, message = (f"{each}{name}" if is_global else each for each in ("turn", "message"))
    variables = f"var {turn} atomic.Int32\nvar {message} {kind}"
    give = scope.choose(["Store(1)", "Add(1)", "Swap(1)", "CompareAndSwap(0, 1)", "Or(1)"])
    waits = scope.choose(["Load() != 2", "Add(0) != 2", "CompareAndSwap(2, 3) == false"])
    parameter, argument = ("", "") if is_global else ("turn *atomic.Int32", "&turn")
    partner = braces(
        "go func()",
        f"for {turn}.Load() != 1 {{ runtime.Gosched() }}",
        f"heard, {message} = {message}, answer",
        f"{turn}.Store(2)",
        tail="()",
    )
    declarations = lines(
        variables if is_global else "",
        braces(f"//go:noinline\nfunc ask{name}({parameter})", f"{turn}.{give}", f"for {turn}.{waits} {{}}"),
        braces(
            f"func {name}(question, answer {kind}) (heard, got {kind})",
            "" if is_global else variables,
            partner,
            f"{message} = question",
            f"ask{name}({argument})",
            f"got, {message} = {message}, zero[{kind}]()",
            "return",
        ),
    )
    seen = (observe(scope, each, kind) for each in ("heard", "got"))
    return Scene(
        declarations, braces(f"if heard, got := {name}({scope.expressions([kind] * 2)}); true", *seen)
    )


def equivalent_layouts(scope: Scope, name: str, kind: Type) -> Scene:
    """reflect gives the unsafe.Pointer, so that nothing tells of the view but its conversion."""
    whole, value, view, size, read = scope.choose(
        [
            (f"[]{kind}", f"make([]{kind}, 5)", f"struct {{ P *{kind}; N [2]int }}", "N[0]", "len(*whole)"),
            (f"[]{kind}", f"make([]{kind}, 2, 5)", f"struct {{ P *{kind}; M, N int }}", "N", "cap(*whole)"),
            ("string", '"abcde"', "struct { P *byte; N [1]int }", "N[0]", "len(*whole)"),
            ("[2]int", "[2]int{5, 5}", "struct { M, N int }", "N", "whole[1]"),
        ]
    )
    function = braces(
        f"//go:noinline\nfunc {name}(whole *{whole}, view *{view}) int",
        f"view.{size} = {read} - {scope.between(1, 3)}",
        f"return {read}",
    )
    call = f"{name}(whole, (*{view})(reflect.ValueOf(whole).UnsafePointer()))"
    return Scene(function, braces(f"if whole := new({value}); true", observe(scope, call, INT)))


SCENES: list[Callable[[Scope, str, Type], Scene]] = [
    pointer_across_collection,
    pointer_across_collection,
    pointer_beyond_frame,
    message_by_atomics,
    equivalent_layouts,
]


def scene(scope: Scope) -> Scene:
    kind = scope.choose([INT, scope.choose(scope.types)])
    return scope.choose(SCENES)(scope, scope.fresh("f") + scope.program.suffix, kind)
