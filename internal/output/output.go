// Package output writes files whole or not at all, under names that stay in their folder.
package output

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/surefoot-pcg/surefoot/level"
)

// Write makes the file, and any folders above it, from what produce writes.
// If anything fails, the file is as it was.
func Write(path string, produce func(io.Writer) error) error {
	var content bytes.Buffer
	if err := produce(&content); err != nil {
		return err
	}
	return WriteBytes(path, content.Bytes())
}

// WriteBytes is [Write] for content that is ready.
func WriteBytes(path string, content []byte) error {
	if err := replace(path, content); err != nil {
		cause := err
		if inner := errors.Unwrap(err); inner != nil {
			cause = inner
		}
		return &level.Error{File: path, Cause: "cannot be written: " + cause.Error(), Hint: "choose another place with -o, or make room on the disk"}
	}
	return nil
}

func replace(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// A device or a pipe must be written to, not replaced.
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), ".surefoot-"+strconv.FormatUint(rand.Uint64(), 36))
	err = os.WriteFile(draft, content, 0o666)
	if err == nil && old != nil {
		err = os.Chmod(draft, old.Mode().Perm())
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
	}
	return err
}

// SafeName turns a user's name for a level into the name of a file: letters,
// digits, hyphens and underscores, and so no way out of a folder.
func SafeName(name string) string {
	safe := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
	// The end is kept because that is where the seed is. File systems allow 255 bytes.
	safe = strings.ToValidUTF8(safe[max(len(safe)-160, 0):], "")
	if safe = strings.TrimLeft(safe, "_-"); safe == "" {
		return "level"
	}
	return safe
}
