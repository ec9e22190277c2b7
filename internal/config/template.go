package config

import (
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/configs"
)

// setting matches a line's key, its value and its comment.
var setting = regexp.MustCompile(`(?m)^((?:# )?\w+) = ("[^"]*"|\[[^]]*]|\S+)( *#.*)?$`)

const playerHeading = "# Pixels and seconds.\n[player]\n%-29s # supplies only the keys that are left out below\n"

// Template returns a config that lists and explains every key, with the values of a built-in preset and player.
func Template(preset, player string) ([]byte, error) {
	text := "# A Surefoot config. Every key is optional; docs/config.md explains them.\n"
	for _, part := range [...]struct{ folder, first, name string }{{Presets, DefaultPreset, preset}, {Players, DefaultPlayer, player}} {
		if _, err := builtIn(part.folder, part.name); err != nil {
			return nil, err
		}
		name := strings.ToLower(strings.TrimSpace(part.name))
		base, _ := fs.ReadFile(configs.FS, part.folder+"/"+part.first+".toml")
		chosen, _ := fs.ReadFile(configs.FS, part.folder+"/"+name+".toml")
		values := map[string]string{}
		for _, m := range setting.FindAllStringSubmatch(string(chosen), -1) {
			values[m[1]] = m[2]
		}
		// The first file of each folder has every key, each in one table only, and the comments.
		body := setting.ReplaceAllStringFunc(string(base[strings.Index(string(base), "["):]), func(line string) string {
			m := setting.FindStringSubmatch(line)
			if value, ok := values[m[1]]; ok {
				m[2] = value
			}
			return strings.TrimSpace(fmt.Sprintf("%-29s %s", m[1]+" = "+m[2], strings.TrimSpace(m[3])))
		})
		text += "\n" + strings.Replace(body, "[player]\n", fmt.Sprintf(playerHeading, "preset = "+strconv.Quote(name)), 1)
	}
	return []byte(text), nil
}

// PlanTemplate returns a commented plan that names a built-in preset and player.
func PlanTemplate(preset, player string) ([]byte, error) {
	if _, err := Template(preset, player); err != nil {
		return nil, err
	}
	line := func(name string) string { return "preset = " + strconv.Quote(strings.ToLower(strings.TrimSpace(name))) }
	return []byte(strings.NewReplacer(line(DefaultPreset), line(preset), line(DefaultPlayer), line(player)).Replace(configs.Plan)), nil
}
