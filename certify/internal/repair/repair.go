// Package repair looks for the smallest changes, to a level or to its player,
// that get the player past a jump that fails. It offers only what has been proven.
package repair

import (
	"fmt"
	"math"
	"slices"

	"github.com/surefoot-pcg/surefoot/certify/internal/prove"
	"github.com/surefoot-pcg/surefoot/internal/physics"
	"github.com/surefoot-pcg/surefoot/level"
)

// A change is one kind of repair, in sizes from 1 to most.
type change struct {
	most     int
	apply    func(size int, l *level.Level, p *level.Player)
	describe func(size int) string
}

// A Repair is a change in words, and the level and player that it makes.
type Repair struct {
	Text   string
	Level  level.Level
	Player level.Player
}

// Find returns the smallest size of each kind of change that makes
// the level provable. If none does, it returns those that get past the gap.
func Find(l *level.Level, p *level.Player, gap *prove.Gap, provable func(*level.Level, *level.Player) bool) []Repair {
	changes := append(levelChanges(l, p, gap), playerChanges(p, gap)...)
	for _, local := range [...]bool{false, true} {
		var repairs []Repair
		for _, c := range changes {
			made := func(size int) Repair {
				r := Repair{c.describe(size), *l, *p}
				r.Level.Shapes = slices.Clone(l.Shapes)
				c.apply(size, &r.Level, &r.Player)
				return r
			}
			size, ok := smallest(c.most, func(size int) bool {
				r := made(size)
				if local {
					narrowTo(&r.Level, &r.Player, gap)
				}
				return provable(&r.Level, &r.Player)
			})
			if !ok {
				continue
			}
			if repairs = append(repairs, made(size)); local {
				repairs[len(repairs)-1].Text += " (this gets past here, but more is broken beyond)"
			}
		}
		if len(repairs) > 0 {
			return repairs
		}
	}
	return nil
}

