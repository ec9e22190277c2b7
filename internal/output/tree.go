package output

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// WriteTree writes files, given by slash-separated paths, below a scratch folder. It
// writes nothing if a path leads out of the folder. A file that already has its
// content is left alone, so that an engine does not import it again.
func WriteTree(dir string, files map[string][]byte) error {
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		if _, err := filepath.Localize(path); err != nil {
			return fmt.Errorf("%q is not a path inside %s: %w", path, dir, err)
		}
	}
	for _, path := range paths {
		full := filepath.Join(dir, filepath.FromSlash(path))
		if old, err := os.ReadFile(full); err == nil && bytes.Equal(old, files[path]) {
			continue
		}
		if err := WriteBytes(full, files[path]); err != nil {
			return err
		}
	}
	return nil
}
