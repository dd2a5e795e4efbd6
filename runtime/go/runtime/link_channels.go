// The hooks of reflect for channels, whose element type is known only at run time.

package runtime

import "unsafe"

// A channel stands for any channel where the element type does not matter.
type channel = chan struct{}

type selectCase struct {
	channel channel
	element unsafe.Pointer
}

// A channelSite is an abi::ChannelSite.
type channelSite struct {
	typeName string
	madeAt   uintptr
}

var reflectSite = channelSite{typeName: "a channel from reflect.MakeChan"}

//go:linkname makechan lowgo_makechan
func makechan(capacity int, elementSize uintptr, hasPointers bool, site *channelSite) channel

// selectAny is selectgo with its results as whole words.
//
//go:linkname selectAny lowgo_selectAny
//go:noescape
func selectAny(cases *selectCase, order *uint16, sends, receives int, block bool) (index, received int)

//go:linkname reflect_makechan reflect.makechan
func reflect_makechan(t *rtype, capacity int) channel {
	return makechan(capacity, t.element().size, t.element().hasPointers(), &reflectSite)
}

//go:linkname reflect_chanlen reflect.chanlen
func reflect_chanlen(c channel) int { return len(c) }

//go:linkname reflectlite_chanlen internal/reflectlite.chanlen
func reflectlite_chanlen(c channel) int { return len(c) }

//go:linkname reflect_chancap reflect.chancap
func reflect_chancap(c channel) int { return cap(c) }

//go:linkname reflect_chanclose reflect.chanclose
func reflect_chanclose(c channel) { close(c) }

//go:linkname reflect_chansend reflect.chansend0
func reflect_chansend(c channel, value unsafe.Pointer, poll bool) bool {
	var order [2]uint16
	index, _ := selectAny(&selectCase{c, value}, &order[0], 1, 0, !poll)
	return index == 0
}

//go:linkname reflect_chanrecv reflect.chanrecv
func reflect_chanrecv(c channel, poll bool, value unsafe.Pointer) (selected, received bool) {
	var order [2]uint16
	index, ok := selectAny(&selectCase{c, value}, &order[0], 0, 1, !poll)
	return index == 0, index == 0 && ok != 0
}

// A reflectCase is reflect's runtimeSelect.
type reflectCase struct {
	direction int
	_         *rtype
	selectCase
}

// The values of reflect.SelectDir.
const (
	selectSend = 1 + iota
	selectReceive
	selectDefault
)

//go:linkname reflect_select reflect.rselect
func reflect_select(given []reflectCase) (chosen int, received bool) {
	if len(given) == 0 {
		select {}
	}
	// selectgo wants the sends first. The default case comes last, and is not passed.
	cases, origins := make([]selectCase, 0, len(given)), make([]int, 0, len(given))
	var counts [selectDefault + 1]int
	for direction := selectSend; direction <= selectDefault; direction++ {
		for i, c := range given {
			if c.direction == direction {
				cases, origins = append(cases, c.selectCase), append(origins, i)
				counts[direction]++
			}
		}
	}
	order := make([]uint16, 2*len(cases))
	index, ok := selectAny(&cases[0], &order[0], counts[selectSend], counts[selectReceive], counts[selectDefault] == 0)
	if index < 0 {
		return origins[len(origins)-1], false
	}
	return origins[index], index >= counts[selectSend] && ok != 0
}
