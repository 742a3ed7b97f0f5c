package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/child"
)

// contestant is a row of the table.
type contestant struct {
	name    string
	program string
	peer    bool
	run     func(context.Context, *trial) (verdict, error)

	settled, failed int
	total           time.Duration
	peak            int64
}

// The statuses of a run that gave no verdict of its own.
const (
	timedOut grid.Status = "timeout"
	crashed  grid.Status = "error"
	wrong    grid.Status = "wrong"
)

var errFailedRuns = errors.New("some runs crashed, were wrong or contradicted each other")

func (s *settings) run(ctx context.Context, paths []string, out io.Writer) error {
	contestants, err := s.contestants()
	if err != nil {
		return err
	}
	instances, err := s.instances(paths)
	if err != nil {
		return err
	}
	log, err := newRunLog(s.csv, out)
	if err != nil {
		return err
	}
	defer log.close()
	var failure error
	for _, instance := range instances {
		if err := s.contest(ctx, instance, contestants, log); errors.Is(err, errFailedRuns) {
			failure = err
		} else if err != nil {
			return err
		}
	}
	return errors.Join(summarise(out, contestants, len(instances)), failure)
}

// contest runs every contestant on one instance. They take turns instance by
// instance, so that a change in the machine's load touches all alike.
func (s *settings) contest(ctx context.Context, instance instance, contestants []*contestant, log *runLog) error {
	var failure error
	var verdicts []grid.Status
	for _, c := range contestants {
		folder, err := os.MkdirTemp("", "gridsat-bench-")
		if err != nil {
			return err
		}
		t := &trial{settings: s, instance: instance, folder: folder}
		v := c.attempt(ctx, t)
		if err := errors.Join(ctx.Err(), os.RemoveAll(folder)); err != nil {
			return err
		}
		charged := 2 * s.limit
		switch v.Status {
		case crashed, wrong:
			c.failed++
			failure = errFailedRuns
		case timedOut, grid.Unknown:
		default:
			c.settled++
			charged, verdicts = t.wall, append(verdicts, v.Status)
		}
		c.total, c.peak = c.total+charged, max(c.peak, t.peak)
		if err := log.record(c.name, t, v, charged); err != nil {
			return err
		}
	}
	if len(slices.Compact(verdicts)) > 1 {
		fmt.Fprintf(log.out, "%v: the verdicts contradict each other\n", instance)
		return errFailedRuns
	}
	return failure
}

func (c *contestant) attempt(ctx context.Context, t *trial) verdict {
	v, err := c.run(ctx, t)
	if errors.Is(err, errOutOfTime) {
		return verdict{Status: timedOut}
	}
	if err != nil {
		return verdict{Status: crashed, Error: err.Error()}
	}
	if err := v.check(t.puzzle); err != nil {
		return verdict{Status: wrong, Error: err.Error()}
	}
	return v
}

func (s *settings) check() error {
	switch {
	case s.question != "solve" && s.question != "check":
		return fmt.Errorf("--question must be solve or check, not %q", s.question)
	case s.question == "check" && len(s.gridPeers) > 0:
		return errors.New("a grid peer can only solve")
	case s.limit <= 0 || s.shuffles < 0:
		return errors.New("--limit must be positive, and --shuffles cannot be negative")
	case s.gridsat == "" && len(s.satPeers)+len(s.gridPeers) == 0:
		return errors.New("there is nothing to time")
	}
	return nil
}

func (s *settings) contestants() ([]*contestant, error) {
	ours, oursErr := s.configurations()
	peers, peersErr := s.peers()
	if err := errors.Join(s.check(), oursErr, peersErr); err != nil {
		return nil, err
	}
	all := slices.Concat(ours, peers)
	for _, c := range all {
		if _, err := exec.LookPath(c.program); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (s *settings) configurations() ([]*contestant, error) {
	if s.gridsat == "" {
		return nil, nil
	}
	var all []*contestant
	for _, config := range s.configs {
		flags, err := child.Split(config)
		if err != nil {
			return nil, err
		}
		all = append(all, &contestant{name: strings.TrimSpace("gridsat " + config), program: s.gridsat,
			run: func(ctx context.Context, t *trial) (verdict, error) { return t.runGridsat(ctx, flags) }})
	}
	return all, nil
}

func (s *settings) peers() ([]*contestant, error) {
	var all []*contestant
	for i, command := range slices.Concat(s.satPeers, s.gridPeers) {
		peer, err := child.Parse(command)
		if err != nil {
			return nil, err
		}
		if i >= len(s.satPeers) {
			all = append(all, &contestant{name: command, program: peer[0], peer: true,
				run: func(ctx context.Context, t *trial) (verdict, error) { return t.runGridPeer(ctx, peer) }})
			continue
		}
		for _, export := range s.exports {
			flags, err := child.Split(export)
			if err != nil {
				return nil, err
			}
			c := &contestant{name: command, program: peer[0], peer: true,
				run: func(ctx context.Context, t *trial) (verdict, error) { return t.runSATPeer(ctx, peer, flags) }}
			if len(s.exports) > 1 {
				c.name += " on " + cmp.Or(export, "the default export")
			}
			all = append(all, c)
		}
	}
	return all, nil
}
