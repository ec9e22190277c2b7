package levelgen

import (
	"io"

	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/internal/tomlfile"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// A Config says what kind of level to make, and for whom. Its fields are the
// tables of a config file; docs/config.md describes each key.
type Config = settings.Config

// Layout is the [level] table.
type Layout = settings.Layout

// Weights is the [challenges] table. Zero turns a kind off.
type Weights = settings.Weights

// Pieces is the [pieces] table: how many of each set piece a level has. A fraction is the chance of one more.
type Pieces = settings.Pieces

// Encounters is the [encounters] table. The difficulty chooses any number that is 0.
type Encounters = settings.Encounters

// Limits is the [limits] table. Zero turns each off.
type Limits = settings.Limits

// Proof is the [proof] table.
type Proof = settings.Proof

// Endless is the [endless] table. With any Grades, [Generate] makes a pack of chunks in place of a level.
type Endless = settings.Endless

// Noise is a source of smooth values from -1 to 1 that change over a distance of about 1.
type Noise = settings.Noise

// A Heading says which way a level goes.
type Heading = settings.Heading

// The values of level.layout.
const (
	Run     = settings.Run     // from left to right
	Climb   = settings.Climb   // from the bottom to the top
	Descent = settings.Descent // from the top to the bottom
	Maze    = settings.Maze    // to and fro through rooms
)

// A Slope is a kind of slope tile, by its length to its height.
type Slope = settings.Slope

// The slope tiles.
const (
	Steep  = settings.Steep
	Gentle = settings.Gentle
)

// A Style is a family of terrain.
type Style = settings.Style

// The styles.
const (
	Flat         = settings.Flat         // level ground, in terraces
	Sloped       = settings.Sloped       // hills under an open sky
	DoublySloped = settings.DoublySloped // hills under a sloped ceiling
	Platforms    = settings.Platforms    // islands over a drop
)

// Preset returns a built-in config, such as "hills", "caves" or "quest".
func Preset(name string) (Config, error) {
	var cfg Config
	err := config.Stack{}.Decode(&cfg, name)
	return cfg, err
}

// ReadConfig reads a TOML config. Keys that it leaves out come from the preset
// that it names, or from "hills". The name is for errors, which are [*level.Error].
func ReadConfig(r io.Reader, name string) (Config, error) {
	document, err := tomlfile.Read(r, name)
	if err != nil {
		return Config{}, err
	}
	var cfg Config
	stack := config.Stack{document}
	if err := stack.Decode(&cfg, ""); err != nil {
		return Config{}, err
	}
	return cfg, stack.Place(cfg.Validate())
}
