package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// replacement is a new file that takes the place of its target only once it is whole.
type replacement struct {
	*os.File
	// target is "" for a device or a pipe, which is written in place.
	target  string
	existed bool
}

func newReplacement(name string) (*replacement, error) {
	r := &replacement{target: name}
	info, err := os.Stat(name)
	r.existed = err == nil
	isStream := strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/")
	if r.existed && (isStream || !info.Mode().IsRegular()) {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		return &replacement{File: file}, cannotWrite(name, err)
	}
	mode := os.FileMode(0o666)
	if r.existed {
		if err := disk.willReplace(name, info); err != nil {
			return nil, err
		}
		// A link stays a link, and a read-only file stays as it is.
		if r.target, err = filepath.EvalSymlinks(name); err != nil {
			return nil, cannotWrite(name, err)
		}
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return nil, cannotWrite(name, os.ErrPermission)
		}
	}
	temporary := filepath.Join(filepath.Dir(r.target), ".gridsat-"+rand.Text())
	if r.File, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err == nil && r.existed {
		_ = r.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return r, cannotWrite(name, err)
}

func cannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, withoutPath(err))
}

func (r *replacement) commit() error {
	if err := r.Close(); err != nil || r.target == "" {
		return err
	}
	// An input may name another file long after the output was opened.
	if info, err := os.Stat(r.target); err == nil {
		if err := disk.willReplace(r.target, info); err != nil {
			return err
		}
	}
	return cannotWrite(r.target, os.Rename(r.Name(), r.target))
}

// discard removes the new file, unless commit has moved it.
func (r *replacement) discard() {
	r.Close()
	if r.target != "" {
		os.Remove(r.Name())
	}
}

// replaceFile leaves an existing file as it was unless write succeeds.
func replaceFile(name string, write func(io.Writer) error) error {
	out, err := newReplacement(name)
	if err != nil {
		return err
	}
	defer out.discard()
	if err := write(out); err != nil {
		return err
	}
	return out.commit()
}
