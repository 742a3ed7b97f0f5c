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
var disk = files{read: fileSet{}, replaced: fileSet{}}

// files remembers what a run reads and what it means to replace. It is an [fs.FS]
// that takes the operating system's paths.
type files struct {
	mutex          sync.Mutex
	read, replaced fileSet
}

// fileSet knows a file under any of its names and links. It is keyed by [inode], so
// that a run over thousands of files compares only a few for each.
type fileSet map[uint64][]namedFile

type namedFile struct {
	name string
	info fs.FileInfo
}

func (s fileSet) add(name string, info fs.FileInfo) {
	s[inode(info)] = append(s[inode(info)], namedFile{name, info})
}

// find returns the name under which a file was added.
func (s fileSet) find(info fs.FileInfo) (name string, found bool) {
	for _, file := range s[inode(info)] {
		if os.SameFile(file.info, info) {
			return file.name, true
		}
	}
	return "", false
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
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, name := range names {
		info, err := os.Stat(name)
		if name == "-" {
			name = "standard input"
			info, err = os.Stdin.Stat()
		}
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		f.read.add(name, info)
		if output, found := f.replaced.find(info); found {
			return overInput(output)
		}
	}
	return nil
}

// willReplace refuses an output that is also an input, and keeps later inputs off it.
func (f *files) willReplace(name string, info fs.FileInfo) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.replaced.add(name, info)
	if _, found := f.read.find(info); found {
		return overInput(name)
	}
	return nil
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
