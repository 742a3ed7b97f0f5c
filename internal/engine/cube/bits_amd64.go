//go:build !purego

package cube

import (
	"golang.org/x/sys/cpu"

	"github.com/gridsat/gridsat/sat"
)

//go:generate go run -C asm . -out ../bits_amd64.s -pkg cube

// fastest returns the best kernels that this processor can run.
func fastest() kernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 {
		return kernels{sweepAVX2, resetAVX2, chainAVX2, exchangeAVX2, tightnessAVX2}
	}
	return portable
}

//go:noescape
func sweepAVX2(possible []probeSet, groups packed, consistent *probeSet)

//go:noescape
func resetAVX2(possible []probeSet, open []sat.Lit, fresh *probeSet)

//go:noescape
func chainAVX2(possible []probeSet, open []sat.Lit, live *probeSet, compatible *[probes]probeSet)

//go:noescape
func exchangeAVX2(rows *[probes]probeSet, distance int, mask uint64)

//go:noescape
func tightnessAVX2(possible []probeSet, groups packed, sums *counters)
