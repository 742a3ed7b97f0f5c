//go:build !unix

package main

import "io/fs"

// inode is the same for every file, as only [os.SameFile] can tell them apart here.
func inode(fs.FileInfo) uint64 { return 0 }
