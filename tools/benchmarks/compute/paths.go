// Finds shortest paths across a weighted grid with a binary heap.
// Measures methods that index slices held in structs.
package main

const (
	side   = 400
	starts = 30
)

type item struct{ cost, cell int32 }

type queue struct{ items []item }

func (q *queue) push(it item) {
	q.items = append(q.items, it)
	for i := len(q.items) - 1; i > 0 && q.items[(i-1)/2].cost > q.items[i].cost; i = (i - 1) / 2 {
		q.items[i], q.items[(i-1)/2] = q.items[(i-1)/2], q.items[i]
	}
}

func (q *queue) pop() item {
	top, last := q.items[0], len(q.items)-1
	q.items[0] = q.items[last]
	q.items = q.items[:last]
	for i := 0; 2*i+1 < len(q.items); {
		child := 2*i + 1
		if child+1 < len(q.items) && q.items[child+1].cost < q.items[child].cost {
			child++
		}
		if q.items[i].cost <= q.items[child].cost {
			break
		}
		q.items[i], q.items[child] = q.items[child], q.items[i]
		i = child
	}
	return top
}

type grid struct {
	weight []uint8
	best   []int32
	open   queue
}

func (g *grid) search(start int32) {
	for i := range g.best {
		g.best[i] = 1 << 30
	}
	g.best[start] = 0
	g.open.push(item{0, start})
	for len(g.open.items) > 0 {
		at := g.open.pop()
		for _, step := range [...]int32{-1, 1, -side, side} {
			next := at.cell + step
			if next < 0 || next >= side*side {
				continue
			}
			if cost := at.cost + int32(g.weight[next]); cost < g.best[next] {
				g.best[next] = cost
				g.open.push(item{cost, next})
			}
		}
	}
}

func main() {
	g := &grid{weight: make([]uint8, side*side), best: make([]int32, side*side)}
	x := uint32(7)
	for i := range g.weight {
		x = x*1664525 + 1013904223
		g.weight[i] = uint8(x>>27) + 1
	}
	sum := 0
	for start := range int32(starts) {
		g.search(start * 5011)
		for _, cost := range g.best {
			sum += int(cost)
		}
	}
	println(sum)
}
