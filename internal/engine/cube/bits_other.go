//go:build !amd64 || purego

package cube

func fastest() kernels { return portable }
