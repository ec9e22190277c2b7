package godot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A node is one of the scene tree, with its instanced scenes resolved.
type node struct {
	name, typeName string
	parent         *node
	children       []*node
	byName         map[string]*node
	// sections holds the node's definition, and then what overrides it.
	sections []*section
	// scenes names the files that it is the root of, the outermost first.
	scenes []string
	// id is the unique_id that Godot 4.6 gives it among the nodes of its owner, the root of the scene that defines it.
	id    value
	owner *node
	// tile is set on the node that holds the scene of a tile.
	tile *sceneTile

	// The rest is filled in once the tree is whole.
	path string
	// local is its place in its parent, and place that in the level.
	local, place sketch.Transform
	frame        frame
	extent       extent
	// unplaced says that it is in the scene of a tile on a layer that is not enabled.
	unplaced bool
	// moved says that an animation or another node changes its place or its shape.
	moved bool
	drive drive
	// hasTiles and hasBodies include its descendants.
	hasTiles, hasBodies bool
}

// lookUp returns a property, and the section that set it.
func (n *node) lookUp(key string) (*section, value) {
	for _, s := range slices.Backward(n.sections) {
		if v, found := s.properties[key]; found {
			return s, v
		}
	}
	return n.sections[0], ""
}

func (n *node) get(key string) value {
	_, v := n.lookUp(key)
	return v
}

