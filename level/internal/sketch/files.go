package sketch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// Files reads the files of one level, which together may be no larger than one may be.
type Files struct {
	FS    fs.FS
	total int
}

// Read returns the text of a file. What says what the file is, and from names the file that refers to it, if any.
func (f *Files) Read(name, what, from string) ([]byte, error) {
	file, err := f.FS.Open(name)
	if err != nil {
		reason := cmp.Or(errors.Unwrap(err), err).Error()
		if from == "" {
			return nil, &level.Error{File: name, Cause: "cannot be opened: " + reason, Hint: "check the path"}
		}
		return nil, &level.Error{
			File:  from,
			Cause: fmt.Sprintf("its %s %q cannot be opened: %s", what, name, reason),
			Hint:  "put the file there, or mend the reference in the editor",
		}
	}
	defer file.Close()
	text, err := textfile.Read(file, name)
	f.total += len(text)
	if f.total > textfile.MaxBytes {
		return nil, TooMany(textfile.MaxBytes>>20, "MB of files")
	}
	if err == nil && len(bytes.TrimSpace(text)) == 0 {
		return nil, &level.Error{File: name, Cause: "the file is empty", Hint: SaveAgain}
	}
	return text, err
}

// Beside resolves a reference that is relative to a file.
func Beside(file, reference string) string {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if path.IsAbs(reference) || strings.Index(reference, ":/") == 1 {
		return reference
	}
	return path.Join(path.Dir(file), reference)
}

// Stem returns a file's name without its folder and its extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// DecodeJSON is [json.Unmarshal] with errors that give the line.
func DecodeJSON(text []byte, name string, into any) error {
	if err := textfile.BoundJSON(text, name); err != nil {
		return err
	}
	err := json.Unmarshal(text, into)
	if err == nil {
		return nil
	}
	fault := &level.Error{File: name, Cause: "is broken: " + err.Error(), Hint: SaveAgain}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		fault.Cause = "is not valid JSON: " + e.Error()
		fault.Line = LineAt(text, int(e.Offset))
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		fault.Cause = fmt.Sprintf("is broken: %s cannot be a JSON %s", cmp.Or(e.Field, "the whole"), e.Value)
	}
	return fault
}

// LineAt returns the line that holds a byte.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}
