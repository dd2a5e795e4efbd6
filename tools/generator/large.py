"""Large programs of the kinds that tools generate, and input past lowgo's limits.

A kind's function takes a size. It gives the source after the package clause, and the number to be printed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

OPAQUE = "var zero int\n//go:noinline\nfunc opaque(x int) int { if x == -1 { zero++ }; return x + zero }\n"
SUM = "sum := 0; for _, value := range {} {{ sum += int({}) }}; println(sum)"


@dataclass
class Kind:
    name: str
    size: int
    make: Callable[[int], tuple[str, int]]
    embeds: bool = False  # It needs the file `data`, of that size.


def program(main: str, *declarations: Iterable[str]) -> str:
    body = "\n".join(part if isinstance(part, str) else "\n".join(part) for part in declarations)
    return f"{body}\n{OPAQUE}func main() {{ {main} }}\n"


def scrambled(index: int) -> int:
    return index * 7919 % 10007


def total(size: int) -> int:
    return sum(map(scrambled, range(size)))


def literal(size: int) -> tuple[str, int]:
    elements = (f"{scrambled(i)}," for i in range(size))
    return program(SUM.format("table", "value"), "var table = []int32{", elements, "}"), total(size)


def boxed_literal(size: int) -> tuple[str, int]:
    elements = (f'"word {i}", {scrambled(i)},' for i in range(size // 2))
    main = "sum := 0; for _, value := range table { n, _ := value.(int); sum += n }; println(sum)"
    return program(main, "var table = []any{", elements, "}"), total(size // 2)


def local_literal(size: int) -> tuple[str, int]:
    elements = (f"{scrambled(i)}," for i in range(size))
    head = "func table() []int { return []int{ opaque(0),"
    return program(SUM.format("table()", "value"), head, elements, "} }"), total(size)


def struct_literal(size: int) -> tuple[str, int]:
    rows = (f'{{"row {i}", []int{{{scrambled(i)}}}}},' for i in range(size))
    head = "var table = []*struct { name string; values []int }{"
    return program(SUM.format("table", "value.values[0]"), head, rows, "}"), total(size)


def local_struct_literal(size: int) -> tuple[str, int]:
    rows = (f'{{"row {i}", []int{{{scrambled(i)}}}, {i}}},' for i in range(size))
    head = "type row struct { name string; values []int; extra any }\nfunc table() []row { return []row{"
    return program(SUM.format("table()", "value.values[0]"), head, rows, "} }"), total(size)


def map_literal(size: int) -> tuple[str, int]:
    entries = (f'"key {i}": {scrambled(i)},' for i in range(size))
    return program(SUM.format("table", "value"), "var table = map[string]int{", entries, "}"), total(size)


def long_sum(size: int) -> tuple[str, int]:
    terms = (f"x[{i % 1000}]*{scrambled(i)} +" for i in range(size))
    main = "x := make([]int, 1000); for i := range x { x[i] = opaque(1) }; println(f(x))"
    return program(main, "//go:noinline\nfunc f(x []int) int { return 0 +", terms, "0 }"), total(size)


def concatenation(size: int) -> tuple[str, int]:
    terms = (f's + "{i % 10}" +' for i in range(size // 2))
    return program('println(len(f("a")))', 'func f(s string) string { return "" +', terms, '"" }'), size


def chooser(size: int, argument: str, *body: Iterable[str]) -> tuple[str, int]:
    main = f"sum := 0; for i := range {size} {{ sum += f({argument}) }}; println(sum)"
    return program(main, *body), total(size)


def switch(size: int) -> tuple[str, int]:
    arms = (f"case {3 * i}: y = opaque({scrambled(i)})" for i in range(size))
    return chooser(size, "3*i", "func f(x int) (y int) { switch x {", arms, "}; return }")


def string_switch(size: int) -> tuple[str, int]:
    arms = (f'case "key {chr(0x100 + i)}": y = opaque({scrambled(i)})' for i in range(size))
    head = "func f(x string) (y int) { switch x {"
    return chooser(size, '"key " + string(rune(0x100+i))', head, arms, "}; return }")


def naming_switch(size: int) -> tuple[str, int]:
    arms = (f'case {i * i}: return "{"n" * (i % 7)} {i}", {scrambled(i)}' for i in range(size))
    head = "//go:noinline\nfunc name(x int) (string, int) { switch x {"
    tail = '}; return "", 0 }\nfunc f(x int) int { _, y := name(x); return y }'
    return chooser(size, "i*i", head, arms, tail)


def else_if(size: int) -> tuple[str, int]:
    arms = (f"}} else if x < {i + 1} {{ y = opaque({scrambled(i)})" for i in range(size))
    return chooser(size, "i", "func f(x int) (y int) { if x < 0 {", arms, "}; return }")


def statements(size: int) -> tuple[str, int]:
    steps = (
        f"v{i} := opaque({scrambled(i)})\ns[{i % 100}] += v{i}\nif v{i} < 0 {{ return }}\np.n++\n"
        f"p.next = &node{{n: v{i}}}"
        for i in range(size // 5)
    )
    head = "type node struct { n int; next *node }\nfunc f(s []int, p *node) {"
    main = "s := make([]int, 100); f(s, new(node)); " + SUM.format("s", "value")
    return program(main, head, steps, "}"), total(size // 5)


def statements_in_loop(size: int) -> tuple[str, int]:
    steps = (f"s[i+{i % 100}] += {scrambled(i)}" for i in range(size))
    head = "func f(s []int, n int) { defer func() { s[0]++ }(); for i := range n {"
    main = "s := make([]int, 101); f(s, opaque(2)); " + SUM.format("s", "value")
    return program(main, head, steps, "} }"), 2 * total(size) + 1


def calls(size: int) -> tuple[str, int]:
    helper = """var rows [64]int
