// What the cases of the order table share. The generator adds them, and their list `cases`.
package orders

import "unsafe"

type (
	pair    struct{ a, b int }
	word    struct{ a, b int32 }
	wrapped struct{ text string }
	link    struct{ to *int }
	wide    struct{ numbers [20]int }
	name    string
	number  int

	adder         interface{ add(int) int }
	cell[T any]   struct{ value T }
	holder[T any] struct{ *cell[T] }
	couple[T any] struct {
		value T
		other int
	}
	embedding     struct{ adder }
	getter[T any] interface{ get(int) T }
)

func (p pair) add(n int) int   { return p.a + n }
func (p *pair) plus(n int) int { return p.a + n }
func (n number) add(m int) int { return int(n) + m }
func (c cell[T]) get(int) T    { return c.value }
func (c *cell[T]) load(int) T  { return c.value }

var (
	one, two = 1, 2
	seen     []byte
	_        unsafe.Pointer
)

type labelled struct {
	label string
	body  func()
}

// Main prints the digits that each case sees.
func Main() {
	for _, each := range cases {
		println(each.label, run(each.body))
	}
}

func run(body func()) (digits string) {
	seen = nil
	defer func() {
		if digits = string(seen); recover() != nil {
			digits += " panic"
		}
	}()
	body()
	return
}

//go:noinline
func see(values ...any) {
	for _, value := range values {
		seen = append(seen, byte('0'+digit(value)))
	}
}

// digit gives 1 for a kind's old value and 2 for its new one.
func digit(value any) int {
	switch value := value.(type) {
	case int:
		return value
	case int8:
		return int(value)
	case uint16:
		return int(value)
	case int32:
		return int(value)
	case uint64:
		return int(value)
	case number:
		return int(value)
	case float64:
		return int(value)
	case complex64:
		return int(real(value))
	case complex128:
		return int(real(value))
	case bool:
		if value {
			return 2
		}
		return 1
	case string:
		return int(value[0] - '0')
	case name:
		return digit(string(value))
	case []byte:
		return digit(string(value))
	case wrapped:
		return digit(value.text)
	case *int:
		return *value
	case link:
		return *value.to
	case *pair:
		return value.a
	case pair:
		return value.a
	case word:
		return int(value.a)
	case wide:
		return value.numbers[0]
	case [2]int:
		return value[0]
	case []int:
		return value[0]
	case map[int]int:
		return value[0]
	case chan int:
		return cap(value)
	case func(int) int:
		return value(0)
	}
	return 0
}

// The three ways to change an operand beside it. Each gives `value`.

func inlined[T any](change func(), value T) T {
	change()
	return value
}

//go:noinline
func called[T any](change func(), value T) T { return inlined(change, value) }

func sent[T any](change func(), value T) chan T { return filled(4, called(change, value)) }

func filled[T any](size int, values ...T) chan T {
	channel := make(chan T, size)
	for _, value := range values {
		channel <- value
	}
	return channel
}

func same[T any](value T) T        { return value }
func both[T any](value T) (T, int) { return value, 0 }
func seeTwo[A, B any](a A, b B)    { see(a, b) }
func seeAll[T any](values ...T)    { see(values[0], values[1]) }
func seeBoxed(a, b any)            { see(a, b) }
func adding(n int) func(int) int   { return func(m int) int { return n + m } }

//go:noinline
func seeOpaque[A, B any](a A, b B) { see(a, b) }

func seeThenClose[T any](value T, _ int, done chan int) {
	see(value)
	close(done)
}

func seeKeys[K comparable, V any](entries map[K]V) {
	sum := 0
	for key := range entries {
		sum += digit(key)
	}
	see(sum)
}

func yielding[T any](value T, _ int) func(func(T) bool) {
	return func(yield func(T) bool) { yield(value) }
}
