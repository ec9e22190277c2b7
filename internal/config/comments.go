package config

import "strings"

// Comments returns the remark that the template makes on each dotted key.
func Comments() map[string]string {
	text, _ := Template(DefaultPreset, DefaultPlayer) // both are built in
	comments := map[string]string{}
	table := ""
	for line := range strings.Lines(string(text)) {
		if heading, found := strings.CutPrefix(line, "["); found {
			table, _, _ = strings.Cut(heading, "]")
			continue
		}
		key, _, comment := splitSetting(line)
		if comment != "" {
			comments[table+"."+strings.TrimPrefix(key, "# ")] = strings.TrimLeft(comment, " #")
		}
	}
	return comments
}
