// select {} parks a goroutine for ever: lowgo lowers it to block. Here it keeps a finished
// worker from running on, while main carries on without it.
package main

func main() {
	ready := make(chan string)
	go func() {
		ready <- "worker is parked"
		select {}
	}()
	println(<-ready)
}
