package pprof

import (
	"errors"
	"io"
)

// StartCPUProfile fails: an empty profile would claim that the program used no time.
func StartCPUProfile(w io.Writer) error { return errors.New("lowgo does not support CPU profiles") }
