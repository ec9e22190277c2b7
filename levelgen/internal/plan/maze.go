package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/build"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
	"github.com/surefoot-pcg/surefoot/levelgen/internal/settings"
)

// plotsPerRoom is how much of the coarse grid a room has to itself, in tenths of a plot. Some is left as rock.
const plotsPerRoom = 23

// drawMaze grows rooms on a coarse grid of plots, one region to each lock.
func (p *Plan) drawMaze(asked *settings.Layout, pieces []build.SetPiece, d dice.Dice) error {
	plot, err := p.chooseLocks(pieces)
	if err != nil {
		return err
	}
	// Each lock needs a room for its key, and a room to come back to.
	fewest := 3 * (len(p.Locks) + 1)
	if len(p.Locks) == 0 {
		fewest = 2
	}
	rooms := asked.Rooms
	if (asked.Length == 0 || asked.Height == 0) && rooms < fewest {
		return settings.Refuse("level.rooms", fmt.Sprintf("%d is too few for a maze with %d locks", rooms, len(p.Locks)),
			fmt.Sprintf("set level.rooms to %d or more, or ask for fewer gates in [pieces]", fewest))
	}
	columns, rows := physics.Fixed(asked.Length)/plot.X, (physics.Fixed(asked.Height)-p.Wall())/plot.Y
	plots := int64(rooms*plotsPerRoom+9)/10 + 2
	switch {
	case asked.Length == 0 && asked.Height == 0:
		for columns = 3; columns*columns < plots*9/8; {
			columns++
		}
		rows = (plots + columns - 1) / columns
	case asked.Length == 0:
		columns = (plots + rows - 1) / max(rows, 1)
	case asked.Height == 0:
		rows = (plots + columns - 1) / max(columns, 1)
	default:
		rooms = int(min((columns*rows-2)*10/plotsPerRoom, 10*settings.MostRooms))
	}
	// A narrower or a lower grid has no room to branch.
	leastColumns, leastRows := int64(2+min(len(p.Locks), 2)), int64(1+min(len(p.Locks), 2))
	if rooms < fewest && rows >= leastRows {
		leastColumns = max(leastColumns, (int64(fewest*plotsPerRoom)/10+3+rows-1)/rows)
	}
	if p.Height, err = p.side("level.height", asked.Height, max(rows, leastRows)*plot.Y+p.Wall(), leastRows*plot.Y+p.Wall(), settings.MaxHeight); err != nil {
		return err
	}
	if p.Width, err = p.side("level.length", asked.Length, max(columns, leastColumns)*plot.X, leastColumns*plot.X, level.MaxSize); err != nil {
		return err
	}
	g, ok := growMaze(int(p.Width/plot.X), int(p.Height/plot.Y), rooms, p.Locks, d)
	if !ok {
		return settings.Refuse("level.rooms", fmt.Sprintf("cannot be fitted with %d locks into a maze of this size", len(p.Locks)),
			fmt.Sprintf("set level.length and level.height to 0, and level.rooms to %d or more", 2*fewest))
	}
	used := g.bounds()
	if asked.Length == 0 {
		p.Width = int64(used.columns) * plot.X
	} else {
		used.column = 0
	}
	if asked.Height == 0 {
		p.Height = int64(used.rows)*plot.Y + p.Wall()
	} else {
		used.row = 0
	}
	p.settle(g, used, plot)
	return nil
}

// settle turns a grown maze into rooms and visits, in the order of the route.
func (p *Plan) settle(g *growth, origin area, plot physics.Vec) {
	walk := g.walk()
	var order []*node
	isListed := map[*node]int{}
	list := func(n *node) {
		if _, ok := isListed[n]; !ok {
			isListed[n] = len(order)
			order = append(order, n)
		}
	}
	for _, n := range walk {
		list(n)
		// A side room is as hard as the room that it is off.
		for _, side := range n.sideRooms() {
			list(side)
		}
	}
	for _, n := range order {
		x, y := int64(n.column-origin.column)*plot.X, int64(n.row-origin.row)*plot.Y
		r := Room{
			Kind: Hall, Bounds: physics.Rect{X0: x, Y0: y, X1: x + int64(n.columns)*plot.X, Y1: y + int64(n.rows)*plot.Y},
			Holds: n.holds, Lock: n.lock, Region: n.region,
		}
		if n.rows > 1 {
			r.Kind = Stairwell
		}
		slices.SortFunc(n.ways, func(a, b way) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.side, b.side)) })
		for _, w := range n.ways {
			r.Doors = append(r.Doors, Door{Side: int64(w.side), Y: int64(w.row-origin.row)*plot.Y + p.Floor(), Lock: w.lock})
		}
		p.Rooms = append(p.Rooms, r)
	}
	opened := 0
	for i, n := range walk {
		v := Visit{Room: isListed[n], From: Inside, To: Inside, Opened: opened}
		if i > 0 {
			v.From = n.wayTo(walk[i-1])
		}
		if i+1 < len(walk) {
			v.To = n.wayTo(walk[i+1])
		}
		if n.holds == Key {
			opened++
		}
		p.Visits = append(p.Visits, v)
	}
}
