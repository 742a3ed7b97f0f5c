//go:build !unix

package child

import (
	"os"
	"os/exec"
)

// Without signals and process groups, the program alone is killed, at once.
func isolate(*exec.Cmd)    {}
func killRest(*os.Process) {}

// PeakMemory is the most bytes that a program had resident, or 0 if unknown.
func PeakMemory(*os.ProcessState) int64 { return 0 }
