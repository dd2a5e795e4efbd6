// Runs Conway's game of life on a board that is a slice of slices.
// Measures nested indexing through a struct, with wrap-around.
package main

const generations = 250

type board struct {
	cells         [][]bool
	width, height int
}

func newBoard(width, height int) *board {
	b := &board{make([][]bool, height), width, height}
	for y := range b.cells {
		b.cells[y] = make([]bool, width)
	}
	return b
}

func (b *board) alive(x, y int) bool { return b.cells[(y+b.height)%b.height][(x+b.width)%b.width] }

func (b *board) stepInto(next *board) {
	for y := 0; y < b.height; y++ {
		for x := 0; x < b.width; x++ {
			neighbours := 0
			for dy := -1; dy <= 1; dy++ {
				for dx := -1; dx <= 1; dx++ {
					if (dx != 0 || dy != 0) && b.alive(x+dx, y+dy) {
						neighbours++
					}
				}
			}
			next.cells[y][x] = neighbours == 3 || neighbours == 2 && b.cells[y][x]
		}
	}
}

func main() {
	now, next := newBoard(300, 200), newBoard(300, 200)
	seed := uint32(1)
	for _, row := range now.cells {
		for x := range row {
			seed = seed*1664525 + 1013904223
			row[x] = seed>>30 == 0
		}
	}
	for range generations {
		now.stepInto(next)
		now, next = next, now
	}
	sum := 0
	for y, row := range now.cells {
		for x, alive := range row {
			if alive {
				sum += x*31 + y
			}
		}
	}
	println(sum)
}
