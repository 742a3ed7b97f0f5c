package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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

// readCompressible calls read with the text of a file, or of standard input for "-".
func readCompressible(name string, read func(r io.Reader, name string) error) error {
	if err := disk.willRead(name); err != nil {
		return err
	}
	var r io.Reader = os.Stdin
	if name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		r = file
	}
	var err error
	if isCompressed(name) {
		if r, err = gzip.NewReader(r); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return read(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), name)
}
