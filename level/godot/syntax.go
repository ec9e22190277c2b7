package godot

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A section is a heading such as [node name="A"], and the properties under it.
type section struct {
	file   *file
	kind   string
	line   int
	header map[string]value
	// keys holds the properties' names in the order of the file.
	keys       []string
	properties map[string]value
}

// A value is kept as it is written, and read only if it is needed. Most are not.
type value string

// maxEntries bounds the memory for the headings and properties of one file.
const maxEntries = 4_000_000

// parse splits a scene, a resource or a project file into sections.
func parse(text string, f *file) ([]*section, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	p := parser{text: text, file: f, line: 1}
	current := p.newSection("")
	var sections []*section
	for p.skipBlanks(); p.at < len(text); p.skipBlanks() {
		var err error
		if text[p.at] == '[' {
			current, err = p.heading()
			sections = append(sections, current)
		} else {
			var key string
			key, err = p.entry(current.properties, "\n;")
			if err == nil {
				current.keys = append(current.keys, key)
			}
		}
		if err != nil {
			return nil, err
		}
		if len(sections) > sketch.MaxThings || p.entries > maxEntries {
			return nil, sketch.TooMany(sketch.MaxThings, "nodes and resources, or too many properties")
		}
	}
	return sections, nil
}

type parser struct {
	text    string
	file    *file
	at      int
	entries int
	// line is that of the byte at counted.
	line, counted int
}

func (p *parser) currentLine() int {
	p.line += strings.Count(p.text[p.counted:p.at], "\n")
	p.counted = p.at
	return p.line
}

func (p *parser) newSection(kind string) *section {
	return &section{file: p.file, kind: kind, line: p.currentLine(), header: map[string]value{}, properties: map[string]value{}}
}

func (p *parser) fault(cause string) error {
	return &level.Error{
		File:  p.file.name,
		Line:  p.currentLine(),
		Cause: "is not in Godot's text format: " + cause,
		Hint:  sketch.SaveAgain,
	}
}

func (p *parser) skipBlanks() {
	for comment := false; p.at < len(p.text); p.at++ {
		c := p.text[p.at]
		comment = c == ';' || (comment && c != '\n')
		if !comment && c > ' ' {
			return
		}
	}
}

func (p *parser) heading() (*section, error) {
	length := strings.IndexAny(p.text[p.at:], " \t\n]")
	if length < 0 {
		return nil, p.fault("a heading is not closed")
	}
	s := p.newSection(p.text[p.at+1 : p.at+length])
	p.at += length
	for p.skipBlanks(); !strings.HasPrefix(p.text[p.at:], "]"); p.skipBlanks() {
		if _, err := p.entry(s.header, " \t\n]"); err != nil {
			return nil, err
		}
	}
	p.at++
	return s, nil
}

// entry reads key = value, where the value ends at one of the stops.
func (p *parser) entry(into map[string]value, stops string) (key string, err error) {
	rest := p.text[p.at:]
	length, closed := reach(rest, "=\n")
	key = value(strings.TrimSpace(rest[:length])).text()
	if !closed || key == "" || !strings.HasPrefix(rest[length:], "=") {
		return "", p.fault(fmt.Sprintf("%.40q is not a heading or a property", key))
	}
	p.at += length + 1
	p.skipBlanks()
	length, closed = reach(p.text[p.at:], stops)
	if !closed || length == 0 {
		return "", p.fault(fmt.Sprintf("the value of %.40q is missing or not closed", key))
	}
	into[key] = value(strings.TrimSpace(p.text[p.at : p.at+length]))
	p.at += length
	p.entries++
	return key, nil
}

// reach returns the length of the text up to the first stop that is outside quotes and brackets.
func reach(text, stops string) (length int, closed bool) {
	depth := 0
	quoted := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case depth == 0 && strings.IndexByte(stops, c) >= 0:
			return i, true
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
	}
	return len(text), depth == 0 && !quoted
}

var unescape = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`, `\n`, "\n", `\t`, "\t")

// text returns a string, a name or a node path without its quotes, and anything else as it is.
func (v value) text() string {
	first := strings.IndexByte(string(v), '"')
	last := strings.LastIndexByte(string(v), '"')
	if first == last {
		return string(v)
	}
	return unescape.Replace(string(v[first+1 : last]))
}

// items yields the arguments of a constructor, the elements of an array, or the keys and values of a dictionary.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		open := strings.IndexAny(string(v), "([{")
		if open < 0 || open == len(v)-1 {
			return
		}
		for rest := string(v[open+1 : len(v)-1]); rest != ""; {
			length, _ := reach(rest, ",:")
			item := strings.TrimSpace(rest[:length])
			if item != "" && !yield(value(item)) {
				return
			}
			rest = rest[min(length+1, len(rest)):]
		}
	}
}

// entry returns the value that a dictionary has for a key, or none.
func (v value) entry(key string) value {
	isValue := false
	found := false
	for item := range v.items() {
		if found {
			return item
		}
		found = !isValue && item.text() == key
		isValue = !isValue
	}
	return ""
}

// number returns the fallback for a value that is absent, and NaN for one that is not a number.
func (v value) number(fallback float64) float64 {
	if v == "" {
		return fallback
	}
	n, err := strconv.ParseFloat(string(v), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

func (v value) bits(fallback uint32) uint32 {
	if n, err := strconv.ParseInt(string(v), 10, 64); err == nil {
		return uint32(n)
	}
	return fallback
}

func (v value) points() []level.Point {
	var points []level.Point
	odd := false
	for item := range v.items() {
		odd = !odd
		if odd {
			// Whatever uses this many is refused, so the rest need no memory.
			if len(points) > sketch.MaxVertices {
				break
			}
			points = append(points, level.Point{X: item.number(0), Y: math.NaN()})
		} else {
			points[len(points)-1].Y = item.number(0)
		}
	}
	return points
}

// vector returns (x, y) for a value that is absent, and NaN for one that is not a vector.
func (v value) vector(x, y float64) level.Point {
	if v == "" {
		return level.Point{X: x, Y: y}
	}
	if points := v.points(); len(points) == 1 {
		return points[0]
	}
	return level.Point{X: math.NaN(), Y: math.NaN()}
}
