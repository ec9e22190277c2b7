// Package settings holds the tables of a config, and checks their ranges. Package levelgen exports the types.
package settings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
)

// A Config says what kind of level to make, and for whom. Its fields are the
// tables of a config file; docs/config.md describes each key.
type Config struct {
	// Preset names the built-in config that the values started from. Generate does not read it.
	Preset     string       `json:"preset"`
	Player     level.Player `json:"player"`
	Level      Layout       `json:"level"`
	Challenges Weights      `json:"challenges"`
	Pieces     Pieces       `json:"pieces"`
	Encounters Encounters   `json:"encounters"`
	Limits     Limits       `json:"limits"`
	Proof      Proof        `json:"proof"`
	// Camera, unless it is zero, adds the claim that the player stays in view. Figures that are zero are filled in.
	Camera  cert.Camera `json:"camera"`
	Endless Endless     `json:"endless"`
	// Noise shapes the terrain in place of the built-in integer noise. The same
	// seed then gives the same level only where the source gives the same samples.
	Noise Noise `json:"-"`
	// Rooms, if not nil, are the designer's own, which levels are then built from.
	Rooms *drawn.Set `json:"-"`
}

// Noise is a source of smooth values from -1 to 1 that change over a distance of about 1.
type Noise interface {
	Eval2(x, y float64) float64
}

// MaxHeight is the greatest level.height.
const MaxHeight = 65_536

// MostRooms is the greatest level.rooms.
const MostRooms = 400

// A Style is a family of terrain.
type Style string

// The styles.
const (
	Flat         Style = "flat"          // level ground, in terraces
	Sloped       Style = "sloped"        // hills under an open sky
	DoublySloped Style = "doubly-sloped" // hills under a sloped ceiling
	Platforms    Style = "platforms"     // islands over a drop
)

// A Heading says which way a level goes. The zero value is [Run].
type Heading string

// The values of level.layout.
const (
	Run     Heading = "run"     // from left to right
	Climb   Heading = "climb"   // from the bottom to the top
	Descent Heading = "descent" // from the top to the bottom
	Maze    Heading = "maze"    // to and fro through rooms
)

// A Slope is a kind of slope tile, by its length to its height.
type Slope string

// The slope tiles.
const (
	Steep  Slope = "1:1"
	Gentle Slope = "2:1"
)

// Layout is the [level] table.
type Layout struct {
	// Name is the first part of each level's name. The seed is the second.
	Name   string  `json:"name"`
	Layout Heading `json:"layout"`
	Style  Style   `json:"style"`
	// Length and Height are the level's size. One that is 0 is as large as Rooms rooms need for the player.
	Length float64 `json:"length"`
	Height float64 `json:"height"`
	Rooms  int     `json:"rooms"`
	// Generated is the share of the rooms that are generated, in a level that is built from the designer's own.
	Generated float64 `json:"generated"`
	// TileSize is the side of a tile, or 0 for free polygons. Slopes lists the slope tiles that may be used.
	TileSize int     `json:"tile_size"`
	Slopes   []Slope `json:"slopes"`
	// Difficulty holds values from 0 to 1 that are spread evenly along the level.
	Difficulty []float64 `json:"difficulty"`
	// Relief is how much of the free height the terrain uses, from 0 to 1.
	Relief float64 `json:"relief"`
	// Steepness is the steepest slope in degrees. The player's limits may lower it.
	Steepness float64 `json:"steepness"`
	// Rest is how long the pauses between groups of challenges are, from 0 to 1.
	Rest float64 `json:"rest"`
	// Items is the share of jumps whose arcs are traced by items.
	Items float64 `json:"items"`
	// SideRoutes is the share of groups that have a harder route above them, where there is room.
	SideRoutes float64 `json:"side_routes"`
}

// IsRun reports whether the level goes from left to right.
func (l *Layout) IsRun() bool { return l.Layout == Run || l.Layout == "" }

// Weights is the [challenges] table. Zero turns a kind off.
type Weights struct {
	Avoid  float64 `json:"avoid"`
	Attack float64 `json:"attack"`
	// Spikes, Pits and Blocks share out Avoid.
	Spikes float64 `json:"spikes"`
	Pits   float64 `json:"pits"`
	Blocks float64 `json:"blocks"`
	// Enemies, Jewels and Platforms share out Attack.
	Enemies   float64 `json:"enemies"`
	Jewels    float64 `json:"jewels"`
	Platforms float64 `json:"platforms"`
	// Ledges weighs the challenges of several jumps against Avoid and Attack. Ladders is the share of climbs that may have one.
	Ledges  float64 `json:"ledges"`
	Ladders float64 `json:"ladders"`
}

// Proof is the [proof] table.
type Proof struct {
	// Slack is in ticks. Nil is the number nearest to 67 ms.
	Slack  *int    `json:"slack"`
	Margin float64 `json:"margin"`
}

