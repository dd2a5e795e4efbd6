// Gotypes parses and checks packages with go/parser and go/types, on all cores. It is what
// `lowgo check std` is timed against: see compare.py.
//
// Each line of standard input has an import path, a tab and a file of that package.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"strings"
	"sync"
	"sync/atomic"
)

type unit struct {
	files   []string
	checked func() *types.Package
}

type library struct {
	positions *token.FileSet
	units     map[string]*unit
	errors    atomic.Int64
}

func (l *library) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	for _, prefix := range []string{"", "vendor/"} {
		if unit, ok := l.units[prefix+path]; ok {
			return unit.checked(), nil
		}
	}
	log.Fatalf("package %s is imported but not listed", path)
	return nil, nil
}

func (l *library) check(path string) *types.Package {
	var trees []*ast.File
	for _, file := range l.units[path].files {
		tree, err := parser.ParseFile(l.positions, file, nil, parser.SkipObjectResolution)
		if err != nil {
			log.Fatal(err)
		}
		trees = append(trees, tree)
	}
	// What lowgo's overlay replaces is declared twice here, so errors are counted and checking goes on.
	// No types.Info is asked for, although lowgo records all of that.
	config := types.Config{Importer: l, Error: func(error) { l.errors.Add(1) }}
	checked, _ := config.Check(path, l.positions, trees, nil)
	return checked
}

func main() {
	l := &library{positions: token.NewFileSet(), units: map[string]*unit{}}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		path, file, _ := strings.Cut(lines.Text(), "\t")
		if l.units[path] == nil {
			l.units[path] = &unit{checked: sync.OnceValue(func() *types.Package { return l.check(path) })}
		}
		l.units[path].files = append(l.units[path].files, file)
	}
	var group sync.WaitGroup
	for _, unit := range l.units {
		group.Go(func() { unit.checked() })
	}
	group.Wait()
	fmt.Printf("%d packages, %d errors\n", len(l.units), l.errors.Load())
}
