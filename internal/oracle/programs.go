package oracle

import (
	"os"
	"os/exec"
	"testing"
)

// Need skips a test unless a program is installed. In CI, the test fails instead.
func Need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}
