package physics

import (
	"github.com/surefoot-pcg/surefoot/level"
)

// A World is a level as one player meets it, at one stage. It never changes, so goroutines may share it.
type World struct {
	Body  Body
	Level *level.Level
	// Start is a state of the first stage.
	Start State
	Rules

	Stage  Stage
	Boosts []Boost
	stages *stages

	Slabs  []Slab
	Pieces []Piece
	// Intricacy is about the work of making the world of another stage, and bounds its layers.
	Intricacy int
	index     slabIndex
	// Sloped says that some piece is not level.
	Sloped bool
	// Snags are sets of positions of the feet, and not shapes that the body touches.
	Snags Zones
	// OneWayRamps are the tops of one-way platforms that are floors only to Godot, and MostLift the greatest lift of any.
	OneWayRamps []Ramp
	MostLift    int64

	Hazards, Targets, Items, Ladders, Goals Zones
	// Fields are the level's zones, and Platforms those of its platforms that move.
	Fields, Platforms Zones
	// MostHoist bounds how far above a body a platform that moves can be, and still come to lift it in that tick.
	MostHoist int64
	// Fills are where unmodelled things are drawn. They do nothing to the body.
	Fills Zones
	// Roamers and Doors are in the level's order, and cannot be searched.
	Roamers, Doors []Zone
	// HasActing says that taking some item [Zone.Acts].
	HasActing bool
	// Required lists the shapes that must be taken before the goal counts.
	Required []int
	// Alive holds the positions that have not left the level by a deadly edge.
	Alive Rect
	// Wrap holds the level's width and height, or 0 for one that does not wrap.
	Wrap Vec
}
