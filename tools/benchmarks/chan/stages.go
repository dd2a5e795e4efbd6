// Records of several words pass through a five-stage pipeline with small buffers.
// Measures channels of structs, and stages that run ahead of each other.
package main

const records = 1_500_000

type record struct {
	name   string
	id     int
	weight [3]uint32
}

func stage(in <-chan record, capacity int, change func(*record)) <-chan record {
	out := make(chan record, capacity)
	go func() {
		defer close(out)
		for r := range in {
			change(&r)
			out <- r
		}
	}()
	return out
}

func main() {
	source := make(chan record, 8)
	go func() {
		for id := range records {
			source <- record{"abcdefgh"[id%8:], id, [3]uint32{uint32(id), 1, 2}}
		}
		close(source)
	}()
	var flow <-chan record = source
	for depth := range 5 {
		flow = stage(flow, depth*4, func(r *record) { r.weight[depth%3] += r.weight[(depth+1)%3]*31 + uint32(len(r.name)) })
	}
	var sum uint64
	for r := range flow {
		sum = sum*33 + uint64(r.weight[0]^r.weight[1]^r.weight[2]) + uint64(r.id)
	}
	println(sum)
}
