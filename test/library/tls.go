// HTTP/1.1 and HTTP/2 work over TLS on loopback, with many requests at once.
// Standard error is left out: the server logs each spare connection that is still opening when it closes.
// RUN: %lowgo run %s | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
)

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	fmt.Fprintf(w, "%d %s", r.ProtoMajor, body)
}

func main() {
	// CHECK: HTTP/1: 20 right
	// CHECK-NEXT: HTTP/2: 20 right
	for version := 1; version <= 2; version++ {
		server := httptest.NewUnstartedServer(http.HandlerFunc(echo))
		server.EnableHTTP2 = version == 2
		server.StartTLS()
		var group sync.WaitGroup
		var right atomic.Int32
		for i := range 20 {
			group.Go(func() {
				text := strings.Repeat(fmt.Sprint(i), 10000*i)
				response, err := server.Client().Post(server.URL, "text/plain", strings.NewReader(text))
				if err != nil {
					panic(err)
				}
				defer response.Body.Close()
				if body, _ := io.ReadAll(response.Body); string(body) == fmt.Sprint(version, " ", text) {
					right.Add(1)
				}
			})
		}
		group.Wait()
		server.Close()
		fmt.Printf("HTTP/%d: %d right\n", version, right.Load())
	}
}
