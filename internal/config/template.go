package config

import (
	"cmp"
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

// splitSetting returns the parts of a line, or nothing if it sets no key.
func splitSetting(line string) (key, value, comment string) {
	parts := setting.FindStringSubmatch(line)
	if parts == nil {
		return "", "", ""
	}
	return parts[1], parts[2], strings.TrimSpace(parts[3])
}

// Template returns a config that lists and explains every key, with the values of a built-in preset and player.
func Template(preset, player string) ([]byte, error) {
	levelTables, err := commentedTables(Presets, DefaultPreset, preset)
	if err != nil {
		return nil, err
	}
	playerTables, err := commentedTables(Players, DefaultPlayer, player)
	if err != nil {
		return nil, err
	}
	playerTables = strings.Replace(playerTables, "[player]\n", fmt.Sprintf(playerHeading, presetLine(player)), 1)
	const title = "# A Surefoot config. Every key is optional; docs/config.md explains them.\n"
	return []byte(title + "\n" + levelTables + "\n" + playerTables), nil
}

// commentedTables returns the tables of a folder's first file, with the values of the chosen one.
// The first file has every key, each in one table only, and the comments.
func commentedTables(folder, first, chosen string) (string, error) {
	if _, err := builtIn(folder, chosen); err != nil {
		return "", err
	}
	values := map[string]string{}
	for _, line := range setting.FindAllString(builtInText(folder, chosen), -1) {
		key, value, _ := splitSetting(line)
		values[key] = value
	}
	_, tables, _ := strings.Cut(builtInText(folder, first), "[")
	return setting.ReplaceAllStringFunc("["+tables, func(line string) string {
		key, value, comment := splitSetting(line)
		value = cmp.Or(values[key], value)
		return strings.TrimSpace(fmt.Sprintf("%-29s %s", key+" = "+value, comment))
	}), nil
}

func builtInText(folder, name string) string {
	text, _ := fs.ReadFile(configs.FS, folder+"/"+plainName(name)+".toml") // the name has been checked
	return string(text)
}

func presetLine(name string) string {
	return "preset = " + strconv.Quote(plainName(name))
}

// PlanTemplate returns a commented plan that names a built-in preset and player.
func PlanTemplate(preset, player string) ([]byte, error) {
	if _, err := Template(preset, player); err != nil {
		return nil, err
	}
	choices := strings.NewReplacer(presetLine(DefaultPreset), presetLine(preset), presetLine(DefaultPlayer), presetLine(player))
	return []byte(choices.Replace(configs.Plan)), nil
}
