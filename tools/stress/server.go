// Server is an HTTP server on loopback, and the load for it.
//
//	server              prints its address, and serves until its input ends
//	server ADDRESS      makes requests until its input ends, and prints their number
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	clients  = 32
	sessions = 2000
	// A pause between one client's requests leaves the machine to the server.
	pause = 2 * time.Millisecond
)

type order struct {
	Session int
	Items   map[string][]int
}

func serve() {
	var recent sync.Map
	http.HandleFunc("/order", func(w http.ResponseWriter, r *http.Request) {
		var placed order
		check(json.NewDecoder(r.Body).Decode(&placed))
		recent.Store(placed.Session, &placed)
		json.NewEncoder(w).Encode(placed)
	})
	http.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Write(body)
	})
	http.HandleFunc("/wait", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-r.Context().Done():
		case <-time.After(time.Hour):
		}
	})
	http.HandleFunc("/abort", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	http.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Range", "bytes=0-3")
		http.ServeFile(w, r, os.Args[0])
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	fmt.Println(listener.Addr())
	go (&http.Server{IdleTimeout: time.Hour, ReadHeaderTimeout: time.Hour}).Serve(listener)
	io.Copy(io.Discard, os.Stdin)
}

type client struct {
	http.Client
	address string
	random  *rand.Rand
}

func (c *client) post(ctx context.Context, path, body string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, "POST", "http://"+c.address+path, strings.NewReader(body))
	check(err)
	request.Close = c.random.IntN(20) == 0
	response, err := c.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	return string(reply), err
}

func (c *client) expect(path, body, wanted string) {
	reply, err := c.post(context.Background(), path, body)
	check(err)
	if reply != wanted {
		log.Fatalf("%s: a wrong reply of %d bytes", path, len(reply))
	}
}

func (c *client) makeRequest() {
	switch draw := c.random.IntN(100); {
	case draw < 2:
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Millisecond)
		defer cancel()
		c.post(ctx, "/wait", "")
	case draw < 4:
		if _, err := c.post(context.Background(), "/abort", ""); err == nil {
			log.Fatal("/abort: a reply")
		}
	case draw < 10:
		c.expect("/file", "", "\x7fELF")
	case draw < 20:
		body := strings.Repeat("echo", c.random.IntN(20_000))
		c.expect("/echo", body, body)
	default:
		var body bytes.Buffer
		json.NewEncoder(&body).Encode(order{c.random.IntN(sessions), map[string][]int{"tea": c.random.Perm(draw)}})
		c.expect("/order", body.String(), body.String())
	}
}

func load(address string) {
	var requests atomic.Int64
	var isOver atomic.Bool
	var running sync.WaitGroup
	for seed := range uint64(clients) {
		c := client{http.Client{Transport: &http.Transport{}}, address, rand.New(rand.NewPCG(seed, 0))}
		running.Go(func() {
			for more := true; more; more = !isOver.Load() {
				c.makeRequest()
				requests.Add(1)
				time.Sleep(pause)
			}
		})
	}
	io.Copy(io.Discard, os.Stdin)
	isOver.Store(true)
	running.Wait()
	fmt.Println(requests.Load())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	if len(os.Args) > 1 {
		load(os.Args[1])
	} else {
		serve()
	}
}
