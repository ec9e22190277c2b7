package godot

import (
	"slices"
	"strings"
)

// moving lists the properties whose animation changes where a body is, or whether it is there at all.
var moving = strings.Fields(`position rotation rotation_degrees scale skew transform global_position global_rotation
	global_transform disabled enabled collision_enabled collision_layer shape polygon one_way_collision monitoring`)

// markMotion finds the nodes that something else moves.
func (r *reader) markMotion() error {
	unique := map[string][]*node{}
	for _, n := range r.nodes {
		if n.get("unique_name_in_owner") == "true" {
			unique["%"+n.name] = append(unique["%"+n.name], n)
		}
	}
	mark := func(from *node, path string) error {
		starts := []*node{from}
		if first, rest, _ := strings.Cut(path, "/"); strings.HasPrefix(first, "%") {
			starts, path = unique[first], rest // in any scene, which errs toward motion
		}
		for _, start := range starts {
			// If the root moves, the player moves with it.
			if target := start.find(path); target != nil && target.parent != nil {
				target.moved = true
			}
		}
		return r.Spend(len(starts) + len(path)/16)
	}
	for _, n := range r.nodes {
		from, paths := n, []string(nil)
		switch n.typeName {
		case "PathFollow2D":
			paths = []string{"."}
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
		for _, path := range paths {
			if err := mark(from, path); err != nil {
				return err
			}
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
			switch library, err := r.resource(s, reference, "animation library"); {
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
			if property, _, _ = strings.Cut(property, ":"); strings.HasSuffix(key, "/path") && slices.Contains(moving, property) {
				paths = append(paths, target)
			}
		}
	}
	slices.Sort(paths)
	r.animated[library] = slices.Compact(paths)
	return r.animated[library]
}

// moves reports whether the node, one above it or one of its shapes is moved.
func (n *node) moves() bool {
	for at := n; at != nil; at = at.parent {
		if at.moved {
			return true
		}
	}
	return slices.ContainsFunc(n.children, func(child *node) bool { return child.moved && child.isShape() })
}
