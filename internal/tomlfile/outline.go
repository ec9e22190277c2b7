package tomlfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// maxDepth is the most tables and lists around a value. The library's memory grows with the square of it.
const maxDepth = 16

// An outline says where a text's keys stand. The library keeps one line for all the entries of a list
// of tables, and sets no limits, so the outline is made before it is given the text.
// Keys are dotted and in lower case, as in "thing[2].x".
type outline struct {
	// lines holds the first line of each heading, and of each key that begins a line.
	lines map[string]int
	// inBraces holds the same for inline tables and their keys, which cannot be edited line by line.
	inBraces map[string]int
	// tooBig is the first key that is past a limit.
	tooBig *level.Error
	// repeated is the first key that is defined again. The library lets some of these pass, and drops a value.
	repeated *level.Error
}

// An outliner follows only the keys and the brackets. It leaves values, and all faults of syntax, to the library.
type outliner struct {
	outline
	scanner
	// entries counts the [[headings]] of each list so far.
	entries map[string]int
	// defined holds the exact spelling of each key and table so far.
	defined map[string]bool
	// assigned holds those that have a value, to which nothing may be added.
	assigned map[string]bool
}

// A path leads from the top of the document to a key.
type path struct {
	// dotted is for looking a key up, and exact tells keys apart as TOML does.
	dotted, exact string
	depth         int
}

func (p path) key(name string) path {
	return path{join(p.dotted, strings.ToLower(name)), p.exact + strconv.Quote(name), p.depth + 1}
}

func (p path) entry(index int) path {
	suffix := "[" + strconv.Itoa(index) + "]"
	return path{p.dotted + suffix, p.exact + suffix, p.depth + 1}
}

func outlineOf(text string) outline {
	o := outliner{
		outline:  outline{lines: map[string]int{}, inBraces: map[string]int{}},
		scanner:  scanner{text: text, line: 1},
		entries:  map[string]int{},
		defined:  map[string]bool{},
		assigned: map[string]bool{},
	}
	o.advance()
	var table path
	for o.token != "" {
		switch o.token {
		case "\n":
			o.advance()
		case "[":
			table = o.heading()
		default:
			o.assignment(table, false)
		}
	}
	return o.outline
}

// names reads the parts of a dotted key, and the token that must follow them. Without that, it stops and returns none.
func (o *outliner) names(closer string) []string {
	var names []string
	for {
		names = append(names, nameIn(o.token))
		o.advance()
		if o.accept(closer) {
			return names
		}
		if !o.accept(".") {
			o.stop()
			return nil
		}
	}
}

// heading reads [table] or [[list]], and returns the table that the keys below it are in.
func (o *outliner) heading() path {
	o.advance()
	isList := o.accept("[")
	start := o.start
	names := o.names("]")
	var table path
	for i, name := range names {
		table = table.key(name)
		if !o.fits(table) {
			return table
		}
		o.note(table, false)
		count := o.entries[table.exact]
		isLast := i == len(names)-1
		switch {
		case isLast && isList:
			o.accept("]")
			o.entries[table.exact]++
			table = table.entry(count)
			o.note(table, false)
		case isLast:
			o.define(table, start, "table "+name+" already exists")
		case count > 0:
			table = table.entry(count - 1)
		}
	}
	return table
}

// assignment reads key = value.
func (o *outliner) assignment(table path, inBraces bool) {
	start := o.start
	names := o.names("=")
	key := table
	for i, name := range names {
		key = key.key(name)
		isLast := i == len(names)-1
		// Between braces, only a key that holds others is limited.
		isExempt := inBraces && isLast
		if !isExempt && !o.fits(key) {
			return
		}
		o.note(key, inBraces)
		if isLast || o.assigned[key.exact] {
			o.define(key, start, "key "+name+" is already defined")
		}
		o.defined[key.exact] = true
	}
	o.value(key)
	o.assigned[key.exact] = true
}

func (o *outliner) value(key path) {
	switch o.token {
	case "[":
		o.list(key)
	case "{":
		o.inlineTable(key)
	default:
		for !endsValue(o.token) {
			o.advance()
		}
	}
}

func endsValue(token string) bool {
	return token == "" || token == "\n" || token == "," || token == "]" || token == "}"
}

func (o *outliner) list(key path) {
	if !o.fits(key) {
		return
	}
	o.advance()
	for index := 0; o.hasMore("]"); index++ {
		o.value(key.entry(index))
	}
}

func (o *outliner) inlineTable(table path) {
	if !o.fits(table) {
		return
	}
	o.note(table, true)
	o.advance()
	for o.hasMore("}") {
		o.assignment(table, true)
	}
}

// hasMore goes to the next entry of a list or an inline table, or past its end.
func (o *outliner) hasMore(closer string) bool {
	for o.token == "\n" || o.token == "," {
		o.advance()
	}
	if o.accept(closer) {
		return false
	}
	if endsValue(o.token) {
		o.stop()
		return false
	}
	return true
}

// fits reports whether a key is within the limits, and stops if it is not.
func (o *outliner) fits(key path) bool {
	var excess string
	switch {
	case len(key.dotted) > MaxKey:
		excess = fmt.Sprintf("with its tables it has more than %d bytes", MaxKey)
	case key.depth > maxDepth:
		excess = fmt.Sprintf("it is inside %d or more tables and lists", maxDepth)
	default:
		return true
	}
	o.tooBig = &level.Error{Line: o.line, Cause: "a key is too long or nested too deep: " + excess, Hint: wrongFileHint}
	o.stop()
	return false
}

func (o *outliner) note(key path, inBraces bool) {
	lines := o.lines
	if inBraces {
		lines = o.inBraces
	}
	if lines[key.dotted] == 0 {
		lines[key.dotted] = o.line
	}
}

// define records a key that begins at an offset. The cause is for one that is defined already.
func (o *outliner) define(key path, offset int, cause string) {
	if o.defined[key.exact] && o.repeated == nil {
		o.repeated = syntaxFault(o.text, offset, cause)
	}
	o.defined[key.exact] = true
}
