package child

import (
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// grace is the time that an anytime solver gets, between being told to stop and
// being killed, to print its best model.
const grace = 500 * time.Millisecond

// Run waits for a program. When ctx ends, it ends the program and whatever that
// started. The error is nil if the program ran, whatever its exit code.
func Run(ctx context.Context, words []string, stdout, stderr io.Writer) (*os.ProcessState, error) {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, grace
	isolate(cmd)
	// Linux takes the thread that started a program for its parent.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	err := cmd.Wait()
	killRest(cmd.Process)
	if cmd.ProcessState == nil {
		return nil, err
	}
	return cmd.ProcessState, nil
}
