// Package config stacks the sources of settings: built-in presets, files and
// --set flags. It remembers which of them set each key, for error messages.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/configs"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
)

// The folders of [configs.FS].
const (
	Presets = "presets"
	Players = "players"
)

// The preset and the player that all the others start from.
const (
	DefaultPreset = "hills"
	DefaultPlayer = "godot"
)

// aboutTheLevel are the top-level names of a config or a plan, other than player and proof.
var aboutTheLevel = []string{"preset", "level", "challenges", "pieces", "encounters", "limits", "camera", "endless", "goal", "thing"}

// Knows reports whether a config or a plan may have a top-level key or table.
func Knows(name string) bool {
	name = strings.ToLower(name)
	return name == "player" || name == "proof" || slices.Contains(aboutTheLevel, name)
}

// Names lists the built-in files of a folder.
func Names(folder string) []string {
	files, _ := fs.Glob(configs.FS, folder+"/*.toml")
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".toml")
	}
	return files
}

// plainName spells the name of a built-in file as its own, whatever case the user wrote.
func plainName(name string) string {
	return strings.ToLower(strings.TrimSpace(name))
}

func builtIn(folder, name string) (*tomlfile.Document, error) {
	noun := strings.TrimSuffix(folder, "s")
	name = plainName(name)
	file, err := configs.FS.Open(folder + "/" + name + ".toml")
	if err != nil {
		return nil, &level.Error{Cause: fmt.Sprintf("there is no built-in %s %q", noun, name), Hint: "use one of " + strings.Join(Names(folder), ", ")}
	}
	defer file.Close()
	return tomlfile.Read(file, "built-in "+noun+" "+name)
}

// A Stack holds the user's sources of settings. Later ones win.
type Stack []*tomlfile.Document

// AddFile adds a TOML file.
func (s *Stack) AddFile(name string) error {
	return s.add(readFile(name))
}

func readFile(name string) (*tomlfile.Document, error) {
	file, err := os.Open(name)
	if err != nil {
		hint := "check the path, or write a config with surefoot init"
		if slices.Contains(Names(Presets), name) {
			hint = "for the built-in config, write --preset " + name
		}
		return nil, &level.Error{File: name, Cause: "cannot be opened: " + errors.Unwrap(err).Error(), Hint: hint}
	}
	defer file.Close()
	return tomlfile.Read(file, name)
}

// AddSetting adds one TABLE.KEY=VALUE.
func (s *Stack) AddSetting(setting string) error {
	return s.add(tomlfile.Setting("--set "+setting, setting))
}

// AddPlayer adds a built-in player by its name, or else the [player] and [proof] tables of a
// file. It replaces the stack's player whole, so that a name always means the same player. The keys
// of [proof] override the stack's one by one.
func (s *Stack) AddPlayer(nameOrFile string) error {
	for _, d := range *s {
		d.Remove("player")
	}
	if slices.Contains(Names(Players), strings.ToLower(nameOrFile)) {
		return s.add(tomlfile.Setting("--player "+nameOrFile, "player.preset="+nameOrFile))
	}
	if _, err := os.Stat(nameOrFile); err != nil {
		return &level.Error{
			Cause: fmt.Sprintf("%q is neither a built-in player nor a file", nameOrFile),
			Hint:  "use one of " + strings.Join(Names(Players), ", ") + ", or the path of a TOML file with a [player] table",
		}
	}
	document, err := readFile(nameOrFile)
	if err != nil {
		return err
	}
	document.Remove(aboutTheLevel...)
	*s = append(*s, document)
	return nil
}

// Sets reports whether any source gives a value for the dotted key.
func (s Stack) Sets(key string) bool {
	return slices.ContainsFunc(s, func(d *tomlfile.Document) bool { return d.Sets(key) })
}

// number returns the number that the last source to give one has at a dotted key, or 0.
func (s Stack) number(key string) float64 {
	for _, d := range slices.Backward(s) {
		if value, ok := d.Number(key); ok {
			return value
		}
	}
	return 0
}

// flag is as [Stack.number], for a key that is true or false.
func (s Stack) flag(key string) bool {
	for _, d := range slices.Backward(s) {
		if value, ok := d.Value(key).(bool); ok {
			return value
		}
	}
	return false
}

func (s *Stack) add(d *tomlfile.Document, err error) error {
	if err == nil {
		*s = append(*s, d)
	}
	return err
}

// Decode fills a config: first from the built-in preset and player that the
// stack names, and then from the stack. A preset that is not empty overrides the stack's.
func (s Stack) Decode(into any, preset string) error {
	players, chosenPlayer, err := s.base(Players, "player.preset", DefaultPlayer, "")
	if err != nil {
		return err
	}
	presets, chosenPreset, err := s.base(Presets, "preset", DefaultPreset, preset)
	if err != nil {
		return err
	}
	s = slices.Concat(s, Stack{chosenPlayer, chosenPreset})
	all := slices.Concat(players, presets, s)
	for _, d := range all {
		if err := d.Decode(into); err != nil {
			return all.explain(d, err)
		}
	}
	return s.Place(s.checkUnits(all))
}

// base returns the built-in files that lie under the stack: a folder's first, and the one that the key or
// the override names. The choice is a setting that records that name in its plain spelling.
func (s Stack) base(folder, key, first, override string) (files Stack, choice *tomlfile.Document, err error) {
	name := first
	var namedIn *tomlfile.Document
	for _, d := range s {
		if text, ok := d.Text(key); ok {
			name = text
			namedIn = d
		}
	}
	if override != "" {
		name = override
		namedIn = nil
	}
	if err := files.add(builtIn(folder, first)); err != nil {
		return nil, nil, err
	}
	err = files.add(builtIn(folder, name))
	if fault, ok := errors.AsType[*level.Error](err); ok {
		fault.Key = key
		if namedIn != nil {
			err = namedIn.Place(fault)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	setting := key + "=" + plainName(name)
	choice, err = tomlfile.Setting("--set "+setting, setting)
	return files, choice, err
}

var dottedKey = regexp.MustCompile(`[a-z]+\.[a-z_]+`)

// Place adds to an error about a key the file and line that set it. If none did,
// it looks for a key that the hint names, and then settles for the first source.
func (s Stack) Place(err error) error {
	fault, ok := errors.AsType[*level.Error](err)
	if !ok || fault.File != "" || len(s) == 0 {
		return err
	}
	keys := append([]string{fault.Key}, dottedKey.FindAllString(fault.Hint, -1)...)
	for _, key := range keys {
		for _, d := range slices.Backward(s) {
			if d.Sets(key) {
				at := d.Place(&level.Error{Key: key})
				fault.File = at.File
				fault.Line = at.Line
				d.ExplainList(fault)
				return fault
			}
		}
	}
	return s[0].Place(fault)
}
