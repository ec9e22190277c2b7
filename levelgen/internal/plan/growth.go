package plan

import (
	"slices"

	"github.com/surefoot-pcg/surefoot/levelgen/internal/dice"
)

// An area is some plots of the coarse grid.
type area struct{ column, row, columns, rows int }

// A node is a room of a maze that is being grown. A hall is one plot high, and a stairwell one plot wide.
type node struct {
	area
	parent *node
	depth  int
	ways   []way
	holds  Prize
	// lock and region are as in a [Room].
	lock, region int
	// isOnRoute says that the route goes through it.
	isOnRoute bool
}

// A way is a door, or a place for one.
type way struct {
	row, side int
	to        *node
	lock      int
}

// A growth is a tree of rooms, with a few more doors that make loops.
type growth struct {
	dice.Dice
	columns, rows int
	plots         []*node
	nodes         []*node
	// targets are the rooms that the route is after: each key in turn, and then the goal.
	targets []*node
	loops   int
}

// worth puts the count of rooms first, and then a loop for every few of them.
func (g *growth) worth(rooms int) int { return 2*min(len(g.nodes), rooms) + 3*min(g.loops, rooms/6) }

// growMaze returns the best of a few mazes that have room for all the locks.
func growMaze(columns, rows, rooms int, locks []Lock, d dice.Dice) (best *growth, ok bool) {
	const enough, most = 24, 400
	ideal := 2*rooms + 3*(rooms/6)
	for try := 0; try < most && (best == nil || try < enough && best.worth(rooms) < ideal); try++ {
		g := &growth{Dice: d, columns: columns, rows: rows, plots: make([]*node, columns*rows)}
		// Smaller regions leave more room for those that follow.
		if g.grow(max(rooms*(most-max(try, enough))/(most-enough), 3*len(locks)+2), locks) && (best == nil || g.worth(rooms) > best.worth(rooms)) {
			best = g
		}
	}
	return best, best != nil
}

// grow makes each region a path to a key. The lock is then put in a room that the path has passed, so that the player has to come back.
func (g *growth) grow(rooms int, locks []Lock) bool {
	first := &node{area: area{int(g.Between(0, int64(g.columns-2))), int(g.Between(0, int64(g.rows-1)/3)), 1, 1}, holds: Start}
	g.add(first)
	g.sprout(first, 0, false)
	for region := 0; region <= len(locks); region++ {
		quota := (rooms*3/4 - len(g.nodes)) / (len(locks) + 1 - region)
		target := g.branch(g.nodes[len(g.nodes)-1], max(quota, min(len(locks), 1)))
		if target == nil {
			return false
		}
		target.holds, target.lock = Key, region
		g.targets = append(g.targets, target)
		if region == len(locks) {
			target.holds = Goal
		} else if !g.lockOff(target, region, locks[region].Effect != nil) {
			return false
		}
	}
	g.markRoute()
	for _, n := range g.nodes {
		if !n.isOnRoute && len(n.ways) == 1 {
			n.holds = Gem
		}
	}
	g.addSideRooms(rooms)
	g.addLoops(locks)
	return true
}

// branch grows so many rooms on from one, going back whenever it is stuck. It returns the deepest that has no other door.
func (g *growth) branch(from *node, count int) (deepest *node) {
	for at := from; at != nil && at.region == from.region && count > 0; {
		next := g.sprout(at, from.region, count == 1)
		if next == nil {
			at = at.parent
			continue
		}
		at = next
		count--
		if deepest == nil || next.depth > deepest.depth {
			deepest = next
		}
	}
	if deepest == nil && from.holds == Nothing && from.parent != nil && len(from.ways) == 1 {
		return from
	}
	return deepest
}

