//go:build !purego

package lookahead

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../kernels_amd64.s -pkg lookahead

// fastest returns the best kernels that this processor can run.
func fastest() kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 {
		return kernels{scanAVX2, siftAVX2, takeLinksAVX2, chainAVX2, transposedAVX2, tightnessAVX2}
	}
	return portable
}

//go:noescape
func scanAVX2(rows, forced []set, groups packed, possible *set)

//go:noescape
func siftAVX2(forced, linked []set, possible *set, places []uint16) int

//go:noescape
func takeLinksAVX2(forced []set, first candidate, places []uint16, links []link) int

//go:noescape
func chainAVX2(rows []set, links []link)

//go:noescape
func transposedAVX2(from, into, scratch *block)

//go:noescape
func tightnessAVX2(rows []set, groups packed, sums *counters)
