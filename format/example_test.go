package format_test

import (
	"log"
	"os"
	"strings"

	"github.com/gridsat/gridsat/format"
)

// This converts grids to lines. A bad puzzle keeps its place, as an error.
func Example() {
	const text = "2 0 1 0\n0 0 0 3\n4 0 0 0\n0 2 0 0\n\n..1....34....2.9\n"
	out, err := format.NewWriter(os.Stdout, format.WriteOptions{To: "line"})
	if err != nil {
		log.Fatal(err)
	}
	for entry, err := range format.Read(strings.NewReader(text), format.ReadOptions{File: "book.txt"}) {
		// With a Result from package solve, this would show the answer.
		if err := out.Write(format.Answer{Entry: entry, Err: err}); err != nil {
			log.Fatal(err)
		}
	}
	if err := out.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 2.1....34....2..
	// error: book.txt:6: r4c4 holds "9", which is neither blank nor one of 1-4
}
