// Branches name labels that they may reach.
// RUN: %verify %s %lowgo
package p

func _() {
unused: // ERROR unused-label
twice:
twice: // ERROR label-redeclared
	goto twice
	goto nowhere // ERROR undefined-label
choice:
	switch {
	default:
		continue choice // ERROR invalid-branch-label
	}
	goto inside // ERROR jump-into-block
	{
	inside:
	}
	goto past // ERROR jump-over-variable
	x := 1
	_ = x
past:
}
