"""Long loops over slices that overlap, which LLVM vectorises once lowgo has moved their checks out.

Many of them run off an end, and must have made exactly the stores before that.
"""

from .gotypes import INT, Float, Integer
from .observe import observe
from .scope import Scope, braces

INDEXES = [
    *["i"] * 8,
    "int(i)+1",
    "i-1",
    "int(i)*2",
    "n-1-int(i)",
    "int(i)*stride",
    "int(i)+low",
    "int(i)-low",
    "i&31",
    "i/2",
    "stride",
]
SLICES = ["a", "a", "b", "b", "holder.slice", "holder.array", "holder.rows[stride&1]"]


def element(scope: Scope) -> str:
    return f"{scope.choose(SLICES)}[{scope.choose(INDEXES)}]"


def step(scope: Scope, kind: Integer | Float) -> str:
    def value() -> str:
        others = ["sum", "holder.total", f"{kind}(i)", f"{kind}(len(b[i:]))", f"{kind}(100/(int(i)-low-30))"]
        return element(scope) if scope.chance(0.7) else scope.choose(others)

    return scope.choose(
        [
            f"{element(scope)} = {value()} {scope.choose('+-*')} {value()}",
            f"{element(scope)} += {value()}",
            f"sum += {value()}",
            f"sum = max(sum, {value()})",
            f"holder.total -= {value()}",
            f"if {value()} == 48 {{ {scope.choose(['break', 'continue', 'holder.slice = b', 'sum++'])} }}",
        ]
    )


def header(scope: Scope) -> str:
    counter = scope.choose(["int", "int", "int", "uint", "int8", "uint8", "int32", "uint32"])
    return scope.choose(
        [
            f"i := {counter}(low & 63); i < {counter}(n&127); i++",
            f"i := range {counter}(n)",
            "i := range a",
            f"i := {counter}(n); i > {counter}(low&31); i--",
            f"i := {counter}(low & 3); i < {counter}(n%120); i += 3",
            f"j, i := 0, {counter}(low); j < n; j, i = j+1, i+{counter}(stride)",
        ]
    )


def kernel(scope: Scope) -> str:
    kind = scope.choose([scope.type_like(Integer) or INT, scope.type_like(Float) or INT])
    holder = f"struct {{ slice []{kind}; total {kind}; array [40]{kind}; rows [2][]{kind} }}"
    steps = (step(scope, kind) for _ in range(scope.between(1, 3)))
    function = braces(
        f"kernel := opaque(func(holder *state, a, b []{kind}, low, n, stride int) (sum {kind})",
        scope.choose(["", "defer func() { holder.total += sum }()"]),
        braces(f"for {header(scope)}", "_ = i", *steps),
        "return",
        tail=")",
    )
    arguments = (
        "[]int{0, 1, 20, -1, 1<<63 - 3}[trial%5], []int{0, 19, 37, 38, 100, 130}[trial%6], trial%7%4-1"
    )
    trial = braces(
        "for trial := range 60",
        f"buffer := make([]{kind}, 140)",
        f"for i := range buffer {{ buffer[i] = {kind}(i * 7 % 50) }}",
        f"holder := &state{{slice: buffer[3:103], rows: [2][]{kind}{{buffer[:40], buffer[9:]}}}}",
        braces(
            "func()",
            "defer noteWhetherPanicking()",
            observe(scope, f"kernel(holder, buffer[:37+trial/30*63], buffer[trial%11:], {arguments})", kind),
            tail="()",
        ),
        "for _, x := range append(buffer, holder.array[:]...) { holder.total = holder.total*3/2 - x }",
        observe(scope, "holder.total", kind),
    )
    return braces("if spend()", f"type state = {holder}", function, trial)
