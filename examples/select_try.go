// One case and a default is one attempt that never waits: selectnbsend or selectnbrecv.
// This is a free list that drops what it has no room for.
package main

var free = make(chan []byte, 2)

func get() []byte {
	select {
	case buffer := <-free:
		println("reused a buffer")
		return buffer
	default:
		println("made a buffer")
		return make([]byte, 512)
	}
}

func put(buffer []byte) {
	select {
	case free <- buffer:
	default:
		println("dropped a buffer")
	}
}

func main() {
	a, b, c := get(), get(), get()
	put(a)
	put(b)
	put(c)
	get()
}
