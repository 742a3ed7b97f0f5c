//go:build unix

package child

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// isolate gives the program a process group of its own, so that a signal also
// reaches the solver behind a wrapper script.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	endWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}

func killRest(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // fails when, as usual, none is left
}

// PeakMemory is the most bytes that a program had resident, or 0 if unknown.
func PeakMemory(state *os.ProcessState) int64 {
	usage, known := state.SysUsage().(*syscall.Rusage)
	if !known {
		return 0
	}
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return int64(usage.Maxrss) * unit //nolint:unconvert // it is an int32 on 32-bit systems
}