func add(row, value int) { defer func() { rows[0] += value }(); if rows[row&63] > value { zero = 0 } }"""
    steps = (f"add(zero+{i}, {scrambled(i)})" for i in range(size))
    return program("f(); println(rows[0])", helper, "func f() {", steps, "}"), total(size)


def state_machine(size: int) -> tuple[str, int]:
    states = (
        f"s{i}: if at == len(text) {{ return }}; sum += {scrambled(i)}; at++\n"
        f"if text[at-1] != 0 {{ goto s{scrambled(i) % size} }}"
        for i in range(size)
    )
    head = "func f(text []byte, state int) (sum int) { at := 0; switch state {"
    starts = (f"case {i}: goto s{i}" for i in range(size))
    main = f"println(f(make([]byte, {size}), opaque(0)))"
    return program(main, head, starts, "}", states, "return }"), total(size)


def functions(size: int) -> tuple[str, int]:
    declarations = (f"func f{i}() int {{ return opaque({scrambled(i)}) }}" for i in range(size))
    table = (f"f{i}," for i in range(size))
    return program(SUM.format("all", "value()"), declarations, "var all = []func() int{", table, "}"), total(
        size
    )


def select(size: int) -> tuple[str, int]:
    cases = (f"case v := <-c[{i}]: return opaque(v + {scrambled(i)})" for i in range(size))
    ready = f"var c [{size}]chan int\nfunc f(i int) int {{ c[i] = make(chan int, 1); c[i] <- 0; select {{"
    return chooser(size, "i", ready, cases, "} }")


def fan_in(size: int) -> tuple[str, int]:
    channels = (f"c{i} := source({scrambled(i)})" for i in range(size))
    cases = (
        f"case v, ok := <-c{i}: if !ok {{ c{i} = nil; left--; continue }}; sum += v" for i in range(size)
    )
    source = "func source(v int) chan int { c := make(chan int, 1); c <- v; close(c); return c }"
    loop = f"for left := {size}; left > 0; {{ select {{"
    body = (source, "func f() (sum int) {", channels, loop, cases, "} }; return }")
    return program("println(f())", *body), total(size)


def array_by_value(size: int) -> tuple[str, int]:
    source = f"""type big [{size}]byte
