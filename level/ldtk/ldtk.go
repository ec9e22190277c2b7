// Package ldtk reads projects of the LDtk editor.
package ldtk

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
	"github.com/surefoot-pcg/surefoot/level/rules"
)

// Read reads a project and joins its levels, here called rooms, by their places
// in the world. If the rules name a Room, it reads that one alone. What the
// rules do not cover is guessed, and they may be nil.
//
// Errors are [*level.Error]. If the files are sound but make no level, as when
// nothing was taken for solid, the error comes with a Reading that holds the guesses.
func Read(fsys fs.FS, name string, with *rules.Rules) (*rules.Reading, error) {
	with = cmp.Or(with, &rules.Rules{})
	r := &reader{
		name:   name,
		files:  sketch.Files{FS: fsys},
		layers: map[layerKey]*sketch.Layer{},
		stamps: map[stampKey]*sketch.Stamp{},
	}
	if err := r.readProject(with.Room); err != nil {
		return nil, place.InFile(err, name)
	}
	reading, err := r.Build(name, with)
	if err != nil {
		return reading, place.InFile(err, name)
	}
	if with.Room != "" {
		reading.Level.Name += "-" + r.Rooms[0].Name
	}
	sketch.DoubtIslands(&reading.Level, r.island, "has another worldDepth or is in another world")
	return reading, nil
}

type reader struct {
	sketch.Sketch
	name      string
	files     sketch.Files
	layerDefs map[int]layerDef
	// pointModes says how each field of an entity is drawn.
	pointModes map[int]string
	tilesets   map[int]tileset
	layers     map[layerKey]*sketch.Layer
	stamps     map[stampKey]*sketch.Stamp
	// island is the first room that was set apart.
	island string
}

func (r *reader) readProject(only string) error {
	text, err := r.files.Read(r.name, "", "")
	if err != nil {
		return err
	}
	var p project
	if err := sketch.DecodeJSON(sketch.PlainNumbers(text), r.name, &p); err != nil {
		return err
	}
	rooms := arrange(append([]world{p.world}, p.Worlds...))
	switch {
	case p.Layers != nil:
		return &level.Error{
			Cause: "is one level of an LDtk project, and means nothing without it",
			Hint:  "give the .ldtk file, and choose the level with --room",
		}
	case p.Version == "":
		return &level.Error{Cause: "is not an LDtk project: it has no jsonVersion", Hint: sketch.SaveAgain}
	case len(rooms) == 0:
		return &level.Error{Cause: "the project has no levels", Hint: "add one in LDtk"}
	case len(rooms) > sketch.MaxRooms:
		return sketch.TooMany(sketch.MaxRooms, "rooms")
	}
	rooms, err = choose(rooms, only)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(rooms, func(one room) bool { return one.apart }); i > 0 {
		r.island = rooms[i].Name
	}
	r.Format = "ldtk"
	r.index(&p)
	r.addLimits(rooms)
	for i := range rooms {
		if err := r.addRoom(&rooms[i]); err != nil {
			return err
		}
	}
	return r.GuessFromNames()
}

// arrange gives every room a place. The rooms of a linear layout have none, and
// are put in a row. Further worlds and depths may overlap, and LDtk counts no two
// rooms of theirs as neighbours at a side, so they are put to the right.
func arrange(worlds []world) []room {
	var all []room
	right := math.Inf(-1)
	for _, w := range worlds {
		byDepth := map[int][]room{}
		next := 0.0
		for _, one := range w.Rooms {
			switch w.Layout {
			case "LinearHorizontal":
				one.X = next
				one.Y = 0
				next += one.Width
			case "LinearVertical":
				one.X = 0
				one.Y = next
				next += one.Height
			}
			byDepth[one.Depth] = append(byDepth[one.Depth], one)
		}
		for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
			shift := 0.0
			apart := all != nil
			if apart {
				shift = right + sketch.IslandGap - slices.MinFunc(byDepth[depth], func(a, b room) int { return cmp.Compare(a.X, b.X) }).X
			}
			for _, one := range byDepth[depth] {
				one.X += shift
				one.apart = apart
				all = append(all, one)
				right = max(right, one.X+one.Width)
			}
		}
	}
	return all
}

// choose gives each room a name of its own, and returns the one that is named, or else all.
func choose(rooms []room, only string) ([]room, error) {
	names := make([]string, len(rooms))
	for i, one := range rooms {
		names[i] = one.Name
	}
	names = sketch.DistinctNames(names)
	for i := range rooms {
		rooms[i].Name = names[i]
	}
	if only == "" {
		return rooms, nil
	}
	i, err := sketch.ChooseRoom(names, only)
	if err != nil {
		return nil, err
	}
	rooms[i].X, rooms[i].Y = 0, 0
	return rooms[i : i+1], nil
}

func (r *reader) addRoom(one *room) error {
	layers := one.Layers
	if layers == nil && one.External != "" {
		name := sketch.Beside(r.name, one.External)
		text, err := r.files.Read(name, "level", r.name)
		if err != nil {
			return err
		}
		var external room
		if err := sketch.DecodeJSON(sketch.PlainNumbers(text), name, &external); err != nil {
			return err
		}
		layers = external.Layers
	}
	if layers == nil || one.Width < 1 || one.Height < 1 {
		return &level.Error{Cause: fmt.Sprintf("room %s has no layers or no size", one.Name), Hint: sketch.SaveAgain}
	}
	bounds := level.Rect{X0: one.X, Y0: one.Y, X1: one.X + one.Width, Y1: one.Y + one.Height}
	r.Rooms = append(r.Rooms, level.Room{Name: one.Name, Bounds: bounds})
	if len(r.Rooms) == 1 {
		r.Frame = bounds
	}
	r.Frame = sketch.Union(r.Frame, bounds)
	for i := range layers {
		if err := r.addLayer(&layers[i], one); err != nil {
			return err
		}
	}
	return nil
}
