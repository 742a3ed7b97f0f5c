package source

import (
	"regexp"
	"sync"
)

// Lazy compiles a pattern on first use, since most runs need none and start-up counts.
func Lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
