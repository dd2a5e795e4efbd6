// The example answers a request that is in progress when it is told to stop.
// RUN: %lowgo build -o %t.example %examples/server/main.go
// RUN: %lowgo run %s %t.example | FileCheck %s
package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

func get(url string, answer chan<- string) {
	direct := http.Client{Transport: &http.Transport{}}
	response, err := direct.Get(url)
	if err != nil {
		answer <- err.Error()
		return
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	answer <- response.Status + " " + string(body)
}

func main() {
	example := exec.Command(os.Args[1], "-listen=127.0.0.1:0")
	log, _ := example.StderrPipe()
	if err := example.Start(); err != nil {
		panic(err)
	}
	// CHECK: INFO listening
	// CHECK-NEXT: INFO request path=/hello/gopher
	// CHECK-NEXT: INFO shutting down
	// CHECK-NEXT: INFO stopped
	answer := make(chan string, 1)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		fmt.Println(lines.Text())
		if _, address, found := strings.Cut(lines.Text(), "address="); found {
			go get("http://"+address+"/hello/gopher?delay=200ms", answer)
		} else if strings.Contains(lines.Text(), "INFO request") {
			example.Process.Signal(syscall.SIGTERM)
		}
	}
	// CHECK-NEXT: exit: <nil>
	// CHECK-NEXT: 200 OK hello, gopher
	fmt.Println("exit:", example.Wait())
	fmt.Println(<-answer)
}