// smallest doubles a size until it works, and then halves back toward the last that did not.
func smallest(most int, works func(int) bool) (int, bool) {
	low, high := 0, max(most/32, 1)
	for ; !works(high); low, high = high, min(2*high, most) {
		if high >= most {
			return 0, false
		}
	}
	for high-low > 1 {
		if middle := (low + high) / 2; works(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return high, true
}

// narrowTo makes the far side of the gap the goal, and asks for nothing else.
func narrowTo(l *level.Level, p *level.Player, gap *prove.Gap) {
	onto := gap.Onto.Pixels()
	// Only a body that is well over it, and near its top, touches this.
	inset := min(p.Width, (onto.X1-onto.X0)/2)
	l.Goals = []level.Rect{{X0: onto.X0 + inset, Y0: onto.Y0 + p.Height/2, X1: onto.X1 - inset, Y1: onto.Y1 + p.Height}}
	for i := range l.Shapes {
		l.Shapes[i].Required = false
	}
}

func playerChanges(p *level.Player, gap *prove.Gap) []change {
	faster := func(key string, speed float64, field func(*level.Player) *float64) change {
		speed = math.Floor(speed)
		return change{
			most:     int(2*speed) + 100,
			apply:    func(size int, _ *level.Level, p *level.Player) { *field(p) = speed + float64(size) },
			describe: func(size int) string { return fmt.Sprintf("set %s to %.0f", key, speed+float64(size)) },
		}
	}
	changes := []change{faster("jump_speed", p.JumpSpeed, func(p *level.Player) *float64 { return &p.JumpSpeed })}
	if gap.Low == 0 {
		changes = append(changes, faster("run_speed", p.RunSpeed, func(p *level.Player) *float64 { return &p.RunSpeed }))
	}
	return changes
}

// A ruler counts lengths in the level's tiles, or in pixels if it has none.
type ruler float64

func (r ruler) length(size int) float64 { return float64(size) * max(float64(r), 1) }
func (r ruler) most(length float64) int { return max(int(math.Ceil(length/r.length(1))), 1) }

func (r ruler) say(size int) string {
	switch {
	case r <= 0:
		return fmt.Sprintf("%d px", size)
	case size == 1:
		return "1 tile"
	}
	return fmt.Sprintf("%d tiles", size)
}

func levelChanges(l *level.Level, p *level.Player, gap *prove.Gap) (changes []change) {
	across, upward := ruler(l.Source.TileWidth), ruler(l.Source.TileHeight)
	fromX, fromY, toX, toY := physics.Pixels(gap.From.X), physics.Pixels(gap.From.Y), physics.Pixels(gap.To.X), physics.Pixels(gap.To.Y)
	way, half := math.Copysign(1, toX-fromX), p.Width/2
	if width := math.Abs(toX - fromX); width > 1 && gap.Low == 0 {
		edge := math.Round(fromX - way*half)
		depth := max(upward.length(1), 8)
		if across <= 0 {
			depth = max(depth, cliffUnder(l, edge, fromY))
		}
		changes = append(changes, change{
			most: across.most(width + p.Width),
			apply: func(size int, l *level.Level, _ *level.Player) {
				end := edge + way*across.length(size)
				ledge := level.Rect{X0: min(edge, end), Y0: fromY - depth, X1: max(edge, end), Y1: fromY}
				// Whatever deadly thing filled that part of the gap goes too.
				carve(l, level.Rect{X0: ledge.X0, Y0: fromY, X1: ledge.X1, Y1: fromY + p.Height}, level.Hazard)
				l.Shapes = append(l.Shapes, level.Shape{ID: unusedID(l, "repair ledge"), Kind: level.Solid, Points: ledge.Points()})
			},
			describe: func(size int) string { return "narrow the gap by " + across.say(size) + ", from this side" },
		})
	}
	if onto := gap.Onto.Pixels(); toY > fromY {
		changes = append(changes, change{
			most: upward.most(toY - fromY),
			apply: func(size int, l *level.Level, _ *level.Player) {
				lower(l, level.Rect{X0: onto.X0 - half, Y0: toY - upward.length(size), X1: onto.X1 + half, Y1: onto.Y1})
			},
			describe: func(size int) string { return "lower the ground that it fails to reach by " + upward.say(size) },
		})
	}
	if gap.Short == 0 && gap.Low == 0 {
		floor, reach := max(fromY, toY), half+max(across.length(1), half)
		changes = append(changes, change{
			most: upward.most(8 * p.Height),
			apply: func(size int, l *level.Level, _ *level.Player) {
				room := level.Rect{X0: min(fromX, toX) - reach, Y0: floor, X1: max(fromX, toX) + reach, Y1: floor + upward.length(size)}
				carve(l, room, level.Solid)
				carve(l, room, level.Hazard)
			},
			describe: func(size int) string {
				return "clear the way between the two, to " + upward.say(size) + " above the ground"
			},
		})
	}
	return changes
}

// cliffUnder returns the height of the upright side of a solid that drops from a point, if there is one.
func cliffUnder(l *level.Level, x, y float64) (height float64) {
	for i := range l.Shapes {
		s := &l.Shapes[i]
		for j, a := range s.Points {
			if b := s.Points[(j+1)%len(s.Points)]; s.Kind == level.Solid && a.X == x && b.X == x && math.Abs(max(a.Y, b.Y)-y) < 1 {
				height = max(height, y-min(a.Y, b.Y))
			}
		}
	}
	return height
}

// unusedID numbers an id if an earlier repair has left it in the level.
func unusedID(l *level.Level, id string) string {
	for n, candidate := 2, id; ; n++ {
		if !slices.ContainsFunc(l.Shapes, func(s level.Shape) bool { return s.ID == candidate }) {
			return candidate
		}
		candidate = fmt.Sprintf("%s %d", id, n)
	}
}

func isRect(s *level.Shape) bool {
	corners := s.Bounds().Points()
	return len(s.Points) == 4 && !slices.ContainsFunc(corners, func(p level.Point) bool { return !slices.Contains(s.Points, p) })
}

// carve cuts a hole out of the rectangles of one kind, and removes other shapes that lie wholly in it.
func carve(l *level.Level, hole level.Rect, kind level.Kind) {
	var kept []level.Shape
	for _, s := range l.Shapes {
		b := s.Bounds()
		cut := level.Rect{X0: max(b.X0, hole.X0), Y0: max(b.Y0, hole.Y0), X1: min(b.X1, hole.X1), Y1: min(b.Y1, hole.Y1)}
		if s.Kind != kind || cut.X0 >= cut.X1 || cut.Y0 >= cut.Y1 || cut != b && !isRect(&s) {
			kept = append(kept, s)
			continue
		}
		for i, part := range [...]level.Rect{
			{X0: b.X0, Y0: b.Y0, X1: cut.X0, Y1: b.Y1}, {X0: cut.X1, Y0: b.Y0, X1: b.X1, Y1: b.Y1},
			{X0: cut.X0, Y0: b.Y0, X1: cut.X1, Y1: cut.Y0}, {X0: cut.X0, Y0: cut.Y1, X1: cut.X1, Y1: b.Y1},
		} {
			if part.X0 < part.X1 && part.Y0 < part.Y1 {
				kept = append(kept, level.Shape{ID: unusedID(l, fmt.Sprintf("%s part %d", s.ID, i)), Kind: kind, Look: s.Look, Points: part.Points()})
			}
		}
	}
	l.Shapes = kept
}

// lower takes the ground in a rectangle down to its bottom. A platform that is wholly inside moves down whole.
func lower(l *level.Level, r level.Rect) {
	for i := range l.Shapes {
		s := &l.Shapes[i]
		b := s.Bounds()
		if s.Kind != level.Solid && s.Kind != level.OneWay || b.X1 <= r.X0 || b.X0 >= r.X1 || b.Y1 <= r.Y0 || b.Y0 >= r.Y1 {
			continue
		}
		s.Points = slices.Clone(s.Points)
		for j := range s.Points {
			switch p := &s.Points[j]; {
			case b.Y0 >= r.Y0 && b.X0 >= r.X0 && b.X1 <= r.X1:
				p.Y -= r.Y1 - r.Y0
			case r.X0 <= p.X && p.X <= r.X1 && p.Y <= r.Y1 && (!isRect(s) || b.X0 >= r.X0 && b.X1 <= r.X1):
				p.Y = min(p.Y, r.Y0)
			}
		}
	}
	carve(l, r, level.Solid)
}
