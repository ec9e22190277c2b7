package config

import "strings"

// Comments returns the remark that the template makes on each dotted key.
func Comments() map[string]string {
	text, _ := Template(DefaultPreset, DefaultPlayer) // both are built in
	comments, table := map[string]string{}, ""
	for line := range strings.Lines(string(text)) {
		if heading, found := strings.CutPrefix(line, "["); found {
			table, _, _ = strings.Cut(heading, "]")
		} else if m := setting.FindStringSubmatch(line); m != nil && m[3] != "" {
			comments[table+"."+strings.TrimPrefix(m[1], "# ")] = strings.TrimLeft(m[3], " #")
		}
	}
	return comments
}
