//go:build !purego

package wide

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../lanes_amd64.s -pkg wide

// fastest returns the best kernels that this processor can run.
func fastest() kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT {
		return kernels{narrowGroupsAVX2, narrowDiagramAVX2, exchangeAVX2}
	}
	return portable
}

//go:noescape
func narrowGroupsAVX2(possible []lanes, groups []Lit, survivors []int32, alive *lanes)

//go:noescape
func narrowDiagramAVX2(possible []lanes, options []option, arcs []arc, states []marks, alive *lanes)

//go:noescape
func exchangeAVX2(block *[wordBits]lanes, distance int, low uint64)
