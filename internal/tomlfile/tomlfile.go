// Package tomlfile reads TOML into structs, strictly, and says on which line a fault is.
//
// Keys are the structs' json tags, in any letter case. A number may be written
// as 60 or 60.0, and a list of one as its element.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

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
	// lines holds the line of each dotted key, in lower case.
	lines map[string]int
	// typed is a setting's value as it was typed, for a key that wants text.
	typed string
	text  []byte
}

// Read parses a file. The name is for messages.
func Read(r io.Reader, name string) (*Document, error) {
	// UTF-16 takes twice the room.
	text, err := textfile.Read(io.LimitReader(r, 2*MaxBytes+4), name)
	if err != nil {
		return nil, err
	}
	if len(text) > MaxBytes {
		return nil, &level.Error{File: name, Cause: "is larger than 512 kB, which no settings file is", Hint: "check that this is the file you meant"}
	}
	d := &Document{name: name, lines: map[string]int{}, text: text}
	if line, tooLong := d.findLines(text); tooLong {
		return nil, &level.Error{File: name, Line: line, Cause: fmt.Sprintf("a key is too long or nested too deep: with its tables it has more than %d bytes", MaxKey), Hint: "check that this is the file you meant"}
	}
	if err := toml.Unmarshal(text, &d.tree); err != nil {
		fault := &level.Error{File: name, Cause: strings.TrimPrefix(err.Error(), "toml: "), Hint: `write each key once, as key = value, with text in straight quotes and decimals like 0.5`}
		if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
			fault.Cause, fault.Hint = "is JSON, not TOML", "give a settings file here; surefoot init writes one"
		}
		if syntax := (*toml.DecodeError)(nil); errors.As(err, &syntax) {
			fault.Line, fault.Column = syntax.Position()
			// The parser names a byte, which misleads when that is part of a pasted quote or space.
			if r := runeAt(text, fault.Line, fault.Column); r > unicode.MaxASCII && r != utf8.RuneError {
				fault.Cause = fmt.Sprintf("the character %#U is not plain ASCII, so it may stand only in quotes or a comment", r)
			}
			explainSyntax(fault, lineAt(text, fault.Line))
		}
		return nil, fault
	}
	return d, nil
}

// runeAt returns the character at a line and a byte of it, which count from 1.
func runeAt(text []byte, line, column int) rune {
	lines := bytes.Split(text, []byte("\n"))
	if line < 1 || line > len(lines) || column < 1 || column > len(lines[line-1]) {
		return utf8.RuneError
	}
	r, _ := utf8.DecodeRune(lines[line-1][column-1:])
	return r
}

// Setting parses TABLE.KEY=VALUE. A value that is not TOML is taken as text, to spare quotes in a shell.
// The name is for messages.
func Setting(name, setting string) (*Document, error) {
	key, value, ok := strings.Cut(setting, "=")
	if key = strings.TrimSpace(key); !ok || key == "" {
		return nil, &level.Error{File: name, Cause: "is not a setting", Hint: "write it as TABLE.KEY=VALUE, such as level.difficulty=0.8"}
	}
	var parsed map[string]any
	if err := toml.Unmarshal([]byte("value = "+value), &parsed); err != nil || len(parsed) != 1 {
		parsed = map[string]any{"value": strings.TrimSpace(value)}
	}
	tree := parsed["value"]
	for _, part := range slices.Backward(strings.Split(key, ".")) {
		tree = map[string]any{part: tree}
	}
	root, _ := tree.(map[string]any)
	return &Document{name: name, tree: root, typed: strings.TrimSpace(value)}, nil
}

// findLines notes the line of each key. It stops at a fault in the text, or at a key that is too long.
func (d *Document) findLines(text []byte) (line int, tooLong bool) {
	var parser unstable.Parser
	parser.Reset(text)
	line, counted := 1, 0
	note := func(path string, keys unstable.Iterator) string {
		for !tooLong && keys.Next() {
			path = join(path, strings.ToLower(string(keys.Node().Data)))
			if offset := int(keys.Node().Raw.Offset); offset > counted {
				line, counted = line+strings.Count(string(text[counted:offset]), "\n"), offset
			}
			if _, seen := d.lines[path]; !seen {
				d.lines[path] = line
			}
			tooLong = len(path) > MaxKey
		}
		return path
	}
	table, entries := "", map[string]int{}
	for !tooLong && parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table = note("", node.Key())
		case unstable.ArrayTable:
			list := note("", node.Key())
			table = list + "[" + strconv.Itoa(entries[list]) + "]"
			entries[list]++
			d.lines[table] = line
		default:
			note(table, node.Key())
		}
	}
	return line, tooLong
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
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

// LineOf returns the line on which a dotted key or table first stands, or 0.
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
	for key := strings.ToLower(err.Key); key != "" && err.Line == 0; key = key[:max(strings.LastIndexAny(key, ".["), 0)] {
		err.Line = d.lines[key]
	}
	return err
}
