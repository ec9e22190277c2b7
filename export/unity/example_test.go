package unity_test

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/surefoot-pcg/surefoot/certify/cert"
	"github.com/surefoot-pcg/surefoot/export/unity"
	"github.com/surefoot-pcg/surefoot/level"
)

func ExampleExport() {
	ledge := &cert.File{Format: cert.Format, Player: level.DefaultPlayer(), Level: level.Level{
		Name: "ledge", Width: 600, Height: 400, Start: level.Point{X: 48, Y: 96}, Edges: level.DefaultEdges(),
		Shapes: []level.Shape{{ID: "ground", Kind: level.Solid, Points: level.Rect{X1: 300, Y1: 96}.Points()}},
	}}
	tree, err := unity.Export([]*cert.File{ledge}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range slices.Sorted(maps.Keys(tree)) {
		if strings.HasPrefix(path, "Assets/") {
			fmt.Println(path)
		}
	}
	// Output:
	// Assets/Surefoot.meta
	// Assets/Surefoot/ledge.surefoot
	// Assets/Surefoot/ledge.surefoot.meta
}
