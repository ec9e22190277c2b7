package tiled

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/level/internal/sketch"
)

type property struct {
	Name string `xml:"name,attr" json:"name"`
	Type string `xml:"type,attr" json:"type"`
	// Class names the project's type for the value, if it has one.
	Class   string     `xml:"propertytype,attr" json:"propertytype"`
	Value   scalar     `xml:"value,attr" json:"value"`
	Lines   string     `xml:",chardata" json:"-"`
	Members properties `xml:"properties>property" json:"-"`

	// isDefault marks the member of a class that nothing has set.
	isDefault bool
	// replaced is the inherited property of the same name, whose members hold where this one's are not set.
	replaced *property
}

// properties is a list, or before Tiled 1.2 a JSON object.
type properties []property

func (p *properties) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]property)(p))
	}
	var byName map[string]scalar
	err := json.Unmarshal(text, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*p = append(*p, property{Name: name, Value: byName[name]})
	}
	return err
}

// over returns the properties, and then those of base that they do not replace.
func (p properties) over(base properties) properties {
	if len(p) == 0 {
		return base
	}
	list := slices.Clone(p)
	places := make(map[string]int, len(p))
	for i, one := range p {
		places[one.Name] = i
	}
	for _, inherited := range base {
		if i, found := places[inherited.Name]; found {
			list[i] = list[i].replacing(inherited)
		} else {
			list = append(list, inherited)
		}
	}
	return list
}

// replacing returns the property with another under all that it has replaced so far. JSON leaves a member's type to its class.
func (p property) replacing(inherited property) property {
	if p.Type == "" && p.Lines == "" {
		p.Type = inherited.Type
		p.Class = inherited.Class
	}
	if p.replaced != nil {
		inherited = p.replaced.replacing(inherited)
	}
	if p.Type == "class" || p.isUntypedClass() {
		p.replaced = &inherited
	}
	return p
}

// isUntypedClass reports whether a member in JSON, which has no type, holds members of its own.
func (p *property) isUntypedClass() bool {
	return p.Type == "" && strings.HasPrefix(string(p.Value), "{")
}

// members returns those that a property of a class has been given, by itself or by what it replaced.
func (p *property) members() properties {
	own := p.Members
	if p.Value != "" {
		own = nil
		_ = own.UnmarshalJSON([]byte(p.Value)) // it was part of valid JSON, or has no members
	}
	if p.replaced == nil {
		return own
	}
	return own.over(p.replaced.members())
}

// flatten lists properties for the sketch, with the members of a class after it.
func (r *reader) flatten(list properties, depth int) ([]sketch.Property, error) {
	if depth > sketch.MaxDepth {
		return nil, sketch.TooDeep("classes")
	}
	var flat []sketch.Property
	for _, p := range list {
		if err := r.Spend(1 + len(p.Value)/64); err != nil {
			return nil, err
		}
		value := cmp.Or(string(p.Value), strings.TrimSpace(p.Lines))
		isClass := p.Type == "class" || (depth > 0 && p.isUntypedClass())
		if isClass {
			value = ""
		}
		// A property with no value is a mark, but only if the designer put it on the thing.
		if value != "" || (depth == 0 && !p.isDefault) {
			flat = append(flat, sketch.Property{Name: p.Name, Value: value, Refers: p.Type == "object"})
		}
		if !isClass {
			continue
		}
		defaults, err := r.defaultsOf(p.Class, "property")
		if err != nil {
			return nil, err
		}
		members, err := r.flatten(p.members().over(defaults), depth+1)
		if err != nil {
			return nil, err
		}
		flat = append(flat, members...)
	}
	return flat, nil
}

// withDefaults returns properties over the members of a class, if the class is for one of the uses.
func (r *reader) withDefaults(own properties, class string, uses ...string) (properties, error) {
	defaults, err := r.defaultsOf(class, uses...)
	return own.over(defaults), cmp.Or(err, r.Spend(len(own)+len(defaults)))
}
