package tomlfile

import (
	"bytes"
	"regexp"
	"strings"
)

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

// lastLineOf returns the line on which a table's last key begins, or else that of its heading.
func (d *Document) lastLineOf(table string) int {
	last := d.LineOf(table)
	for key, line := range d.lines {
		if strings.HasPrefix(key, table+".") {
			last = max(last, line)
		}
	}
	return last
}

// Apply makes edits to a file's text, and keeps its comments and its line endings.
// It knows only tables with headings and one key to a line, so read the result to check it.
func Apply(text []byte, name string, edits []Edit) ([]byte, error) {
	d, err := Read(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	// Lines count from 1, and keep their numbers however much is added to them.
	lines := append([]string{""}, splitLines(d.text)...)
	for _, e := range edits {
		heading := d.lines[e.Table]
		switch {
		case e.Table == "":
			lines = append(lines, "", d.respelled(strings.TrimSuffix(e.Lines, "\n")))
		case heading == 0:
			lines = append(lines, "", "["+e.Table+"]", strings.TrimSuffix(e.Lines, "\n"))
		case e.Lines == "":
			last := d.lastLineOf(e.Table)
			for i := heading; i <= last; i++ {
				lines[i] = "# " + lines[i]
			}
		default:
			d.setKeys(lines, e)
		}
	}
	edited := strings.Join(lines[1:], "\n") + "\n"
	return []byte(withEndingsOf(d.text, edited)), nil
}

// setKeys changes the keys that a table has, and adds the others after its last.
func (d *Document) setKeys(lines []string, e Edit) {
	last := d.lastLineOf(e.Table)
	for _, setting := range splitLines(e.Lines) {
		key, value, _ := strings.Cut(setting, " = ")
		at := d.lines[e.Table+"."+key]
		if firstValue.MatchString(lines[at]) {
			lines[at] = withValue(lines[at], value)
		} else {
			lines[last] += "\n" + setting
		}
	}
}

// splitLines returns a text's lines without their endings, and without the empty ones at its end.
func splitLines(text string) []string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.Split(strings.TrimRight(text, "\n"), "\n")
}

// withEndingsOf gives an edited text the line endings of the original.
func withEndingsOf(original, edited string) string {
	if strings.Contains(original, "\r\n") {
		return strings.ReplaceAll(edited, "\n", "\r\n")
	}
	return edited
}
