package unity

import (
	"bytes"
	_ "embed"
	"regexp"
	"strings"
	"text/template"

	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
)

// movesScript is generated from the list of moves.
const movesScript = packageFolder + "/Runtime/Core/Moves.cs"

//go:embed Moves.cs.in
var movesTemplate string

//go:embed package/Runtime/Core/Player.cs
var playerScript string

// movesSource returns the table of moves as C#, with a field of Player for each key that Player.cs does not declare.
func movesSource() ([]byte, error) {
	functions := template.FuncMap{"pascal": pascalCase, "declared": playerDeclares}
	parsed, err := template.New("Moves.cs").Funcs(functions).Parse(movesTemplate)
	if err != nil {
		return nil, err
	}
	var source bytes.Buffer
	err = parsed.Execute(&source, moves.NewTable())
	return source.Bytes(), err
}

func playerDeclares(key string) bool {
	return regexp.MustCompile(`public \w+ ` + key + `\b`).MatchString(playerScript)
}

// pascalCase turns jump_speed into JumpSpeed.
func pascalCase(name string) string {
	var joined strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}
