package masks

import "testing"

// RestartSooner makes wide searches restart within their first batches, until the test ends.
func RestartSooner(t *testing.T) {
	usual := restarts
	restarts = []int64{1, 50_000}
	t.Cleanup(func() { restarts = usual })
}
