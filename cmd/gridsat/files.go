package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// disk is the way to every file, so that no output can take the place of an input.
var disk files

// files remembers what a run reads and what it means to replace. It is an [fs.FS]
// that takes the operating system's paths.
type files struct {
	mutex          sync.Mutex
	read, replaced []namedFile
}

type namedFile struct {
	name string
	info fs.FileInfo
}

// Open opens an input.
func (f *files) Open(name string) (fs.File, error) {
	if err := f.willRead(name); err != nil {
		return nil, err
	}
	return os.Open(name)
}

// Stat lets a reader keep off a pipe, which Open would wait on.
func (f *files) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// willRead protects inputs, before any work is spent on them. The name "-" is for
// standard input, which may be redirected from a file.
func (f *files) willRead(names ...string) error {
	for _, name := range names {
		info, err := os.Stat(name)
		if name == "-" {
			name = "standard input"
			info, err = os.Stdin.Stat()
		}
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if output := f.note(&f.read, &f.replaced, namedFile{name, info}); output != "" {
			return overInput(output)
		}
	}
	return nil
}

// note adds a file to one list, and returns its name in the other, if it is there.
func (f *files) note(list, other *[]namedFile, file namedFile) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	*list = append(*list, file)
	for _, known := range *other {
		if os.SameFile(known.info, file.info) {
			return known.name
		}
	}
	return ""
}

func overInput(name string) error {
	return fmt.Errorf("the output would replace %s, which is an input: give the output another name", name)
}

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
	if r.existed = err == nil; r.existed && (!info.Mode().IsRegular() || strings.HasPrefix(name, "/dev/std") || strings.HasPrefix(name, "/dev/fd/")) {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		return &replacement{File: file}, cannotWrite(name, err)
	}
	mode := os.FileMode(0o666)
	if r.existed {
		if disk.note(&disk.replaced, &disk.read, namedFile{name, info}) != "" {
			return nil, overInput(name)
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
	if info, err := os.Stat(r.target); err == nil && disk.note(new([]namedFile), &disk.read, namedFile{r.target, info}) != "" {
		return overInput(r.target)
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
