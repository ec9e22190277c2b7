// Package draft holds a level as it goes from one stage of the generator to the next, and writes it down for the checker.
package draft

import (
	"strconv"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/challenges/course"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A Draft is a level that the checker has yet to see.
type Draft struct {
	Width, Height int64
	Start         physics.Vec
	Goal          physics.Rect
	// Courses hold the things of the rooms, and the air that their hops need.
	Courses []*course.Course
	// The terrain leaves Halls mostly empty, and in Caves keeps close to the route. All else is solid.
	Halls, Caves []physics.Rect
	// Guarded are the places in which the terrain may add nothing to stand on, since a lock depends on their shape.
	Guarded []physics.Rect
	// Shapes is all that is in the level, once the terrain has been made.
	Shapes []level.Shape

	// Steps are the route. A gate's Node is an index into them.
	Steps      []Step
	Gates      []cert.Gate
	Encounters []level.Encounter
	Proofs     []cert.EncounterProof

	// Numbers counts the shapes of each look.
	Numbers map[string]int
	// Drawn is nil unless the level is made of a designer's rooms.
	Drawn *Drawn
}

// Drawn is what a designer's rooms bring with them.
type Drawn struct {
	// TileSize is 0 unless all their terrain is whole tiles.
	TileSize   int
	Rooms      []level.Room
	Unmodelled []level.Unmodelled
	Doubts     []level.Doubt
}

// A Step is a segment of the route, with the room that it is in.
type Step struct {
	cert.Segment
	Room int
	// Tube is nil unless the step is a hop.
	Tube *course.Tube
}

// NewID returns an id that no other shape has.
func (d *Draft) NewID(look string) string {
	d.Numbers[look]++
	return look + "-" + strconv.Itoa(d.Numbers[look])
}
