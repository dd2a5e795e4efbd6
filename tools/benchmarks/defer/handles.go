// Opens a chain of resources, each closed by a deferred closure that may change the error.
// Measures the usual clean-up pattern across many small frames, with no panic.
package main

const requests = 12_000_000

type failure string

func (f failure) Error() string { return string(f) }

type pool struct{ open, closed, peak int }

type handle struct {
	owner *pool
	id    int
}

func (p *pool) acquire(id int) (*handle, error) {
	if id%97 == 0 {
		return nil, failure("busy")
	}
	p.open++
	p.peak = max(p.peak, p.open)
	return &handle{p, id}, nil
}

func (h *handle) close() error {
	h.owner.open--
	h.owner.closed += h.id & 3
	if h.id%61 == 0 {
		return failure("lost")
	}
	return nil
}

func use(p *pool, id, depth int) (err error) {
	h, err := p.acquire(id)
	if err != nil {
		return err
	}
	defer func() {
		if closing := h.close(); err == nil {
			err = closing
		}
	}()
	if depth == 0 {
		return nil
	}
	return use(p, id*3+1, depth-1)
}

func main() {
	var p pool
	letters := 0
	for id := range requests {
		if err := use(&p, id, id%6); err != nil {
			letters += len(err.Error())
		}
	}
	println(letters, p.open, p.closed, p.peak)
}
