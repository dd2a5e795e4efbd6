// A least-recently-used cache of strings, built from a map and a doubly linked list.
// Measures steady allocation of mixed objects beside a live set of moderate size.
package main

const (
	capacity = 50_000
	accesses = 4_000_000
)

type key struct{ user, page uint32 }

type entry struct {
	key            key
	text           string
	newer, earlier *entry
}

func (e *entry) unlink() { e.newer.earlier, e.earlier.newer = e.earlier, e.newer }

func (e *entry) linkAfter(head *entry) {
	e.newer, e.earlier = head, head.earlier
	e.earlier.newer, head.earlier = e, e
}

func render(k key) string {
	var digits []byte
	for n := uint64(k.user)<<20 | uint64(k.page); n > 0; n /= 10 {
		digits = append(digits, byte('0'+n%10))
	}
	return "<p>" + string(digits) + "</p>"
}

func main() {
	head := &entry{}
	head.newer, head.earlier = head, head
	entries := map[key]*entry{}
	x, hits, sum := uint64(99), 0, 0
	for range accesses {
		x = x*6364136223846793005 + 1442695040888963407
		k := key{uint32(x >> 55), uint32(x >> 30 & 255)}
		e, found := entries[k]
		if found {
			hits++
			e.unlink()
		} else {
			e = &entry{key: k, text: render(k)}
			entries[k] = e
		}
		e.linkAfter(head)
		sum += len(e.text)
		if len(entries) > capacity {
			oldest := head.newer
			oldest.unlink()
			delete(entries, oldest.key)
		}
	}
	println(hits, sum)
}
