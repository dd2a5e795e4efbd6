package flaky

import "testing"

func TestTotal(t *testing.T) {
	if total := Total([]string{"one", "three"}); total != 8 {
		t.Errorf("Total = %d, want 8", total)
	}
}
