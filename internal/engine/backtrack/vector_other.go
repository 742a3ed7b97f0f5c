//go:build !amd64 || purego

package backtrack

const vectorised = false

func examineVector(b *board, _ *[positions]cellSet) choice { return b.examine() }
