package smt_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/smt"
	"github.com/surefoot-pcg/surefoot/internal/physics/moves"
)

// kindsOfScript returns the first words of the scripts' names.
func kindsOfScript(tree map[string][]byte) []string {
	kinds := map[string]bool{}
	for name := range tree {
		if path.Ext(name) == ".smt2" {
			kind, _, _ := strings.Cut(path.Base(name), "-")
			kinds[kind] = true
		}
	}
	return slices.Sorted(maps.Keys(kinds))
}

func TestAnUnknownMoveLeavesOutWhatItCouldChange(t *testing.T) {
	t.Parallel()
	f := generate(t, "arena", 1, withCamera)
	everything := []string{"camera", "headroom", "jump", "rally", "skirmish"}
	encounters := []string{"rally", "skirmish"}
	for _, c := range []struct {
		name  string
		needs *moves.Key
		want  []string
	}{
		{"every player has it", nil, encounters},
		{"its key is set", moves.JumpSpeed, encounters},
		{"its key is an instant rate", moves.Braking, encounters},
		{"its key is zero", moves.BounceSpeed, everything},
	} {
		list := append(moves.All(), &moves.Move{Name: "wall jump", Needs: c.needs})
		tree, err := smt.ExportWithMoves([]*cert.File{f}, nil, list)
		if err != nil {
			t.Fatal(err)
		}
		if got := kindsOfScript(tree); !slices.Equal(got, c.want) {
			t.Errorf("%s: got scripts for %q, want %q", c.name, got, c.want)
		}
		omitted := string(tree["arena-1/not-covered.txt"])
		if strings.Contains(omitted, `"wall jump"`) == slices.Equal(c.want, everything) {
			t.Errorf("%s: the list must name the move just if it leaves something out:\n%s", c.name, omitted)
		}
	}
}
