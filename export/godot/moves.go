package godot

import (
	"bytes"
	_ "embed"
	"strings"
	"text/template"

	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
)

// movesScript is generated from the list of moves.
const movesScript = addonFolder + "/internal/moves.gd"

//go:embed moves.gd.in
var movesTemplate string

// movesSource returns the table of moves as GDScript.
func movesSource() ([]byte, error) {
	parsed, err := template.New("moves.gd").Funcs(template.FuncMap{"upper": strings.ToUpper}).Parse(movesTemplate)
	if err != nil {
		return nil, err
	}
	var source bytes.Buffer
	err = parsed.Execute(&source, moves.NewTable())
	return source.Bytes(), err
}
