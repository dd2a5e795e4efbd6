// What all generated programs share. The generator adds the constant `tracing`, and exports the names.
package prelude

import (
	"math"
	"reflect"
	"runtime"
	"sync/atomic"
	"unsafe"
)

type integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint | ~uintptr
}

var (
	hash uint64
	fuel int
)

func run(seed int, program func()) {
	hash = 0
	attempt(program)
	println(seed, hash)
}

func attempt(step func()) {
	defer func() { noteRecovered(recover()) }()
	fuel = 40
	step()
}

// spend reports whether one more call may be made, so that recursion ends.
func spend() bool {
	fuel--
	return fuel > 0
}

//go:noinline
func note(value uint64) {
	// A pointer into a frame that has returned now finds rubbish.
	var rubbish [48]uint64
	for i := range rubbish {
		rubbish[i] = ^value
	}
	hash = (hash^^opaque(rubbish[:])[7])*1099511628211 + hash>>29 + 1
	if tracing {
		println(value)
	}
}

//go:noinline
func noteString(text string) {
	sum := uint64(len(text))
	for i := range len(text) {
		sum = sum*131 + uint64(text[i])
	}
	note(sum)
	if tracing {
		println(text)
	}
}

func noteFloat(x float64) { note(pick(x == x, math.Float64bits(x), 1)) }

//go:noinline
func noteRecovered(value any) {
	switch value := value.(type) {
	case nil:
		note(0)
	case int:
		note(uint64(value))
	case error:
		noteString(value.Error())
	}
}

// noteWhetherPanicking is deferred where the language does not say which of several checks fails first.
func noteWhetherPanicking() { note(count(recover() != nil)) }

func count(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}

func trace[T any](site uint64, value T) T {
	note(site)
	return value
}

//go:noinline
func opaque[T any](value T) T { return value }

func same[T any](value T) T { return value }

func zero[T any]() (value T) { return }

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func swapped[A, B any](a A, b B) (B, A) { return b, a }

func first[A, B any](a A, _ B) A { return a }

func last[T any](values ...T) T { return values[len(values)-1] }

func set[T any](place *T, value T) { *place = value }

type box[T any] struct {
	tag   uint8
	value T
}

func (b box[T]) get() T { return b.value }

func sure[T any](pointer *T) *T {
	if pointer == nil {
		return new(T)
	}
	return pointer
}

func at[T any](slice []T, index int) *T {
	if len(slice) == 0 {
		return new(T)
	}
	return &slice[uint(index)%uint(len(slice))]
}

func clip[T any](slice []T) []T { return slice[:len(slice):len(slice)] }

func part[T any](slice []T, from uint) []T { return slice[from%uint(len(slice)+1):] }

func short(text string) string { return text[max(0, len(text)-40):] }

func inRange(x float64, low, high float64) float64 { return pick(x >= low && x <= high, x, 1.5) }

func ready[T any](values ...T) chan T {
	channel := make(chan T, len(values))
	for _, value := range values {
		channel <- value
	}
	return channel
}

func closed[T any](channel chan T) chan T {
	close(channel)
	return channel
}

func each[T any](values ...T) func(func(int, T) bool) {
	return func(yield func(int, T) bool) {
		defer note(77)
		for i, value := range values {
			if !yield(i, value) {
				return
			}
		}
	}
}

func lastOf[T any](slice []T) *T { return &slice[len(slice)-1] }

//go:noinline
func filled[T any](length int, value T) []T {
	slice := make([]T, length)
	for i := range slice {
		slice[i] = value
	}
	return slice
}

var litter any

// collect frees what is unreachable, and then clears the place of any array of this length that was.
// Its own frame is small, because stale words there would keep the arrays.
//
//go:noinline
func collect[T any](length int) {
	runtime.GC()
	refill[T](length)
}

//go:noinline
func refill[T any](length int) {
	arrays := make([][]T, 300)
	for i := range arrays {
		arrays[i] = filled(length, zero[T]())
	}
	litter = arrays
}

func throughAtomic[T any](pointer *T) *T {
	var cell atomic.Pointer[T]
	cell.Store(pointer)
	return cell.Load()
}

func throughHeader[T any](pointer *T) *T {
	var slice []T
	header := (*reflect.SliceHeader)(unsafe.Pointer(&slice))
	header.Data, header.Len, header.Cap = uintptr(unsafe.Pointer(pointer)), 1, 1
	return &slice[0]
}
