// Four returns times four defers is over the limit of 15, so each defer gets a record in the
// frame: deferprocStack.
package main

func release(resource string) { println("release", resource) }

func connect(failAt string) string {
	defer release("socket")
	if failAt == "handshake" {
		return "no handshake"
	}
	defer release("cipher")
	if failAt == "login" {
		return "no login"
	}
	defer release("account")
	if failAt == "query" {
		return "no answer"
	}
	defer release("cursor")
	return "answered"
}

func main() {
	println(connect("login"))
	println(connect("nowhere"))
}
