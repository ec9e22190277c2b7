// Package picture draws a level as a map, in SVG or PNG, with its proof over it.
//
// A long level wraps into rows and a tall one into columns. A picture is 1800 px wide
// at most, or 4800 for a large map, and 8000 px tall: a level that needs more is scaled down.
// The picture shows what the file claims. It does not check the certificate.
package picture

import (
	"fmt"
	"io"
	"math"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/level"
)

// Options says what to draw over the level. The zero value draws the proof, if
// the file has one. Positions are in the level's coordinates.
type Options struct {
	// HideProof leaves out the route, the challenges, their windows and tubes, and the jump envelope.
	HideProof bool
	// Ground holds stretches of ground to shade.
	Ground []Stretch
	// Arcs holds paths of the feet, each the best try at a jump that fails.
	Arcs [][]level.Point
	// Marks holds points to label.
	Marks []Mark
	// Areas holds the buffer zones, the start and the conflicts of a plan.
	Areas []Area
}

// A Stretch is a line along the ground, and what is known about standing on it.
type Stretch struct {
	Reach  Reach
	Points []level.Point
}

// Reach says whether the player can get to some ground, and on from it.
type Reach string

// The kinds of reach.
const (
	Reachable   Reach = "reachable"
	Unreachable Reach = "unreachable"
	Softlocked  Reach = "softlocked" // it can be reached, but the goal cannot be reached from it
	Undecided   Reach = "undecided"
)

// A Mark is a ring around a point, with a line of text beside it.
type Mark struct {
	At    level.Point
	Label string
}

// SVG writes the picture as an SVG document. A malformed file or option gives a
// [*level.Error], and nothing is written.
func SVG(w io.Writer, f *cert.File, o Options) error { return render(w, f, &o, writeSVG) }

// PNG writes the same picture as [SVG], as a bitmap. Its font has Latin, Greek
// and Cyrillic letters, and shows any other as a box.
func PNG(w io.Writer, f *cert.File, o Options) error { return render(w, f, &o, writePNG) }

func render(w io.Writer, f *cert.File, o *Options, write func(io.Writer, *scene) error) error {
	if err := f.Validate(); err != nil {
		return err
	}
	if err := o.validate(); err != nil {
		return err
	}
	s, err := compose(f, o)
	if err != nil {
		return err
	}
	return write(w, s)
}

func (o *Options) validate() error {
	for i, s := range o.Ground {
		if _, known := shades[s.Reach]; !known {
			return &level.Error{
				Cause: fmt.Sprintf("Options.Ground[%d] has the unknown reach %q", i, s.Reach),
				Hint:  "use reachable, unreachable, softlocked or undecided",
			}
		}
		if err := validatePoints("Ground", i, s.Points...); err != nil {
			return err
		}
	}
	for i, arc := range o.Arcs {
		if err := validatePoints("Arcs", i, arc...); err != nil {
			return err
		}
	}
	for i, m := range o.Marks {
		if err := validatePoints("Marks", i, m.At); err != nil {
			return err
		}
	}
	return validateAreas(o.Areas)
}

func validatePoints(field string, index int, points ...point) error {
	const limit = 4 * level.MaxSize
	for _, p := range points {
		if !(math.Abs(p.X) <= limit && math.Abs(p.Y) <= limit) {
			return &level.Error{
				Cause: fmt.Sprintf("Options.%s[%d] has the point (%g, %g)", field, index, p.X, p.Y),
				Hint:  fmt.Sprintf("keep within %d px of the origin", limit),
			}
		}
	}
	return nil
}
