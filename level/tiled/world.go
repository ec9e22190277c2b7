package tiled

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/internal/place"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

type world struct {
	Maps     []room        `json:"maps"`
	Patterns []namePattern `json:"patterns"`
}

// A room is a map at its place in a world.
type room struct {
	File string  `json:"fileName"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	name string
}

// A namePattern places each map beside the world by two numbers in its name.
type namePattern struct {
	Regexp  string   `json:"regexp"`
	StepX   *float64 `json:"multiplierX"`
	StepY   *float64 `json:"multiplierY"`
	OffsetX float64  `json:"offsetX"`
	OffsetY float64  `json:"offsetY"`
}

func isWorld(name string) bool { return strings.EqualFold(path.Ext(name), ".world") }

// readWorld joins the maps of a world, or reads the one that is named.
func (r *reader) readWorld(only string) error {
	rooms, err := r.listRooms()
	if err != nil {
		return err
	}
	if only != "" {
		names := make([]string, len(rooms))
		for i, one := range rooms {
			names[i] = one.name
		}
		i, err := sketch.ChooseRoom(names, only)
		if err != nil {
			return err
		}
		rooms = []room{{File: rooms[i].File, name: rooms[i].name}}
	}
	for _, one := range rooms {
		if err := r.addRoom(one, len(rooms) == 1); err != nil {
			return place.InFile(err, one.File)
		}
	}
	return nil
}

func (r *reader) listRooms() ([]room, error) {
	text, err := r.files.Read(r.name, "", "")
	if err != nil {
		return nil, err
	}
	var w world
	if err := sketch.DecodeJSON(sketch.PlainNumbers(text), r.name, &w); err != nil {
		return nil, err
	}
	rooms := w.Maps
	listed := map[string]bool{}
	for i := range rooms {
		rooms[i].File = sketch.Beside(r.name, rooms[i].File)
		listed[rooms[i].File] = true
	}
	for i := 0; i < len(w.Patterns) && len(rooms) <= sketch.MaxRooms; i++ {
		matched, err := r.match(w.Patterns[i])
		if err != nil {
			return nil, err
		}
		for _, one := range matched {
			// A map has the first place that the world gives it.
			if !listed[one.File] {
				rooms = append(rooms, one)
				listed[one.File] = true
			}
		}
	}
	switch {
	case len(rooms) == 0:
		return nil, &level.Error{
			Cause: "the world has no maps, and none of its patterns matches a map beside it",
			Hint:  "add a map to it in Tiled",
		}
	case len(rooms) > sketch.MaxRooms:
		return nil, sketch.TooMany(sketch.MaxRooms, "rooms")
	}
	names := make([]string, len(rooms))
	for i, one := range rooms {
		names[i] = sketch.Stem(one.File)
	}
	for i, name := range sketch.DistinctNames(names) {
		rooms[i].name = name
	}
	return rooms, nil
}

// match returns the maps beside the world whose names fit a pattern.
func (r *reader) match(p namePattern) ([]room, error) {
	expression, err := regexp.Compile(p.Regexp)
	if err != nil || expression.NumSubexp() != 2 {
		return nil, &level.Error{
			Cause: fmt.Sprintf("the pattern %.60q is not a regular expression with two groups, or it looks ahead or back", p.Regexp),
			Hint:  `use one such as "map-(\\d+)-(\\d+)\\.tmx", or list the maps one by one`,
		}
	}
	entries, err := fs.ReadDir(r.files.FS, path.Dir(r.name))
	if err != nil {
		return nil, &level.Error{Cause: "its folder cannot be listed: " + err.Error(), Hint: "check the folder's permissions"}
	}
	one := 1.0
	stepX := *cmp.Or(p.StepX, &one)
	stepY := *cmp.Or(p.StepY, &one)
	var rooms []room
	for _, entry := range entries {
		if err := r.Spend(1 + len(p.Regexp)/4); err != nil {
			return nil, err
		}
		groups := expression.FindStringSubmatch(entry.Name())
		if groups == nil || entry.IsDir() || !isMapFile(entry.Name()) {
			continue
		}
		// Tiled, too, takes what is not a number for 0.
		column, _ := strconv.Atoi(groups[1])
		row, _ := strconv.Atoi(groups[2])
		x := float64(float64(column)*stepX) + p.OffsetX
		y := float64(float64(row)*stepY) + p.OffsetY
		rooms = append(rooms, room{File: sketch.Beside(r.name, entry.Name()), X: x, Y: y})
	}
	return rooms, nil
}

// isMapFile tells a map from a picture or a backup of it, which a loose pattern matches too.
func isMapFile(name string) bool {
	return !strings.HasPrefix(name, ".") && slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
}

// addRoom adds one map of a world. Only a map that is read alone gives the level its edges, its limits and its player.
func (r *reader) addRoom(one room, alone bool) error {
	m, err := r.loadMap(one.File, r.name)
	if err != nil {
		return err
	}
	if alone {
		err = r.takeSettings(m)
	} else {
		err = r.noteLimits(m, one.name)
	}
	if err != nil {
		return err
	}
	r.inRoom = " in room " + one.name
	grids := len(r.Grids)
	objects := len(r.Objects)
	if err := r.addMap(m); err != nil {
		return err
	}
	r.placeRoom(one, m.extent(r.Grids[grids:]), r.Grids[grids:], r.Objects[objects:])
	return nil
}

// placeRoom moves a map's things to its place in the world, or to the right of all others if that is taken.
func (r *reader) placeRoom(one room, extent sketch.Outline, grids []*sketch.Grid, objects []sketch.Object) {
	at := sketch.Move(one.X, one.Y)
	bounds := sketch.Bounds(at.Apply(extent)...)
	if slices.ContainsFunc(r.Rooms, func(other level.Room) bool { return place.Overlap(other.Bounds, bounds) }) {
		at = at.Then(sketch.Move(r.Frame.X1+sketch.IslandGap-bounds.X0, 0))
		bounds = sketch.Bounds(at.Apply(extent)...)
		r.island = cmp.Or(r.island, one.name)
	}
	for _, grid := range grids {
		grid.Place = grid.Place.Then(at)
	}
	for i := range objects {
		objects[i].Outlines = at.Apply(objects[i].Outlines...)
	}
	if r.Rooms == nil {
		r.Frame = bounds
	}
	r.Frame = sketch.Union(r.Frame, bounds)
	r.Rooms = append(r.Rooms, level.Room{Name: one.name, Bounds: bounds})
}

func (r *reader) noteLimits(m *tileMap, name string) error {
	own, err := r.flatten(m.Properties, 0)
	if slices.ContainsFunc(own, sketch.NamesLimit) && r.Notes == nil {
		r.Notes = append(r.Notes, "the time limit, health and fatigue of room "+name+" count only if it is read alone, with --room")
	}
	return err
}

// extent returns the map's rectangle. That of an infinite map is around the tiles in its grids.
func (m *tileMap) extent(grids []*sketch.Grid) sketch.Outline {
	var corners []level.Point
	for _, grid := range grids {
		if !m.Infinite || len(grid.Cells) == 0 {
			continue
		}
		low, high := grid.Cells[0], grid.Cells[0]
		for _, c := range grid.Cells {
			low.X = min(low.X, c.X)
			low.Y = min(low.Y, c.Y)
			high.X = max(high.X, c.X)
			high.Y = max(high.Y, c.Y)
		}
		at := sketch.Scale(grid.Size.X, grid.Size.Y).Then(grid.Place)
		topLeft := level.Point{X: float64(low.X), Y: float64(low.Y)}
		bottomRight := level.Point{X: float64(high.X) + 1, Y: float64(high.Y) + 1}
		corners = append(corners, at.Point(topLeft), at.Point(bottomRight))
	}
	if corners == nil {
		return sketch.Box(0, 0, float64(max(m.Width, 1))*m.TileWidth, float64(max(m.Height, 1))*m.TileHeight)
	}
	return sketch.Outline{Points: corners}
}
