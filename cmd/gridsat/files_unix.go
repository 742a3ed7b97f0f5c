//go:build unix

package main

import (
	"io/fs"
	"syscall"
)

// inode is a number that all the names of a file share, and that few other files have.
func inode(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }
