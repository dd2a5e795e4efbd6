// Updates a persistent trie by copying the path to each key, keeping a few old versions.
// Measures wide pointer-rich objects and a live heap of about 100 MB.
package main

const (
	levels   = 6
	updates  = 1_500_000
	versions = 16
)

type node struct {
	children [16]*node
	count    int
}

func add(old *node, key uint32, level int) *node {
	fresh := new(node)
	if old != nil {
		*fresh = *old
	}
	fresh.count++
	if level > 0 {
		fresh.children[key%16] = add(fresh.children[key%16], key/16, level-1)
	}
	return fresh
}

func main() {
	var history [versions]*node
	var root *node
	x := uint32(5)
	for n := range updates {
		x = x*1664525 + 1013904223
		root = add(root, x>>13, levels-1)
		if n%1000 == 0 {
			history[n/1000%versions] = root
		}
	}
	sum := 0
	for _, version := range history {
		sum = sum*31 + version.children[3].children[7].count
	}
	println(sum)
}
