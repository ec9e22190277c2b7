package tomlfile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// With returns a file's text with a dotted key set to a value. The comments and the
// layout stay, unless the key is written in a way that [Apply] does not know.
func With(text, name, key string, value any) (string, error) {
	d, err := Read(strings.NewReader(text), name)
	if err != nil {
		return "", err
	}
	dot := strings.LastIndexByte(key, '.')
	setting, err := Setting(name, key+strings.TrimPrefix(Line("v", value), "v"))
	if err != nil {
		return "", err
	}
	edited, lines := []byte(text), slices.Collect(strings.Lines(text))
	switch line, at := Line(key[dot+1:], value), d.lines[key]; {
	case dot > 0:
		edited, _ = Apply(edited, name, []Edit{{key[:dot], line}}) // it has been read above
	case at > 0:
		lines[at-1] = withValue(lines[at-1], setting.typed)
		edited = []byte(strings.Join(lines, ""))
	default:
		edited = []byte(line + text)
	}
	merge(d.tree, setting.tree)
	if again, err := Read(strings.NewReader(string(edited)), name); err == nil && reflect.DeepEqual(again.tree, d.tree) {
		return strings.TrimLeft(string(edited), "\r\n"), nil
	}
	whole, err := toml.Marshal(d.tree)
	return string(whole), err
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
