// Package textfile reads the text of an input file, however it was saved.
package textfile

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/surefoot-pcg/surefoot/level"
)

// MaxBytes is the size of the largest file that Surefoot reads.
const MaxBytes = 128 << 20

// Read returns the text as UTF-8 with no byte-order mark. The name is for messages.
func Read(r io.Reader, name string) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return nil, &level.Error{File: name, Cause: "cannot be read: " + err.Error(), Hint: "check that it is a file and that you may read it"}
	}
	if len(text) > MaxBytes {
		return nil, &level.Error{File: name, Cause: fmt.Sprintf("is larger than %d MB", MaxBytes>>20), Hint: "split it into several levels"}
	}
	return text, nil
}
