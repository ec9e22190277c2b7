package godot

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

// A file is a scene or a resource.
type file struct {
	name  string
	nodes []*section
	// main is what a resource file holds.
	main               *section
	internal, external map[string]*section
}

func (s *section) fault(cause, hint string) error {
	return &level.Error{File: s.file.name, Line: s.line, Cause: cause, Hint: hint}
}

func (s *section) typeName() string { return s.header["type"].text() }

// load reads a file once. What and from are for the message if it is missing.
func (r *reader) load(name, what, from string) (*file, error) {
	if f := r.loaded[name]; f != nil {
		return f, nil
	}
	text, err := r.files.Read(name, what, from)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(text, []byte("RSRC")) || bytes.HasPrefix(text, []byte("RSCC")) {
		return nil, &level.Error{File: name, Cause: "is in Godot's binary format", Hint: "save it as .tscn or .tres"}
	}
	f := &file{name: name, internal: map[string]*section{}, external: map[string]*section{}}
	sections, err := parse(string(text), f)
	if err != nil {
		return nil, err
	}
	if len(sections) == 0 || (sections[0].kind != "gd_scene" && sections[0].kind != "gd_resource") {
		return nil, &level.Error{File: name, Line: 1, Cause: "is not a Godot scene or resource", Hint: sketch.SaveAgain}
	}
	head := sections[0]
	switch head.header["format"] {
	case "3", "4":
	case "1", "2":
		return nil, head.fault("is from Godot 3 or earlier, and Surefoot reads Godot 4", "convert the project with Godot 4, and save the scene there")
	default:
		return nil, head.fault(fmt.Sprintf("has the format %.20q, and Surefoot reads 3 and 4", head.header["format"]), "upgrade Surefoot")
	}
	for _, s := range sections {
		switch s.kind {
		case "node":
			f.nodes = append(f.nodes, s)
		case "sub_resource":
			f.internal[s.header["id"].text()] = s
		case "ext_resource":
			f.external[s.header["id"].text()] = s
		case "resource":
			f.main = s
			s.header = sections[0].header
		}
	}
	r.loaded[name] = f
	return f, nil
}

// referent returns the section that SubResource(...) or ExtResource(...) names, or nil for any other value.
func (s *section) referent(v value) (*section, error) {
	table := s.file.internal
	if strings.HasPrefix(string(v), "ExtResource") {
		table = s.file.external
	} else if !strings.HasPrefix(string(v), "SubResource") {
		return nil, nil
	}
	for id := range v.items() {
		if target := table[id.text()]; target != nil {
			return target, nil
		}
	}
	return nil, s.fault(fmt.Sprintf("%.60s is not defined in the file", v), sketch.SaveAgain)
}

// follow loads the file of an ext_resource.
func (r *reader) follow(external *section, what string) (*file, error) {
	reference := external.header["path"].text()
	name := sketch.Beside(external.file.name, reference)
	if inProject, ok := strings.CutPrefix(reference, "res://"); ok {
		name = path.Join(r.rootFor(inProject), inProject)
	}
	uid := external.header["uid"].text()
	if strings.HasPrefix(reference, "uid://") {
		uid = reference
	}
	name, err := r.withUID(uid, name)
	if err != nil {
		return nil, err
	}
	if what == "scene" && !isText(name) && !slices.Contains([]string{".scn", ".res"}, strings.ToLower(path.Ext(name))) {
		return nil, imported(external, name)
	}
	return r.load(name, what, external.file.name)
}

// imported explains a scene that exists only once one of Godot's import plugins has made it.
func imported(external *section, name string) error {
	fault := &level.Error{
		File:  external.file.name,
		Line:  external.line,
		Cause: fmt.Sprintf("instances %q, whose nodes are made when Godot imports it and are in no text file", name),
		Hint:  `in Godot, right-click the instance, choose "Make Local" and save a copy; or give that file itself if it is the whole level`,
	}
	if strings.HasPrefix(strings.ToLower(path.Ext(name)), ".surefoot") {
		fault.Key = "instance"
		fault.Cause = fmt.Sprintf("instances the Surefoot level %q, whose nodes are made when Godot imports it", name)
		fault.Hint = "give that file itself; what this scene adds to it is then not checked"
	}
	return fault
}

// resource returns the resource that a value refers to, from whichever file holds it, or nil.
func (r *reader) resource(s *section, v value, what string) (*section, error) {
	target, err := s.referent(v)
	if target == nil || target.kind == "sub_resource" {
		return target, err
	}
	f, err := r.follow(target, what)
	if err != nil {
		return nil, err
	}
	if f.main == nil {
		return nil, target.fault(fmt.Sprintf("its %s %q holds no resource", what, f.name), sketch.SaveAgain)
	}
	return f.main, nil
}

// above returns the nearest folder, from the scene's own upward, that holds a file.
func (r *reader) above(name string) (string, bool) {
	const highest = 32
	dir := path.Dir(r.name)
	for range highest {
		if _, err := fs.Stat(r.files.FS, path.Join(dir, name)); err == nil {
			return dir, true
		}
		dir = path.Join(dir, "..")
	}
	return path.Dir(r.name), false
}

// rootFor returns the folder that res:// stands for. With no project file, that is wherever the first reference is found.
func (r *reader) rootFor(reference string) string {
	if r.root == "" {
		r.root, _ = r.above(reference)
	}
	return r.root
}

// readProject finds the project, its tick rate, its window and the names of its physics layers.
func (r *reader) readProject() error {
	root, found := r.above("project.godot")
	if !found {
		return nil
	}
	r.root = root
	r.hasProject = true
	f := &file{name: path.Join(root, "project.godot")}
	if info, err := fs.Stat(r.files.FS, f.name); err == nil && info.Size() <= 2 {
		return nil // an empty file marks a project as well as any
	}
	text, err := r.files.Read(f.name, "project", r.name)
	if err != nil {
		return err
	}
	sections, err := parse(string(text), f)
	for _, s := range sections {
		rate := s.properties["common/physics_ticks_per_second"].number(0)
		if s.kind == "physics" && rate >= 1 && rate <= 1000 {
			r.tickRate = rate
			r.statesTickRate = true
		}
		if s.kind == "display" {
			r.window.X = s.properties["window/size/viewport_width"].number(r.window.X)
			r.window.Y = s.properties["window/size/viewport_height"].number(r.window.Y)
		}
		for bit := 0; s.kind == "layer_names" && bit < 32; bit++ {
			r.layerNames[1<<bit] = s.properties["2d_physics/layer_"+strconv.Itoa(bit+1)].text()
		}
	}
	return err
}