// Slack returns the slack that a config asks for, in ticks.
func Slack(c *Config) int {
	if c.Proof.Slack == nil {
		return cert.DefaultSlack(c.Player.TickRate)
	}
	return *c.Proof.Slack
}

// A bounded is a setting, and its range.
type bounded struct {
	key              string
	value, low, high float64
}

// Validate returns a [*level.Error] for the first value that is out of range.
// The generator also refuses values that are in range but cannot be met together.
func (c *Config) Validate() error {
	if err := cmp.Or(c.Player.Validate(), c.Camera.Validate(), c.Endless.validate()); err != nil {
		return err
	}
	if c.Rooms != nil && c.Endless.Grades > 0 {
		return Refuse("endless.grades", "asks for a pack, which cannot be made of your own rooms", "leave out --endless, and set endless.grades to 0")
	}
	l, w := &c.Level, &c.Challenges
	if l.Style != Flat && l.Style != Sloped && l.Style != DoublySloped && l.Style != Platforms {
		return Refuse("level.style", fmt.Sprintf("%q is not a known style", l.Style), `use "flat", "sloped", "doubly-sloped" or "platforms"`)
	}
	if !slices.Contains([]Heading{"", Run, Climb, Descent, Maze}, l.Layout) {
		return Refuse("level.layout", fmt.Sprintf("%q is not a known layout", l.Layout), `use "run", "climb", "descent" or "maze"`)
	}
	for _, slope := range l.Slopes {
		if slope != Steep && slope != Gentle {
			return Refuse("level.slopes", fmt.Sprintf("holds %q, which is not a known slope tile", slope), `list "1:1" or "2:1"`)
		}
	}
	if len(l.Difficulty) == 0 {
		return Refuse("level.difficulty", "is an empty list", "give a number from 0 to 1, or a list of them")
	}
	const heaviest = 1000
	limits := &c.Limits
	values := []bounded{
		{"level.tile_size", float64(l.TileSize), 0, level.MaxTileSize},
		{"level.generated", l.Generated, 0, 1},
		{"level.relief", l.Relief, 0, 1},
		{"level.steepness", l.Steepness, 0, 60},
		{"level.rest", l.Rest, 0, 1},
		{"level.items", l.Items, 0, 1},
		{"level.side_routes", l.SideRoutes, 0, 1},
		{"challenges.avoid", w.Avoid, 0, heaviest},
		{"challenges.attack", w.Attack, 0, heaviest},
		{"challenges.spikes", w.Spikes, 0, heaviest},
		{"challenges.pits", w.Pits, 0, heaviest},
		{"challenges.blocks", w.Blocks, 0, heaviest},
		{"challenges.enemies", w.Enemies, 0, heaviest},
		{"challenges.jewels", w.Jewels, 0, heaviest},
		{"challenges.platforms", w.Platforms, 0, heaviest},
		{"challenges.ledges", w.Ledges, 0, heaviest},
		{"challenges.ladders", w.Ladders, 0, 1},
		{"proof.slack", float64(Slack(c)), 0, cert.MaxSlack},
		{"proof.margin", c.Proof.Margin, 0, cert.MaxMargin},
		{"limits.pursuer", limits.Pursuer, 0, 1},
		{"limits.health", float64(limits.Health), 0, 1000},
		{"limits.fatigue", limits.Fatigue, 0, 0.3},
		{"limits.stamina", limits.Stamina, 0, 3600},
	}
	if l.Length != 0 {
		values = append(values, bounded{"level.length", l.Length, 64, level.MaxSize})
	}
	if l.Height != 0 {
		values = append(values, bounded{"level.height", l.Height, 8, MaxHeight})
	}
	if l.Rooms != 0 || l.Length == 0 || l.Height == 0 {
		values = append(values, bounded{"level.rooms", float64(l.Rooms), 1, MostRooms})
	}
	if limits.Time != 0 {
		values = append(values, bounded{"limits.time", limits.Time, 1, 100})
	}
	for _, p := range PieceKinds {
		values = append(values, bounded{"pieces." + p.Key, p.Count(&c.Pieces), 0, p.most})
	}
	for _, d := range l.Difficulty {
		values = append(values, bounded{"level.difficulty", d, 0, 1})
	}
	for _, v := range values {
		hint := fmt.Sprintf("use a value from %.10g to %.10g", v.low, v.high)
		switch {
		case math.IsNaN(v.value):
			return Refuse(v.key, "is not a number", hint)
		case v.value < v.low || v.value > v.high:
			return Refuse(v.key, fmt.Sprintf("%.10g is out of range", v.value), hint)
		}
	}
	return c.Encounters.validate()
}

// Refuse returns the error for a setting that cannot be used. The cause follows the key in one sentence.
func Refuse(key, cause, hint string) error {
	return &level.Error{Key: key, Cause: key + " " + cause, Hint: hint}
}
