package check_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

const (
	module = "github.com/surefoot-pcg/surefoot/"
	tree   = "certify/internal/check"
)

// foundations lists the trusted packages outside the tree, each with all that it may import besides the standard library.
var foundations = map[string][]string{
	"internal/textfile":      {"level", "github.com/go-json-experiment/json/jsontext", "golang.org/x/text/encoding/unicode", "golang.org/x/text/transform"},
	"level":                  {"github.com/go-json-experiment/json", "github.com/go-json-experiment/json/jsontext"},
	"certify/cert":           {"level", "internal/textfile", "github.com/go-json-experiment/json", "github.com/go-json-experiment/json/jsontext"},
	"internal/physics/moves": nil,
	"internal/physics":       {"level", "internal/physics/moves"},
	"internal/director":      {"certify/cert"},
	"challenges/rally":       {"level", "certify/cert"},
	"challenges/duel":        {"level", "certify/cert"},
	"challenges/skirmish":    {"level", "certify/cert"},
}

// A listing is what the go command says of a package.
type listing struct {
	ImportPath, Dir, Export string
	Standard                bool
	GoFiles, Imports        []string
}

// trustedCode is every package in the tree, and the foundations.
type trustedCode struct {
	root string
	// dirs is their folders, and packages has them and all that they import, by import path.
	dirs     []string
	packages map[string]listing
}

func loadTrusted(t *testing.T) *trustedCode {
	t.Helper()
	code := &trustedCode{root: testenv.Root(t), packages: map[string]listing{}}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-json=ImportPath,Dir,Export,Standard,GoFiles,Imports", "./"+tree+"/...")
	list.Dir = code.root
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listing
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		code.packages[p.ImportPath] = p
		if dir := strings.TrimPrefix(p.ImportPath, module); isTrusted(dir) {
			code.dirs = append(code.dirs, dir)
		}
	}
	return code
}

func inTree(dir string) bool { return dir == tree || strings.HasPrefix(dir, tree+"/") }

func isTrusted(dir string) bool {
	_, isFoundation := foundations[dir]
	return isFoundation || inTree(dir)
}

// importsOf returns what a package imports besides the standard library, less the module's prefix.
func (c *trustedCode) importsOf(dir string) (imports []string) {
	for _, path := range c.packages[module+dir].Imports {
		if !c.packages[path].Standard {
			imports = append(imports, strings.TrimPrefix(path, module))
		}
	}
	return imports
}

// A source is some files of one package, with their types.
type source struct {
	fset  *token.FileSet
	files []*ast.File
	info  *types.Info
	pkg   *types.Package
}

// parse fails unless the files compile by themselves, with no imports that the tree does not have.
func (c *trustedCode) parse(t *testing.T, dir string, names []string) *source {
	t.Helper()
	s := &source{fset: token.NewFileSet(), info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	for _, name := range names {
		file, err := parser.ParseFile(s.fset, filepath.Join(c.root, dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		s.files = append(s.files, file)
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(c.packages[path].Export) }
	config := types.Config{Importer: importer.ForCompiler(s.fset, "gc", open)}
	var err error
	s.pkg, err = config.Check(module+dir, s.fset, s.files, s.info)
	if err != nil {
		t.Fatalf("%v needs more than the trusted code: %v", names, err)
	}
	return s
}

func TestTheTrustedCodeImportsNothingElse(t *testing.T) {
	t.Parallel()
	trusted := loadTrusted(t)
	for _, dir := range trusted.dirs {
		for _, imported := range trusted.importsOf(dir) {
			allowed := slices.Contains(foundations[dir], imported) || inTree(dir) && isTrusted(imported)
			if !allowed {
				t.Errorf("%s imports %s", dir, imported)
			}
		}
	}
	for dir := range foundations {
		if !slices.Contains(trusted.dirs, dir) {
			t.Errorf("%s is listed as trusted, but the checker does not use it", dir)
		}
	}
}

// A file that compiles without the rest of its package, and with no other imports, can call nothing in them.
func TestVerifyReachesOnlyTheTrustedCode(t *testing.T) {
	t.Parallel()
	alone := loadTrusted(t).parse(t, "certify", []string{"verify.go"})
	if alone.pkg.Scope().Lookup("Verify") == nil {
		t.Error("Verify is not in certify/verify.go")
	}
}
