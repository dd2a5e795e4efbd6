"""Expressions that go through the standard library, whose small and generic functions join their callers."""

from .gotypes import BOOL, INT, STRING, Integer, Interface, Opaque, Pointer, Slice, Type
from .scope import ExpressionRule, Scope

# Each has something to use, in case no program does.
PACKAGES = {
    "math/bits": "bits.Len",
    "maps": "maps.Clone[map[int]int]",
    "reflect": "reflect.ValueOf",
    "runtime": "runtime.GC",
    "slices": "slices.Clone[[]int]",
    "strconv": "strconv.Itoa",
    "strings": "strings.Index",
    "sync/atomic": "atomic.AddInt32",
    "unique": "unique.Make[int]",
}


def pointer_trip(scope: Scope, pointer: str, kind: Pointer) -> str:
    """The same pointer, by a way that escape analysis must see through."""
    return scope.choose(
        [
            f"unique.Make({pointer}).Value()",
            f"unique.Make[any]({pointer}).Value().({kind})",
            f"unique.Make(box[{kind}]{{value: {pointer}}}).Value().value",
            f"reflect.ValueOf({pointer}).Interface().({kind})",
            f"({kind})(reflect.ValueOf({pointer}).UnsafePointer())",
            f"throughAtomic({pointer})",
            f"throughHeader(sure({pointer}))",
        ]
    )


def trip(scope: Scope, kind: Type) -> str | None:
    if not scope.chance(0.3):
        return None
    value = scope.expression(kind)
    if isinstance(kind, Pointer):
        return pointer_trip(scope, value, kind)
    if isinstance(kind, Slice):
        return f"clip(slices.{scope.choose(['Clone(', f'Concat({scope.expression(kind)}, '])}{value}))"
    trips = [f"maps.Clone(map[int]{kind}{{3: {value}}})[3]", f"slices.Repeat([]{kind}{{{value}}}, 2)[1]"]
    if not isinstance(kind, Interface | Opaque):
        trips.append(f"reflect.ValueOf({value}).Interface().({kind})")
    return scope.choose(trips)


def number(scope: Scope, kind: Type) -> str | None:
    if not isinstance(kind, Integer) or not scope.chance(0.5):
        return None
    bits = f"uint64({scope.expression(kind)})"
    unary = ["OnesCount64", "LeadingZeros64", "TrailingZeros64", "Reverse64", "ReverseBytes64"]
    search = scope.choose(["Index", "LastIndex", "Count", "Compare", "IndexAny"])
    other = f"uint64({scope.expression(INT)})"
    call = scope.choose(
        [
            f"bits.{scope.choose(unary)}({bits})",
            f"bits.RotateLeft64({bits}, int({other}))",
            f"first(bits.Mul64({bits}, {other}))",
            f"first(swapped(bits.{scope.choose(['Add64', 'Sub64'])}({bits}, {other}, 1)))",
            f"strings.{search}({scope.expressions([STRING, STRING])})",
        ]
    )
    return f"{kind}({call})"


def text(scope: Scope, kind: Type) -> str | None:
    if kind == BOOL:
        test = scope.choose(["HasPrefix", "HasSuffix", "Contains", "EqualFold"])
        return f"strings.{test}({scope.expressions([STRING, STRING])})"
    if kind != STRING:
        return None
    if scope.chance(0.2):
        return f"strconv.FormatInt(int64({scope.expression(INT)}), {scope.between(2, 36)})"
    function = scope.choose(["strings.ToUpper", "strings.TrimSpace", "strings.Clone", "strconv.Quote"])
    return f"short({function}({scope.expression(STRING)}))"


EXPRESSIONS: list[ExpressionRule] = [trip, number, text]
