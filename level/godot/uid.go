package godot

import (
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// maxProjectEntries bounds the search for a uid.
const maxProjectEntries = 200_000

var (
	uidInHeading = regexp.MustCompile(`\A\W*gd_(?:scene|resource)\b[^\n]*\buid="(uid://\w+)"`)
	uidInImport  = regexp.MustCompile(`(?m)^uid="(uid://\w+)"`)
)

// uidOf returns the uid that a file claims, or "". That of an imported file is in the .import file beside it.
func (r *reader) uidOf(name string) string {
	pattern := uidInHeading
	if !isText(name) {
		name += ".import"
		pattern = uidInImport
	}
	file, err := r.files.FS.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 1024)) // a file that cannot be read claims nothing
	if match := pattern.FindSubmatch(head); match != nil {
		return string(match[1])
	}
	return ""
}

func isText(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".tscn" || extension == ".tres" || extension == ".escn"
}

// withUID returns the file that Godot loads for a uid and a path: the one that has the uid, if any has.
func (r *reader) withUID(uid, name string) (string, error) {
	if uid == "" || !r.hasProject || r.uidOf(name) == uid {
		return name, nil
	}
	if r.byUID == nil {
		if err := r.indexUIDs(); err != nil {
			return "", err
		}
	}
	if moved, found := r.byUID[uid]; found {
		return moved, nil
	}
	return name, nil
}

// indexUIDs reads the heading of each scene and resource in the project.
func (r *reader) indexUIDs() error {
	r.byUID = map[string]string{}
	entries := 0
	return fs.WalkDir(r.files.FS, r.root, func(name string, entry fs.DirEntry, _ error) error {
		entries++
		if entries > maxProjectEntries {
			return &level.Error{
				Cause: "a file that it refers to has moved, and the project is too large to search for it",
				Hint:  "open the scene in Godot and save it again",
			}
		}
		switch {
		case entry == nil: // it cannot be read, by Godot either
		case entry.IsDir() && name != r.root && r.isSkipped(name):
			return fs.SkipDir
		case isText(name) || path.Ext(name) == ".surefoot":
			if uid := r.uidOf(name); r.byUID[uid] == "" {
				r.byUID[uid] = name
			}
		}
		return nil
	})
}

// isSkipped reports whether Godot leaves a folder out of its project.
func (r *reader) isSkipped(folder string) bool {
	for _, marker := range []string{".gdignore", "project.godot"} {
		if _, err := fs.Stat(r.files.FS, path.Join(folder, marker)); err == nil {
			return true
		}
	}
	return strings.HasPrefix(path.Base(folder), ".")
}
