package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridsat/gridsat/format"
)

const gzipSuffix = ".gz"

func isCompressed(name string) bool { return strings.EqualFold(filepath.Ext(name), gzipSuffix) }

// writeCompressible replaces a file, and compresses it if its name says so.
func writeCompressible(name string, write func(io.Writer) error) error {
	if !isCompressed(name) {
		return replaceFile(name, write)
	}
	return replaceFile(name, func(file io.Writer) error {
		// At a higher level, compressing would take far longer than exporting.
		compressed, err := gzip.NewWriterLevel(file, gzip.BestSpeed)
		if err != nil {
			return err
		}
		return errors.Join(write(compressed), compressed.Close())
	})
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// isFolder reports whether a name is that of a folder, or ends as one does.
func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir() || name != "" && os.IsPathSeparator(name[len(name)-1])
}

// numberedIn makes the folder, and returns a puzzle's name in it, with no extension.
func numberedIn(folder string, index int) (string, error) {
	return filepath.Join(folder, fmt.Sprintf("%04d", index)), os.MkdirAll(folder, 0o777)
}

// peekMany reads ahead to tell whether there is more than one entry. all yields
// every entry, once.
func peekMany(entries iter.Seq2[format.Entry, error]) (all iter.Seq2[format.Entry, error], many bool, stop func()) {
	next, stop := iter.Pull2(entries)
	first, firstErr, some := next()
	entry, err, many := next()
	return func(yield func(format.Entry, error) bool) {
		if !some || !yield(first, firstErr) {
			return
		}
		for more := many; more && yield(entry, err); {
			entry, err, more = next()
		}
	}, many, stop
}
