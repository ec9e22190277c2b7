package godot

import (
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

	// The rest is filled in once the tree is whole.
	path  string
	place sketch.Transform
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
	child.parent, n.children, n.byName[child.name] = n, append(n.children, child), child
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
		parent := root.find(s.header["parent"].text())
		if parent == nil { // Godot, too, keeps a node whose parent has gone
			parent = root
		}
		if n != nil {
			parent.adopt(n)
		} else if overridden := parent.byName[s.header["name"].text()]; overridden != nil {
			overridden.sections = append(overridden.sections, s)
		}
	}
	return root, nil
}

func cycle(scenes []string) error {
	return &level.Error{Cause: "the scenes instance each other in a cycle: " + strings.Join(scenes, " > "), Hint: "remove one of the instances"}
}

// newNode returns nil for a section that only overrides a node of an instanced scene.
func (r *reader) newNode(s *section, stack []string) (*node, error) {
	n := &node{typeName: s.typeName()}
	switch {
	case s.header["instance"] != "":
		var err error
		if n, err = r.instance(s, s.header["instance"], stack); err != nil {
			return nil, err
		}
	case s.header["instance_placeholder"] != "":
		n.typeName = "InstancePlaceholder"
	case n.typeName == "":
		return nil, nil
	}
	n.name, n.sections = s.header["name"].text(), append(n.sections, s)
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

// local returns the transform from the node's coordinates to its parent's, and whether it has one.
func (n *node) local() (sketch.Transform, bool) {
	switch t := n.typeName; {
	case slices.Contains([]string{"Control", "ColorRect", "TextureRect", "NinePatchRect", "Panel", "Label"}, t) || strings.HasSuffix(t, "Container"):
		return sketch.Move(n.get("offset_left").number(0), n.get("offset_top").number(0)), true
	case !strings.HasSuffix(t, "2D") && !n.isTileMap() && t != "CanvasGroup" && t != "ParallaxLayer" && !strings.HasPrefix(string(n.get("position")), "Vector2("):
		return sketch.Move(0, 0), false
	}
	position, scale, rotation := n.get("position").vector(0, 0), n.get("scale").vector(1, 1), n.get("rotation").number(0)
	axes := sketch.Transform{X: sketch.Turn(rotation).X, Y: sketch.Turn(rotation + n.get("skew").number(0)).Y, Origin: position}
	return sketch.Scale(scale.X, scale.Y).Then(axes), true
}

func (n *node) isTileMap() bool { return n.typeName == "TileMap" || n.typeName == "TileMapLayer" }

func (n *node) isBody() bool {
	return slices.Contains([]string{"StaticBody2D", "AnimatableBody2D", "CharacterBody2D", "RigidBody2D", "PhysicalBone2D", "Area2D"}, n.typeName)
}

// settle works out the path and the place of a node and all below it, and lists them.
func (r *reader) settle(n *node, above sketch.Transform, depth int) error {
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
	local, inherits := n.local()
	if n.place = local; inherits && n.get("top_level") != "true" {
		n.place = local.Then(above)
	}
	r.nodes = append(r.nodes, n)
	n.hasTiles, n.hasBodies = n.isTileMap(), n.isBody()
	if n.hasTiles {
		if err := r.readTileMap(n); err != nil {
			return err
		}
	}
	for _, child := range n.children {
		if err := r.settle(child, n.place, depth+1); err != nil {
			return err
		}
		n.hasTiles, n.hasBodies = n.hasTiles || child.hasTiles, n.hasBodies || child.hasBodies
	}
	return nil
}

// isOff reports whether the node is disabled, which takes it out of the physics.
func (n *node) isOff() bool {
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
