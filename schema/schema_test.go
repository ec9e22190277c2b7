// Package schema_test keeps surefoot-1.schema.json true. After a change to the
// structs, describe it in docs/format.md and run: go test ./schema -update
package schema_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/internal/config"
	"github.com/surefoot-pcg/surefoot/level"
	"github.com/surefoot-pcg/surefoot/levelgen"
)

const path = "surefoot-1.schema.json"

var update = flag.Bool("update", false, "write the schema from the structs and the docs")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSchemaMatchesTheStructsAndTheDocs(t *testing.T) {
	var want bytes.Buffer
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(build(t)); err != nil || t.Failed() {
		t.Fatal("mend the docs, then run: go test ./schema -update", err)
	}
	if *update {
		if err := os.WriteFile(path, want.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got := must(os.ReadFile(path)); !bytes.Equal(bytes.ReplaceAll(got, []byte("\r"), nil), want.Bytes()) {
		t.Error("the schema is out of date; run: go test ./schema -update")
	}
}

func written(t *testing.T, f *cert.File) string {
	var text strings.Builder
	if err := f.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func generated(t *testing.T, preset, player string) string {
	cfg := must(levelgen.ReadConfig(strings.NewReader("preset = '"+preset+"'\nplayer.preset = '"+player+"'"), "test.toml"))
	return written(t, must(levelgen.Generate(t.Context(), cfg, 1<<64-1)))
}

// realFiles returns a level of each preset for each player, and one whose lists are all nil.
func realFiles(t *testing.T) map[string]string {
	files := map[string]string{"bare": written(t, &cert.File{
		Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{Width: 1, Height: 1, Edges: level.DefaultEdges()},
		Certificate: &cert.Certificate{Verdict: cert.Unknown, Model: cert.Model},
	})}
	for _, preset := range config.Names(config.Presets) {
		for _, player := range config.Names(config.Players) {
			files[preset+" for "+player] = generated(t, preset, player)
		}
	}
	return files
}

func TestSchemaAcceptsRealFiles(t *testing.T) {
	schema := must(jsonschema.NewCompiler().Compile(path))
	for name, text := range realFiles(t) {
		if err := schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(text)))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSchemaAndReaderRefuseTheSameSlips(t *testing.T) {
	schema, good := must(jsonschema.NewCompiler().Compile(path)), generated(t, "hills", "godot")
	for from, to := range map[string]string{
		`"surefoot/1"`: `"surefoot/2"`, `"model": 1`: `"model": 99`, `"slack": 4`: `"slack": 4.5`, `"gravity": 980`: `"gravity": -980`,
		`"braking": 0`: `"braking": 5`, `"kind":"solid"`: `"kind":"ice"`, `"until":"x>="`: `"until":"x>"`, `"hold":"R"`: `"hold":"X"`,
		`"left":"wall"`: `"left":"portal"`, `"look"`: `"looks"`, `"seed": "18446744073709551615"`: `"seed": 7`,
	} {
		text := strings.Replace(good, from, to, 1)
		if schema.Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(text)))) == nil {
			t.Errorf("the schema accepts %s", to)
		}
		if _, err := cert.Read(strings.NewReader(text), "test.json"); err == nil {
			t.Errorf("the reader accepts %s", to)
		}
	}
}

// JsonUtility fills the fields of classes by name. It has no dictionaries, no
// lists of lists and no unions, and it follows fields only ten deep.
func TestStructsSuitJsonUtility(t *testing.T) {
	identifier := regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	var visit func(at string, kind reflect.Type, depth int)
	visit = func(at string, kind reflect.Type, depth int) {
		switch kind.Kind() {
		case reflect.Bool, reflect.Int, reflect.Int8, reflect.Float64, reflect.String:
		case reflect.Pointer:
			visit(at, kind.Elem(), depth)
		case reflect.Slice, reflect.Array:
			if kind.Elem().Kind() == reflect.Slice {
				t.Errorf("%s is a list of lists", at)
			}
			visit(at, kind.Elem(), depth+1)
		case reflect.Struct:
			if depth >= 10 {
				t.Fatalf("%s is nested too deep", at)
			}
			for _, field := range fieldsOf(kind) {
				key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if !identifier.MatchString(key) {
					t.Errorf("%s.%s cannot be the name of a C# field", at, key)
				}
				// In a valid file, neither a chunk nor an alternative has alternatives.
				if key != "alternatives" || at == "file.level" || at == "file.certificate" {
					visit(at+"."+key, field.Type, depth+1)
				}
			}
		default:
			t.Errorf("%s is a %s", at, kind)
		}
	}
	visit("file", reflect.TypeFor[cert.File](), 0)
}

func TestRealFilesSuitJsonUtility(t *testing.T) {
	types := map[string]reflect.Type{}
	var visit func(at string, value any)
	visit = func(at string, value any) {
		if seen, ok := types[at]; value == nil || ok && seen != reflect.TypeOf(value) {
			t.Errorf("%s is null, or has two types", at)
		}
		types[at] = reflect.TypeOf(value)
		switch v := value.(type) {
		case object:
			for key, member := range v {
				visit(at+"."+key, member)
			}
		case []any:
			if slices.ContainsFunc(v, func(element any) bool { _, isList := element.([]any); return isList }) {
				t.Errorf("%s is a list of lists", at)
			}
			for _, element := range v {
				visit(at+"[]", element)
			}
		}
	}
	for _, text := range realFiles(t) {
		visit("", must(jsonschema.UnmarshalJSON(strings.NewReader(text))))
	}
	if seed := types[".level.seed"]; seed != reflect.TypeFor[string]() {
		t.Errorf("the seed is a %v, want a string", seed)
	}
}
