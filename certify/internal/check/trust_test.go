package check_test

import (
	"go/ast"
	"go/build"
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

const module = "github.com/surefoot-pcg/surefoot/"

func sourcesOf(t *testing.T, dir string) *build.Package {
	t.Helper()
	pkg, err := build.ImportDir(filepath.Join(testenv.Root(t), dir), 0)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func TestTheTrustedCoreImportsNothingElse(t *testing.T) {
	t.Parallel()
	for dir, allowed := range map[string][]string{
		"level":                  nil,
		"internal/physics":       {"level", "internal/physics/moves"},
		"internal/physics/moves": nil,
		"certify/internal/check": {"level", "internal/physics", "certify/cert", "challenges/rally", "challenges/duel", "challenges/skirmish"},
		"internal/director":      {"certify/cert"},
		"challenges/rally":       {"level", "certify/cert"},
		"challenges/duel":        {"level", "certify/cert"},
		"challenges/skirmish":    {"level", "certify/cert"},
	} {
		for _, path := range sourcesOf(t, dir).Imports {
			host, _, _ := strings.Cut(path, "/")
			if strings.Contains(host, ".") && !slices.Contains(allowed, strings.TrimPrefix(path, module)) {
				t.Errorf("%s imports %s", dir, path)
			}
		}
	}
}

// floatingPoint returns the places in a package that compute with floating-point numbers or compare them.
func floatingPoint(t *testing.T, dir string) []token.Position {
	t.Helper()
	fset, pkg := token.NewFileSet(), sourcesOf(t, dir)
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(fset, filepath.Join(pkg.Dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(out)))
	})}
	info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if _, err := config.Check(dir, fset, files, &info); err != nil {
		t.Fatal(err)
	}
	floats := func(exprs ...ast.Expr) bool {
		return slices.ContainsFunc(exprs, func(e ast.Expr) bool {
			basic, ok := info.TypeOf(e).Underlying().(*types.Basic)
			return ok && basic.Info()&types.IsFloat != 0 && info.Types[e].Value == nil
		})
	}
	var places []token.Position
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			computes := false
			switch n := node.(type) {
			case *ast.BinaryExpr:
				computes = floats(n.X, n.Y)
			case *ast.IncDecStmt:
				computes = floats(n.X)
			case *ast.AssignStmt:
				computes = n.Tok != token.ASSIGN && n.Tok != token.DEFINE && floats(n.Lhs...)
			case *ast.CallExpr:
				// Passing a number on is fine, and so are min and max, which do not round.
				name := types.ExprString(n.Fun)
				converts := info.Types[n.Fun].IsType() && floats(n.Args[0], n)
				computes = converts || (strings.HasPrefix(name, "math.") || strings.HasPrefix(name, "cmp.")) && floats(n.Args...)
			}
			if computes {
				places = append(places, fset.Position(node.Pos()))
			}
			return true
		})
	}
	return places
}

func TestFloatingPointDecidesNothing(t *testing.T) {
	t.Parallel()
	conversions := 0
	for _, place := range slices.Concat(
		floatingPoint(t, "internal/physics"), floatingPoint(t, "certify/internal/check"),
		floatingPoint(t, "challenges/rally"), floatingPoint(t, "challenges/duel"), floatingPoint(t, "challenges/skirmish"),
	) {
		if strings.HasSuffix(filepath.ToSlash(place.Filename), "internal/physics/convert.go") {
			conversions++
		} else {
			t.Errorf("%s computes in floating point", place)
		}
	}
	if conversions == 0 {
		t.Error("the search missed the floating point in convert.go")
	}
}
