package levelfile

import (
	"io/fs"
	"os"
	"path/filepath"
)

// ReadDir lets a reader look for a file that a level does not name: a project's, or one that has moved.
func (d *disk) ReadDir(name string) ([]fs.DirEntry, error) {
	return os.ReadDir(filepath.FromSlash(name))
}
