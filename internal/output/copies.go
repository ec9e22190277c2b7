package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// CopiesFolder is where, beside a ledger, the old content is kept of files that were replaced
// on a guess. The dot hides it from Godot, from Unity and from commands that are given a folder.
const CopiesFolder = ".surefoot-replaced"

// A Copy is the old content of a file that was replaced or removed on a guess.
type Copy struct {
	// Of is the file, Path is the copy, and Folder is the [CopiesFolder] that it is in.
	Of, Path, Folder string
}

// TakeCopies returns the copies that have been kept since it was last called, for the user to be told.
func (w *Writer) TakeCopies() []Copy {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	copies := w.copies
	w.copies = nil
	slices.SortFunc(copies, func(a, b Copy) int { return strings.Compare(a.Path, b.Path) })
	return copies
}

// copyName returns the path, from the ledger's folder, of a file's first copy or of a later one.
func copyName(name string, number int) string {
	if number > 1 {
		extension := path.Ext(name)
		name = strings.TrimSuffix(name, extension) + "." + strconv.Itoa(number) + extension
	}
	return path.Join(CopiesFolder, name)
}

// keepCopy saves an occupant that is about to give way on a guess. It never replaces an earlier copy.
func (w *Writer) keepCopy(f *File, old *occupant) error {
	if old.doubtful == nil {
		return nil
	}
	l, name := w.ledgerOf(f)
	kept := Copy{Of: f.Path, Folder: filepath.Join(l.folder, CopiesFolder)}
	for number := 1; ; number++ {
		kept.Path = filepath.Join(l.folder, filepath.FromSlash(copyName(name, number)))
		if err := os.MkdirAll(filepath.Dir(kept.Path), 0o777); err != nil {
			return cannotCopy(err)
		}
		err := createNew(kept.Path, old.doubtful, old.info.Mode().Perm())
		if err == nil {
			break
		}
		if !errors.Is(err, fs.ErrExist) {
			return cannotCopy(err)
		}
		if there, _ := os.ReadFile(kept.Path); bytes.Equal(there, old.doubtful) {
			break
		}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.copies = append(w.copies, kept)
	return nil
}

func cannotCopy(err error) error {
	return errors.New("no copy of its old content can be kept: " + err.Error())
}

// createNew fails if anything is at the path, and leaves no part of a file.
func createNew(file string, content []byte, mode fs.FileMode) error {
	created, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = created.Write(content)
	if err = errors.Join(err, created.Close()); err != nil {
		_ = os.Remove(file) // the first fault is the one to report
	}
	return err
}

// freeCopyName returns a name for a copy of a file that no earlier copy in a folder has.
func freeCopyName(folder fs.FS, name string) string {
	for number := 1; ; number++ {
		if _, err := fs.Stat(folder, copyName(name, number)); err != nil {
			return copyName(name, number)
		}
	}
}
