//go:build !amd64 || purego

package wide

func fastest() kernels { return portable }
