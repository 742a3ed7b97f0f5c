package outside

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gridsat/gridsat/internal/child"
	"github.com/gridsat/gridsat/internal/spelling"
	"github.com/gridsat/gridsat/sat"
)

// ErrGaveUp is the error when a solver stops of its own accord, with no verdict.
var ErrGaveUp = errors.New("gave up")

// ask runs the solver once. A model in the reply satisfies the formula. The
// status is Unknown, with no error, only if ctx has ended.
func (s *Solver) ask(ctx context.Context, formula *sat.Formula, options sat.FileOptions) (sat.Reply, error) {
	reply, err := s.runInFolder(ctx, formula, options)
	switch {
	case ctx.Err() != nil && (err != nil || reply.Status != sat.Satisfiable):
		return sat.Reply{}, nil //nolint:nilerr // a solver that we stopped has not failed
	case ctx.Err() != nil:
		reply.Optimal = false // a program that is being stopped is believed in nothing
	}
	return reply, err
}

func (s *Solver) runInFolder(ctx context.Context, formula *sat.Formula, options sat.FileOptions) (sat.Reply, error) {
	file, err := sat.NewFile(ctx, formula, options)
	if err != nil {
		return sat.Reply{}, err
	}
	folder, err := os.MkdirTemp("", "gridsat-")
	if err != nil {
		return sat.Reply{}, err
	}
	defer os.RemoveAll(folder)
	c := call{
		Solver: s, input: filepath.Join(folder, "formula"+options.Format.Extension()), output: filepath.Join(folder, "answer"),
		settings: filepath.Join(folder, "settings"),
		read:     file.ReadReply,
	}
	out, err := os.Create(c.input)
	if err != nil {
		return sat.Reply{}, err
	}
	if err := errors.Join(file.Write(ctx, out), out.Close(), os.WriteFile(c.settings, []byte(s.settings), 0o600)); err != nil {
		return sat.Reply{}, err
	}
	return c.run(ctx)
}

// call is one run of a solver.
type call struct {
	*Solver
	input, output, settings string
	read                    func(io.Reader) (sat.Reply, error)
}

// verdictCodes are the exit codes of the competitions, and plain success. Only
// these make a claim credible that cannot be checked.
var verdictCodes = []int{0, 10, 20, 30}

func (c *call) run(ctx context.Context) (sat.Reply, error) {
	var (
		reply     sat.Reply
		fault     error
		reading   sync.WaitGroup
		complaint head
		last      tail
	)
	printed, stdout := io.Pipe()
	reading.Go(func() {
		reply, fault = c.read(printed)
		_, _ = io.Copy(io.Discard, printed) // the program must not block on the rest
	})
	state, err := child.Run(ctx, c.command.Fill(child.Input, c.input, child.Output, c.output, settingsFile, c.settings), io.MultiWriter(stdout, &last), &complaint)
	stdout.Close()
	reading.Wait()
	if err != nil {
		return sat.Reply{}, fmt.Errorf("%s could not be started: %w", c.Name, err)
	}
	if c.command.Has(child.Output) {
		reply, fault = c.readOutput()
	}
	c.clarify(&reply)
	orderly := slices.Contains(verdictCodes, state.ExitCode())
	said := cmp.Or(quoted(complaint), quoted(errorLine().Find(last)))
	undecided := fault == nil && reply.Status == sat.Unknown
	switch {
	case !state.Exited() && ctx.Err() == nil,
		!orderly && (fault != nil || reply.Status == sat.Unsatisfiable),
		!orderly && undecided && errorLine().MatchString(said):
		return sat.Reply{}, fmt.Errorf("%s failed (%v)%s", c.Name, state, said)
	case fault != nil:
		return sat.Reply{}, fmt.Errorf("%s gave no usable answer: %w%s", c.Name, fault, said)
	case undecided:
		return sat.Reply{}, fmt.Errorf("%s %w%s", c.Name, ErrGaveUp, said)
	}
	reply.Optimal = reply.Optimal && orderly
	return reply, nil
}

func (c *call) readOutput() (sat.Reply, error) {
	file, err := os.Open(c.output)
	if err != nil {
		return sat.Reply{}, errors.New("it did not write " + child.Output)
	}
	defer file.Close()
	return c.read(file)
}

// head keeps the start of a program's standard error.
type head []byte

// headBytes is enough for the message that says what went wrong.
const headBytes = 400

func (h *head) Write(text []byte) (int, error) {
	*h = append(*h, text[:min(len(text), headBytes-len(*h))]...)
	return len(text), nil
}

// tail keeps the end of its standard output, where some programs put their errors.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	*t = append(*t, text[max(0, len(text)-headBytes):]...)
	*t = (*t)[max(0, len(*t)-headBytes):]
	return len(text), nil
}

var errorLine = spelling.Pattern(`(?i).*\berror\b.*`)

func quoted(said []byte) string {
	words := strings.Join(strings.Fields(string(said)), " ")
	if words == "" {
		return ""
	}
	return "; it said: " + words
}
