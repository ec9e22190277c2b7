package godot

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// findPlayer returns the body that is most clearly the player, or nil.
func (r *reader) findPlayer() (player *node, err error) {
	best := 0
	for _, n := range r.nodes {
		if n.typeName != "CharacterBody2D" && n.typeName != "RigidBody2D" || n.unplaced {
			continue
		}
		tag, rank := r.tagOf(n), 0
		if err := r.Spend(tag.Weight()); err != nil {
			return nil, err
		}
		for _, name := range slices.Concat(tag.Names, tag.Classes) {
			rank = max(rank, 2*sketch.Suggests(name).Rank)
		}
		if slices.ContainsFunc(n.children, func(child *node) bool { return child.typeName == "Camera2D" }) {
			rank++
		}
		if rank > best {
			player, best = n, rank
		}
	}
	return player, nil
}

// hullOf returns the outlines that carry a player. A separation ray is one of them, since it holds the body up.
func (r *reader) hullOf(player *node) ([]sketch.Outline, error) {
	var hull []sketch.Outline
	for _, n := range player.children {
		if !n.isShape() || n.get("disabled") == "true" {
			continue
		}
		outlines, _, err := r.outlinesOf(n)
		if err != nil {
			return nil, err
		}
		if shape := r.shapeOf(n); shape != nil && shape.typeName() == "SeparationRayShape2D" {
			outlines = []sketch.Outline{{Points: []level.Point{{}, {Y: shape.properties["length"].number(20)}}, Open: true}}
		}
		hull = append(hull, n.place.Apply(outlines...)...)
	}
	return hull, nil
}

// describePlayer gives the default player what the scene and its project say, and notes that. It leaves it nil if they say nothing.
func (r *reader) describePlayer(hull []sketch.Outline) {
	p := level.DefaultPlayer()
	var taken []string
	if r.player != nil {
		taken = slices.Concat(takeSize(&p, hull), takeFloor(&p, r.player))
		if r.driver != "" {
			p.LeavesOut = slices.Insert(p.LeavesOut, 0, "the speeds and moves in "+r.driver)
		}
	}
	if r.statesTickRate {
		p.TickRate = int(r.tickRate)
		taken = append(taken, fmt.Sprintf("%d ticks a second", p.TickRate))
	}
	switch {
	case r.player == nil && taken == nil:
		return
	case r.player == nil:
		r.Notes = append(r.Notes, "the project gives the player "+taken[0])
	case taken != nil:
		r.Notes = append(r.Notes, fmt.Sprintf("the scene gives the player, node %s, %s", r.player.path, strings.Join(taken, ", ")))
	}
	r.profile = &p
}

// takeSize sets the player's size to that of the box around its hull, and says so.
func takeSize(p *level.Player, hull []sketch.Outline) []string {
	box := sketch.Bounds(hull...)
	width, height := box.X1-box.X0, box.Y1-box.Y0
	if !(width > 0 && height > 0) {
		p.LeavesOut = append(p.LeavesOut, "a body whose size is not in the scene")
		return nil
	}
	p.Width, p.Height = thousandths(width), thousandths(height)
	// A right angle is saved with few digits, so a box that is turned by one is a little askew.
	if !slices.ContainsFunc(hull, func(o sketch.Outline) bool { return areaOf(o) > 0.9999*width*height }) {
		p.LeavesOut = append(p.LeavesOut, "a body that is smaller than its box")
	}
	return []string{fmt.Sprintf("a box of %v by %v px", p.Width, p.Height)}
}

// takeFloor sets what the player can walk on and how fast, and says so.
func takeFloor(p *level.Player, body *node) []string {
	if body.typeName != "CharacterBody2D" {
		p.LeavesOut = append(p.LeavesOut, "the physics of a "+body.typeName)
		return nil
	}
	const steepest = 85
	degrees := thousandths(body.get("floor_max_angle").number(math.Pi/4) / math.Pi * 180)
	p.MaxSlope = min(degrees, steepest)
	up := body.get("up_direction").vector(0, -1)
	if degrees > steepest || body.get("motion_mode").bits(0) != 0 || up.X != 0 || up.Y >= 0 {
		p.LeavesOut = append(p.LeavesOut, "walking on walls or ceilings")
	}
	taken := []string{fmt.Sprintf("floors up to %v degrees", p.MaxSlope)}
	if body.get("floor_constant_speed") == "true" {
		p.SlopeSpeed = level.SlopeAlong
		taken = append(taken, "an even speed on slopes")
	}
	return taken
}

func thousandths(v float64) float64 { return math.Round(v*1000) / 1000 }

// driver names the script that most likely moves a body: its own, one below it such as a state machine's, or one above it.
func (n *node) driver() string {
	candidates := slices.Collect(n.subtree)
	for at := n.parent; at != nil; at = at.parent {
		candidates = append(candidates, at)
	}
	for _, candidate := range candidates {
		s, v := candidate.lookUp("script")
		switch script, _ := s.referent(v); { // a script is never read, so a broken reference does no harm
		case script == nil:
		case script.kind == "sub_resource":
			return "the built-in script of " + candidate.name
		default:
			return path.Base(script.header["path"].text())
		}
	}
	return ""
}
