package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