// keys returns the names of the properties that are set.
func (n *node) keys() []string {
	var keys []string
	for _, s := range n.sections {
		keys = append(keys, s.keys...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (n *node) adopt(child *node) {
	if n.byName == nil {
		n.byName = map[string]*node{}
	}
	child.parent = n
	n.children = append(n.children, child)
	n.byName[child.name] = child
}

// find follows a node path, and returns nil if it leads nowhere.
func (n *node) find(path string) *node {
	for step := range strings.SplitSeq(path, "/") {
		switch {
		case n == nil || step == "." || step == "":
		case step == "..":
			n = n.parent
		default:
			n = n.byName[step]
		}
	}
	return n
}

// subtree yields the node and all below it, parents first.
func (n *node) subtree(yield func(*node) bool) {
	for queue := []*node{n}; len(queue) > 0 && yield(queue[0]); {
		queue = append(queue[1:], queue[0].children...)
	}
}

// findOwned returns the node of an owner that has a unique_id, or nil.
func (r *reader) findOwned(owner *node, id value) (*node, error) {
	if owner == nil || id == "" {
		return nil, nil
	}
	for n := range owner.subtree {
		if err := r.Spend(1 + len(n.children)/16); err != nil {
			return nil, err
		}
		if n.id == id && n.owner == owner {
			return n, nil
		}
	}
	return nil, nil
}

// parentOf finds a section's parent by its path or, if that was renamed or moved in an instanced scene, by its ids.
func (r *reader) parentOf(s *section, root *node) (*node, error) {
	if parent := root.find(s.header["parent"].text()); parent != nil {
		return parent, nil
	}
	parent := root
	for id := range s.header["parent_id_path"].items() {
		var err error
		parent, err = r.findOwned(parent, id)
		if err != nil {
			return nil, err
		}
	}
	return cmp.Or(parent, root), nil // Godot, too, keeps a node whose parent has gone
}

// override adds a section to the node of an instanced scene that has its name, or else its unique_id.
func (r *reader) override(s *section, parent *node) (err error) {
	n := parent.byName[s.header["name"].text()]
	if n == nil {
		owner := parent
		for owner.parent != nil && len(owner.scenes) == 0 {
			owner = owner.parent
		}
		n, err = r.findOwned(owner, s.header["unique_id"])
	}
	if n != nil {
		n.sections = append(n.sections, s)
	}
	return err
}

// instantiate builds the tree of a scene. The stack holds the scenes that are instancing it.
func (r *reader) instantiate(f *file, stack []string) (*node, error) {
	switch {
	case slices.Contains(stack, f.name):
		return nil, cycle(append(stack, f.name))
	case len(stack) > sketch.MaxDepth:
		return nil, sketch.TooDeep("scenes")
	case len(f.nodes) == 0:
		return nil, &level.Error{File: f.name, Cause: "has no nodes", Hint: "give a scene, not a resource"}
	}
	stack = append(stack, f.name)
	var root *node
	for _, s := range f.nodes {
		if err := r.Spend(1 + len(s.keys)); err != nil {
			return nil, err
		}
		n, err := r.newNode(s, stack)
		switch {
		case err != nil:
			return nil, err
		case root == nil && n == nil:
			return nil, s.fault("its root node has no type", sketch.SaveAgain)
		case root == nil:
			root = n
			continue
		}
		parent, err := r.parentOf(s, root)
		if err != nil {
			return nil, err
		}
		if n != nil {
			n.id = s.header["unique_id"]
			n.owner = root
			parent.adopt(n)
		} else if err := r.override(s, parent); err != nil {
			return nil, err
		}
	}
	return root, nil
}

func cycle(scenes []string) error {
	return &level.Error{
		Cause: "the scenes instance each other in a cycle: " + strings.Join(scenes, " > "),
		Hint:  "remove one of the instances",
	}
}

// newNode returns nil for a section that only overrides a node of an instanced scene.
func (r *reader) newNode(s *section, stack []string) (*node, error) {
	n := &node{typeName: s.typeName()}
	switch {
	case s.header["instance"] != "":
		var err error
		n, err = r.instance(s, s.header["instance"], stack)
		if err != nil {
			return nil, err
		}
	case s.header["instance_placeholder"] != "":
		n.typeName = "InstancePlaceholder"
	case n.typeName == "":
		return nil, nil
	}
	n.name = s.header["name"].text()
	n.sections = append(n.sections, s)
	return n, r.CountThings(1)
}

// instance builds the tree of the scene that a value refers to.
func (r *reader) instance(s *section, v value, stack []string) (*node, error) {
	external, err := s.referent(v)
	if err != nil {
		return nil, err
	}
	if external == nil || external.kind != "ext_resource" {
		return nil, s.fault(fmt.Sprintf("%.60s is not a scene in a file", v), "save that scene as a .tscn file")
	}
	f, err := r.follow(external, "scene")
	if err != nil {
		return nil, err
	}
	n, err := r.instantiate(f, stack)
	if err != nil {
		return nil, err
	}
	n.scenes = slices.Insert(n.scenes, 0, sketch.Stem(f.name))
	return n, nil
}

func (n *node) isTileMap() bool { return n.typeName == "TileMap" || n.typeName == "TileMapLayer" }

func (n *node) isBody() bool {
	return slices.Contains([]string{"StaticBody2D", "AnimatableBody2D", "CharacterBody2D", "RigidBody2D", "PhysicalBone2D", "Area2D"}, n.typeName)
}

// settle works out the path and the place of a node and all below it, and lists them.
func (r *reader) settle(n *node, depth int) error {
	if depth > sketch.MaxDepth {
		return sketch.TooDeep("nodes")
	}
	n.path = "."
	if n.parent != nil {
		n.path = strings.TrimPrefix(n.parent.path+"/", "./") + n.name
	}
	if err := r.Spend(len(n.path) / 16); err != nil {
		return err
	}
	r.locate(n)
	n.unplaced = (n.tile != nil && !n.tile.enabled) || (n.parent != nil && n.parent.unplaced)
	r.nodes = append(r.nodes, n)
	n.hasTiles, n.hasBodies = n.isTileMap(), n.isBody()
	if n.hasTiles {
		if err := r.readTileMap(n); err != nil {
			return err
		}
	}
	for _, child := range n.children {
		if err := r.settle(child, depth+1); err != nil {
			return err
		}
		n.hasTiles = n.hasTiles || child.hasTiles
		n.hasBodies = n.hasBodies || child.hasBodies
	}
	return nil
}

// isOff reports whether the node is disabled, which takes it out of the physics.
func (n *node) isOff() bool {
	if n.unplaced {
		return true
	}
	for at := n; at != nil; at = at.parent {
		if mode := at.get("process_mode").bits(0); mode != 0 {
			return mode == 4 && n.get("disable_mode").bits(0) == 0
		}
	}
	return false
}

// script returns the name of the node's script, or "" if it has none.
func (n *node) script() string {
	s, v := n.lookUp("script")
	script, _ := s.referent(v) // a script is never read, so a broken reference does no harm
	switch {
	case script == nil:
		return ""
	case script.kind == "sub_resource":
		return "script"
	}
	return sketch.Stem(script.header["path"].text())
}
