package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/gridsat/gridsat/internal/spelling"
)

// runLog shows each run as it ends and, given a file, keeps it as a CSV row.
type runLog struct {
	out  io.Writer
	file *os.File
}

func newRunLog(name string, out io.Writer) (*runLog, error) {
	log := &runLog{out: out}
	if name == "" {
		return log, nil
	}
	var err error
	if log.file, err = os.Create(name); err != nil {
		return nil, err
	}
	return log, log.row("file", "index", "shuffle", "seed", "solver", "status", "seconds", "charged_seconds", "cpu_seconds", "peak_mib", "engine", "error")
}

func (l *runLog) record(name string, t *trial, v verdict, charged time.Duration) error {
	fmt.Fprintf(l.out, "%v: %s: %s in %s s %s\n", t.instance, name, v.Status, seconds(t.wall), v.Error)
	if l.file == nil {
		return nil
	}
	return l.row(t.file, strconv.Itoa(t.index), strconv.Itoa(t.shuffle), strconv.FormatUint(t.seed, 10), name, string(v.Status),
		seconds(t.wall), seconds(charged), seconds(t.cpu), mebibytes(t.peak), v.Engine, v.Error)
}

// row writes at once, so that an interrupted contest keeps its runs.
func (l *runLog) row(fields ...string) error {
	for i, field := range fields {
		fields[i] = spelling.EscapeFormula(field)
	}
	return csv.NewWriter(l.file).WriteAll([][]string{fields})
}

func (l *runLog) close() {
	if l.file != nil {
		l.file.Close()
	}
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', 3, 64) }
func mebibytes(bytes int64) string   { return strconv.FormatInt(bytes>>20, 10) }

// summarise compares gridsat with each peer or, if it did not run, the other
// peers with the first.
func summarise(out io.Writer, contestants []*contestant, instances int) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nsolver\tsettled\tfailed\ttotal s\tpeak MiB")
	for _, c := range contestants {
		fmt.Fprintf(table, "%s\t%d/%d\t%d\t%s\t%s\n", c.name, c.settled, instances, c.failed, seconds(c.total), mebibytes(c.peak))
	}
	fmt.Fprintln(table)
	if firstPeer := slices.IndexFunc(contestants, func(c *contestant) bool { return c.peer }); firstPeer >= 0 {
		ours, peers := contestants[:firstPeer], contestants[firstPeer:]
		if len(ours) == 0 {
			ours, peers = peers[1:], peers[:1]
		}
		for _, c := range ours {
			for _, peer := range peers {
				fmt.Fprintf(table, "%s: %.2f times as fast as %s\n", c.name, peer.total.Seconds()/c.total.Seconds(), peer.name)
			}
		}
	}
	return table.Flush()
}
