package pipeline

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/surefoot-pcg/surefoot/certify"
	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/internal/tiles"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/draft"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/drawn/placing"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/plan"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/shift"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/space"
)

// FromRooms makes one level of a designer's rooms. Those come with their routes and their terrain, so the
// plan is all that is left to draw. Each generated room among them goes through the other stages by itself.
func FromRooms(ctx context.Context, cfg *settings.Config, seed uint64) (*cert.File, error) {
	f, err := assemble(ctx, cfg, seed)
	if r, isRejected := errors.AsType[*certify.Rejection](err); isRejected || errors.Is(err, placing.ErrNoPlan) {
		return nil, explainJoins(ctx, cfg, seed, r)
	}
	return f, err
}

func assemble(ctx context.Context, cfg *settings.Config, seed uint64) (*cert.File, error) {
	const mostDraws = 8
	lib, wish := settings.Library(cfg), wishFor(cfg, seed)
	if wish.Generated > 0 {
		roomy := *cfg
		roomy.Level.Length, roomy.Level.Height, roomy.Level.Rooms, roomy.Level.TileSize = 0, 0, 1, lib.Cell
		roomy.Pieces, roomy.Limits = settings.Pieces{}, settings.Limits{}
		s, err := space.New(&roomy)
		if fault, ok := errors.AsType[*level.Error](err); ok {
			return nil, settings.Refuse("level.generated", "asks for rooms that cannot be made on the tiles of yours: "+fault.Cause, "set level.generated to 0")
		}
		wish.Make = func(d dice.Dice, order placing.Order) *drawn.Room {
			return makeRoom(ctx, lib, s, d.Rand.Uint64(), order)
		}
	}
	// The passages are for a jump that does not tire, and they may turn back.
	limited := *cfg
	limited.Limits.Fatigue, limited.Limits.Pursuer = 0, 0
	chances := dice.New(seed, 7)
	for draws := 1; ; draws++ {
		d, err := placing.Place(ctx, lib, wish, chances)
		if err != nil {
			return nil, err
		}
		f := d.File(cfg, seed)
		err = draft.Prove(ctx, space.Measure(&limited), f)
		// Another draw of the same size would be as much work.
		if r, isRejected := errors.AsType[*certify.Rejection](err); !isRejected || r.Claim == "work" || draws == mostDraws {
			return f, err
		}
	}
}

// wishFor returns the plan that a config asks of its rooms.
func wishFor(cfg *settings.Config, seed uint64) *placing.Wish {
	l, lib := &cfg.Level, settings.Library(cfg)
	wish := &placing.Wish{Layout: cmp.Or(l.Layout, settings.Run), Size: image.Pt(int(l.Length), int(l.Height)), Generated: physics.Fixed(l.Generated)}
	wish.Size = wish.Size.Add(image.Pt(lib.Cell-1, lib.Cell-1)).Div(lib.Cell)
	wish.Locks = len(build.ChoosePieces(&settings.Pieces{KeyGates: cfg.Pieces.KeyGates}, seed))
	wish.Count(lib, l.Rooms)
	return wish
}

// makeRoom generates a room, and cuts it out as a drawing. It returns nil if that comes to nothing.
func makeRoom(ctx context.Context, lib *drawn.Library, s *space.Space, seed uint64, order placing.Order) *drawn.Room {
	kind := plan.Hall
	if order.IsSteep {
		kind = plan.Stairwell
	}
	p := plan.Lone(s, seed, kind, order.Doors, order.Progress)
	d, unclosed, err := lay(ctx, p, make([]int, 1))
	if err != nil || unclosed >= 0 {
		return nil
	}
	room := lib.NewRoom(&drawn.Drawing{Name: "generated", Level: cutOut(d, p.Rooms[0].Bounds, lib.Cell)})
	room.IsSpare = true
	if len(room.Doors) != order.Doors {
		return nil
	}
	return room
}

// cutOut returns the columns of a draft that lie between the sides of a rectangle.
func cutOut(d *draft.Draft, bounds physics.Rect, tile int) level.Level {
	box := bounds.Pixels()
	whole := level.Level{Width: physics.Pixels(d.Width), Height: physics.Pixels(d.Height), TileSize: tile, Shapes: d.Shapes}
	grid, isTerrain := tiles.Of(&whole)
	part := tiles.New(grid.Size, int(box.X1-box.X0)/tile, grid.Rows)
	// The ground is the rock that the designer's rooms stand in.
	for _, m := range grid.Materials {
		if m.Look != "block" {
			m.Look = "rock"
		}
		part.Materials = append(part.Materials, m)
	}
	for column := range part.Columns {
		for row := range part.Rows {
			part.Set(column, row, grid.At(column+int(box.X0)/tile, row))
		}
	}
	room := level.Level{Width: box.X1 - box.X0, Height: whole.Height, Edges: level.DefaultEdges(), Shapes: part.Shapes()}
	for i, shape := range d.Shapes {
		if !isTerrain[i] {
			room.Shapes = append(room.Shapes, shift.Shift{X: -box.X0, Prefix: "thing-"}.Shape(shape))
		}
	}
	return room
}
