package godot

import (
	"slices"
	"strings"
)

// moving lists the properties whose animation changes where a body is, or whether it is there at all.
var moving = strings.Fields(`position rotation rotation_degrees scale skew transform global_position global_rotation
	global_transform disabled enabled collision_enabled collision_layer collision_mask shape polygon one_way_collision monitoring
	monitorable progress progress_ratio h_offset v_offset curve remote_path process_mode scroll_offset`)

// markMotion finds the nodes that something else moves.
func (r *reader) markMotion() error {
	unique := map[string][]*node{}
	for _, n := range r.nodes {
		if n.get("unique_name_in_owner") == "true" {
			unique["%"+n.name] = append(unique["%"+n.name], n)
		}
	}
	targets := func(from *node, path string) (found []*node) {
		starts := []*node{from}
		if first, rest, _ := strings.Cut(path, "/"); strings.HasPrefix(first, "%") {
			starts = unique[first]
			path = rest // in any scene, which errs toward motion
		}
		for _, start := range starts {
			// If the root moves, the player moves with it.
			if target := start.find(path); target != nil && target.parent != nil {
				found = append(found, target)
			}
		}
		r.samples += len(starts)
		return found
	}
	for _, n := range r.nodes {
		player := n.find(n.get("anim_player").text())
		if n.typeName == "AnimationTree" && player != nil {
			player.drive.erratic = true // the tree chooses what it plays
		}
	}
	for _, n := range r.nodes {
		from := n
		paths := []string(nil)
		switch n.typeName {
		case "PathFollow2D":
			n.moved = n.parent != nil
			n.drive.unasked = true
		case "RemoteTransform2D":
			if remote := n.get("remote_path").text(); remote != "" {
				paths = []string{remote}
			}
		case "AnimationPlayer", "AnimationTree":
			from = n.parent
			if root := n.get("root_node"); root != "" {
				from = n.find(root.text())
			}
			paths = r.animatedPaths(n)
		}
		var moved []*node
		for _, path := range paths {
			moved = append(moved, targets(from, path)...)
			first, _, _ := strings.Cut(path, "/")
			if err := r.Spend(1 + len(unique[first]) + len(path)/16); err != nil {
				return err
			}
		}
		for _, target := range moved {
			if target.drive.by != nil && target.drive.by != n {
				target.drive.erratic = true
			}
			waitsForScript := n.typeName == "AnimationPlayer" && n.get("autoplay").text() == "" && !n.drive.erratic
			if !waitsForScript {
				target.drive.unasked = true
			}
			target.moved = true
			target.drive.by = n
		}
		if moved != nil && n.typeName != "RemoteTransform2D" {
			r.schedule(n, moved, func(path string) []*node { return targets(from, path) })
		}
	}
	return nil
}

// animatedPaths returns the nodes that a player's animations move.
func (r *reader) animatedPaths(player *node) []string {
	var paths []string
	seen := map[*section]bool{}
	for _, key := range player.keys() {
		s, v := player.lookUp(key)
		libraries := []value{v} // since Godot 4.6, each has a key of its own
		if key == "libraries" {
			libraries = slices.Collect(v.items())
		} else if !strings.HasPrefix(key, "libraries/") {
			continue
		}
		for _, reference := range libraries {
			library, err := r.resource(s, reference, "animation library")
			switch {
			case err != nil: // it is missing or binary, so assume that it moves things
				paths = append(paths, ".")
			case library != nil && !seen[library]:
				seen[library] = true
				paths = append(paths, r.pathsIn(library)...)
			}
		}
	}
	return paths
}

func (r *reader) pathsIn(library *section) []string {
	if paths, known := r.animated[library]; known {
		return paths
	}
	var paths []string
	items := slices.Collect(library.properties["_data"].items())
	seen := map[*section]bool{nil: true}
	for i := 0; i+1 < len(items); i += 2 {
		if items[i].text() == "RESET" {
			continue
		}
		animation, err := r.resource(library, items[i+1], "animation")
		if err != nil {
			paths = append(paths, ".")
		}
		if seen[animation] {
			continue
		}
		seen[animation] = true
		for _, key := range animation.keys {
			target, property, _ := strings.Cut(animation.properties[key].text(), ":")
			property, _, _ = strings.Cut(property, ":")
			if strings.HasSuffix(key, "/path") && slices.Contains(moving, property) {
				paths = append(paths, target)
			}
		}
	}
	slices.Sort(paths)
	r.animated[library] = slices.Compact(paths)
	return r.animated[library]
}

// moves reports whether the node, one above it or one of its shapes is moved.
func (n *node) moves() bool { return n.any(func(at *node) bool { return at.moved }) }

// any tests the node, those above it and its shapes.
func (n *node) any(test func(*node) bool) bool {
	for at := n; at != nil; at = at.parent {
		if test(at) {
			return true
		}
	}
	return slices.ContainsFunc(n.children, func(child *node) bool { return child.isShape() && test(child) })
}
