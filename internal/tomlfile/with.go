package tomlfile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/surefoot-pcg/surefoot/level"
)

// With is [Set], except that a file whose layout cannot be kept is written anew, without its comments.
func With(text, name, key string, value any) (string, error) {
	edited, tree, err := set(text, name, key, value)
	if err == nil || tree == nil {
		return edited, err
	}
	whole, err := toml.Marshal(tree)
	return string(whole), err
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
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	if at := d.LineOf(key); at > 0 {
		lines = replaceValue(lines, at-1, setting.typed)
	} else {
		lines = d.addKey(lines, key, setting.typed)
	}
	edited := strings.TrimLeft(strings.Join(lines, "\n")+"\n", "\n")
	if strings.Contains(text, "\r\n") {
		edited = strings.ReplaceAll(edited, "\n", "\r\n")
	}
	if d.tree == nil {
		d.tree = map[string]any{}
	}
	merge(d.tree, setting.tree)
	if again, err := Read(strings.NewReader(edited), name); err != nil || !reflect.DeepEqual(again.tree, d.tree) {
		table, _, _ := strings.Cut(key, ".")
		fault := &level.Error{Key: key, Cause: key + " cannot be set without rewriting the file", Hint: "write [" + table + "] on a line of its own, with its keys below"}
		return "", d.tree, d.Place(fault)
	}
	return edited, d.tree, nil
}

func parses(lines ...string) bool {
	var tree map[string]any
	return toml.Unmarshal([]byte(strings.Join(lines, "\n")), &tree) == nil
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
	line := key + "=" + rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))] + value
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
			return line[len(strings.TrimRight(line[:i], " \t")):]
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
	table, line := key[:dot], key[dot+1:]+" = "+value
	heading := d.LineOf(table)
	if heading == 0 {
		return append(lines, "", "["+table+"]", line)
	}
	// A table with no heading is made of dotted keys, and another must spell it the same.
	if first := strings.TrimSpace(lines[heading-1]); !strings.HasPrefix(first, "[") {
		spelled, _, _ := strings.Cut(first, ".")
		return slices.Insert(lines, heading-1, spelled+"."+line)
	}
	last := heading
	for other, at := range d.lines {
		if strings.HasPrefix(other, table+".") {
			last = max(last, at)
		}
	}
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
		if table, isTable := value.(map[string]any); wasTable && isTable {
			merge(old, table)
		} else {
			into[key] = value
		}
	}
}
