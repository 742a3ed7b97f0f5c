//go:build !amd64 || purego

package lookahead

func fastest() kernels { return portable }
