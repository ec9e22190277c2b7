// Package tomlfile reads TOML into structs, strictly, and says on which line a fault is.
//
// Keys are the structs' json tags, in any letter case. A number may be written
// as 60 or 60.0, and a list of one as its element.
package tomlfile

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/textfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// MaxBytes is the largest file, as UTF-8. It is far more than settings need.
const MaxBytes = 512 << 10

// MaxKey is the most bytes in a key, in lower case and with the tables around it. Every key is stored whole, so this also bounds their memory.
const MaxKey = 1000

// A Document is a parsed file, or one setting from the command line.
type Document struct {
	name string
	tree map[string]any
	outline
	// typed is a setting's value as it was typed, for a key that wants text.
	typed string
	text  string
}

// Read parses a file. The name is for messages.
func Read(r io.Reader, name string) (*Document, error) {
	// UTF-16 takes twice the room.
	content, err := textfile.Read(io.LimitReader(r, 2*MaxBytes+4), name)
	if err != nil {
		return nil, err
	}
	if len(content) > MaxBytes {
		return nil, &level.Error{File: name, Cause: "is larger than 512 kB, which no settings file is", Hint: wrongFileHint}
	}
	text := string(content)
	d, fault := parse(text)
	if fault != nil {
		fault.File = name
		explainSyntax(fault, text)
		return nil, fault
	}
	d.name = name
	return d, nil
}

// Setting parses TABLE.KEY=VALUE. A value that is not TOML is taken as text, to spare quotes in a shell.
// The name is for messages.
func Setting(name, setting string) (*Document, error) {
	key, typed, hasValue := strings.Cut(setting, "=")
	key = strings.TrimSpace(key)
	if !hasValue || key == "" {
		return nil, &level.Error{File: name, Cause: "is not a setting", Hint: "write it as TABLE.KEY=VALUE, such as level.difficulty=0.8"}
	}
	d := &Document{name: name, typed: strings.TrimSpace(typed)}
	var value any = d.typed
	parsed, fault := parse("value = " + typed)
	if fault == nil && len(parsed.tree) == 1 {
		value = parsed.tree["value"]
	}
	for _, part := range slices.Backward(strings.Split(key, ".")) {
		d.tree = map[string]any{part: value}
		value = d.tree
	}
	return d, nil
}

// Text returns the text at a dotted key, if the document has some there.
func (d *Document) Text(key string) (string, bool) {
	value, _ := d.lookup(key)
	text, ok := value.(string)
	return text, ok
}

func (d *Document) lookup(key string) (value any, found bool) {
	value = d.tree
	for part := range strings.SplitSeq(key, ".") {
		table, _ := value.(map[string]any)
		found = false
		for name, v := range table {
			if strings.EqualFold(name, part) {
				value, found = v, true
			}
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}

// Value returns what the document gives for a dotted key, or nil.
func (d *Document) Value(key string) any {
	value, _ := d.lookup(key)
	return value
}

// Number returns the number at a dotted key, if the document has one there.
func (d *Document) Number(key string) (float64, bool) { return numberIn(d.Value(key)) }

// Names lists the document's top-level keys and tables, as they are spelled.
func (d *Document) Names() []string { return slices.Sorted(maps.Keys(d.tree)) }

// LineOf returns the line on which a dotted key or table first stands, or 0. Keys between braces have none of their own.
func (d *Document) LineOf(key string) int { return d.lines[strings.ToLower(key)] }

// Sets reports whether the document gives a value for the dotted key.
func (d *Document) Sets(key string) bool {
	_, found := d.lookup(key)
	return found
}

// Remove takes top-level keys and tables out of the document.
func (d *Document) Remove(names ...string) {
	maps.DeleteFunc(d.tree, func(name string, _ any) bool { return slices.Contains(names, strings.ToLower(name)) })
}

// Place fills in the document's name, and the line of the error's key or of the table around it.
func (d *Document) Place(err *level.Error) *level.Error {
	err.File = d.name
	key := strings.ToLower(err.Key)
	for key != "" && err.Line == 0 {
		err.Line = cmp.Or(d.lines[key], d.inBraces[key])
		key = parentOf(key)
	}
	return err
}

// parentOf returns the table or the list that a key is in, or nothing at the top.
func parentOf(key string) string {
	end := strings.LastIndexAny(key, ".[")
	if end < 0 {
		return ""
	}
	return key[:end]
}
