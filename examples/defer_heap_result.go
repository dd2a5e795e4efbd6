// A result whose address outlives the call moves to the heap, and that rules out open coding.
package main

type gauge struct{ value *int }

var gauges []gauge

func count(words []string) (letters int) {
	defer println("counted")
	progress := gauge{&letters}
	gauges = append(gauges, progress)
	for _, word := range words {
		letters += len(word)
	}
	return letters
}

func main() {
	println(count([]string{"one", "three"}), *gauges[0].value)
}
