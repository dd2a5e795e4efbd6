// Server answers HTTP requests on loopback. When interrupted it finishes those in progress, then exits.
//
//	lowgo run ./examples/server
//	curl 'http://127.0.0.1:8080/hello/gopher?delay=2s'
package main

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func hello(w http.ResponseWriter, r *http.Request) {
	slog.Info("request", "path", r.URL.Path)
	delay, _ := time.ParseDuration(r.FormValue("delay")) // None, unless it is given.
	select {
	case <-time.After(delay):
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprintf(w, "hello, %s\n", r.PathValue("name"))
	case <-r.Context().Done():
		slog.Info("client went away")
	}
}

func serve(address string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /hello/{name}", hello)
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 5 * time.Second}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	slog.Info("listening", "address", listener.Addr())

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	stop() // A second signal ends the program at once.
	slog.Info("shutting down")
	grace, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	return server.Shutdown(grace)
}

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()
	if err := serve(*address); err != nil {
		slog.Error("server failed", "error", err)
		os.Exit(1)
	}
	slog.Info("stopped")
}
