package check_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayUseFloats lists the only trusted files that compute with floating-point numbers or compare them, and why.
var mayUseFloats = map[string]string{
	"internal/physics/convert.go":       "rounds a file's figures to units",
	"internal/director/convert.go":      "rounds difficulties to units",
	"certify/internal/check/figures.go": "compares two figures of a file",

	"level/geometry.go":           "works out the bounds and the winding of a shape",
	"level/mechanics.go":          "works out the track of a shape",
	"level/player.go":             "holds a player to its limits",
	"level/player_keys.go":        "holds a player to its limits",
	"level/player_mistakes.go":    "words a message",
	"level/source.go":             "words a message",
	"level/encounter.go":          "holds an encounter to its limits",
	"level/validate.go":           "holds a level to its limits",
	"level/validate_mechanics.go": "holds a level to its limits",
	"certify/cert/camera.go":      "holds a camera to its limits",
	"certify/cert/endless.go":     "holds a pack to its limits",
	"certify/cert/validate.go":    "holds a certificate to its limits",
	"certify/cert/file.go":        "reads the file",
	"certify/cert/read.go":        "reads the file",
}

// floatingPoint returns the places in a package that compute with floating-point numbers or compare them.
func (p *source) floatingPoint() []token.Position {
	info := p.info
	floats := func(exprs ...ast.Expr) bool {
		return slices.ContainsFunc(exprs, func(e ast.Expr) bool {
			basic, ok := info.TypeOf(e).Underlying().(*types.Basic)
			return ok && basic.Info()&types.IsFloat != 0 && info.Types[e].Value == nil
		})
	}
	var places []token.Position
	for _, file := range p.files {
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
				places = append(places, p.fset.Position(node.Pos()))
			}
			return true
		})
	}
	return places
}

func TestFloatingPointDecidesNothing(t *testing.T) {
	t.Parallel()
	trusted := loadTrusted(t)
	seen := map[string]bool{}
	for _, dir := range trusted.dirs {
		for _, place := range trusted.parse(t, dir, trusted.packages[module+dir].GoFiles).floatingPoint() {
			file := dir + "/" + filepath.Base(place.Filename)
			if mayUseFloats[file] == "" {
				t.Errorf("%s computes in floating point", place)
			}
			seen[file] = true
		}
	}
	if !seen["internal/physics/convert.go"] {
		t.Error("the search missed the floating point in convert.go")
	}
}
