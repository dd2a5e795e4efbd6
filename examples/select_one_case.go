// A select with one case is a plain channel operation: chansend1, chanrecv1 or chanrecv2.
package main

func main() {
	jobs := make(chan int)
	go func() {
		for job := range 3 {
			select {
			case jobs <- job:
			}
		}
		close(jobs)
	}()

	select {
	case first := <-jobs:
		println("first job", first)
	}
	for {
		select {
		case job, ok := <-jobs:
			if !ok {
				return
			}
			println("next job", job)
		}
	}
}
