package spelling

import "fmt"

// Plural puts a count before a noun whose plural ends in s: "1 cell", "2 cells".
func Plural[N int | uint64](count N, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
