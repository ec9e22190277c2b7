package cert

import (
	"bytes"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Write writes the file as JSON, with a line for each shape and segment so that
// it can be read and compared. The same file always gives the same bytes.
func (f *File) Write(w io.Writer) error {
	compact, err := json.Marshal(f)
	if err != nil {
		return err
	}
	text, err := layOut(compact)
	if err != nil {
		return err
	}
	_, err = w.Write(text)
	return err
}

// A layout copies compact JSON, and breaks its outer levels into lines.
// The formatter of jsontext breaks every level or none, so only its decoder is used.
type layout struct {
	in  *jsontext.Decoder
	out []byte
}

// The depths of the values in a file.
const (
	chunksDepth = -1 // a pack's list of chunks, so that each chunk is laid out as a file is
	fileDepth   = 0
	memberDepth = 2 // a member of the player, the level or the certificate
)

func layOut(compact []byte) ([]byte, error) {
	l := layout{
		// Marshal has checked the names already.
		in:  jsontext.NewDecoder(bytes.NewBuffer(compact), jsontext.AllowDuplicateNames(true)),
		out: make([]byte, 0, len(compact)*9/8),
	}
	err := l.copyValue(fileDepth)
	return append(l.out, '\n'), err
}

func (l *layout) copyValue(depth int) error {
	if l.needsLines(depth) {
		return l.copyInLines(depth)
	}
	value, err := l.in.ReadValue()
	l.out = append(l.out, value...)
	return err
}

// needsLines reports whether the next value's members get a line each.
// Those of the file and of its parts do, and so do the objects in a part's lists.
func (l *layout) needsLines(depth int) bool {
	kind := l.in.PeekKind()
	switch {
	case depth < memberDepth:
		return kind == '{' || kind == '['
	case depth == memberDepth:
		next := bytes.TrimLeft(l.in.UnreadBuffer(), ":,")
		return bytes.HasPrefix(next, []byte("[{"))
	}
	return false
}

// copyInLines copies an object or a list.
func (l *layout) copyInLines(depth int) error {
	copyMember := l.copyValue
	if l.in.PeekKind() == '{' {
		copyMember = l.copyNameAndValue
	}
	opening, err := l.in.ReadToken()
	if err != nil {
		return err
	}
	l.out = append(l.out, byte(opening.Kind()))
	l.newLine()
	for l.hasMore() {
		if err := copyMember(depth + 1); err != nil {
			return err
		}
		if l.hasMore() {
			l.out = append(l.out, ',')
			l.newLine()
		}
	}
	closing, err := l.in.ReadToken()
	if err != nil {
		return err
	}
	l.newLine()
	l.out = append(l.out, byte(closing.Kind()))
	return nil
}

func (l *layout) copyNameAndValue(depth int) error {
	name, err := l.in.ReadValue()
	if err != nil {
		return err
	}
	l.out = append(l.out, name...)
	l.out = append(l.out, ": "...)
	if string(name) == `"chunks"` {
		depth = chunksDepth
	}
	return l.copyValue(depth)
}

func (l *layout) hasMore() bool {
	kind := l.in.PeekKind()
	return kind != '}' && kind != ']'
}

// newLine indents by the brackets that are open.
func (l *layout) newLine() {
	l.out = append(l.out, '\n')
	for range l.in.StackDepth() {
		l.out = append(l.out, "  "...)
	}
}
