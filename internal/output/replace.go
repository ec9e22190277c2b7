package output

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/surefoot-pcg/surefoot/level"
)

// WriteBytes makes the file, and any folders above it. If anything fails, the file is as it was.
// It replaces whatever is there, so it is for scratch folders: a user's files go through a [Writer].
func WriteBytes(path string, content []byte) error {
	if IsStream(path) {
		return cannotWrite(path, pour(path, content))
	}
	d, err := newDraft(path, content)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer d.discard()
	return cannotWrite(path, d.commit())
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	cause := cmp.Or(errors.Unwrap(err), err)
	return &level.Error{File: path, Cause: "cannot be written: " + cause.Error(), Hint: "choose another place with -o, or make room on the disk"}
}

// IsStream reports whether the path leads to a device, a pipe or wherever standard output goes.
// Those are written to, and not replaced.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || isStandardOutput(path)
}

func isStandardOutput(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	standard, err := os.Stdout.Stat()
	return err == nil && os.SameFile(info, standard)
}

func pour(path string, content []byte) error {
	// Opening it anew would empty a log that standard output is being added to.
	if isStandardOutput(path) {
		_, err := os.Stdout.Write(content)
		return err
	}
	return os.WriteFile(path, content, 0o666)
}

// A draft is a file's new content, beside it under a hidden name.
type draft struct{ path, target string }

func newDraft(target string, content []byte) (*draft, error) {
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return nil, err
	}
	name := ".surefoot-" + strconv.FormatUint(rand.Uint64(), 36)
	d := &draft{path: filepath.Join(filepath.Dir(target), name), target: target}
	err := os.WriteFile(d.path, content, 0o666)
	if old, missing := os.Stat(target); err == nil && missing == nil {
		err = os.Chmod(d.path, old.Mode().Perm())
	}
	if err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

func (d *draft) commit() error { return os.Rename(d.path, d.target) }

func (d *draft) discard() {
	_ = os.Remove(d.path) // it may have been committed, or never made
}
