package tomlfile

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/surefoot-pcg/surefoot/internal/textfile"
)

// Line returns a line of TOML that sets a key to a value.
func Line(key string, value any) string {
	if number, ok := value.(float64); ok {
		return key + " = " + strconv.FormatFloat(number, 'f', -1, 64) + "\n"
	}
	if text := reflect.ValueOf(value); text.Kind() == reflect.String && strconv.Quote(text.String()) == `"`+text.String()+`"` {
		return key + ` = "` + text.String() + "\"\n"
	}
	if list, ok := value.([]string); ok {
		entries := make([]string, len(list))
		for i, text := range list {
			entries[i] = strings.TrimSuffix(strings.TrimPrefix(Line("v", text), "v = "), "\n")
		}
		return key + " = [" + strings.Join(entries, ", ") + "]\n"
	}
	line, _ := toml.Marshal(map[string]any{key: value}) // any text can be written
	return string(line)
}

// An Edit changes one table, such as "level" or "thing[2]".
type Edit struct {
	// Table is empty for lines that are added at the end.
	Table string
	// Lines sets keys, one to a [Line]. With none, the table is turned into a comment.
	Lines string
}

var firstValue = regexp.MustCompile(`=\s*("[^"]*"|'[^']*'|\[[^]]*]|[^\s#]+)`)

// withValue replaces the value on a line, and keeps its comment.
func withValue(line, value string) string {
	old := firstValue.FindStringSubmatchIndex(line)
	if old == nil {
		return line
	}
	return line[:old[2]] + value + line[old[3]:]
}

// respelled gives a new entry's heading the letter case of the list that it joins. In another, it would begin a second list.
func (d *Document) respelled(lines string) string {
	for name := range d.tree {
		lines = strings.ReplaceAll(lines, "[["+strings.ToLower(name)+"]]\n", "[["+name+"]]\n")
	}
	return lines
}

// Apply makes edits to a file's text, and keeps its comments and its line endings.
// It knows only tables with headings and one key to a line, so read the result to check it.
func Apply(text []byte, name string, edits []Edit) ([]byte, error) {
	text, err := textfile.Read(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	d, err := Read(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	// Lines count from 1, and keep their numbers however much is added to them.
	lines := strings.Split("\n"+strings.TrimRight(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")
	for _, e := range edits {
		heading, last := d.lines[e.Table], d.lines[e.Table]
		for key, line := range d.lines {
			if strings.HasPrefix(key, e.Table+".") {
				last = max(last, line)
			}
		}
		switch {
		case e.Table == "":
			lines = append(lines, "", d.respelled(strings.TrimSuffix(e.Lines, "\n")))
		case heading == 0:
			lines = append(lines, "", "["+e.Table+"]", strings.TrimSuffix(e.Lines, "\n"))
		case e.Lines == "":
			for i := heading; i <= last; i++ {
				lines[i] = "# " + lines[i]
			}
		default:
			for setting := range strings.SplitSeq(strings.TrimSuffix(e.Lines, "\n"), "\n") {
				key, value, _ := strings.Cut(setting, " = ")
				if at := d.lines[e.Table+"."+key]; firstValue.MatchString(lines[at]) {
					lines[at] = withValue(lines[at], value)
				} else {
					lines[last] += "\n" + setting
				}
			}
		}
	}
	edited := strings.Join(slices.Concat(lines[1:], []string{""}), "\n")
	if bytes.Contains(text, []byte("\r\n")) {
		edited = strings.ReplaceAll(edited, "\n", "\r\n")
	}
	return []byte(edited), nil
}
