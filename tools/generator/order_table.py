"""The table of forms and operands whose order of evaluation the specification leaves open.

In both, `T` is the operand's type, `was` and `now` are two values of it, and `$name` is a variable.
An operand has its variables, its expression, and the statement that changes it from `was` to `now`.
In a form, `X` is the operand and `@(value)` is a call or receive that makes the change and gives the value.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    spelling: str
    was: str
    now: str
    is_comparable: bool = True


KINDS = [
    *(Kind(name, "1", "2") for name in ("int", "int8", "uint16", "int32", "uint64", "float64")),
    *(Kind(name, "1", "2") for name in ("complex64", "complex128", "any")),
    Kind("bool", "false", "true"),
    Kind("string", '"1abc"', '"2abc"'),
    Kind("name", '"1abc"', '"2abc"'),
    Kind("*int", "&one", "&two"),
    Kind("*pair", "&pair{a: 1}", "&pair{a: 2}"),
    Kind("chan int", "filled(1, 1)", "filled(2, 2)"),
    Kind("pair", "pair{a: 1}", "pair{a: 2}"),
    Kind("word", "word{a: 1}", "word{a: 2}"),
    Kind("link", "link{&one}", "link{&two}"),
    Kind("wrapped", 'wrapped{"1"}', 'wrapped{"2"}'),
    Kind("wide", "wide{[20]int{1}}", "wide{[20]int{2}}"),
    Kind("[2]int", "[2]int{1}", "[2]int{2}"),
    Kind("adder", "pair{a: 1}", "number(2)"),
    Kind("[]int", "[]int{1, 1}", "[]int{2, 2}", is_comparable=False),
    Kind("[]byte", '[]byte("1a")', '[]byte("2a")', is_comparable=False),
    Kind("map[int]int", "map[int]int{0: 1}", "map[int]int{0: 2}", is_comparable=False),
    Kind("func(int) int", "adding(1)", "adding(2)", is_comparable=False),
]

# The keys below name the kinds that an entry suits, with `|` between them, or are one of these.
ANY = "any kind"
COMPARABLE = "comparable"

OPERANDS = {
    ANY: """
        $x := was                                   ; $x                        ; $x = now
        $x := was                                   ; ($x)                      ; $x = now
        $x := was                                   ; (T)($x)                   ; $x = now
        $x := was                                   ; (*&$x)                    ; $x = now
        $x := was                                   ; same($x)                  ; $x = now
        $x := was                                   ; (*same(&$x))              ; $x = now
        $x := was                                   ; (*new($x))                ; $x = now
        $x := was                                   ; (cell[T]{$x}).value       ; $x = now
        $x := was                                   ; (&cell[T]{$x}).value      ; $x = now
        $x := was                                   ; ([]T{$x})[0]              ; $x = now
        $x := was                                   ; ([2]T{$x})[0]             ; $x = now
        $x := was                                   ; (map[int]T{0: $x})[0]     ; $x = now
        $x := was                                   ; any($x).(T)               ; $x = now
        $x := cell[T]{was}                          ; $x.value                  ; $x.value = now
        $x := &cell[T]{was}                         ; $x.value                  ; $x.value = now
        $x := &cell[T]{was}                         ; $x.value                  ; $x = &cell[T]{now}
        $x := &cell[T]{was}                         ; same($x).value            ; $x.value = now
        $x := holder[T]{&cell[T]{was}}              ; $x.value                  ; $x.cell = &cell[T]{now}
        $x := new(was)                              ; (*$x)                     ; *$x = now
        $x := new(was)                              ; (*$x)                     ; $x = new(now)
        $x := [2]T{was, now}                        ; $x[0]                     ; $x[0] = now
        $x := [2]T{was, now} && $i := 0             ; $x[$i]                    ; $i++
        $x := [2]T{was, now} && $i := 0             ; same($x)[$i]              ; $i++
        $x := &[2]T{was, now} && $i := 1            ; $x[$i-1]                  ; $i++
        $x := []T{was}                              ; $x[0]                     ; $x[0] = now
        $x := []T{was}                              ; $x[0]                     ; $x = []T{now}
        $x := []T{was, now} && $i := 0              ; $x[$i]                    ; $i++
        $x := []T{was}                              ; $x[len($x)-1]             ; $x = append($x, now)
        $x := []T{was}                              ; $x[len($x)-1]             ; $x[0] = now
        $x := []T{was, now} && $i := 0              ; $x[$i:][0]                ; $i++
        $x := []T{was}                              ; append($x)[0]             ; $x = []T{now}
        $x := []T{was}                              ; [1]T($x)[0]               ; $x[0] = now
        $x := []T{was}                              ; (*[1]T)($x)[0]            ; $x = []T{now}
        $x := map[int]T{0: was}                     ; $x[0]                     ; $x[0] = now
        $x := map[int]T{0: was}                     ; $x[0]                     ; $x = map[int]T{0: now}
        $x := map[int]T{0: was, 1: now} && $i := 1  ; $x[$i-1]                  ; $i++
        $x := map[int8]T{0: was, 1: now} && $i := 0 ; $x[int8($i)]              ; $i++
        $x := map[any]T{0: was, 1: now} && $i := 0  ; $x[$i]                    ; $i++
        $x := map[word]T{{}: was, {a: 1}: now} && $i := word{} ; $x[$i]         ; $i.a++
        $x := map[pair]T{{}: was, {a: 1}: now} && $i := pair{} ; $x[$i]         ; $i.a++
        $x := map[pair]T{{}: was, {a: 1}: now} && $i := 0      ; $x[pair{a: $i}] ; $i++
        $x := map[string]T{"a": was} && $b := []byte("a")      ; $x[string($b)] ; $x["a"] = now
        $x := map[string]T{"a": was} && $b := []rune("a")      ; $x[string($b)] ; $x["a"] = now
        $x := map[wrapped]T{{"a"}: was} && $b := []byte("a") ; $x[wrapped{string($b)}]; $x[wrapped{"a"}] = now
        $x := any(was)                              ; $x.(T)                    ; $x = now
        $x := any(new(was))                         ; (*$x.(*T))                ; $x = new(now)
        $x := any(cell[T]{was})                     ; $x.(cell[T]).value        ; $x = cell[T]{now}
        $x := new(was)                              ; unsafe.Slice($x, 1)[0]    ; $x = new(now)
        $x := []T{was}                              ; (*unsafe.SliceData($x))   ; $x = []T{now}
        $x := unsafe.Pointer(new(was))          ; (*(*T)(unsafe.Add($x, 0))) ; $x = unsafe.Pointer(new(now))
    """,
    "int|int8|uint16|int32|uint64|float64|complex128": """
        $x := was       ; ($x + 0)          ; $x = now
        $x := -was      ; (-$x)             ; $x = -now
        $x := was       ; (+$x)             ; $x = now
        $x := was       ; ($x * same(was))  ; $x = now
    """,
    "int|int8|uint16|int32|uint64|float64": """
        $x := was                       ; min($x, 5)            ; $x = now
        $x := was                       ; max($x)               ; $x = now
        $x := int16(1)                  ; T($x)                 ; $x++
        $x := 0                         ; T(int(1) << $x)       ; $x++
        $x := "\\x01"                   ; T($x[0])              ; $x = "\\x02"
        $x := 1 + 1i                    ; T(real($x))           ; $x += 1
        $x := 1 + 1i                    ; T(imag($x))           ; $x += 1i
    """,
    "int": """
        $x := "a"                       ; len($x)               ; $x += "b"
        $x := "a"                       ; len([]rune($x))       ; $x += "b"
        $x := []int{0}                  ; len($x)               ; $x = append($x, 0)
        $x := []int{0}                  ; cap($x)               ; $x = []int{0, 0}
        $x := []int{0} && $y := 0       ; (len($x) + $y)        ; $y++
        $x := map[int]int{0: 0}         ; len($x)               ; $x[1] = 0
        $x := filled(9, 0)              ; len($x)               ; $x <- 0
        $x := filled(1, 0)              ; cap($x)               ; $x = filled(2, 0)
        $x := filled(2, 1, 1)           ; (<-$x)                ; $x = filled(2, 2, 2)
        $x := []int{0}                  ; copy($x, $x)          ; $x = []int{0, 0}
    """,
    "complex128": """
        $x := 1.0                       ; complex($x, 0)        ; $x++
    """,
    "bool": """
        $x := true                      ; (!$x)                 ; $x = false
        $x := 1                         ; ($x > 1)              ; $x++
        $x := "a"                       ; ($x == "b")           ; $x = "b"
        $x := []byte("a")               ; (string($x) == "b")   ; $x[0]++
        $x := []int{}                   ; ($x == nil)           ; $x = nil
        $x := any(1)                    ; ($x == 2)             ; $x = 2
        $x := int8(1) && $y := any(int8(2)) ; ($y == $x+0)      ; $x++
        $x := pair{} && $y := pair{a: 1}    ; ($x == $y)        ; $x.a++
        $x := 0 && $y := pair{a: 1}     ; ($y == pair{a: $x})   ; $x++
        $x := false && $y := true       ; ($y && $x)             ; $x = true
        $x := false && $y := false      ; ($x || $y)            ; $x = true
        $x := false                     ; (true && $x)           ; $x = true
        $x := false                     ; ($x || false)         ; $x = true
        $x := any(&one) && $y := true   ; ($y && $x.(*int) == &two) ; $x = &two
    """,
    "string|name": """
        $x := was                       ; ($x + "d")            ; $x = now
        $x := was                       ; $x[:4]                ; $x = now
        $x := was                       ; min($x, "9")          ; $x = now
        $x := []byte(was)               ; T($x)                 ; $x[0]++
        $x := []byte(was)               ; T($x[:4])             ; $x[0]++
        $x := []byte(was)               ; (T($x) + "d")         ; $x[0]++
        $x := []rune(was)               ; T($x)                 ; $x[0]++
        $x := '1'                       ; (T($x) + "abc")       ; $x++
        $x := &[]byte(was)[0]           ; T(unsafe.String($x, 4)) ; $x = &[]byte(now)[0]
    """,
    "[]byte": """
        $x := "1a"                      ; []byte($x)            ; $x = "2a"
    """,
    "[]int": """
        $x := was                       ; $x[:]                 ; $x = now
        $x := was                       ; append($x, 3)         ; $x = now
        $x := 1                         ; ([]int{$x, 0})        ; $x++
        $x := &[2]int{1}                ; $x[:]                 ; $x = &[2]int{2}
        $x := &was[0]                   ; unsafe.Slice($x, 2)   ; $x = &now[0]
    """,
    "*int": """
        $x := []int{1, 2} && $i := 0    ; (&$x[$i])             ; $i++
        $x := &pair{a: 1}               ; (&$x.a)               ; $x = &pair{a: 2}
        $x := 1                         ; new($x)               ; $x++
    """,
    "*pair": "$x := 1 ; (&pair{a: $x}) ; $x++",
    "pair": "$x := 1 ; (pair{a: $x}) ; $x++",
    "word": "$x := int32(1) ; (word{a: $x}) ; $x++",
    "wrapped": '$x := "1" ; (wrapped{$x}) ; $x = "2"',
    "[2]int": """
        $x := 1                         ; ([2]int{$x})          ; $x++
        $x := []int{1, 0}               ; [2]int($x)            ; $x[0]++
    """,
    "map[int]int": """
        $x := 1                         ; (map[int]int{0: $x})  ; $x++
    """,
    "chan int": "$x := 1 ; make(chan int, $x) ; $x++",
    "any|adder": """
        $x := pair{a: 1}                ; T($x)                 ; $x.a++
        $x := 1                         ; T(pair{a: $x})        ; $x++
        $x := 1                         ; T(&pair{a: $x})       ; $x++
        $x := 1                         ; T(number($x))         ; $x++
        $x := adder(pair{a: 1})         ; T($x)                 ; $x = number(2)
    """,
    "func(int) int": """
        $x := pair{a: 1}                ; $x.add                ; $x.a++
        $x := &pair{a: 1}               ; $x.add                ; $x.a++
        $x := &pair{a: 1}               ; $x.plus               ; $x = &pair{a: 2}
        $x := adder(pair{a: 1})         ; $x.add                ; $x = number(2)
        $x := embedding{pair{a: 1}}     ; $x.add                ; $x.adder = number(2)
        $x := cell[int]{1}              ; $x.get                ; $x.value++
    """,
}

FORMS = {
    ANY: """
        seeTwo(X, @(0))
        seeTwo(@(0), X)
        seeOpaque(X, @(0))
        seeOpaque[any](X, @(0))
        seeBoxed(X, @(0))
        seeBoxed(@(0), X)
        see(X, @(0), X)
        see(any(X), @(0))
        seeAll(X, @(was))
        seeAll([]T{X, @(was)}...)
        f := seeTwo[T, int]; f(X, @(0))
        func(v T, _ int) { see(v) }(X, @(0))
        seeTwo(same(X), @(0))
        see((cell[T]{X}).get(@(0)))
        see((&cell[T]{X}).load(@(0)))
        see(cell[T].get(cell[T]{X}, @(0)))
        see(getter[T](cell[T]{X}).get(@(0)))
        func(f func(int) T, n int) { see(f(n)) }((cell[T]{X}).get, @(0))
        func(f func(int) T, n int) { see(f(n)) }(getter[T](cell[T]{X}).get, @(0))
        r := couple[T]{X, @(0)}; see(r.value)
        r := couple[T]{other: @(0), value: X}; see(r.value)
        r := &couple[any]{X, @(0)}; see(r.value)
        r := [2]T{X, @(was)}; see(r[0])
        r := []T{1: X, 0: @(was)}; see(r[1])
        r := []any{X, @(0)}; see(r[0])
        r := []*cell[T]{{X}, {@(was)}}; see(r[0].value)
        r := map[int]T{0: X, 1: @(was)}; see(r[0])
        r := map[int]T{@(0): X}; see(r[0])
        r := map[int]any{0: X, @(1): 0}; see(r[0])
        r := map[int]couple[T]{0: {X, @(0)}}; see(r[0].value)
        r := map[int]T{0: X, 1: now, 2: now, 3: now, 4: now, 5: now, 6: now, 7: now, 8: @(was)}; see(r[0])
        r := append([]T{}, X, @(was)); see(r[0])
        r := append([]any{}, X, @(0)); see(r[0])
        r := append([]T{X}, @([]T{})...); see(r[0])
        r := new(couple[T]{X, @(0)}); see(r.value)
        a, b := X, @(0); see(a, b)
        var a, b any = X, @(0); see(a, b)
        var a T; a, _ = X, @(0); see(a)
        var a any; var b int; a, b = X, @(0); see(a, b)
        var r [1]T; r[@(0)] = X; see(r[0])
        var r [2]T; r[0], r[@(1)] = X, was; see(r[0])
        r := map[int]any{}; r[0], r[1] = X, @(0); see(r[0])
        r := map[int]T{}; r[@(0)] = X; see(r[0])
        r := map[int][]T{}; r[0] = append(r[0], X, @(was)); see(r[0][0])
        seeTwo(func() (T, int) { return X, @(0) }())
        seeTwo(func() (a any, b int) { defer func() {}(); return X, @(0) }())
        seeTwo(func() (a T, b int) { for range yielding(0, 0) { return X, @(0) }; return }())
        func() { defer seeTwo(X, @(0)) }()
        func() { defer see(X, @(0)) }()
        done := make(chan int); go seeThenClose(X, @(0), done); <-done
        done := make(chan int); go seeThenClose[any](X, @(0), done); <-done
        c := filled[couple[T]](1); c <- couple[T]{X, @(0)}; see((<-c).value)
        c := filled[T](1); @(c) <- X; see(<-c)
        c := filled[T](1); select { case c <- X: case <-@(filled[int](0)): }; see(<-c)
        c := filled[any](1); select { case @(c) <- X: default: }; see(<-c)
        for _, v := range []T{X, @(was)} { see(v) }
        for v := range yielding(X, @(0)) { see(v) }
        for a, n := X, @(0); n < 1; n++ { see(a) }
        if a, n := X, @(0); n == 0 { see(a) }
        switch v := ([]any{X, @(0)})[0].(type) { default: see(v) }
        defer func() { see(recover().(couple[T]).value) }(); panic(couple[T]{X, @(0)})
        var $r = couple[T]{X, @(0)} ;; see($r.value)
        var $r = &couple[any]{X, @(0)} ;; see($r.value)
        var $r any = []*cell[T]{{X}, {@(was)}} ;; see($r.([]*cell[T])[0].value)
        var $r = [2]couple[T]{{X, @(0)}, {X, 0}} ;; see($r[0].value, $r[1].value)
        var $r = map[int]couple[T]{0: {X, @(0)}} ;; see($r[0].value)
        var $r = map[int]T{0: X, 1: @(was)} ;; see($r[0])
        var $r = same(couple[T]{X, @(0)}) ;; see($r.value)
        var $r = []couple[T]{same(couple[T]{X, @(0)})} ;; see($r[0].value)
        var $r, $n = X, @(0) ;; see($r, $n)
    """,
    COMPARABLE: """
        see(X == @(was))
        see(@(was) != X)
        see(was == X, @(0))
        see(X == @(any(was)))
        see(any(was) == X, @(0))
        see(any(X) == @(any(was)))
        see(couple[T]{X, 0} == couple[T]{was, @(0)})
        see(X == was && @(true))
        see(@(true) && X == was)
        see(X == now || @(false), X == now)
        if X == @(was) { see(1) }
        for n := 0; X == @(was) && n < 1; n++ { see(n) }
        switch X { case @(was): see(1) }
        switch @(was) { case X: see(1) }
        switch { case X == @(was): see(1) }
        r := map[T]int{was: 1, now: 2}; see(r[X], @(0))
        r := map[T]int{was: 1, now: 2}; see(r[X] + @(0))
        r := map[T]wide{was: {[20]int{1}}}; see(r[X].numbers[@(0)])
        r := map[any]int{was: 1, now: 2}; see(r[X], @(0))
        r := map[T]int{was: 1}; v, ok := @(r)[X]; see(v, ok)
        r := map[T]int{}; r[X] = @(0); seeKeys(r)
        r := map[T]int{}; r[X] += @(0); seeKeys(r)
        r := map[T]int{}; r[X] /= @(1); seeKeys(r)
        r := map[T]int{}; r[X], _ = 0, @(0); seeKeys(r)
        r := map[T]int{}; r[X], _ = both(@(0)); seeKeys(r)
        r := map[T]int{}; r[X], _ = @(any(0)).(int); seeKeys(r)
        r := map[T]int{}; r[X], _ = <-@(filled(1, 0)); seeKeys(r)
        r := map[T]int{}; select { case r[X] = <-@(filled(1, 0)): default: }; seeKeys(r)
        r := map[T]int{}; ok := []bool{false}; select { case r[X], ok[@(0)] = <-filled(1, 0): }; seeKeys(r)
        r := map[T]int{}; n := []int{0}; for r[X], n[@(0)] = range []int{0} {}; seeKeys(r)
        r := map[T][]int{}; r[X] = append(r[X], @(0)); seeKeys(r)
        r := map[T][]int{was: {1}, now: {2}}; r[X] = append(r[X], @([]int{})...); see(r[was], r[now])
        r := map[T]int{was: 0, now: 0}; delete(@(r), X); seeKeys(r)
        seeKeys(map[T]int{X: @(0)})
        seeKeys(map[any]int{X: 0, 4.0: @(0)})
    """,
    "int|int8|uint16|int32|uint64": """
        see(X + @(T(0)))
        see(@(T(0)) | X)
        see(X << @(0))
        see(@(1) << X)
        r := []int{0, 1, 2}; see(r[X] + @(0))
        r := []int{0, 1, 2}; see(@(r)[X])
        r := [3][1]int{{0}, {1}, {2}}; see(r[X][@(0)])
        r := "012"; see(int(r[X]-'0'), @(0))
        r := []int{0, 0, 0}; r[X] = @(5); see(r[1], r[2])
        r := [3]int{}; r[X] += @(5); see(r[1], r[2])
        r := []int{0, 0, 0}; r[X], r[0] = both(@(5)); see(r[1], r[2])
        r := [3][1]int{}; r[X][@(0)]++; see(r[1][0], r[2][0])
        r := []int{0, 1, 2}; see(r[X:@(3)])
        r := "012"; see(r[X:@(3)])
        r := [3]int{0, 1, 2}; see(r[X:@(3):3])
        r := &[3]int{0, 1, 2}; see(r[X:3:@(3)])
        r := []int{0, 1, 2}; see(len(r[:X:@(3)]))
        r := []int{0, 1, 2}; see(len(r[@(0):X]))
        r := []int{0, 1, 2}; see(r[X:], @(0))
        r := []int{0, 1, 2}; r = r[X:@(3)]; see(r)
        see(len(make([]int, X, @(3*one))))
        func(r []int, _ int) { see(len(r)) }(make([]int, X), @(0))
        r := []int{0, 1, 2}; func(r []int, _ int) { see(len(r)) }(unsafe.Slice(&r[0], X), @(0))
        r := []int8{0, 1, 2}; see(*(*int8)(unsafe.Add(unsafe.Pointer(&r[0]), X)), @(0))
        for n := range X + @(T(0)) { see(n) }
        seeKeys(map[int]int{int(X): 3, 1: @(4)}); see(map[int]int{int(X): 3, 2: 4}[2])
        r := []func(int) int{nil, adding(1), adding(2)}; see(r[X](@(0)))
        r := []func(int) int{nil, adding(1), adding(2)}; see(same(r)[X](@(0)))
        r := []adder{nil, number(1), number(2)}; see(same(r)[X].add(@(0)))
        r := []pair{{}, {a: 1}, {a: 2}}; see(same(r)[X].add(@(0)))
    """,
    "int|float64|string|name": """
        see(min(X, @(now)))
        see(max(X, was), @(0))
        see(X < @(now))
        see(X + @(was))
        r := was; r += X + @(was); see(r == was+was+was)
    """,
    "float64": "see(complex(X, @(0.0)))",
    "string|name|[]byte": """
        see(int(X[@(0)] - '0'))
        see(X[@(0):])
        see(string(X) + @(""))
        see([]byte(X), @(0))
        see(append(@([]byte{}), X...))
        r := []byte{0}; copy(@(r), X); see(r)
    """,
    "[]int": """
        see(X[@(0)])
        see(X[:@(1)])
        see(append(X, @(0)))
        X[0] = @(5); see(was, now)
        X[@(0)] += 3; see(was, now)
        copy(X, @([]int{5})); see(was, now)
        clear(X[@(0):]); see(was, now)
        see((*[1]int)(X)[@(0)])
        for _, v := range X[@(0):] { see(v) }
    """,
    "[2]int": """
        see(X[@(0)])
        see(X == struct{ v [2]int }{@(was)}.v)
    """,
    "map[int]int": """
        see(X[@(0)])
        v, ok := X[@(0)]; see(v, ok)
        X[0] = @(5); see(was, now)
        X[@(0)]++; see(was, now)
        delete(X, @(0)); see(was, now)
    """,
    "chan int": """
        <-was; <-now; X <- @(0); see(len(was), len(now))
        <-was; <-now; select { case X <- @(0): default: }; see(len(was), len(now))
        select { case <-X: case <-@(filled[int](0)): default: }; see(len(was), len(now))
    """,
    "*int": """
        see(*X + @(0))
        *X = @(5); see(one, two); one, two = 1, 2
        *X += @(3); see(one, two); one, two = 1, 2
        see(unsafe.Slice(X, @(1)))
    """,
    "*pair": """
        X.a = @(5); see(was, now)
        see(X.plus(@(0)))
    """,
    "pair": "see(X == @(struct{ a, b int }{a: 1}))\nsee(struct{ a, b int }{a: 1} == X, @(0))",
    "pair|*pair|adder": """
        see(X.add(@(0)))
        see((X.add)(@(0)))
        see(X.add, @(0))
        see(adder(X).add(@(0)))
        see(adder.add(X, @(0)))
        func() { defer func(f func(int) int, n int) { see(f(n)) }(X.add, @(0)) }()
    """,
    "func(int) int": """
        see(X(@(0)))
        see(X(0), @(0))
        see(X(same(@(0))))
    """,
}
