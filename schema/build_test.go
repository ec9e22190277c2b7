package schema_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/manual"
	"github.com/surefoot-pcg/surefoot/level"
)

type object = map[string]any

// limits holds what the types do not say. The player's ranges come from docs/config.md.
var limits = map[string]object{
	"File.format":          {"const": cert.Format},
	"Level.width":          {"minimum": 1, "maximum": level.MaxSize},
	"Level.height":         {"minimum": 1, "maximum": level.MaxSize},
	"Shape.id":             {"minLength": 1},
	"Shape.points":         {"minItems": 2},
	"Certificate.model":    {"const": cert.Model},
	"Certificate.slack":    {"minimum": 0, "maximum": cert.MaxSlack},
	"Certificate.margin":   {"minimum": 0, "maximum": cert.MaxMargin},
	"Certificate.needed":   {"maxItems": cert.MaxWith},
	"Certificate.bypasses": {"maxItems": cert.MaxBypasses},
	"Argument.ticks":       {"minimum": 0, "maximum": cert.MaxTicks},
	"Argument.damage":      {"minimum": 0, "maximum": cert.MaxDamage},
	"Argument.follows":     {"maxItems": cert.MaxFollows},
	"Phase.hold":           {"pattern": "^[LRUDJ]*$"},
}

// A builder makes the schema from the structs, and from the tables in the docs, which are headed by the structs' names.
type builder struct {
	*testing.T
	tables      map[string]map[string]manual.Row
	definitions object
}

func build(t *testing.T) object {
	b := builder{t, manual.Tables(t, "format.md", "Field"), object{}}
	b.tables["Player"] = manual.Tables(t, "config.md", "Key")["[player]"]
	schema := b.structure(reflect.TypeFor[cert.File]())
	for name, rows := range b.tables {
		for key := range rows {
			t.Errorf("the docs describe %s.%s, which the structs do not have", name, key)
		}
	}
	schema["$schema"], schema["$defs"] = "https://json-schema.org/draft/2020-12/schema", b.definitions
	schema["title"] = "Surefoot level file"
	schema["description"] = "A player, a level and a certificate, as Surefoot writes them. Lengths are pixels, and y points up from the bottom left."
	return schema
}

// fieldsOf returns the fields that a struct has in JSON.
func fieldsOf(t reflect.Type) (fields []reflect.StructField) {
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && !field.Anonymous && field.Tag.Get("json") != "-" {
			fields = append(fields, field)
		}
	}
	return fields
}

var markup = regexp.MustCompile("`|\\[|]\\([^)]*\\)")

func (b *builder) structure(t reflect.Type) object {
	properties, required := object{}, []string{}
	for _, field := range fieldsOf(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		property, words := b.value(field.Type)
		if strings.Contains(options, "omit") {
			words += "?"
		} else {
			required = append(required, key)
		}
		row := b.tables[t.Name()][key]
		if row == nil || row["Type"] != words && t != reflect.TypeFor[level.Player]() {
			b.Errorf("docs/format.md needs, in a table \"Field | Type | Meaning\" under the heading %s, the row:\n| `%s` | %s | ... |", t.Name(), key, words)
		}
		delete(b.tables[t.Name()], key)
		property["description"] = markup.ReplaceAllString(row["Meaning"], "")
		if r, ok := row.Range(); ok && r.OrZero {
			property["anyOf"] = []object{{"const": 0}, {"minimum": r.Low, "maximum": r.High}}
		} else if ok {
			property["minimum"], property["maximum"] = r.Low, r.High
		}
		for keyword, limit := range limits[t.Name()+"."+key] {
			property[keyword] = limit
		}
		properties[key] = property
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

// value returns the schema of a type, and what the docs call the type.
func (b *builder) value(t reflect.Type) (object, string) {
	switch t.Kind() {
	case reflect.Pointer:
		return b.value(t.Elem())
	case reflect.Slice, reflect.Array:
		items, words := b.value(t.Elem())
		return object{"type": "array", "items": items}, "list of " + words
	case reflect.Struct:
		if _, begun := b.definitions[t.Name()]; !begun {
			b.definitions[t.Name()] = nil
			b.definitions[t.Name()] = b.structure(t)
		}
		return object{"$ref": "#/$defs/" + t.Name()}, t.Name()
	case reflect.String:
		if t.PkgPath() != "" {
			return object{"type": "string", "enum": b.constants(t)}, "text"
		}
		return object{"type": "string"}, "text"
	case reflect.Bool:
		return object{"type": "boolean"}, "flag"
	case reflect.Int, reflect.Int8:
		return object{"type": "integer"}, "integer"
	case reflect.Float64:
		return object{"type": "number"}, "number"
	}
	b.Fatalf("the format has no place for a %s", t)
	return nil, ""
}

// constants finds the values of a string type in its package's source, and checks that the docs name each.
func (b *builder) constants(t reflect.Type) (values []string) {
	files, _ := filepath.Glob(filepath.Join("..", strings.TrimPrefix(t.PkgPath(), "github.com/surefoot-pcg/surefoot/"), "*.go"))
	pages := manual.Page(b, "format.md") + manual.Page(b, "config.md")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			b.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 || strings.HasSuffix(name, "_test.go") {
				continue
			}
			kind, _ := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && kind != nil && kind.Name == t.Name() {
				value, _ := strconv.Unquote(literal.Value)
				if values = append(values, value); !strings.Contains(pages, "`"+value+"`") {
					b.Errorf("docs/format.md does not explain the %s `%s`", t.Name(), value)
				}
			}
		}
	}
	return values
}
