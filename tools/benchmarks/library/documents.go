// Fills a template, writes and reads the result as CSV, and encodes and hashes it.
// Measures text/template, encoding/csv, encoding/base64 and crypto/sha256 together.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"log"
	"strings"
	"text/template"
)

const (
	rows   = 2_000
	rounds = 100
)

type row struct {
	ID   int
	Name string
	Tags []string
}

const layout = `{{range .}}{{.ID}},"{{.Name | upper}}",{{range .Tags}}{{.}};{{end}}
{{end}}`

func main() {
	page := template.Must(template.New("").Funcs(template.FuncMap{"upper": strings.ToUpper}).Parse(layout))
	table := make([]row, rows)
	var digest [sha256.Size]byte
	for round := range rounds {
		for i := range table {
			table[i] = row{i * round, fmt.Sprint("item, number ", i), strings.Fields("red green blue"[i%9:])}
		}
		var text bytes.Buffer
		if err := page.Execute(&text, table); err != nil {
			log.Fatal(err)
		}
		records, err := csv.NewReader(&text).ReadAll()
		if err != nil {
			log.Fatal(err)
		}
		if err := csv.NewWriter(&text).WriteAll(records); err != nil {
			log.Fatal(err)
		}
		digest = sha256.Sum256(base64.StdEncoding.AppendEncode(digest[:], text.Bytes()))
	}
	fmt.Printf("%x\n", digest[:8])
}
