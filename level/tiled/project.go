package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

type project struct {
	Types []class `json:"propertyTypes"`
	// ObjectTypes names the file that held the classes of objects and tiles before Tiled 1.9.
	ObjectTypes string `json:"objectTypesFile"`
}

// A class is one of a project's types. An enum is one with no members.
type class struct {
	Name    string     `json:"name"`
	Uses    []string   `json:"useAs"`
	Members properties `json:"members"`
	// file is the project that defines it, and rival another beside that which defines it differently.
	file, rival string
}

type objectType struct {
	Name    string `xml:"name,attr" json:"name"`
	Members []struct {
		Name  string `xml:"name,attr" json:"name"`
		Type  string `xml:"type,attr" json:"type"`
		Class string `xml:"propertytype,attr" json:"propertytype"`
		Value scalar `xml:"default,attr" json:"value"`
	} `xml:"property" json:"properties"`
}

// defaultsOf returns the members of a class, if the project has one of that name for one of the uses.
func (r *reader) defaultsOf(name string, uses ...string) (properties, error) {
	if name == "" {
		return nil, nil
	}
	if r.classes == nil {
		if err := r.readProjects(); err != nil {
			return nil, err
		}
	}
	for _, c := range r.classes[name] {
		if !slices.ContainsFunc(uses, func(use string) bool { return slices.Contains(c.Uses, use) }) {
			continue
		}
		if c.rival != "" {
			cause := fmt.Sprintf("the projects %q and %q give the class %.40q different members", c.file, c.rival, name)
			return nil, &level.Error{Cause: cause, Hint: "move the project that this map is not part of to another folder"}
		}
		return c.Members, nil
	}
	return nil, nil
}

// projectFiles returns those in the nearest folder that has any, from the level's own upward.
func (r *reader) projectFiles() []string {
	const highest = 32
	var names []string
	var below fs.FileInfo
	dir := path.Dir(r.name)
	for range highest {
		info, err := fs.Stat(r.files.FS, dir)
		if err != nil || (below != nil && os.SameFile(info, below)) {
			break
		}
		entries, _ := fs.ReadDir(r.files.FS, dir) // a folder that cannot be listed is not the designer's
		for _, entry := range entries {
			if strings.EqualFold(path.Ext(entry.Name()), ".tiled-project") && !entry.IsDir() && !strings.HasPrefix(entry.Name(), "._") {
				names = append(names, path.Join(dir, entry.Name()))
			}
		}
		if names != nil {
			break
		}
		dir = path.Join(dir, "..")
		below = info
	}
	return names
}

func (r *reader) readProjects() error {
	r.classes = map[string][]*class{}
	for _, name := range r.projectFiles() {
		text, err := r.files.Read(name, "project", r.name)
		if err != nil {
			return err
		}
		var p project
		if err := sketch.DecodeJSON(sketch.PlainNumbers(text), name, &p); err != nil {
			return err
		}
		older, err := r.readObjectTypes(name, p.ObjectTypes)
		if err != nil {
			return err
		}
		for _, c := range slices.Concat(p.Types, older) {
			if err := r.addClass(&c, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) addClass(c *class, file string) error {
	if c.Uses == nil { // as it is before Tiled 1.9
		c.Uses = []string{"property"}
	}
	for i := range c.Members {
		c.Members[i].isDefault = true
	}
	c.file = file
	for _, earlier := range r.classes[c.Name] {
		if earlier.file != file && !reflect.DeepEqual(earlier.Members, c.Members) {
			earlier.rival = file
		}
	}
	r.classes[c.Name] = append(r.classes[c.Name], c)
	return r.Spend(len(r.classes[c.Name]) * (1 + len(c.Members)))
}

// readObjectTypes returns the classes in the file that an older project refers to. Tiled does without one that is missing.
func (r *reader) readObjectTypes(projectFile, reference string) ([]class, error) {
	name := sketch.Beside(projectFile, reference)
	if _, err := fs.Stat(r.files.FS, name); reference == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	text, err := r.files.Read(name, "object types", projectFile)
	if err != nil {
		return nil, err
	}
	var list struct {
		Types []objectType `xml:"objecttype"`
	}
	if bytes.TrimSpace(text)[0] == '<' {
		err = decode(text, name, &list)
	} else {
		err = decode(text, name, &list.Types)
	}
	var classes []class
	for _, t := range list.Types {
		c := class{Name: t.Name, Uses: []string{"object", "tile"}}
		for _, m := range t.Members {
			c.Members = append(c.Members, property{Name: m.Name, Type: cmp.Or(m.Type, "string"), Class: m.Class, Value: m.Value})
		}
		classes = append(classes, c)
	}
	return classes, err
}
