// Shutdown works for a while, and stops early and cleanly if it is interrupted.
//
//	lowgo run ./examples/shutdown        # press Ctrl-C, or wait
//	lowgo explain ./examples/shutdown
package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"time"
)

func main() {
	duration := flag.Duration("work", 3*time.Second, "how long the work takes")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Kill, os.Interrupt)
	defer stop()

	done := make(chan struct{}, 1)
	go func() {
		time.Sleep(*duration)
		done <- struct{}{}
	}()

	slog.Info("working", "for", *duration)
	select {
	case <-ctx.Done():
		slog.Info("shutting down", "cause", context.Cause(ctx))
	case <-done:
		slog.Info("finished")
	}
}
