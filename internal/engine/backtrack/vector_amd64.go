//go:build !purego

package backtrack

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../examine_amd64.s -pkg backtrack

var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

// examineVector is [board.examine] in AVX2.
//
//go:noescape
func examineVector(b *board, peers *[positions]cellSet) choice