var global big
//go:noinline
func change(a big) big {{ a[len(a)-1] += 2; return a }}"""
    main = "global[len(global)-1] = 1; b := change(global); if b != global { println(b[len(b)-1]) }"
    return program(main, source), 3


def embedded_file(size: int) -> tuple[str, int]:
    source = 'import _ "embed"\n//go:embed data\nvar data []byte'
    return program("println(len(data) + int(data[opaque(0)]))", source), size


KINDS = [
    Kind("literal", 1_000_000, literal),
    Kind("literal of interfaces", 1_000_000, boxed_literal),
    Kind("literal in a function", 1_000_000, local_literal),
    Kind("literal of structs", 500_000, struct_literal),
    Kind("literal of structs in a function", 10_000, local_struct_literal),
    Kind("map literal", 100_000, map_literal),
    Kind("sum", 100_000, long_sum),
    Kind("sum of strings", 100_000, concatenation),
    Kind("switch", 10_000, switch),
    Kind("switch on strings", 10_000, string_switch),
    Kind("switch that returns constants", 10_000, naming_switch),
    Kind("else-if chain", 10_000, else_if),
    Kind("statements", 50_000, statements),
    Kind("statements in a loop, with a defer", 50_000, statements_in_loop),
    Kind("calls", 50_000, calls),
    Kind("state machine", 10_000, state_machine),
    Kind("functions", 10_000, functions),
    Kind("select", 1_000, select),
    Kind("select in a loop, over variables", 1_000, fan_in),
    Kind("array by value", 100_000_000, array_by_value),
    Kind("embedded file", 50_000_000, embedded_file, embeds=True),
]


def doubling(first: str, step: str, count: int) -> list[str]:
    """Declarations that each use the one before it twice."""
    return [first, *(step.format(new=i + 1, old=i) for i in range(count))]


REFUSALS: dict[str, Callable[[], str]] = {
    "a million nested parentheses": lambda: program("_ = " + "(" * 10**6 + "1" + ")" * 10**6),
    "a million nested blocks": lambda: program("{" * 10**6 + "}" * 10**6),
    "a million nested slice types": lambda: program("var _ " + "[]" * 10**6 + "int"),
    "a function instantiated without end": lambda: program("f[int]()", "func f[T any]() { f[*T]() }"),
    "a type instantiated without end": lambda: program("var _ t[int]", "type t[T any] struct { p *t[[]T] }"),
    "2^40 instances": lambda: program(
        "f40[int]()",
        doubling("func f0[T any]() {}", "func f{new}[T any]() {{ f{old}[*T](); f{old}[[]T]() }}", 40),
    ),
    "2^40 instances of a type": lambda: program(
        "println(new([1]t40[int]))",
        doubling("type t0[T any] byte", "type t{new}[T any] struct {{ a t{old}[*T]; b t{old}[[]T] }}", 40),
    ),
    "a type argument doubled 40 times": lambda: program(
        "f40[int]()", doubling("func f0[T any]() {}", "func f{new}[T any]() {{ f{old}[func(T) T]() }}", 40)
    ),
    "a type whose name has 2^40 parts": lambda: program(
        "println(any(t40{}))", doubling("type t0 = int", "type t{new} = struct {{ a, b *t{old} }}", 40)
    ),
    "a constant of a billion bits": lambda: program("println(1 << 1_000_000_000 >> 999_999_999)"),
    "a constant squared 30 times": lambda: program(
        "", doubling("const c0 = 2", "const c{new} = c{old} * c{old}", 30)
    ),
    "a string doubled 40 times": lambda: program(
        "println(c40)", doubling('const c0 = "a"', "const c{new} = c{old} + c{old}", 40)
    ),
}