// lockOff opens the next region from a room on the way to a key.
func (g *growth) lockOff(key *node, lock int, isWall bool) bool {
	var from *node
	var door way
	best := 0
	// The lock should be well before its key, and lead to as much free ground as there is.
	for n, back := key.parent, 1; n != nil && back <= 5; n, back = n.parent, back+1 {
		for _, w := range g.openings(n) {
			if worth := 4*min(g.freeFrom(n.beside(w.side), w.row), 24) + min(back, 3); n.holds != Barrier && worth > best {
				from, door, best = n, w, worth
			}
		}
	}
	if from == nil {
		return false
	}
	if !isWall {
		door.lock = lock
		return g.attach(from, door, g.shapeFor(from, door, false), lock+1) != nil
	}
	hall := g.attach(from, door, area{from.beside(door.side), door.row, 1, 1}, lock+1)
	hall.holds, hall.lock = Barrier, lock
	return g.sprout(hall, lock+1, false) != nil
}

// freeFrom counts the plots that a maze could spread over from one, up to a limit.
func (g *growth) freeFrom(column, row int) int {
	found := [][2]int{{column, row}}
	for i := 0; i < len(found) && len(found) < 24; i++ {
		for _, step := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			next := [2]int{found[i][0] + step[0], found[i][1] + step[1]}
			if g.isFree(area{next[0], next[1], 1, 1}) && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return len(found)
}

func (g *growth) markRoute() {
	for _, n := range g.targets {
		for ; n != nil && !n.isOnRoute; n = n.parent {
			n.isOnRoute = true
		}
	}
}

// addSideRooms fills free plots with rooms that pay.
func (g *growth) addSideRooms(rooms int) {
	for pass := 0; pass < 3; pass++ {
		for _, i := range g.Rand.Perm(len(g.nodes)) {
			n := g.nodes[i]
			if len(g.nodes) >= rooms || n.holds != Nothing && n.holds != Gem {
				continue
			}
			if side := g.sprout(n, n.region, false); side != nil {
				n.holds, side.holds = Nothing, Gem
			}
		}
	}
}

// addLoops puts doors between neighbours. One between two regions is shut until the player has the key
// to the later, or one that lies beyond that, so it is a short way back and no way round a lock.
func (g *growth) addLoops(locks []Lock) {
	isPlain := func(n *node) bool { return n.holds == Nothing || n.holds == Gem }
	for _, n := range g.nodes {
		for row := n.row; row < n.row+n.rows; row++ {
			other := g.at(n.beside(1), row)
			if other == nil || !isPlain(n) || !isPlain(other) || n.wayTo(other) >= 0 {
				continue
			}
			lock := NoLock
			if other.region != n.region {
				later := max(other.region, n.region) - 1
				beyond := slices.IndexFunc(locks[later:], func(l Lock) bool { return l.Effect == nil })
				if lock = later + beyond; beyond < 0 {
					continue
				}
			}
			g.loops++
			n.ways = append(n.ways, way{row, 1, other, lock})
			other.ways = append(other.ways, way{row, -1, n, NoLock})
		}
	}
}

// walk lists the rooms that the route goes through, from the start by way of each key to the goal.
func (g *growth) walk() []*node {
	walk := []*node{g.nodes[0]}
	for _, target := range g.targets {
		var down []*node
		for at := walk[len(walk)-1]; at != target; {
			if at.depth >= target.depth {
				at = at.parent
				walk = append(walk, at)
			} else {
				down = append(down, target)
				target = target.parent
			}
		}
		slices.Reverse(down)
		walk = append(walk, down...)
	}
	return walk
}

// sideRooms lists the rooms beyond a node that the route never enters.
func (n *node) sideRooms() (rooms []*node) {
	for _, w := range n.ways {
		if w.to.parent == n && !w.to.isOnRoute {
			rooms = append(append(rooms, w.to), w.to.sideRooms()...)
		}
	}
	return rooms
}

func (n *node) wayTo(other *node) int {
	return slices.IndexFunc(n.ways, func(w way) bool { return w.to == other })
}
