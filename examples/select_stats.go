// Drains a queue. Run it with --stats to see how often each case wins, and in which way.
package main

func release(job int) {}

func drain(jobs <-chan int, cancel <-chan struct{}) (total int) {
	for {
		select {
		case job, ok := <-jobs:
			if !ok {
				return total
			}
			total += job
			defer release(job)
		case <-cancel:
			return 0
		}
	}
}

func main() {
	jobs := make(chan int, 100)
	for job := range cap(jobs) {
		jobs <- job
	}
	close(jobs)
	println(drain(jobs, make(chan struct{})))
}
