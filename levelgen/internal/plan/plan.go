// Package plan draws a level's rooms: where each is, what it is for, and how they join. It knows nothing of what is in them.
package plan

import (
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

const (
	px    = physics.Pixel
	whole = dice.Whole
)

// A Plan is a level's rooms, in the order in which the route first enters them.
type Plan struct {
	Scale
	// Asked is the config as it was given. That of the space has its sizes worked out.
	Asked         *settings.Config
	Seed          uint64
	Width, Height int64
	Rooms         []Room
	// Visits, in a maze, are the route's stays in its rooms. Other layouts go through each room once.
	Visits []Visit
	Locks  []Lock
}

// A Kind says how a room is passed.
type Kind uint8

// The kinds of room.
const (
	Lane      Kind = iota // from left to right: the whole of a run
	Storey                // from the bottom to the top
	Gallery               // from the top to the bottom, by way of both sides
	Hall                  // from one side to the other
	Stairwell             // between doors at different heights
)

// A Role is what a room does for the level's theme.
type Role uint8

// The roles.
const (
	Teach   Role = iota // shows one challenge, plain and easy
	Vary                // comes back to it, changed
	Twist               // sets it against another
	Combine             // adds dangers to it
	Rest                // asks little, and has something to find
	Climax              // is the hardest
)

// A Room is a part of the level that is laid, and drawn again, by itself.
type Room struct {
	Kind Kind
	// Bounds include the walls and the floor.
	Bounds physics.Rect
	Role   Role
	// Motif says which of the level's own challenges it is about.
	Motif int
	// Along is how far through the level it comes, as a fraction.
	Along int64
	// Pieces are the set pieces that it holds.
	Pieces []Piece

	// The rest is for mazes. Doors go from the bottom up.
	Doors []Door
	Holds Prize
	// Lock is the one whose key it holds, or that is its barrier.
	Lock int
	// Region counts the locks that are passed on the way to it.
	Region int
}

// A Door is an opening in a room's side.
type Door struct {
	// Side is -1 for the left and 1 for the right. Y is the height of the floor.
	Side, Y int64
	// Lock is the index of the one whose key opens it, or NoLock.
	Lock int
}

// NoLock is the Lock of an open door.
const NoLock = -1

// A Prize is what a room holds, besides its challenges.
type Prize uint8

// The prizes.
const (
	Nothing Prize = iota
	Start
	Gem
	Key // whatever opens a lock
	Barrier
	Goal
)

// A Lock keeps the player out of the rest of a maze.
type Lock struct {
	// Look is that of the item which opens it.
	Look string
	// Effect is nil for a door and its key. Otherwise the lock is a wall of some Height, which takes that effect to get over.
	Effect *level.Effect
	Height int64
}

// A Visit is one stay in a room.
type Visit struct {
	Room int
	// From and To are indexes of its doors, or Inside.
	From, To int
	// Opened counts the locks whose keys the player has as it begins.
	Opened int
}

// Inside is where a visit begins at the start, or ends at the goal.
const Inside = -1

// Draw returns the plan for a seed, or refuses a config that leaves no room for one.
func Draw(cfg *settings.Config, s *space.Space, seed uint64) (*Plan, error) {
	p, asked := &Plan{Scale: newScale(s), Asked: cfg, Seed: seed}, &cfg.Level
	d := dice.New(seed, 3)
	pieces := build.ChoosePieces(&cfg.Pieces, seed)
	var err error
	switch asked.Layout {
	case settings.Maze:
		err = p.drawMaze(asked, pieces, d)
	case settings.Climb, settings.Descent:
		err = p.drawStack(asked, pieces)
	default:
		p.drawRun(pieces)
	}
	if err != nil {
		return nil, err
	}
	p.castRoles(d)
	return p, nil
}
