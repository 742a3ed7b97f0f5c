package variant

import (
	"path/filepath"
	"strings"

	"github.com/gridsat/gridsat/format/internal/source"
	"github.com/gridsat/gridsat/internal/spelling"
)

var (
	yamlLine = spelling.Pattern(`^(---\s*$|\s|- |[\w"'-]+\s*:(\s|$))`)
	// ownKey matches keys that no header of a typed grid has.
	ownKey = spelling.Pattern(`(?i)^(\{\s*)?["']?(gridsat|cages|sums|regions|subgrids)["']?\s*:|^(rules|grid)\s*:\s*(\||\[\s*[a-z])`)
	// sharedKey matches keys that such a header may have too.
	sharedKey = spelling.Pattern(`(?i)^(size|box|shape|rules|grid)\s*:`)
)

// StartsYAML looks past the first keys of a text, and reports whether it is a puzzle
// file for sure, or perhaps. The file's name decides only between those two.
func StartsYAML(lines *source.Lines, name string) (sure, perhaps bool) {
	keyed := false
	next := lines.LookPast(func(line string) bool {
		if strings.TrimSpace(line) == "" || source.IsComment(line) {
			return true
		}
		perhaps = perhaps || strings.Contains(line, ":") && sharedKey().MatchString(line)
		keyed = keyed || !strings.ContainsAny(line[:1], " \t-") || strings.TrimSpace(line) == "---"
		return keyed && strings.ContainsAny(line, ":- \t") && !ownKey().MatchString(line) && yamlLine().MatchString(line)
	})
	if !strings.Contains(next, ":") && !perhaps {
		return false, false
	}
	extension := strings.ToLower(filepath.Ext(name))
	return ownKey().MatchString(next) || perhaps && (extension == ".yaml" || extension == ".yml"), perhaps
}
