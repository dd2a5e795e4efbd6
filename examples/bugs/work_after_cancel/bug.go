// Panic: when a job and the cancellation are both ready, select may take the job.
package main

import "context"

func work(ctx context.Context, jobs <-chan string, results chan<- string) {
	defer close(results)
	for {
		select {
		case <-ctx.Done():
			return
		case job := <-jobs:
			results <- job
		}
	}
}

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	jobs, results := make(chan string, 1), make(chan string, 1)
	go work(ctx, jobs, results)
	jobs <- "early"
	<-results
	cancel()
	jobs <- "late"
	for job := range results {
		panic("ran the " + job + " job after cancellation")
	}
}
