package stuck

import "testing"

func TestStuck(t *testing.T) {
	<-make(chan string)
}

func TestLeaks(t *testing.T) {
	answer := make(chan int)
	go func() { answer <- 1 }()
}

func TestTidy(t *testing.T) {
	t.Parallel()
	go func() { <-t.Context().Done() }()
}
