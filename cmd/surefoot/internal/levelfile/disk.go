package levelfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// disk opens the files that a level refers to, and notes them for watching.
// Unlike [os.DirFS] it takes any path, because levels refer to "../tiles.tsx",
// and messages should name files as the user does.
type disk struct{ file *File }

func (d *disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

func (d *disk) Open(name string) (fs.File, error) {
	path := filepath.FromSlash(name)
	if !slices.Contains(d.file.Files, path) {
		d.file.Files = append(d.file.Files, path)
	}
	// Reading a pipe or a device could wait for ever.
	if info, err := d.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "open", Path: path, Err: errors.New("it is not an ordinary file")}
	}
	return os.Open(path)
}

// ReadDir lets a reader look for a file that a level does not name: a project's, or one that has moved.
func (d *disk) ReadDir(name string) ([]fs.DirEntry, error) {
	return os.ReadDir(filepath.FromSlash(name))
}
