package output

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A Source is what a file is made from.
type Source struct {
	// Either path, which is absolute, or name is set.
	path, name string
}

// FromFile is a config, a plan, a level or a folder. It stays the same source when its content changes.
func FromFile(path string) Source { return Source{path: absolute(path)} }

// BuiltIn is a source that is no file of the user's, such as "preset hills".
func BuiltIn(name string) Source { return Source{name: name} }

// absolute follows the links among the folders of a path, as far as those exist.
func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	return filepath.Join(realFolder(filepath.Dir(path)), filepath.Base(path))
}

func realFolder(folder string) string {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return resolved
	}
	parent := filepath.Dir(folder)
	if parent == folder {
		return folder
	}
	return filepath.Join(realFolder(parent), filepath.Base(folder))
}

// seenFrom names the source in a folder's ledger. A file is named by the way to it, which
// is the same in every clone. A way through the root would spell out a path of this
// machine, so there the file's folder is given only as a digest.
func (s Source) seenFrom(folder string) string {
	if s.path == "" {
		return "<" + s.name + ">"
	}
	way, err := filepath.Rel(folder, s.path)
	if err != nil || topFolder(folder) != topFolder(s.path) {
		way = "<elsewhere " + digest([]byte(filepath.Dir(s.path))) + ">/" + filepath.Base(s.path)
	}
	return keyOf(way)
}

func topFolder(full string) string {
	below := filepath.ToSlash(full[len(filepath.VolumeName(full)):])
	top, _, _ := strings.Cut(strings.TrimPrefix(below, "/"), "/")
	return top
}

// is reports whether a folder's ledger means this source by a name.
func (s Source) is(recorded, folder string) bool {
	if recorded == s.seenFrom(folder) {
		return true
	}
	if s.path == "" || strings.HasPrefix(recorded, "<") {
		return false
	}
	there, err := os.Stat(filepath.Join(folder, filepath.FromSlash(recorded)))
	if err != nil {
		return false
	}
	here, err := os.Stat(s.path)
	return err == nil && os.SameFile(here, there)
}

// mayHaveBeen reports whether a ledger's way leads nowhere, as after a move, and ends as this
// source's path does. That is a guess: another file of the same name passes too.
func (s Source) mayHaveBeen(recorded, folder string) bool {
	if s.path == "" || strings.HasPrefix(recorded, "<") {
		return false
	}
	if _, err := os.Stat(filepath.Join(folder, filepath.FromSlash(recorded))); err == nil {
		return false
	}
	return strings.HasSuffix(keyOf(s.path), path.Clean("/"+recorded))
}

// describeSource turns a name in a folder's ledger into words for the user.
func describeSource(recorded, folder string) string {
	if _, file, far := strings.Cut(recorded, ">/"); far {
		return "a " + file + " in another folder"
	}
	if name, builtIn := strings.CutPrefix(recorded, "<"); builtIn {
		return strings.TrimSuffix(name, ">")
	}
	return filepath.Join(folder, filepath.FromSlash(recorded))
}
