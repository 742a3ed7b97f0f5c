package parts

import (
	"os"
	"path/filepath"
	"strings"
)

// Files lists the manifest, the parts and the answers that a folder holds.
func Files(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // Merge reports a folder that cannot be read
	for _, entry := range entries {
		if name := entry.Name(); name == manifestName || strings.HasPrefix(name, "part-") {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}
