package tomlfile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
)

// With is [Set], except that a file whose layout cannot be kept is written anew, without its comments.
func With(text, name, key string, value any) (string, error) {
	edited, tree, err := set(text, name, key, value)
	if err == nil || tree == nil {
		return edited, err
	}
	return encode(tree)
}

// Set returns a file's text with a dotted key set to a value, and every comment and other line as
// it was. It refuses a key in a table that is written between braces.
func Set(text, name, key string, value any) (string, error) {
	edited, _, err := set(text, name, key, value)
	return edited, err
}

// set also returns what the file is to hold, even if the edit fails.
func set(text, name, key string, value any) (string, map[string]any, error) {
	d, err := Read(strings.NewReader(text), name)
	if err != nil {
		return "", nil, err
	}
	setting, err := Setting(name, key+strings.TrimPrefix(Line("v", value), "v"))
	if err != nil {
		return "", nil, err
	}
	lines := splitLines(text)
	if at := d.LineOf(key); at > 0 {
		lines = replaceValue(lines, at-1, setting.typed)
	} else {
		lines = d.addKey(lines, key, setting.typed)
	}
	edited := strings.TrimLeft(strings.Join(lines, "\n")+"\n", "\n")
	edited = withEndingsOf(text, edited)
	merge(d.tree, setting.tree)
	again, err := Read(strings.NewReader(edited), name)
	if err != nil || !reflect.DeepEqual(again.tree, d.tree) {
		table, _, _ := strings.Cut(key, ".")
		fault := &level.Error{Key: key, Cause: key + " cannot be set without rewriting the file", Hint: "write [" + table + "] on a line of its own, with its keys below"}
		return "", d.tree, d.Place(fault)
	}
	return edited, d.tree, nil
}

// longestValue bounds the search for the end of a value, in lines.
const longestValue = 1000

// endOfValue returns the index after the last line of the key that begins on a line.
func endOfValue(lines []string, first int) int {
	end := first + 1
	for end < min(len(lines), first+longestValue) && !parses(lines[first:end]...) {
		end++
	}
	return end
}

// replaceValue keeps the comment after the old value. A value over several lines that may have
// comments among them stays too, as a comment.
func replaceValue(lines []string, first int, value string) []string {
	old := lines[first:endOfValue(lines, first)]
	key, rest, _ := strings.Cut(old[0], "=")
	spaces := strings.TrimSuffix(rest, strings.TrimLeft(rest, " \t"))
	line := key + "=" + spaces + value
	var kept []string
	if len(old) == 1 {
		line += commentOn(old[0])
	} else if strings.Contains(strings.Join(old, ""), "#") {
		for _, text := range old {
			kept = append(kept, "# "+text)
		}
	}
	return slices.Concat(lines[:first], kept, []string{line}, lines[first+len(old):])
}

// commentOn returns the comment that ends a line, with the spaces before it.
func commentOn(line string) string {
	for i := range len(line) {
		if line[i] == '#' && parses(line[:i]) {
			setting := strings.TrimRight(line[:i], " \t")
			return strings.TrimPrefix(line, setting)
		}
	}
	return ""
}

// addKey puts a new key after the last one of its table.
func (d *Document) addKey(lines []string, key, value string) []string {
	dot := strings.LastIndexByte(key, '.')
	if dot < 0 {
		return slices.Insert(lines, 0, key+" = "+value)
	}
	table := key[:dot]
	line := key[dot+1:] + " = " + value
	heading := d.LineOf(table)
	if heading == 0 {
		return append(lines, "", "["+table+"]", line)
	}
	// A table with no heading is made of dotted keys, and another must spell it the same.
	first := strings.TrimSpace(lines[heading-1])
	if !strings.HasPrefix(first, "[") {
		spelled, _, _ := strings.Cut(first, ".")
		return slices.Insert(lines, heading-1, spelled+"."+line)
	}
	last := d.lastLineOf(table)
	return slices.Insert(lines, endOfValue(lines, last-1), line)
}

// merge copies one tree into another, whose spelling of keys it keeps.
func merge(into, from map[string]any) {
	for key, value := range from {
		for name := range into {
			if strings.EqualFold(name, key) {
				key = name
			}
		}
		old, wasTable := into[key].(map[string]any)
		table, isTable := value.(map[string]any)
		if wasTable && isTable {
			merge(old, table)
		} else {
			into[key] = value
		}
	}
}
