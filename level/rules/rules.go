// Package rules says what the characters, layers, tiles and objects of a
// hand-made level mean. All the readers share it.
package rules

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/configs"
	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/meaning"
)

// Rules holds the keys of a rules file. Whatever they do not cover is left to
// the reader's own guesses, so the zero value is useful.
//
// The values of the maps are meanings: one of solid, one_way, hazard, ladder,
// target, item, door, zone, start, goal, may_help, unmodelled and ignore, with
// optional qualifiers, figures and a label, as in "hazard damage=1: thorns".
type Rules struct {
	// Base names built-in rules that these add to. [Read] applies it.
	Base string `json:"base"`
	// TileSize is the side of a character in a text level, in pixels.
	TileSize float64 `json:"tile_size"`
	// Start is "X,Y", and Goal is "right", "top", "items" or "X,Y". They replace what the level marks.
	Start string `json:"start"`
	Goal  string `json:"goal"`
	// DefaultStart is "left", "bottom" or "bottom-left": where to look for a floor if no start is marked.
	DefaultStart string `json:"default_start"`
	// DefaultGoal is the Goal of a level that marks none.
	DefaultGoal string `json:"default_goal"`
	// Room chooses one level of an LDtk project, or one map of a Tiled world.
	Room string `json:"room"`
	// LeavesOut names helpful things that the game has and its files do not show.
	LeavesOut []string `json:"leaves_out"`
	// Edges that are empty keep their defaults.
	Edges level.Edges `json:"edges"`
	// TimeLimit, Health and Fatigue are those of a [level.Level]. They replace what the file says.
	TimeLimit float64        `json:"time_limit"`
	Health    *level.Health  `json:"health"`
	Fatigue   *level.Fatigue `json:"fatigue"`

	// Each key of Char is a set of characters in a text level.
	Char map[string]string `json:"char"`
	// The keys of these match what editors call things, in any letter case, with * for any text.
	ID       map[string]string `json:"id"`
	Name     map[string]string `json:"name"`
	Tile     map[string]string `json:"tile"`
	Property map[string]string `json:"property"`
	Class    map[string]string `json:"class"`
	Layer    map[string]string `json:"layer"`
	// Settled holds lines for those tables, by the table's name, that win over the tables' own. [Read] applies it.
	// It is there so that a doubt's rule can be pasted into any file: TOML lets a table be written in only one place.
	Settled map[string]map[string]string `json:"settled"`

	// builtin is the name of the rules, if they are built in.
	builtin string
}

// Names lists the built-in rules.
func Names() []string {
	names, _ := fs.Glob(configs.Rules, "rules/*.toml") // the pattern is well formed
	for i, path := range names {
		names[i] = strings.TrimSuffix(strings.TrimPrefix(path, "rules/"), ".toml")
	}
	return names
}

// Builtin returns the built-in rules of that name.
func Builtin(name string) (*Rules, error) {
	text, err := configs.Rules.ReadFile("rules/" + name + ".toml")
	if err != nil {
		return nil, &level.Error{
			Cause: fmt.Sprintf("there are no built-in rules called %q", name),
			Hint:  "use " + strings.Join(Names(), ", ") + ", or a rules file",
		}
	}
	rules, err := Read(bytes.NewReader(text), name)
	if err != nil {
		return nil, err
	}
	rules.builtin = name
	return rules, nil
}

// Amended returns what a rules file needs for a line to change these rules. Built-in ones must be named as its base.
func (r *Rules) Amended(line string) string {
	if r.builtin == "" {
		return line
	}
	return Line("", "base", r.builtin) + "\n" + line
}

// Read reads a rules file in TOML. The name is for messages.
func Read(r io.Reader, name string) (*Rules, error) {
	document, err := tomlfile.Read(r, name)
	if err != nil {
		return nil, err
	}
	var rules Rules
	if err := document.Decode(&rules); err != nil {
		return nil, err
	}
	if fault := rules.applySettled(); fault != nil {
		return nil, document.Place(fault)
	}
	if fault, found := errors.AsType[*level.Error](rules.Validate()); found {
		fault.Key = strings.TrimPrefix(fault.Key, "level.")
		fault.Cause = strings.TrimPrefix(fault.Cause, "level.")
		return nil, document.Place(fault)
	}
	if rules.Base != "" {
		base, err := Builtin(strings.ToLower(rules.Base))
		if fault, found := errors.AsType[*level.Error](err); found {
			fault.Key = "base"
			fault.Hint = "use one of " + strings.Join(Names(), ", ")
			return nil, document.Place(fault)
		}
		rules.inherit(base)
		if !document.Sets("leaves_out") {
			rules.LeavesOut = base.LeavesOut
		}
	}
	return &rules, nil
}

