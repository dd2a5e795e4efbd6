// Generates a large Go file, then parses, inspects and prints it with the go/ packages.
// Measures a big body of ordinary library code that is rich in interfaces.
package main

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"hash/fnv"
	"log"
	"strings"
)

const (
	functions = 3_000
	rounds    = 6
)

const pattern = `
// f%[1]d sums some squares.
func f%[1]d(values []int,limit int)(total int){
for i,v:=range values{ if v*v>limit+%[1]d {break}
switch{case i%%2==0: total+=v*v; default: total-=f%[2]d(values[i:],limit/2)}}
return total}
`

func main() {
	var source strings.Builder
	source.WriteString("package p\n")
	for n := range functions {
		fmt.Fprintf(&source, pattern, n, n/2)
	}
	digest, names := fnv.New64a(), 0
	for range rounds {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", source.String(), parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if _, ok := node.(*ast.Ident); ok {
				names++
			}
		}
		if err := format.Node(digest, files, file); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(names, digest.Sum64())
}
