package main

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridsat/gridsat/format"
	"github.com/gridsat/gridsat/grid"
)

// selectionFlags say which puzzles of a batch to take, and which answers to show.
type selectionFlags struct {
	only          []string
	slice         string
	shard, shards int
}

const statusError grid.Status = "error"

// statuses are those that --only takes, in the order of the summary.
var statuses = []grid.Status{
	grid.Solved, grid.Unique, grid.Optimal, grid.Feasible, grid.Exact, grid.AtLeast,
	grid.Multiple, grid.None, grid.Invalid, grid.Unknown, statusError,
}

func statusNames() []string {
	names := make([]string, len(statuses))
	for i, status := range statuses {
		names[i] = string(status)
	}
	return names
}

func statusOf(answer *format.Answer) grid.Status {
	if answer.Err != nil {
		return statusError
	}
	return answer.Result.Status
}

func (f *selectionFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.only, "only", nil, "show only the answers with these `statuses`, such as multiple,none")
	cmd.Flags().StringVar(&f.slice, "shard", "", "take one `slice` of a batch: 3/8 is the third puzzle of every eight")
	completeWith(cmd, "only", statusNames()...)
}

func (f *selectionFlags) check() error {
	for i, name := range f.only {
		if f.only[i] = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(statuses, grid.Status(f.only[i])) {
			return fmt.Errorf("--only: %q is not a status: choose from %s", name, strings.Join(statusNames(), ", "))
		}
	}
	if f.slice == "" {
		return nil
	}
	before, after, _ := strings.Cut(f.slice, "/")
	shard, errShard := strconv.Atoi(before)
	shards, errShards := strconv.Atoi(after)
	if errShard != nil || errShards != nil || shard < 1 || shard > shards {
		return fmt.Errorf("--shard: %q is not a slice: write K/N with K from 1 to N, such as 3/8", f.slice)
	}
	f.shard, f.shards = shard, shards
	return nil
}

// shardOf deals the puzzles out in turn, over all inputs. An input that cannot be
// opened has no turn, and every shard reports it.
func (f *selectionFlags) shardOf(entries iter.Seq2[format.Entry, error]) iter.Seq2[format.Entry, error] {
	if f.shards <= 1 {
		return entries
	}
	return func(yield func(format.Entry, error) bool) {
		turn := 0
		for entry, err := range entries {
			if entry.Index > 0 {
				if turn = turn%f.shards + 1; turn != f.shard {
					continue
				}
			}
			if !yield(entry, err) {
				return
			}
		}
	}
}

// keeps reports whether to show an answer. Errors and wrong solutions in the
// input are never hidden.
func (f *selectionFlags) keeps(answer *format.Answer, wrongClaim bool) bool {
	return len(f.only) == 0 || answer.Err != nil || wrongClaim || slices.Contains(f.only, string(answer.Result.Status))
}