// Characters returns what the characters of a text level mean: Char, or that of "plain" if it is empty.
func (r *Rules) Characters() (map[string]string, error) {
	if len(r.Char) > 0 {
		return r.Char, nil
	}
	plain, err := Builtin("plain")
	if err != nil {
		return nil, err
	}
	return plain.Char, nil
}

// inherit takes from built-in rules whatever these leave unsaid.
func (r *Rules) inherit(base *Rules) {
	r.TileSize = cmp.Or(r.TileSize, base.TileSize)
	r.Edges = cmp.Or(r.Edges, base.Edges)
	r.DefaultStart = cmp.Or(r.DefaultStart, base.DefaultStart)
	r.DefaultGoal = cmp.Or(r.DefaultGoal, base.DefaultGoal)
	r.Char = overChars(base.Char, r.Char)
}

// overChars returns the meanings of some characters, with those of others put over them.
func overChars(under, over map[string]string) map[string]string {
	replaced := strings.Join(slices.Collect(maps.Keys(over)), "")
	chars := map[string]string{}
	for key, text := range under {
		kept := slices.DeleteFunc([]rune(key), func(c rune) bool { return strings.ContainsRune(replaced, c) })
		if len(kept) > 0 {
			chars[string(kept)] = text
		}
	}
	maps.Copy(chars, over)
	return chars
}

// Validate returns a [*level.Error] for the first key that is malformed.
func (r *Rules) Validate() error {
	if r.TileSize != 0 && !(r.TileSize >= 1 && r.TileSize <= 4096) {
		return &level.Error{
			Key:   "tile_size",
			Cause: fmt.Sprintf("tile_size %v is out of range", r.TileSize),
			Hint:  "use a value from 1 to 4096",
		}
	}
	if err := place.Check(r.Start, r.Goal, r.DefaultStart, r.DefaultGoal); err != nil {
		return err
	}
	probe := level.Level{
		Width:     1,
		Height:    1,
		Edges:     place.Edges(r.Edges),
		TimeLimit: r.TimeLimit,
		Health:    r.Health,
		Fatigue:   r.Fatigue,
	}
	if err := probe.Validate(); err != nil {
		return err
	}
	for _, table := range [...]struct {
		name  string
		rules map[string]string
	}{{"char", r.Char}, {"id", r.ID}, {"name", r.Name}, {"tile", r.Tile}, {"property", r.Property}, {"class", r.Class}, {"layer", r.Layer}} {
		spelled := map[string]string{}
		for _, key := range slices.Sorted(maps.Keys(table.rules)) {
			other, twice := spelled[strings.ToLower(key)]
			if twice && table.name != "char" {
				return &level.Error{
					Key:   table.name + "." + key,
					Cause: fmt.Sprintf("%s %q and %q are the same, since letter case does not count", table.name, other, key),
					Hint:  "remove one of them",
				}
			}
			spelled[strings.ToLower(key)] = key
			if _, err := meaning.Parse(table.rules[key]); err != nil {
				return &level.Error{Key: table.name + "." + key, Cause: fmt.Sprintf("%s %q: %v", table.name, key, err), Hint: meaning.Hint}
			}
		}
	}
	return r.validateChars()
}

func (r *Rules) validateChars() error {
	owner := map[rune]string{}
	for _, key := range slices.Sorted(maps.Keys(r.Char)) {
		m, _ := meaning.Parse(r.Char[key])
		if lacks := m.Lacks(nil); lacks != "" {
			return &level.Error{Key: "char." + key, Cause: fmt.Sprintf("char %q has no %s", key, lacks), Hint: meaning.Examples}
		}
		if m.Size.X > 0 {
			return &level.Error{
				Key:   "char." + key,
				Cause: fmt.Sprintf("char %q has a size, but a character is always one tile", key),
				Hint:  "remove the size, or set tile_size",
			}
		}
		for _, c := range key {
			if other, taken := owner[c]; taken && other != key {
				return &level.Error{
					Key:   "char." + key,
					Cause: fmt.Sprintf("the character %q is in both %q and %q", c, other, key),
					Hint:  "keep it in one of them",
				}
			}
			owner[c] = key
		}
	}
	return nil
}
